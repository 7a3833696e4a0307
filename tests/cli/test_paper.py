"""The Markdown and LaTeX that bench and study write."""

import re
import unittest

from program import ProgramTest
from test_bench_report import FAKE_GPU, QUICK

TIMES = "\N{MULTIPLICATION SIGN}"
AWKWARD = "[a]_b&c%d--{e}|$2x<^~\\.el"


def markdown_tables(text):
    blocks = (block.splitlines() for block in text.split("\n\n") if block.startswith("|"))
    return [[line[2:-2].split(" | ") for line in block if not line.startswith("|-")] for block in blocks]


def latex_tables(text):
    bodies = re.findall(r"\\toprule\n(.*?)\\bottomrule\n\\end{tabular}\n\\end{table\*}", text, re.DOTALL)
    return [[line[:-3].split(" & ") for line in body.splitlines() if line != r"\midrule"] for body in bodies]


class Bench(ProgramTest):
    def paper(self, name, *arguments, **options):
        self.run_program("bench", *arguments, *QUICK, "-o", name, **options)
        return self.read(name)

    def test_the_first_table_has_the_defaults_of_the_rows(self):
        result = self.json("bench", "kron:6", *QUICK, "--algorithms", "bfs,pagerank", "-o", "t.md", **FAKE_GPU)
        head, *lines = markdown_tables(self.read("t.md"))[0]
        self.assertEqual(head[2:], ["serial", "CPU", "GPU", "speed-up", "whole CPU", "whole GPU", "speed-up"])
        self.assertEqual([line[:2] for line in lines], [["kron:6", "BFS"], ["", "PageRank"]])
        for line, algorithm in zip(lines, ("bfs", "pagerank")):
            rows = [row for row in result["result"]["rows"] if row["algorithm"] == algorithm and row["role"]]
            serial, cpu, gpu = rows
            expected = [1e3 * row["compute_seconds"] for row in (serial, cpu, gpu)]
            expected += [gpu["compute_vs_parallel"], 1e3 * cpu["whole_seconds"], 1e3 * gpu["whole_seconds"]]
            for cell, value in zip(line[2:], [*expected, gpu["whole_vs_parallel"]]):
                tolerance = 0.06 if cell.endswith(TIMES) else 0.006
                self.assertAlmostEqual(float(cell.rstrip(TIMES).replace(",", "")) / value, 1, delta=tolerance)

    def test_both_forms_have_whole_tables_and_the_method(self):
        for name, tables_of in (("t.md", markdown_tables), ("T.TEX", latex_tables)):
            text = self.paper(name, "roads.el", "--algorithms", "bfs", "--sweep", "--max-scale", "10", **FAKE_GPU)
            tables = tables_of(text)
            self.assertEqual([{len(line) for line in table} for table in tables], [{9}, {7}, {8}, {8}, {8}])
            for words in ("Test Card", "seed 1", "every answer checked", "in the page cache", "milliseconds"):
                self.assertIn(words, text)

    def test_without_a_gpu_it_says_so(self):
        text = self.paper("t.md", "roads.el", "--algorithms", "bfs", "--backend", "cpu")
        self.assertEqual(markdown_tables(text)[0][0], ["graph", "algorithm", "serial", "CPU", "whole CPU"])
        self.assertIn("No GPU was used", text)

    def test_a_graph_without_times_has_no_figures(self):
        text = self.paper("t.md", "roads.el", "gone.el", "--algorithms", "bfs", code=1, **FAKE_GPU)
        self.assertNotRegex("".join(markdown_tables(text)[0][2]), r"\d")
        self.assertIn("gone.el: cannot open", text)

    def test_names_stay_text(self):
        arguments = (self.write(AWKWARD, "1 2\n"), "--algorithms", "bfs", "--backend", "cpu")
        self.assertIn(r"| \[a\]\_b\&c%d--{e}\|\$2x\<^\~\\.el |", self.paper("t.md", *arguments))
        self.assertIn(
            r"{[}a]\_b\&c\%d{-}-\{e\}\textbar{}\$2x\textless{}\textasciicircum{}\textasciitilde{}\textbackslash{}.el &",
            self.paper("t.tex", *arguments),
        )


class Study(ProgramTest):
    def test_it_has_a_table_for_the_layout_and_each_algorithm(self):
        self.run_program("study", "roads.el", "--methods", "rcm", "--backend", "cpu", "-o", "t.tex")
        tables = latex_tables(self.read("t.tex"))
        self.assertEqual([[line[0] for line in table[1:]] for table in tables], [["identity", "random", "rcm"]] * 4)
        self.assertIn("on the CPU, median of 3", self.read("t.tex"))


if __name__ == "__main__":
    unittest.main()
