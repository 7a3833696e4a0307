"""The answers and the summary of `gpugraph betweenness`."""

import os
import pty
import unittest

from program import ProgramTest, matrix, path_graph

# Two ways lead from 1 to 4, and one on to 5.
KITE = "1 2\n1 3\n2 4\n3 4\n4 5\n"


class BetweennessTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("kite.el", KITE)

    def scores(self, *arguments):
        lines = self.text("betweenness", *arguments, "--verify", "-o", "-").splitlines()
        self.assertEqual(lines[0], "vertex,betweenness")
        return [round(float(line.split(",")[1]), 9) for line in lines[1:]]


class Answers(BetweennessTest):
    def test_a_pair_counts_once_in_an_undirected_graph(self):
        self.assertEqual(self.scores("kite.el"), [0, 1, 1, 3, 0])
        self.assertEqual(self.scores("kite.el", "--undirected"), [0.5, 1, 1, 3.5, 0])
        self.write("three.mtx", matrix("symmetric", 3, "2 1", "3 2"))
        self.assertEqual(self.scores("three.mtx"), [0, 1, 0])
        self.assertEqual(self.scores("three.mtx", "--directed"), [0, 2, 0])

    def test_normalizing_divides_by_the_pairs(self):
        self.assertEqual(self.scores("kite.el", "--normalize")[3], 3 / 12)
        self.assertEqual(self.scores("kite.el", "--normalize", "--undirected")[3], round(3.5 / 6, 9))
        self.assertEqual(self.scores(self.write("two.el", "1 2\n"), "--normalize"), [0, 0])

    def test_lists_of_sources_add_up(self):
        one = self.scores("kite.el", "--undirected", "--source", "1", "--source", "5", "--source", "1")
        other = self.scores("kite.el", "--undirected", "--source", "2", "--source", "3", "--source", "4")
        self.assertEqual(list(map(sum, zip(one, other, strict=True))), self.scores("kite.el", "--undirected"))

    def test_any_sample_of_a_star_is_scaled_to_the_exact_score(self):
        self.write("star.el", "".join(f"0 {leaf}\n" for leaf in range(1, 10)))
        for seed in range(6):
            self.assertEqual(self.scores("star.el", "--undirected", "--samples", "5", "--seed", str(seed))[0], 36)

    def test_as_many_samples_as_vertices_are_exact(self):
        for samples in ("5", "99999999999"):
            self.assertEqual(self.scores("kite.el", "--samples", samples), [0, 1, 1, 3, 0])
            self.assertIn("exact", self.text("betweenness", "kite.el", "--samples", samples))

    def test_options_that_change_no_answer(self):
        self.write("path.el", path_graph(40))
        sampled = ["path.el", "--samples", "7"]
        for options in (
            ["--strategy", "serial"],
            ["--strategy", "levels", "--threads", "3"],
            ["--strategy", "sources", "--threads", "3"],
            ["--reorder", "random"],
            ["--wide-index", "--repeat", "2"],
        ):
            with self.subTest(options):
                self.assertEqual(self.scores(*sampled, *options), self.scores(*sampled))

    def test_refusals(self):
        self.refused(2, "--source", "betweenness", "absent.el", "--samples", "2", "--source", "1")
        self.refused(2, "--samples", "betweenness", "kite.el", "--samples", "0")
        self.refused(1, "77", "betweenness", "kite.el", "--source", "77")


class Summary(BetweennessTest):
    def test_it_says_what_the_scores_are(self):
        for options, words in (
            ([], "exact"),
            (["--samples", "9"], "estimates"),
            (["--source", "3"], "only paths from there"),
            (["--normalize"], "shares of all unordered pairs"),
        ):
            summary = self.text("betweenness", "kron:8", "--verify", *options)
            self.assertIn(words, summary)
            self.assert_fits_screen(summary)

    def test_json(self):
        result = self.json("betweenness", "kite.el", "--top", "1")["result"]
        self.assertEqual(result["top"], [{"vertex": 4, "betweenness": 3}])
        self.assertEqual([result[key] for key in ("exact", "source_count", "sources", "zeros")], [True, 5, None, 2])
        result = self.json("betweenness", "kite.el", "--samples", "3")["result"]
        self.assertEqual([result["exact"], result["sampled"], len(set(result["sources"]))], [False, True, 3])

    def test_a_long_run_says_so_at_once_and_then_what_is_left(self):
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.start("betweenness", "grid:20", "--backend", "cpu", "--threads", "1", stderr=device)
        os.close(device)
        seen = b""
        while b" left  [" not in seen:
            seen += os.read(terminal, 4096)
        self.assertRegex(seen, rb"gpugraph: an exact run .* 1,048,576 vertices, which can take long; --samples")

    def test_so_does_a_long_sampled_run(self):
        process = self.start("betweenness", "grid:18", "--samples", "100000", "--backend", "cpu", "--threads", "1")
        self.assertRegex(process.stderr.readline(), "100,000 vertices, which can take long; fewer --samples")

    def test_a_short_one_does_not(self):
        self.assertEqual(self.run_program("betweenness", "grid:18", "--samples", "2").stderr, "")


if __name__ == "__main__":
    unittest.main()
