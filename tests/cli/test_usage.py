"""The help, and the refusal of wrong usage with exit code 2."""

import re
import shlex
import unittest

from program import WITHOUT_JSON, ProgramTest, matrix, path_graph

COMMANDS = ("bfs", "pagerank", "components", "info", "convert", "generate", "reorder", "study", "bench", "devices")
COMMANDS += ("katz", "eigenvector", "communities", "cores", "triangles", "clustering")


class Help(ProgramTest):
    def test_the_overview_lists_every_command(self):
        overview = self.text("--help")
        self.assertEqual(self.text("help"), overview)
        self.assertEqual(self.text("-h"), overview)
        self.assert_fits_screen(overview)
        for command in COMMANDS:
            self.assertRegex(overview, rf" {command}[ ,\n]")

    def test_each_command_has_help_with_an_example_that_runs(self):
        (self.folder / "datasets").mkdir()
        self.write("datasets/karate.mtx", matrix("symmetric", 34, *path_graph(34).splitlines()))
        for command in COMMANDS:
            with self.subTest(command):
                page = self.text(command, "--help")
                self.assertEqual(self.text("help", command), page)
                self.assertLessEqual(max(map(len, page.splitlines())), 80)
                example = shlex.split(page.split("Example:\n")[1].replace("--scale 20", "--scale 4"))
                self.assertEqual(example[:2], ["gpugraph", command])
                self.run_program(*example[1:])

    def test_the_strategies_of_both_back_ends_are_listed(self):
        for command, cpu, cuda in (
            ("bfs", {"serial"}, {"naive", "spmv"}),
            ("pagerank", {"serial", "pull", "scatter"}, {"push", "cusparse", "fused"}),
            ("components", {"serial", "afforest"}, {"propagate", "hook", "afforest"}),
        ):
            page = self.text(command, "--help")
            self.assertLessEqual(cpu, set(re.findall(r"^  (\w+) +cpu ", page, re.MULTILINE)))
            self.assertLessEqual(cuda, set(re.findall(r"^  (\w+) +cuda ", page, re.MULTILINE)))

    def test_version(self):
        self.assertRegex(self.text("--version"), r"\Agpugraph \d+\.\d+\.\d+\n\Z")


class Misuse(ProgramTest):
    def all_refused(self, cases):
        for line, words in cases.items():
            with self.subTest(line):
                self.refused(2, words, *shlex.split(line))
        self.assertEqual(self.files(), ["roads.el"])

    def test_commands_and_operands(self):
        self.all_refused(
            {
                "": "no command",
                "dfs roads.el": 'unknown command "dfs"',
                "help dfs": 'unknown command "dfs"',
                "--version now": 'unexpected argument "now"',
                "bfs": "needs a GRAPH",
                "bfs ''": "needs a GRAPH",
                "bfs roads.el more.el": 'unexpected argument "more.el"',
                "devices all": 'unexpected argument "all"',
                "generate kron -o g.mtx": "needs --scale",
                "generate kron --scale 4": "needs -o",
            }
        )

    def test_options(self):
        self.all_refused(
            {
                "bfs roads.el --colour": "unknown option --colour",
                "components roads.el --weak": "unknown option --weak",
                "pagerank roads.el --damping": "--damping needs a value",
                "bfs roads.el -x": "unknown option -x",
                "bfs roads.el --sour 10": "unknown option --sour",
                "bfs roads.el --source": "--source needs a value",
                "bfs roads.el -o": "-o needs a value",
                "bfs roads.el -o ''": "-o needs a value",
                "bfs roads.el -o --json": "-o needs a value",
                "bfs roads.el --verify=no": "--verify takes no value",
            }
        )

    def test_names(self):
        self.all_refused(
            {
                "bfs roads.el --backend gpu": "auto, cpu or cuda",
                "bfs absent.el --strategy fastest": "serial",
                "pagerank absent.el --strategy hook": "cusparse",
                "components absent.el --strategy push": "afforest",
                "pagerank absent.el --precision half": "double or single",
                "bfs roads.el --format docx": "docx",
                "generate tree --scale 4 -o g.mtx": "geometric",
                "generate kron --scale 30 -o g.docx": "g.docx",
            }
        )

    def test_numbers(self):
        for text in ("x", "-1", "+1", " 1", "1 ", "1.5", "1e3", "0x10", "4294967296", "18446744073709551617"):
            with self.subTest(text):
                self.refused(2, "whole number from 0 to 4294967295", "bfs", "roads.el", "--max-depth", text)
        self.all_refused(
            {
                "bfs roads.el --threads 0": "from 1 to 1024",
                "pagerank roads.el --iterations 0": "from 1 to",
                "pagerank roads.el --max-iterations 0": "from 1 to",
                "bfs roads.el --repeat 0": "from 1 to",
                "bfs kron:4 --edge-factor 0": "from 1 to",
                "bfs kron:4 --seed 18446744073709551616": "--seed",
                "bfs kron:31": "from 0 to 30",
                "bfs kron:": "from 0 to 30",
                "bfs grid:4x4": "from 0 to 30",
                "generate kron --scale 31 -o g.mtx": "from 0 to 30",
            }
        )

    def test_text_that_is_no_real_number(self):
        for option in ("--damping", "--tolerance"):
            for text in ("high", "0,85", "85%", " 0.5", "0.5 ", "1e", ".", "-", "0x1p-1"):
                with self.subTest(option=option, text=text):
                    self.refused(2, f'{option} cannot be "{text}"', "pagerank", "roads.el", option, text)

    def test_conflicts(self):
        self.all_refused(
            {
                "bfs roads.el --directed --undirected": "contradicts --undirected",
                "bfs roads.el --bipartite --directed": "contradicts --bipartite",
                "bfs roads.el --target 10 --target 20": "keep one",
                "bfs roads.el --threads 1 --threads 2": "keep one",
                "pagerank roads.el --damping 0.5 --damping 0.6": "keep one",
                "pagerank roads.el --iterations 5 --max-iterations 5": "contradicts --max-iterations",
                "pagerank roads.el --backend cpu --strategy cusparse": "cusparse",
                "bfs roads.el --backend cpu --strategy naive": "naive",
                "bfs roads.el --backend cuda --strategy serial": "serial",
                "bfs roads.el --backend cpu --device 0": "drop --device",
                "bfs roads.el --strategy serial --device 0": "drop --device",
            }
        )

    def test_options_that_cannot_apply(self):
        self.all_refused(
            {
                "info roads.el --source 10": "does not apply to info",
                "info roads.el --verify": "does not apply to info",
                "devices --threads 2": "does not apply to devices",
                "bfs roads.el --scale 4": "does not apply to bfs",
                "bfs roads.el --damping 0.5": "does not apply to bfs",
                "components roads.el --weighted": "does not apply to components",
                "pagerank roads.el --source 10": "does not apply to pagerank",
                "pagerank roads.el --weights": "--weighted uses a file's weights",
                "bfs roads.el --weights": "for generated graphs",
                "bfs roads.el --edge-factor 4": "for generated graphs",
                "bfs kron:4 --bipartite": "is for files",
                "bfs kron:4 --format mtx": "is for files",
                "bfs grid:4 --edge-factor 4": "drop --edge-factor",
            }
        )

    def test_json_names_its_package_where_that_is_missing(self):
        self.refused(1, "libjansson-dev", "bfs", "roads.el", "--json", program=WITHOUT_JSON)
        self.assertIn("5 vertices (83.3%)", self.text("bfs", "roads.el", program=WITHOUT_JSON))


if __name__ == "__main__":
    unittest.main()
