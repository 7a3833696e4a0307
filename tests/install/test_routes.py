"""Each way to install goes into a clean place, and the program answers from there."""

import re
import unittest
from pathlib import Path

from installed import BUILD, CMAKE, CPACK, ROOT, ScratchTest, needs

FILES = (
    "include/gpugraph/gpugraph.h",
    "**/libgpugraph.so",
    "**/cmake/gpugraph/gpugraphConfig.cmake",
    "**/cmake/gpugraph/gpugraphConfigVersion.cmake",
    "**/pkgconfig/gpugraph.pc",
    "share/bash-completion/completions/gpugraph",
    "share/fish/vendor_completions.d/gpugraph.fish",
    "share/doc/gpugraph/LICENSE",
    "share/doc/gpugraph/docs/commands.md",
)

PARENT = f"""
cmake_minimum_required(VERSION 3.22)
project(parent C)
add_subdirectory("{ROOT}" gpugraph)
add_executable(from_file "{ROOT}/examples/from_file.c")
target_link_libraries(from_file PRIVATE gpugraph::gpugraph)
"""


class Routes(ScratchTest):
    def assert_works(self, prefix, *patterns):
        program = prefix / "bin/gpugraph"
        rows = self.call(program, "bfs", "datasets/karate.mtx", "--source", "17", "--verify", "-o", "-").splitlines()
        self.assertEqual((len(rows), rows[1], rows[27]), (35, "1,2", "27,5"))
        loaded = re.search(r"libgpugraph\S+ => (.*) \(0x", self.call("ldd", program))[1]
        self.assertIn(prefix, Path(loaded).resolve().parents)
        for binary in (program, loaded):
            self.assertNotRegex(self.call("readelf", "--dynamic", binary), r"path: \[(.*:)?[/:\]]")
        self.assertEqual([pattern for pattern in patterns if not any(prefix.glob(pattern))], [])

    def pack(self, generator, pattern):
        self.call(CPACK, "--config", f"{BUILD}/CPackConfig.cmake", "-G", generator, "-B", self.folder)
        (package,) = self.folder.glob(pattern)
        return package

    def test_cmake_install(self):
        self.assert_works(self.install("a prefix"), *FILES, "share/man/man1/gpugraph.1", "**/site-functions/_gpugraph")

    def test_the_runtime_component_is_the_program_and_the_library(self):
        prefix = self.install("runtime", "--component", "runtime")
        self.assert_works(prefix)
        names = {re.sub(r"(\.\d+)+$", "", path.name) for path in prefix.rglob("*") if path.is_file()}
        self.assertEqual(names, {"gpugraph", "libgpugraph.so"})

    def test_the_tarball(self):
        tarball = self.pack("TGZ", "gpugraph-*.tar.gz")
        self.call("tar", "-xf", tarball)
        self.assert_works(self.folder / tarball.name.removesuffix(".tar.gz"), *FILES, "share/man/man1/gpugraph.1")

    @needs("dpkg-shlibdeps", "dpkg-dev")
    def test_the_deb(self):
        deb = self.pack("DEB", "gpugraph_*.deb")
        self.call("dpkg-deb", "--extract", deb, "root")
        debian = ("share/man/man1/gpugraph.1.gz", "share/zsh/vendor-completions/_gpugraph", "**/copyright")
        self.assert_works(self.folder / "root/usr", *FILES, *debian)

        depends = self.call("dpkg-deb", "--field", deb, "Depends").strip()
        self.assertRegex(depends, r"libc6 \(>= .*libstdc\+\+6")
        self.call("dpkg-checkbuilddeps", "-I", "-d", depends, "/dev/null")
        recommends = self.call("dpkg-deb", "--field", deb, "Recommends")
        cache = Path(BUILD, "CMakeCache.txt").read_text()
        for option, package in {
            "ZLIB": "zlib1g",
            "ZSTD": "libzstd",
            "LIBARCHIVE": "libarchive",
            "METIS": "libmetis",
        }.items():
            from_debian = re.search(rf"GG_{option}_LIBRARY:FILEPATH=(/usr)?/lib/", cache)
            if from_debian and f"GG_{option}:BOOL=ON" in cache:
                self.assertIn(package, recommends)
        self.assertNotIn("-dev", depends + recommends)

    def test_a_parent_project_finds_the_same_target_and_gets_no_tests_or_packages(self):
        (self.folder / "parent").mkdir()
        (self.folder / "parent/CMakeLists.txt").write_text(PARENT)
        self.call(CMAKE, "-S", "parent", "-B", "parent/build", "-DGG_CUDA=OFF")
        self.assertFalse((self.folder / "parent/build/gpugraph/tests").exists())
        self.assertFalse(list((self.folder / "parent/build").rglob("CPackConfig.cmake")))


if __name__ == "__main__":
    unittest.main()
