"""Graphs that are larger than memory: convert --memory, and runs on a mapped snapshot."""

import gzip
import os
import random
import re
import resource
import signal
import subprocess
import unittest

from program import DEADLINE, ROADS, ProgramTest, matrix

LEAST = "30M"  # which deals about 100,000 rows with weights at a time
BANNER = "%%MatrixMarket matrix coordinate"

SMALL = {
    "empty.el": "",
    "none.mtx": matrix("general", 0),
    "isolated.mtx": matrix("symmetric", 300),
    "loops.mtx": matrix("symmetric", 4, "1 1", "2 1", "2 1", "4 4"),
    "skew.mtx": f"{BANNER} real skew-symmetric\n3 3 3\n2 1 1.5\n3 1 -2\n2 1 4\n",
    "sides.el": "% bip\n5 1 2\n7 1 3\n5 9 1\n5 1 4\n",
    "signs.el": "-5 3\n3 9000000000 2.5\n-5 3 0.25\n3 -5 1\n",
    "mixed.el": "-5 3\n3 18446744073709551615\n",
    "names.csv": 'source,target,weight\nann,"bob\nlee",2\n7,ann,\nann,7,0.5\n7,ann,3\n',
    "lists.adj": "1 2 3\n2 3\n9\n",
    "arcs.gr": "p sp 4 3\na 1 2 7\na 2 3 1\na 1 2 2\n",
    "edges.col": "p edge 4 3\ne 1 2\ne 3 2\ne 4 4\n",
}


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


class BoundedTest(ProgramTest):
    def setUp(self):
        super().setUp()
        probe = self.start("convert", "roads.el", "-o", os.devnull, "--to", "ggr")
        if "has no snapshots" in probe.communicate(timeout=DEADLINE)[1]:
            self.skipTest("needs libxxhash-dev")

    def content(self, name):
        return (self.folder / name).read_bytes()

    def assert_same(self, name, *options, memory=LEAST, **how):
        """Asserts the bytes, the description and the warnings of a plain conversion."""

        def convert(*more):
            run = self.run_program("convert", name, "-o", "out.ggr", "--backend", "cpu", *options, *more, **how)
            return run.stdout.split("Back end")[0], run.stderr, self.content("out.ggr")

        with self.subTest(name=name, options=options):
            plain, bounded = convert("--threads", "1"), convert("--memory", memory, "--threads", "2")
            self.assertEqual(plain[:2], bounded[:2])
            self.assertTrue(plain[2] == bounded[2], "the snapshots differ")

    def write_rows(self, name, rows, top=""):
        return self.write(name, top + "".join(f"{a} {b} {weight}\n" for a, b, weight in rows))


