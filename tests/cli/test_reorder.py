"""--reorder on the algorithms, and the reorder command's summary and refusals."""

import gzip
import os
import random
import re
import unittest

from program import ProgramTest, matrix

# For roads.el.
ORDER = "vertex,position\n10,1\n20,2\n30,3\n40,0\n50,5\n60,4\n"


class ReorderCase(ProgramTest):
    def methods(self):
        """Those of the help that this build can run."""
        section = self.text("help", "reorder").split("Orderings:\n")[1].split("\n\n")[0]
        names = re.findall(r"^  (\S+)", section, re.MULTILINE)
        self.assertIn("identity", names)
        return [name for name in names if self.can("reorder", "roads.el", "--method", name)]

    def can(self, *arguments):
        process = self.start(*arguments)
        stderr = process.communicate()[1]
        self.assertTrue(process.returncode == 0 or "install" in stderr, stderr)
        return process.returncode == 0


class OptionTest(ReorderCase):
    def test_no_method_changes_an_answer_or_an_id(self):
        draw = random.Random(5)
        names = [f"v{number}" for number in range(150)] + ["=x", "007", "Zoë"]
        rows = "".join(f"{draw.choice(names)},{draw.choice(names)},{draw.randint(1, 9)}\n" for _ in range(170))
        self.write("names.csv", "source,target,weight\n" + rows)
        self.write("loops.mtx", matrix("general", 4, "2 2", "3 3"))
        self.write("none.mtx", matrix("general", 0))
        graphs = [["names.csv"], ["names.csv", "--bipartite"], ["kron:8"], ["loops.mtx"], ["none.mtx"]]
        methods = self.methods()
        for graph in graphs:
            for command in "bfs", "components":
                run = [command, *graph, "--verify", "-o", "-"]
                expected = self.text(*run)
                for method in methods:
                    self.assertEqual(self.text(*run, "--reorder", method), expected, (run, method))
        self.write("seeds.csv", "v3,2\nv9,1\n")
        run = ["pagerank", "names.csv", "--weighted", "--personalize", "seeds.csv", "--iterations", "9", "-o", "-"]
        expected = [line.split(",") for line in self.text(*run).splitlines()[1:]]
        for method in methods:
            got = [line.split(",") for line in self.text(*run, "--reorder", method).splitlines()[1:]]
            self.assertEqual([row[0] for row in got], [row[0] for row in expected])
            for (_, rank), (_, wanted) in zip(got, expected):
                self.assertAlmostEqual(float(rank), float(wanted), places=13)

    def test_a_file_in_any_packing(self):
        (self.folder / "order.gz").write_bytes(gzip.compress(ORDER.replace("\n", "\r\n").encode("utf-16")))
        self.write("plain", ORDER)
        for word in "order.gz", "plain", "-":
            got = self.text("reorder", "roads.el", "--method", word, "--permutation", "-", feed=ORDER)
            self.assertEqual(got, ORDER)
        self.assertEqual(self.distances("roads.el", "--reorder", "plain"), self.distances("roads.el"))

    def test_a_name_wins_over_a_file(self):
        self.write("degree", ORDER)
        self.assertEqual(self.json("bfs", "roads.el", "--reorder", "degree")["ordering"]["method"], "degree")
        self.assertEqual(
            self.json("bfs", "roads.el", "--reorder", "./degree")["ordering"],
            {"method": "given", "file": "./degree", "from_snapshot": False, "parts": None, "edge_cut": None},
        )

    def test_the_summary(self):
        plain, ordered = self.json("components", "kron:8"), self.json("components", "kron:8", "--reorder", "random")
        self.assertEqual((plain["ordering"], plain["seconds"]["reorder"]), (None, 0))
        self.assertGreater(ordered["seconds"]["reorder"], 0)
        self.assertEqual(ordered["result"], plain["result"])
        self.assertNotIn("Ordering", self.text("bfs", "roads.el"))
        text = self.text("pagerank", "kron:8", "--reorder", "degree")
        self.assertIn("Ordering  degree\n", text)
        self.assert_fits_screen(text)

    def test_refusals_come_before_the_graph(self):
        self.write("order.csv", ORDER)
        for code, words, *options in [
            (2, "use one of identity, random, degree", "--reorder", "fastest"),
            (1, "gone.csv: cannot open", "--reorder", "gone.csv"),
            (2, "--parts is for an ordering that cuts", "--parts", "4"),
            (2, "--parts is for an ordering that cuts", "--reorder", "degree", "--parts", "4"),
            (2, "--parts is for an ordering that cuts", "--reorder", "order.csv", "--parts", "4"),
            (2, "would replace the input", "--reorder", "order.csv", "-o", "order.csv"),
            (2, "standard input is named twice", "--reorder", "-", "--personalize", "-"),
        ]:
            self.refused(code, words, "pagerank", "absent.el", *options)

    def test_a_bad_file_is_named_with_its_line(self):
        self.write("order.csv", ORDER.replace("50,5", "50,2"))
        self.refused(1, "order.csv:6: position 2 is taken", "bfs", "roads.el", "--reorder", "order.csv")


