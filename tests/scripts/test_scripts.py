"""scripts/run and scripts/test, on a toy project whose PATH holds mocks of the package manager and the GPU tools."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = (
    "as bash cat cc cmake ctest dirname env flock grep ld make mkdir nproc readlink rm sed sh sort stat tail tee touch "
    "true uname"
)

PROJECT = """
cmake_minimum_required(VERSION 3.22)
# The scripts are under test, not the compiler, and probing it is slow.
set(CMAKE_C_COMPILER_FORCED ON)
project(toy C)
option(GG_CUDA "" ON)
include(cmake/Cuda.cmake)
add_executable(gpugraph main.c)
add_executable(other main.c)
enable_testing()
add_test(NAME passes COMMAND other)
add_test(NAME skips COMMAND sh -c "exit 77")
set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77)
add_test(NAME depends COMMAND sh -c "echo the reason; test -z \\"$BREAK\\"")
"""

# Prints each argument and copies the file of that name, or standard input for "-". Exits with the count of others.
PROGRAM = """
#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
    int status = 0;
    for (int i = 1; i < argc; i++) {
        printf("[%s]", argv[i]);
        FILE *in = strcmp(argv[i], "-") ? fopen(argv[i], "r") : stdin;
        status += !in;
        for (int c; in && (c = getc(in)) != EOF;)
            putchar(c);
    }
    return status;
}
"""

# Like the real one it reads standard input, writes to standard output and finds nothing without an index.
APT_GET = """
echo "$*" >>"$STATE/apt.log"
echo "Reading package lists"
cat >/dev/null
if [ "$1" = update ]; then touch "$STATE/index"; exit; fi
if [ ! -e "$STATE/index" ] || [ -e "$STATE/offline" ]; then echo "E: Unable to locate package" >&2; exit 100; fi
for word; do
    case $word in libjansson-dev) rm "$STATE/no-jansson" ;; check) rm "$STATE/no-check" ;; esac
