"""Break-even and the recommendation, on the made-up figures that faults.c reads from the environment.

A time is "least median greatest". `pagerank_degree` is that of one ordering, and `pagerank_` that without --reorder.
"""

import shlex
import unittest

from program import ROADS, ProgramTest

USUAL = "7.5 8 8.5"


class Judging(ProgramTest):
    def options(self, figures):
        usual = {"bfs": USUAL, "pagerank": USUAL, "components": USUAL, "cost": "10"}
        return {"fault": "made-up", "env": {**usual, **figures}}

    def judge(self, *arguments, **figures):
        arguments = (*(arguments or ["roads.el"]), "--methods", "degree,boba", "--time-limit", "0")
        result = self.json("study", *arguments, **self.options(figures))["result"]
        self.rows = {row["ordering"]: row for row in result["rows"]}
        self.noisy = result["noisy"]
        return result["recommendation"]

    def summary(self, graph="roads.el", **figures):
        return " ".join(self.text("study", graph, "--methods", "degree", **self.options(figures)).split())

    def test_break_even_is_the_cost_over_the_gain_rounded_up(self):
        advice = self.judge(pagerank_degree="4 4 4", pagerank_random="16 16 16")
        row = self.rows["degree"]
        self.assertEqual((row["cost_seconds"], row["pagerank_break_even"], row["bfs_break_even"]), (10, 3, "never"))
        self.assertEqual((row["pagerank_vs_identity"], row["pagerank_vs_random"]), (2, 4))
        self.assertEqual(self.rows["random"]["pagerank_break_even"], "never")
        self.assertEqual((advice["ordering"], advice["algorithm"], advice["break_even"]), ("degree", "pagerank", 3))
        self.assertIsNone(advice["bfs"]["ordering"])

    def test_a_run_pays_for_putting_its_answer_back_into_id_order(self):
        advice = self.judge(pagerank_degree="4 4 4 3", bfs_degree="4 4 4 4")
        row = self.rows["degree"]
        self.assertEqual((row["pagerank_translate_seconds"], row["pagerank_break_even"]), (3, 10))
        self.assertEqual((row["bfs_vs_identity"], row["bfs_break_even"], advice["bfs"]["ordering"]), (2, "never", None))

    def test_a_gain_that_translation_nearly_takes_is_none(self):
        advice = self.judge(bfs="8 8 8", bfs_degree="4 4 4 3.9", bfs_boba="5 5 5 1", cost_boba="20")
        self.assertEqual((advice["ordering"], advice["break_even"]), ("boba", 10))
        self.assertAlmostEqual(advice["speedup"], 8 / 6, places=4)
        self.assertEqual(self.rows["degree"]["bfs_break_even"], "never")

    def test_undoing_the_ordering_of_a_snapshot_counts_in_the_cost(self):
        self.run_program("reorder", "roads.el", "--method", "hub-cluster", "-o", "roads.ggr")
        advice = self.judge("roads.ggr", **{"pagerank_hub-cluster": "12 12 12"})
        self.assertEqual((advice["ordering"], advice["break_even"]), ("identity", 250))

    def test_a_gain_within_the_noise_is_none(self):
        for figures in (
            {"bfs_degree": "4 4 7.6"},
            {"bfs": "8 8 8", "bfs_degree": "7.7 7.7 7.7"},
            {"bfs": "8e-6 8e-6 8e-6", "bfs_degree": "1e-6 1e-6 1e-6"},
            {"bfs_": "3 8 8", "bfs_degree": "4 4 4"},
        ):
            with self.subTest(figures):
                advice = self.judge(**figures)
                self.assertEqual(self.rows["degree"]["bfs_break_even"], "never")
                self.assertEqual((advice["ordering"], advice["command"]), (None, None))

    def test_a_disturbed_baseline_flatters_no_ordering(self):
        self.assertIsNone(self.judge(bfs_identity="16 16 16", bfs="8 8 8", bfs_degree="7.9 7.9 7.9")["ordering"])
        self.assertEqual((self.rows["identity"]["bfs_seconds"], self.rows["identity"]["bfs_max_seconds"]), (8, 16))

    def test_an_ordering_that_pays_too_late_is_not_recommended(self):
        self.assertIsNone(self.judge(bfs_degree="4 4 4", cost="4004")["ordering"])
        self.assertEqual(self.rows["degree"]["bfs_break_even"], 1001)
        self.assertIn("Recommendation: Leave the graph alone.", self.summary())

    def test_the_fastest_wins_unless_a_cheaper_one_is_as_good(self):
        self.assertEqual(self.judge(bfs_degree="2 2 2", bfs_boba="4 4 4", cost_boba="1")["ordering"], "degree")
        self.assertEqual(self.judge(bfs_degree="2 2 3", bfs_boba="2 3 3", cost_boba="1")["ordering"], "boba")

    def test_the_algorithm_that_saves_most_leads_and_a_loss_is_told(self):
        advice = self.judge(bfs_degree="4 4 4", components_boba="2 2 2")
        self.assertEqual((advice["ordering"], advice["bfs"]["ordering"]), ("boba", "degree"))
        self.assertIn(
            "degree makes it 2.00 times as slow", self.summary(bfs_degree="4 4 4", pagerank_degree="16 16 16")
        )

    def test_beating_identity_is_not_enough(self):
        """A snapshot's own ordering stands in for the GPU's packing of hubs."""
        self.text("reorder", "roads.el", "--method", "hub-cluster", "-o", "packed.ggr")
        figures = {"pagerank_hub-cluster": "3 3 3", "pagerank_degree": "4 4 4"}
        self.assertIsNone(self.judge("packed.ggr", **figures)["ordering"])
        self.assertEqual(self.rows["degree"]["pagerank_vs_plain"], 0.75)
        self.assertIn("none beats a run without --reorder", self.summary("packed.ggr", **figures))
        self.assertEqual(self.judge("packed.ggr", **{"bfs_hub-cluster": "16 16 16"})["ordering"], "identity")

    def test_wide_spreads_bring_a_caution(self):
        self.judge()
        self.assertFalse(self.noisy)
        self.assertIn("on an idle machine", self.summary(bfs="4 8 16", pagerank="4 8 16"))

    def test_the_command_runs_and_reads_the_graph_alike(self):
        name = self.write("it's $HOME.el", ROADS)
        for cost, verb in (("1", "pagerank"), ("10", "reorder")):
            advice = self.judge(name, "--undirected", "--format", "edges", pagerank_degree="4 4 4", cost=cost)
            words = shlex.split(advice["command"])
            self.assertEqual(words[:6], ["gpugraph", verb, name, "--format", "edges", "--undirected"])
            self.assertIn("degree", self.text(*words[1:]))


if __name__ == "__main__":
    unittest.main()
