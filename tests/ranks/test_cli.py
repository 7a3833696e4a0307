"""The program under mpirun: one summary, one file, one message, and nothing left behind by a failure."""

import contextlib
import json
import os
import signal
import time
import unittest
from pathlib import Path

from program import DEADLINE, GPUGRAPH, HAS_JSON, NO_GPU, ROADS, ProgramTest, path_graph

MPIRUN = os.environ["MPIRUN"]
ENDLESS = ["pagerank", "kron:10", "--backend", "cpu", "--iterations", "1000000", "--repeat", "1000", "-o", "out.csv"]


def on_ranks(count, *arguments):
    return ["--oversubscribe", "--bind-to", "none", "--quiet", "-n", str(count), GPUGRAPH, *arguments]


def status_of(pid):
    """The fields of /proc/PID/stat after the name, from the state on. None once the process has ended."""
    with contextlib.suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return None if fields[0] == "Z" else fields
    return None


def ranks_of(launcher):
    found = {}
    for entry in Path("/proc").glob("[0-9]*"):
        fields = status_of(entry.name)
        if fields and int(fields[1]) == launcher.pid:
            with contextlib.suppress(OSError):
                for variable in (entry / "environ").read_bytes().split(b"\0"):
                    if variable.startswith(b"OMPI_COMM_WORLD_RANK="):
                        found[int(variable.partition(b"=")[2])] = int(entry.name)
    return found


def listening():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class RanksTest(ProgramTest):
    def launch(self, count, *arguments, **options):
        return self.run_program(*on_ranks(count, *arguments), program=MPIRUN, **options)


class Answers(RanksTest):
    def test_one_summary_and_the_same_file(self):
        arguments = ["bfs", "kron:10", "--source", "7", "--source", "900", "--max-depth", "3"]
        self.run_program(*arguments, "-o", "alone.csv")
        run = self.launch(4, *arguments, "--repeat", "2", "--verify", "-o", "spread.csv")
        self.assertEqual(self.read("spread.csv"), self.read("alone.csv"))
        self.assertEqual(self.files(), ["alone.csv", "roads.el", "spread.csv"])
        self.assertEqual(run.stderr, "")
        self.assertEqual(run.stdout.count("Reached"), 1)
        self.assertRegex(run.stdout, r"Mode +distributed: 4 ranks with up to 2\d\.\d% of the arcs exchanged [\d.]+ KiB")
        self.assert_fits_screen(run.stdout)

    @unittest.skipUnless(HAS_JSON, "needs libjansson-dev")
    def test_json_counts_the_traffic_and_divides_the_cores(self):
        self.write("start.csv", "1\n1000,2\n")
        arguments = ["pagerank", "uniform:10", "--backend", "cpu", "--iterations", "10", "--personalize", "start.csv"]
        summary = json.loads(self.launch(2, *arguments, "--verify", "--json").stdout)
        self.assertEqual((summary["mode"], summary["verified"]), ("distributed", True))
        spread = summary["distribution"]
        self.assertEqual((spread["ranks"], spread["gpu_ranks"]), (2, 0))
        self.assertEqual(spread["exchanged_bytes"], 10 * 1024 * 8 + 11 * 2 * 40)
        self.assertAlmostEqual(spread["largest_share"] / summary["graph"]["arcs"], 0.5, delta=0.01)
        self.assertLessEqual(summary["threads"], max(1, len(os.sched_getaffinity(0)) // 2))

    def test_standard_input_is_read_whole_with_a_note(self):
        run = self.launch(3, "bfs", "-", "--source", "60", "--target", "50", feed=ROADS)
        self.assertIn("60 -> 10 -> 20 -> 50", run.stdout)
        self.assertRegex(" ".join(run.stdout.split()), r"one rank had to read it whole.*\.ggr")

    def test_what_cannot_be_spread_is_done_once(self):
        for arguments, cause in (["cores"], "cores"), (["components", "--reorder", "degree"], "--reorder"):
            with self.subTest(cause):
                run = self.launch(2, *arguments, "roads.el", "--quiet", "-o", "-")
                self.assertEqual(run.stdout, self.text(*arguments, "roads.el", "-o", "-"))
                self.assertRegex(run.stderr, rf"\Agpugraph: warning: one of the 2 ranks did all .* {cause} .*\n\Z")

    def test_without_a_gpu_auto_takes_the_cpu(self):
        arguments = ["pagerank", "uniform:12", "--iterations", "1", "--repeat", "200", "--threads", "1", "--verify"]
        run = self.launch(2, *arguments, env=NO_GPU)
        self.assertRegex(run.stderr, r"\Agpugraph: warning: ran on the CPU: the GPU cannot be used: .*\n\Z")


class Faults(RanksTest):
    def refused_on(self, count, code, words, *arguments, **options):
        self.refused(code, words, *on_ranks(count, *arguments), program=MPIRUN, **options)

    def test_a_bad_row_in_the_last_share(self):
        self.write("bad.el", path_graph(1000).replace("990 991", "990"))
        self.refused_on(4, 1, "bad.el:990:", "components", "bad.el", "-o", "out.csv")
        self.assertEqual(self.files(), ["bad.el", "roads.el"])

    def test_wrong_usage(self):
        self.refused_on(2, 2, "--sauce", "bfs", "roads.el", "--sauce", "1")
        self.refused_on(2, 2, "without mpirun", "study", "roads.el")

    def test_a_gpu_that_is_asked_for_and_missing(self):
        self.refused_on(2, 1, "gpugraph: ", "bfs", "roads.el", "--backend", "cuda", env=NO_GPU)

    def test_a_file_that_one_rank_lacks(self):
        (self.folder / "elsewhere").mkdir()
        second = [":", "-n", "1", "--wdir", str(self.folder / "elsewhere"), GPUGRAPH, "bfs", "roads.el"]
        self.refused_on(1, 1, "rank 1: roads.el: cannot open", "bfs", "roads.el", *second)

    def wait_until(self, holds):
        deadline = time.monotonic() + DEADLINE
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def start_endless(self):
        """Returns mpirun and the ranks' process ids, once the last has worked for a while."""
        launcher = self.start(*on_ranks(3, *ENDLESS), program=MPIRUN, preexec_fn=listening)
        self.wait_until(lambda: len(ranks_of(launcher)) == 3)
        ranks = ranks_of(launcher)
        self.wait_until(lambda: sum(map(int, status_of(ranks[2])[11:13])) > 0.25 * os.sysconf("SC_CLK_TCK"))
        return launcher, ranks

    def assert_all_end(self, launcher, ranks):
        stdout, _ = launcher.communicate(timeout=DEADLINE)
        self.assertNotEqual(launcher.returncode, 0)
        self.assertEqual(stdout, "")
        self.wait_until(lambda: not any(map(status_of, ranks.values())))
        self.assertEqual(self.files(), ["roads.el"])

    def test_a_killed_rank_ends_all(self):
        for victim in 0, 2:
            with self.subTest(victim):
                launcher, ranks = self.start_endless()
                os.kill(ranks[victim], signal.SIGKILL)
                self.assert_all_end(launcher, ranks)

    def test_ctrl_c_ends_all(self):
        launcher, ranks = self.start_endless()
        launcher.send_signal(signal.SIGINT)
        self.assert_all_end(launcher, ranks)


if __name__ == "__main__":
    unittest.main()