done
"""

# Too old for cmake/Cuda.cmake, which therefore never tries to compile with it.
NVCC = """
if [ "$1" = --version ]; then echo "release 11.8, V11.8.89"; else printf 'compute_%s\\n' 61 75 86 90; fi
"""


class ToyProject(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.state = Path(folder.name)
        self.project = self.state / "a project"
        for name in ("scripts", "cmake"):
            shutil.copytree(ROOT / name, self.project / name)
        (self.project / "CMakeLists.txt").write_text(PROJECT)
        (self.project / "main.c").write_text(PROGRAM)

        self.bin = self.state / "bin"
        self.bin.mkdir()
        for tool in TOOLS.split():
            self.provide(tool)
        self.mark("metis.h")
        self.mock("apt-get", APT_GET)
        self.mock("pkg-config", '[ ! -e "$STATE/no-$2" ]')
        self.mock("id", "echo 0")
        self.mock("nvcc", NVCC)
        self.mock("g++", "exit 1")
        self.mock("python3", "exit 1")
        self.mock("abidw", "exit 1")

    def provide(self, tool):
        path = shutil.which(tool)
        if path:
            (self.bin / tool).symlink_to(os.path.realpath(path) if tool == "cc" else path)

    def mock(self, name, body):
        (self.bin / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.bin / name).chmod(0o755)

    def mark(self, *names):
        for name in names:
            (self.state / name).touch()

    def call(self, command, status=0, stdin="", **variables):
        """Runs a shell command from outside the project, in which $S is the scripts folder."""
        environment = {"PATH": str(self.bin), "STATE": str(self.state), "S": str(self.project / "scripts"), **variables}
        environment["GG_INCLUDE_DIRS"] = f"{self.bin}:{self.state}"
        done = subprocess.run(
            [self.bin / "bash", "-c", command],
            check=False,
            input=stdin,
            env=environment,
            cwd=self.state,
            capture_output=True,
            text=True,
            timeout=300,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def apt_calls(self):
        log = self.state / "apt.log"
        lines = log.read_text().splitlines() if log.exists() else []
        return [" ".join(word for word in line.split() if not word.startswith("--")) for line in lines]

    def cached(self, name):
        lines = (self.project / "build/CMakeCache.txt").read_text().splitlines()
        return next((line.partition("=")[2] for line in lines if line.startswith(name + ":")), None)


class Running(ToyProject):
    def test_the_program_gets_the_callers_arguments_folder_streams_and_status(self):
        (self.state / "my graph").write_text("edges")
        done = self.call('"a project/scripts/run" "my graph" - "" absent', status=2, stdin="piped")
        self.assertEqual(done.stdout, "[my graph]edges[-]piped[][absent]")
        self.assertIn("takes a while", done.stderr)
        self.assertFalse((self.project / "build/other").exists())
        self.assertEqual(self.apt_calls(), [])

    def test_quiet_until_a_source_changes_with_either_generator(self):
        for generator in ("make", "ninja"):
            with self.subTest(generator):
                if generator == "ninja":
                    if not shutil.which(generator):
                        self.skipTest("needs the package ninja-build")
                    self.provide(generator)
                    shutil.rmtree(self.project / "build")
                (self.project / "main.c").write_text(PROGRAM)
                self.call('"$S/run"')
                self.assertEqual(self.call('"$S/run"').stderr, "")
                (self.project / "main.c").write_text("int main(void) { return 9; }")
                self.assertEqual(self.call('"$S/run"', status=9).stderr, "gpugraph: building\n")

    def test_a_failed_build_shows_its_log_and_does_not_run_the_old_program(self):
        self.call('"$S/run"')
        (self.project / "main.c").write_text("#error a typing mistake\n")
        done = self.call('"$S/run" -', status=1)
        self.assertIn("a typing mistake", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_a_failed_configuration_shows_its_log_and_is_tried_again(self):
        (self.project / "CMakeLists.txt").write_text(PROJECT + 'message(FATAL_ERROR "out of order")')
        self.assertIn("out of order", self.call('"$S/run"', status=1).stderr)
        (self.project / "CMakeLists.txt").write_text(PROJECT)
        self.call('"$S/run"')

    def test_both_ends_of_a_pipeline_share_one_first_build(self):
        done = self.call('"$S/run" - | "$S/run" -', stdin="x")
        self.assertEqual(done.stdout, "[-][-]x")
        self.assertEqual(done.stderr.count("building"), 1)

    def test_a_moved_project_builds_again(self):
        self.call('"$S/run"')
        self.project = self.project.rename(self.state / "elsewhere")
        self.assertEqual(self.call('"$S/run" -').stdout, "[-]")

    def test_tests_show_skips_and_the_output_of_failures(self):
        done = self.call('"$S/test"')
        self.assertIn("skips (Skipped)", done.stdout)
        self.assertNotIn("the reason", done.stdout)
        self.assertIn("the reason", self.call('"$S/test"', status=8, BREAK="1").stdout)
        self.call('"$S/test" -R passes', BREAK="1")
        self.assertIn("No tests were found", self.call('"$S/test" -R nothing', status=8).stderr)


class Packages(ToyProject):
    def test_the_index_is_updated_only_when_needed_and_run_installs_no_test_package(self):
        self.mark("no-jansson", "no-check")
        self.assertEqual(self.call('"$S/run" -', stdin="kept").stdout, "[-]kept")
        self.call('"$S/test"')
        self.assertEqual(
            self.apt_calls(), ["install libjansson-dev", "update", "install libjansson-dev", "install check"]
        )

    def test_the_libraries_for_packed_files_and_snapshots_are_installed(self):
        self.mark("index", "no-zlib", "no-libzstd", "no-libarchive", "no-libxxhash")
        self.call('"$S/run"')
        self.assertEqual(self.apt_calls(), ["install zlib1g-dev libzstd-dev libarchive-dev libxxhash-dev"])

    def test_the_libraries_for_orderings_and_pictures_are_installed(self):
        self.mark("index", "no-libpng")
        (self.state / "metis.h").unlink()
        self.call('"$S/run"')
        self.assertEqual(self.apt_calls(), ["install libmetis-dev libpng-dev"])

    def test_mpi_is_installed_for_the_tests_and_for_a_user_who_has_mpirun(self):
        self.mark("index", "no-ompi-c")
        self.call('"$S/run"')
        self.call('"$S/test"')
        self.mock("mpirun", "exit 1")
        self.call('"$S/run"')
        self.assertEqual(self.apt_calls(), ["install libopenmpi-dev openmpi-bin", "install libopenmpi-dev"])

    def test_the_tools_for_the_api_record_and_on_debian_for_packages_are_installed(self):
        self.mark("index")
        (self.bin / "abidw").unlink()
        self.mock("dpkg", "exit 1")
        self.call('"$S/test"')
        self.assertEqual(self.apt_calls(), ["install abigail-tools dpkg-dev file"])

    def test_a_user_installs_through_sudo(self):
        self.mark("no-jansson", "index")
        self.mock("id", "echo 1000")
        self.mock("sudo", 'echo "$*" >>"$STATE/sudo.log"; exec "$@"')
        self.call('"$S/run"')
        self.assertRegex((self.state / "sudo.log").read_text(), "apt-get install .* libjansson-dev")

    def test_packages_that_cannot_be_installed_are_named_once_and_the_build_goes_on(self):
        self.mark("no-jansson", "offline")
        first = self.call('"$S/run"').stderr
        self.assertIn("Unable to locate package", first)
        self.assertIn("apt-get install libjansson-dev", first)
        self.assertEqual(self.call('"$S/run"').stderr, "")

    def test_a_cpp_compiler_is_installed_without_cuda_too(self):
        self.mark("index")
        (self.bin / "nvcc").unlink()
        (self.bin / "g++").unlink()
        self.call('"$S/run"')
        self.assertEqual(self.apt_calls(), ["install g++"])

    def test_without_root_or_sudo_every_missing_package_is_named(self):
        self.mark("no-jansson", "no-check")
        self.mock("id", "echo 1000")
        for tool in ("cc", "cmake", "make", "pkg-config", "g++", "python3"):
            (self.bin / tool).unlink(missing_ok=True)
        done = self.call('"$S/test"', status=1)
        libraries = "libjansson-dev zlib1g-dev libisal-dev libzstd-dev libarchive-dev libxxhash-dev libpng-dev"
        for_tests = "check python3 python3-dev python3-venv libopenmpi-dev openmpi-bin"
        self.assertIn(f"install gcc libc6-dev g++ cmake make pkg-config {libraries} {for_tests}\n", done.stderr)
        self.assertIn("cannot build without cmake", done.stderr)
        self.assertEqual(self.apt_calls(), [])


class Cuda(ToyProject):
    def test_the_way_to_a_toolkit_is_told_once(self):
        self.assertRegex(
            self.call('"$S/run"').stderr, "only the CPU back end.*\n.*cuda-downloads.*\ngpugraph: building"
        )
        self.mark("no-check")  # forces another configuration
        self.assertEqual(self.call('"$S/run"').stderr, "")

    def test_cuda_is_off_until_there_is_a_cpp_compiler(self):
        (self.bin / "apt-get").unlink()
        (self.bin / "g++").unlink()
        self.assertIn("apt-get install g++", self.call('"$S/run"').stderr)
        self.assertEqual(self.cached("GG_CUDA"), "OFF")
        self.mock("g++", "exit 1")
        self.call('"$S/run"')
        self.assertEqual(self.cached("GG_CUDA"), "ON")

    def test_the_cards_present_are_compiled_for_unless_cudaarchs_is_set(self):
        self.mock("nvidia-smi", "echo 9.0; echo 8.6; echo 9.0")
        self.call('"$S/run"')
        self.assertEqual(self.cached("CMAKE_CUDA_ARCHITECTURES"), "86;90")
        self.call('"$S/run"', CUDAARCHS="75")
        self.assertEqual(self.cached("CMAKE_CUDA_ARCHITECTURES"), "75")

    def test_other_answers_from_nvidia_smi_leave_the_default_architectures(self):
        for answer in ("echo 12.0", "echo 6.1", "echo '[N/A]'", "echo 'No devices were found'; exit 6"):
            with self.subTest(answer):
                shutil.rmtree(self.project / "build", ignore_errors=True)
                self.mock("nvidia-smi", answer)
                self.call('"$S/run"')
                self.assertIsNone(self.cached("CMAKE_CUDA_ARCHITECTURES"))


if __name__ == "__main__":
    unittest.main()
