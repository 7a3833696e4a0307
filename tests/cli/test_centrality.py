"""The answers, the summaries and the refusals of `gpugraph katz` and `gpugraph eigenvector`."""

import unittest

from program import ProgramTest, path_graph

WEB = "1 2 2\n2 3 0.5\n3 1 1\n3 4 3\n4 5 1\n5 3 0.25\n6 1 4\n2 2 1.5\n"

# From NetworkX 3.6.1.
KNOWN = {
    "katz --alpha 0.15": [0.437576, 0.456179, 0.447619, 0.389259, 0.380505, 0.322116],
    "eigenvector": [0.352622, 0.630832, 0.549731, 0.352622, 0.226188, 0.0],
    "katz --alpha 0.15 --weighted": [0.486261, 0.540881, 0.326484, 0.420223, 0.336338, 0.273305],
    "eigenvector --weighted": [0.139693, 0.828832, 0.256628, 0.419079, 0.228122, 0.0],
    "katz --alpha 0.15 --undirected": [0.431019, 0.449362, 0.488132, 0.373299, 0.373299, 0.308738],
    "eigenvector --undirected": [0.439651, 0.539871, 0.556319, 0.301556, 0.301556, 0.154544],
    "katz --alpha 0.15 --undirected --weighted": [0.577398, 0.41243, 0.384776, 0.31765, 0.179632, 0.463994],
    "eigenvector --undirected --weighted": [0.652728, 0.419501, 0.288806, 0.1853, 0.051956, 0.526802],
}


class CentralityTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("web.el", WEB)

    def assert_values(self, expected, *arguments):
        lines = self.text(*arguments, "--tolerance", "1e-9", "--verify", "-o", "-").splitlines()
        self.assertEqual(lines[0], "vertex,centrality")
        self.assertEqual(len(lines) - 1, len(expected))
        for line, value in zip(lines[1:], expected):
            self.assertAlmostEqual(float(line.split(",")[1]), value, delta=1e-6, msg=arguments)


class Answers(CentralityTest):
    def test_they_are_those_of_networkx(self):
        for command, expected in KNOWN.items():
            for options in ([], ["--reorder", "random", "--wide-index", "--repeat", "2"]):
                self.assert_values(expected, *command.split(), "web.el", *options)

    def test_the_unit_of_the_weights_changes_no_eigenvector(self):
        for unit in ("e-200", "e200"):
            self.write("scaled.el", WEB.replace("\n", f"{unit}\n"))
            self.assert_values(KNOWN["eigenvector --weighted"], "eigenvector", "scaled.el", "--weighted")

    def test_threads_change_no_byte(self):
        for command in ("katz", "eigenvector"):
            runs = {self.text(command, "kron:12", "--backend", "cpu", "--threads", n, "-o", "-") for n in "13"}
            self.assertEqual(len(runs), 1)

    def test_the_default_alpha_is_safe(self):
        self.assertEqual(self.json("katz", "web.el")["result"]["alpha"], 0.1)
        self.write("heavy.el", "1 2 85\n2 1 85\n")
        result = self.json("katz", "heavy.el", "--weighted", "--verify")["result"]
        self.assertAlmostEqual(result["alpha"], 0.01)
        self.assertTrue(result["converged"])

    def test_any_alpha_converges_without_cycles(self):
        self.write("path.el", path_graph(100))
        self.assertTrue(self.json("katz", "path.el", "--alpha", "2", "--verify")["result"]["converged"])


class Summaries(CentralityTest):
    def test_they_fit_a_screen(self):
        for command, words in (("katz", "which always converges"), ("eigenvector", "the eigenvalue")):
            text = self.text(command, "kron:8")
            self.assert_fits_screen(text)
            self.assertIn(words, text)

    def test_json(self):
        result = self.json("eigenvector", "roads.el", "--top", "1")["result"]
        self.assertAlmostEqual(result["eigenvalue"], 1, places=5)
        self.assertEqual(set(result["top"][0]), {"vertex", "centrality"})
        result = self.json("katz", "roads.el", "--iterations", "2")["result"]
        self.assertEqual((result["iterations"], result["stop"]), (2, "iterations"))

    def test_warnings(self):
        self.write("path.el", path_graph(3))
        for words, arguments in {
            "without cycles": "eigenvector path.el",
            "did not converge in 2 iterations": "katz web.el --max-iterations 2",
            "cannot reach the tolerance": "eigenvector web.el --tolerance 1e-30",
        }.items():
            self.assertIn(words, self.run_program(*arguments.split(), "--verify").stderr)