class Conversion(BoundedTest):
    def test_small_files_of_every_kind(self):
        for name, text in SMALL.items():
            for options in ([], ["--undirected"], ["--reverse", "--wide-index"], ["--no-weights"]):
                self.assert_same(self.write(name, text), *options)
        self.assert_same("loops.mtx", "--directed")
        self.assert_same("skew.mtx", "--bipartite")
        self.assert_same("roads.el", "--vertices", self.write("more", "5\n70\n"))
        self.assert_same("roads.el", "--vertices", self.write("more", "five\n"))
        self.assert_same("sides.el", "--vertices", self.write("more", "L:6\nR:4\n"))

    def test_duplicates_that_lie_in_different_runs(self):
        draw = random.Random(1)
        rows = [(draw.randint(1, 900), draw.randint(1, 900), draw.randint(1, 9) / 7) for _ in range(300_000)]
        name = self.write_rows("a.mtx", rows, f"{BANNER} real general\n900 900 {len(rows)}\n")
        for options in ([], ["--undirected"], ["--undirected", "--duplicates", "first"], ["--no-weights", "--reverse"]):
            self.assert_same(name, *options)

    def test_weights_and_minima_that_begin_late(self):
        rows = [(a, a + step, "") for a in range(70_000) for step in range(5)]
        self.assert_same(self.write_rows("a.el", [*rows, (69_999, 70_000, 2.5)]))

    def test_ids_that_are_scattered_or_turn_out_to_be_text(self):
        draw = random.Random(2)
        ids = [draw.getrandbits(63) - 2**62 for _ in range(3000)]
        rows = [(draw.choice(ids), draw.choice(ids), 1.5) for _ in range(60_000)]
        self.assert_same(self.write_rows("a.el", rows))
        self.assert_same("a.el", "--bipartite")
        self.assert_same(self.write_rows("a.el", [*rows, ("last", 1, 2)]))

    def test_packed_and_piped_input_and_a_stream_as_output(self):
        text = "".join(f"{a * 7919 % 5003} {a % 4999}\n" for a in range(300_000))
        (self.folder / "a.el.gz").write_bytes(gzip.compress(text.encode(), 1))
        self.assert_same("a.el.gz")
        self.assert_same("-", feed=text)
        arguments = ["convert", "a.el.gz", "-o", "-", "--to", "ggr", "--memory", LEAST]
        with (self.folder / "streamed").open("wb") as stream:
            self.run_program(*arguments, stdout=stream, env={"TMPDIR": str(self.folder)})
        self.assertTrue(self.content("streamed") == self.content("out.ggr"))
        self.refused(1, "/absent: cannot make a temporary file", *arguments, env={"TMPDIR": f"{self.folder}/absent"})

    def test_a_few_neighbouring_vertices_with_most_rows(self):
        draw = random.Random(3)
        rows = [(draw.randint(1, 9), draw.randint(1, 30_000), draw.randint(1, 9)) for _ in range(400_000)]
        name = self.write_rows("a.mtx", rows, f"{BANNER} integer symmetric\n30000 30000 {len(rows)}\n")
        self.assert_same(name)
        self.assert_same(name, "--no-weights")


class Refusals(BoundedTest):
    def needed(self, name, memory, purpose):
        run = self.run_program("convert", name, "-o", "out.ggr", "--memory", memory, code=1)
        self.assertIn(f"{name}: {purpose}", run.stderr)
        return int(re.search(r"give --memory (\d+)M or more", run.stderr)[1])

    def test_a_small_budget_names_the_least_that_does(self):
        self.write("wide.mtx", matrix("general", 3_000_000, "1 2"))
        self.write_rows("star.el", [(1, a % 1000, a % 7) for a in range(200_000)])
        for name, memory, purpose in (
            ("roads.el", "1K", "converting it"),
            ("wide.mtx", LEAST, "converting it"),
            ("star.el", LEAST, "sorting the rows of its busiest vertex"),
        ):
            least = self.needed(name, memory, purpose)
            self.assertEqual(self.needed(name, f"{least - 1}M", purpose), least)
            self.assert_same(name, memory=f"{least}M")

    def test_too_many_ids(self):
        self.write_rows("far.el", [(a * 10**9, a * 10**9 + 5, "") for a in range(100_000)])
        self.assert_same("far.el", memory=f"{self.needed('far.el', LEAST, 'numbering its ids') + 3}M")  # an estimate
        self.write_rows("names.el", [(f"a{a}", f"b{a}", "") for a in range(50_000)])
        self.refused(1, "for each million ids", "convert", "names.el", "-o", "out.ggr", "--memory", LEAST)

    def test_what_has_no_bounded_path(self):
        self.text("convert", "roads.el", "-o", "roads.ggr")
        self.write("a.graph", "3 2\n2\n1 3\n2\n")
        self.write("a.mtx", "%%MatrixMarket matrix array real general\n1 1\n5\n")
        for name in ("roads.ggr", "a.graph", "a.mtx"):
            self.refused(1, "within a budget; drop --memory", "convert", name, "-o", "out.ggr", "--memory", "1G")
        self.refused(2, "only snapshots", "convert", "roads.el", "-o", "out.mtx", "--memory", "1G")
        self.refused(2, "is generated", "convert", "kron:4", "-o", "out.ggr", "--memory", "1G")
        self.refused(2, "only the CPU", "convert", "roads.el", "-o", "out.ggr", "--memory", "1G", "--backend", "cuda")

    def test_a_late_fault_has_its_line(self):
        self.write("a.el", ROADS * 40_000 + "5\n")
        self.refused(1, "a.el:240001: the row", "convert", "a.el", "-o", "out.ggr", "--memory", LEAST)
        self.write("a.mtx", matrix("general", 3, "1 2", "2 3")[:-4])
        self.refused(1, "declares 2 entries and the file has 1", "convert", "a.mtx", "-o", "out.ggr", "--memory", LEAST)
        self.assertEqual(self.files(), ["a.el", "a.mtx", "roads.el"])

    def test_a_full_disk_leaves_nothing(self):
        self.write("a.el", ROADS * 1000)
        self.write("a.mtx", matrix("general", 2, *["1 2"] * 6000))
        self.write("out.ggr", "earlier")
        for name, size in (("a.el", 1000), ("a.mtx", 1000), ("a.mtx", 100_000)):
            arguments = ["convert", name, "-o", "out.ggr", "--memory", LEAST]
            self.refused(1, "cannot write a temporary file", *arguments, preexec_fn=limit(resource.RLIMIT_FSIZE, size))
        self.assertEqual((self.files(), self.read("out.ggr")), (["a.el", "a.mtx", "out.ggr", "roads.el"], "earlier"))

    def test_ctrl_c_leaves_nothing(self):
        arguments = ["convert", "-", "-o", "out.ggr", "--memory", LEAST]
        process = self.start(*arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        process.stdin.write(ROADS * 150_000)  # more than a window and a pipe hold, so some rows are in a file by now
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(timeout=DEADLINE), -signal.SIGINT)
        self.assertEqual(self.files(), ["roads.el"])


