"""The answers and the summary of `gpugraph cores`."""

import re
import unittest

from program import ProgramTest, matrix, path_graph

# A clique of 1 to 4, a triangle that hangs on it, and a tail. 9 and 10 have both arcs, and 11 has only a loop.
ONION = "1 2\n1 3\n1 4\n2 3\n4 2\n3 4\n4 5\n5 6\n6 7\n7 5\n7 8\n8 8\n9 10\n10 9\n11 11\n"
CORES = {1: 3, 2: 3, 3: 3, 4: 3, 5: 2, 6: 2, 7: 2, 8: 1, 9: 1, 10: 1, 11: 0}


def shells(summary):
    return re.findall(r"^ +(\d+(?:\D{1,4}\d+)??) {2,}([\d,]+)\b", summary.partition("Shells")[2], re.MULTILINE)


class Cores(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("onion.el", ONION)

    def cores(self, *arguments):
        lines = self.text("cores", *arguments, "--verify", "-o", "-").splitlines()
        self.assertEqual(lines[0], "vertex,core")
        return dict(map(int, line.split(",")) for line in lines[1:])

    def test_options_change_no_answer(self):
        for options in (
            [],
            ["--undirected"],
            ["--reverse"],
            ["--strategy", "serial"],
            ["--strategy", "peel", "--threads", "3"],
            ["--repeat", "2", "--wide-index"],
            ["--reorder", "random"],
        ):
            with self.subTest(options):
                self.assertEqual(self.cores("onion.el", *options), CORES)

    def test_a_long_path(self):
        self.assertEqual(set(self.cores(self.write("path.el", path_graph(100000))).values()), {1})

    def test_json(self):
        sizes = [{"core": core, "size": count} for core, count in enumerate([1, 3, 3, 4])]
        self.assertEqual(self.json("cores", "onion.el")["result"], {"degeneracy": 3, "innermost": 4, "shells": sizes})

    def test_an_empty_graph(self):
        name = self.write("none.mtx", matrix("general", 0))
        self.assertEqual(self.cores(name), {})
        self.assertIn("degeneracy 0", self.text("cores", name))
        self.assertEqual(self.json("cores", name)["result"], {"degeneracy": 0, "innermost": 0, "shells": []})

    def test_the_summary(self):
        summary = self.text("cores", "onion.el")
        self.assertIn("Found     degeneracy 3; the innermost core has 4 vertices (36.4%)\n", summary)
        self.assertEqual(shells(summary), [("0", "1"), ("1", "3"), ("2", "3"), ("3", "4")])
        self.assertNotIn("Shells", self.text("cores", "onion.el", "--top", "0"))

    def test_many_shells_fit_one_screen(self):
        summary = self.text("cores", "kron:14", "--verify", "--repeat=2", "-o", "out.csv")
        self.assert_fits_screen(summary)
        self.assertEqual(sum(int(count.replace(",", "")) for _, count in shells(summary)), 1 << 14)


if __name__ == "__main__":
    unittest.main()