class Growth(CentralityTest):
    def warning(self, command):
        return self.run_program(*command.split(), "--verify").stderr

    def test_katz_never_diverges_without_cycles(self):
        self.write("path.el", path_graph(3001))
        for options in ("", "--reorder random --wide-index"):
            warning = self.warning(f"katz path.el --alpha 1.01 {options}")
            self.assertRegex(warning, "still growing .* raise --max-iterations to 3001, or lower --alpha")
        self.assertEqual(self.warning("katz path.el --alpha 1.01 --max-iterations 3001"), "")
        self.refused(1, "though the graph has no cycles; lower --alpha", "katz", "path.el", "--alpha", "2")

    def test_a_short_run_that_still_grows_names_alpha(self):
        self.write("ring.el", "1 2\n2 3\n3 1\n")
        for limit in ("--iterations", "--max-iterations"):
            for options in (f"2 {limit} 50", f"1 {limit} 50", f"2 {limit} 1", f"2 {limit} 1 --undirected"):
                warning = self.warning(f"katz ring.el --alpha {options}")
                self.assertRegex(warning, f"still growing.* lower --alpha, or raise {limit}")
        for options in ("0.99 --iterations 50", "0.49 --iterations 4 --undirected", "0.49 --iterations 5 --undirected"):
            self.assertEqual(self.warning(f"katz ring.el --alpha {options}"), "")

    def test_the_eigenvalue_of_a_deep_graph_without_cycles_is_0(self):
        self.write("path.el", path_graph(300))
        self.write("cut.el", path_graph(300).replace("\n", " 2\n") + "300 1 0\n")
        for graph in ("path.el", "path.el --iterations 5", "path.el --reorder random", "cut.el --weighted"):
            self.assertRegex(self.warning(f"eigenvector {graph}"), r"\A[^\n]*without cycles.*use katz[^\n]*\n\Z")
            self.assertIn("the eigenvalue 0\n", self.text("eigenvector", *graph.split()))

    def test_a_loose_tolerance_finds_no_false_eigenvalue(self):
        self.write("path.el", path_graph(30))
        self.assertIn("without cycles", self.warning("eigenvector path.el --tolerance 0.1"))
        self.assertEqual(self.json("eigenvector", "path.el", "--tolerance", "0.1")["result"]["eigenvalue"], 0)

    def test_a_loop_is_a_cycle(self):
        self.write("loop.el", path_graph(300) + "300 300\n")
        self.assertNotIn("without cycles", self.warning("eigenvector loop.el --max-iterations 5"))


class Refusals(CentralityTest):
    def test_divergence_writes_nothing(self):
        for words, options in (
            ("still growing with alpha 1.01 after 1000 steps; lower --alpha", "--alpha 1.01"),
            ("raise --max-iterations", "--alpha 1.01"),
            ("raise --iterations", "--alpha 1.01 --iterations 100"),
            ("overflows with alpha", "--alpha 5"),
            ("overflows with alpha", "--alpha 1e300"),
            ("diverges with alpha", "--alpha 0.6 --undirected"),
        ):
            self.refused(1, words, "katz", "roads.el", "-o", "out.csv", *options.split())
        self.assertNotIn("out.csv", self.files())

    def test_bad_values(self):
        self.write("negative.el", "1 2 -1\n")
        self.refused(1, "alpha is 0", "katz", "absent.el", "--alpha", "0")
        self.refused(1, "above 0", "katz", "absent.el", "--alpha=-1")
        self.refused(1, "negative", "eigenvector", "negative.el", "--weighted")
        self.refused(2, "does not apply", "eigenvector", "web.el", "--alpha", "0.1")


if __name__ == "__main__":
    unittest.main()