class CommandTest(ReorderCase):
    def test_before_and_after(self):
        self.write("order.csv", ORDER)
        result = self.json("reorder", "roads.el", "--method", "order.csv")["result"]
        self.assertEqual((result["before"]["bandwidth"], result["after"]["bandwidth"]), (5, 3))
        self.assertEqual((result["method"], result["output"], result["before"]["ordering"]), ("given", None, None))
        back = self.json("reorder", "roads.el", "--reorder", "order.csv", "--method", "identity")["result"]
        self.assertEqual((back["before"], back["after"]["bandwidth"]), (result["after"], 5))
        self.assertRegex(self.text("reorder", "roads.el", "--method", "order.csv"), r"bandwidth +5 +3\n")
        self.assertEqual(self.files(), ["order.csv", "roads.el"])

    def test_every_method_gives_a_permutation_that_reads_back(self):
        for method in self.methods():
            run = ["reorder", "kron:7", "--verify", "--permutation"]
            self.assertIn("Verified  yes", self.text(*run, "order.tsv", "--method", method))
            self.assertEqual(sorted(place for _, place in self.rows("order.tsv")), list(range(128)))
            self.assertEqual(self.text(*run, "-", "--method", "order.tsv"), self.read("order.tsv").replace("\t", ","))

    def test_the_seed_decides_a_random_ordering(self):
        run = ["reorder", "roads.el", "--method", "random", "--permutation", "-", "--seed"]
        self.assertEqual(self.text(*run, "7"), self.text(*run, "7", "--threads", "3"))
        self.assertNotEqual(self.text(*run, "7"), self.text(*run, "8"))

    def test_parts_and_edge_cut(self):
        if "metis" not in self.methods():
            self.skipTest("needs libmetis-dev")
        run = ["grid:6", "--reorder", "metis", "--parts", "4"]
        ordering = self.json("reorder", *run, "--method", "degree")["result"]["before"]["ordering"]
        self.assertEqual(ordering["parts"], 4)
        self.assertIn(f"Ordering  metis: 4 parts, {ordering['edge_cut']} edges cut\n", self.text("bfs", *run))

    def test_verify_sees_other_edges(self):
        run = ["reorder", "roads.el", "--method", "degree", "--verify", "-o", "a.el", "--permutation", "a.csv"]
        outcome = self.run_program(*run, fault="moved-edge", code=3)
        self.assertIn("vertex 20 has other edges than before", outcome.stderr)
        self.assertIn("Verified  NO", outcome.stdout)
        self.assertEqual(self.files(), ["roads.el"])

    def test_graphs_without_edges(self):
        for size in 0, 1, 3:
            self.write("a.mtx", matrix("symmetric", size))
            run = ["reorder", "a.mtx", "--method", "random", "--verify", "-o", "b.el", "--permutation", "b.csv"]
            self.assertEqual(self.json(*run)["result"]["after"]["bandwidth"], 0)
            self.run_program("bfs", "a.mtx", "--reorder", "b.csv")

    def test_all_outputs_at_once(self):
        run = ["reorder", "kron:7", "--method", "degree", "--plot", "a.png"]
        if not self.can(*run):
            self.skipTest("needs libpng-dev")
        self.assert_fits_screen(self.text(*run, "-o", "a.el", "--permutation", "a.csv", "--verify"))
        self.assertEqual((self.folder / "a.png").read_bytes()[:4], b"\x89PNG")
        self.assertEqual(self.files(), ["a.csv", "a.el", "a.el.ids.csv", "a.el.vertices.csv", "a.png", "roads.el"])

    def test_refusals_come_before_the_graph(self):
        self.refused(2, "needs --method", "reorder", "roads.el")
        self.write("order.csv", ORDER)
        self.write("old.csv", "")
        os.symlink("old.csv", self.folder / "link.png")
        for code, words, *options in [
            (2, "would replace the input", "--permutation", "order.csv"),
            (2, "both --permutation and -o", "--permutation", "a.csv", "-o", "./a.csv"),
            (2, "both --permutation and --plot", "--permutation", "old.csv", "--plot", "link.png"),
            (2, "standard output: both", "--permutation", "-", "--plot", "-"),
            (2, "and the id map of -o", "--permutation", "a.el.ids.csv", "-o", "a.el"),
            (2, "plain CSV or TSV", "--permutation", "a.csv.gz"),
            (2, "name a .png file", "--plot", "a.svg"),
            (2, "names no format", "-o", "a.xyz"),
            (2, "--to is for the renumbered graph", "--to", "csv"),
            (1, "create the folder first", "--permutation", "gone/a.csv"),
            (1, "needs an id map", "-o", "-"),
        ]:
            self.refused(code, words, "reorder", "absent.el", "--method", "order.csv", *options)

    def test_a_format_is_refused_before_the_ordering(self):
        self.write("bad.csv", "no header")
        self.refused(1, "METIS has no direction", "reorder", "roads.el", "--method", "bad.csv", "-o", "a.graph")
        self.refused(1, "expected the header", "reorder", "roads.el", "--method", "bad.csv", "-o", "a.el")
        self.assertEqual(self.files(), ["bad.csv", "roads.el"])


if __name__ == "__main__":
    unittest.main()
