"""The page that bench --report writes, and the README's chart."""

import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from program import ProgramTest, path_graph
from test_study_report import Page

CHART = Path(__file__).resolve().parents[2] / "bench" / "readme_chart.py"
FAKE_GPU = {"fault": "none", "env": {"FAKE_GPU": "11"}}
QUICK = ("--repeat", "1", "--sources", "2")


class Report(ProgramTest):
    def page(self, *arguments, **options):
        self.run_program("bench", *arguments, *QUICK, "--report", "page.html", **options)
        page = Page(self.read("page.html"))
        self.assertEqual(page.open, [])
        self.assertNotRegex(self.read("page.html"), r"https?:[^ ]*\"|url\(|@import|\b(nan|inf)\b")
        return page

    def test_with_the_sweep_it_has_everything(self):
        page = self.page("--sweep", "--max-scale", "10", "--algorithms", "bfs", **FAKE_GPU)
        self.assertEqual((page.tags.count("svg"), page.tags.count("table")), (3 + 9 + 2 + 3, 6 + 2))
        for words in ("Test Card", "Its arcs by bin", "pull", "GPU without start-up", "200 GB/s", "component reached"):
            self.assertIn(words, page.words)

    def test_without_a_gpu_or_the_sweep_it_says_what_is_missing(self):
        words = self.page("roads.el", "--backend", "cpu").words
        for missing in ("only the CPU's rungs", "Add --sweep", "needs a GPU"):
            self.assertIn(missing, words)

    def test_the_levels_of_a_deep_graph_are_grouped(self):
        graph = self.write("ring.el", path_graph(1600) + "1600 1\n")
        self.assertIn("1500-1599 push", self.page(graph, "--algorithms", "bfs", "--backend", "cpu").words)

    def test_names_stay_text(self):
        graph = self.write("<script>&amp;'.el", "1 2\n")
        page = self.page(graph, "<b>.el", "--algorithms", "bfs", code=1, **FAKE_GPU)
        self.assertFalse({"script", "b"} & set(page.tags))
        self.assertIn(graph, page.words)
        self.assertIn("<b>.el: cannot open", page.words)


class ReadmeChart(ProgramTest):
    def draw(self, name):
        command = [sys.executable, "-B", CHART, name, "-o", "chart.svg"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def test_it_names_the_card_and_every_rung(self):
        self.json("devices")
        graph = self.write("a<b>.el", "1 2\n")
        self.write(
            "figures.json",
            self.text("bench", graph, *QUICK, "--algorithms", "bfs,pagerank,components", "--json", **FAKE_GPU),
        )
        self.assertEqual(self.draw("figures.json").stderr, "")
        words = " ".join(ElementTree.fromstring(self.read("chart.svg")).itertext())
        for name in (graph, "Test Card", "CPU serial", "GPU resident", "PageRank"):
            self.assertIn(name, words)

    def test_other_files_are_refused(self):
        self.assertIn("bench --json", self.draw("roads.el").stderr)
        self.assertIn("check the path", self.draw("gone.json").stderr)


if __name__ == "__main__":
    unittest.main()