class UnderALimit(BoundedTest):
    """The limit is on private memory, as that of a small machine is in effect, and mapped files do not count."""

    def setUp(self):
        super().setUp()
        probe = self.start("--version", preexec_fn=limit(resource.RLIMIT_DATA, 24 << 20), stderr=subprocess.DEVNULL)
        if probe.wait(timeout=DEADLINE) != 0:
            self.skipTest("a sanitizer needs more private memory")
        self.text("generate", "uniform", "--scale", "15", "--edge-factor", "48", "--weights", "-o", "a.mtx")

    def limited(self, mebibytes, *arguments, **options):
        arguments = [*arguments, "--backend", "cpu", "--threads", "1"]
        return self.run_program(*arguments, preexec_fn=limit(resource.RLIMIT_DATA, mebibytes << 20), **options)

    def test_convert_takes_the_bounded_path_by_itself(self):
        self.text("convert", "a.mtx", "-o", "plain.ggr")
        (self.folder / "a.mtx.gz").write_bytes(gzip.compress(self.content("a.mtx"), 1))
        for name in ("a.mtx", "a.mtx.gz"):
            self.assertIn("it may not fit in memory", self.limited(80, "convert", name, "-o", "out.ggr").stdout)
            self.assertTrue(self.content("out.ggr") == self.content("plain.ggr"))
        with (self.folder / "a.mtx").open() as stream:
            self.assertIn("--memory", self.limited(80, "convert", "-", "-o", "out.ggr", stdin=stream, code=1).stderr)

    def test_algorithms_copy_no_arcs(self):
        self.write("a.el", self.read("a.mtx").split("\n", 2)[2])
        ranking = ["pagerank", "--iterations", "2"]
        for name in ("a.mtx", "a.el"):
            self.text("convert", name, "-o", "a.ggr")
            for command in (["bfs", "--repeat", "1"], ["components"], ranking, [*ranking, "--weighted"]):
                self.text(*command, "a.ggr", "--backend", "cpu", "-o", "free.csv")
                self.limited(24, *command, "a.ggr", "--verify", "-o", "limited.csv")
                self.assertTrue(self.read("free.csv") == self.read("limited.csv"), command)


if __name__ == "__main__":
    unittest.main()
