"""`gpugraph components --strong`."""

import random
import unittest

from program import ProgramTest

STRATEGIES = ("auto", "serial", "colour", "multistep")


class Strong(ProgramTest):
    def labels(self, *arguments):
        lines = self.text("components", "--strong", *arguments, "--verify", "-o", "-").splitlines()
        self.assertEqual(lines[0], "vertex,component")
        return dict(map(int, line.split(",")) for line in lines[1:])

    def test_a_label_is_the_first_vertex_whatever_the_options(self):
        for strategy in STRATEGIES:
            for options in ([], ["--reverse", "--wide-index"], ["--reorder", "random", "--repeat", "2"]):
                with self.subTest([strategy, *options]):
                    labels = self.labels("roads.el", "--strategy", strategy, *options)
                    self.assertEqual(labels, {10: 10, 20: 10, 30: 10, 40: 10, 50: 50, 60: 60})

    def test_an_undirected_graph_has_its_connected_components(self):
        self.assertEqual(set(self.labels("roads.el", "--undirected").values()), {10})
        self.assertIn("Found     1 component,", self.text("components", "roads.el", "--undirected", "--strong"))

    def test_a_shuffled_chain_of_cycles(self):
        names = random.Random(1).sample(range(60000), 60000)
        cycles = [names[i : i + 3] for i in range(0, len(names), 3)]
        rows = [f"{a} {b}\n" for a, b in zip(names, names[1:], strict=False)] + [f"{c} {a}\n" for a, _, c in cycles]
        expected = {vertex: min(cycle) for cycle in cycles for vertex in cycle}
        self.write("chain.el", "".join(rows))
        for strategy in STRATEGIES:
            with self.subTest(strategy):
                self.assertTrue(self.labels("chain.el", "--strategy", strategy) == expected)

    def test_the_summary(self):
        summary = self.text("components", "roads.el", "--strong")
        self.assertIn("Found     3 strong components, of which 2 are single vertices\n", summary)
        told = self.json("components", "roads.el", "--strong")
        self.assertEqual(
            (told["command"], told["result"]["components"], told["result"]["largest"]), ("components", 3, 4)
        )

    def test_it_has_a_ladder_of_its_own(self):
        self.refused(2, "multistep", "components", "roads.el", "--strategy", "afforest", "--strong")
        self.refused(2, "afforest", "components", "roads.el", "--strategy", "multistep")
        self.refused(2, "add --strong", "components", "roads.el", "--strategy", "colour")
        self.refused(2, "drop --strong", "components", "roads.el", "--strategy", "afforest", "--strong")
        self.assertNotIn("--strong", self.run_program("components", "roads.el", "--strategy", "x", code=2).stderr)
        self.assertIn("multistep", self.text("components", "--help").partition("Strategies with --strong")[2])

    def test_it_has_rows_of_its_own_in_bench(self):
        options = ("--algorithms", "strong-components,cores", "--repeat", "1", "--backend", "cpu")
        self.text("bench", "roads.el", *options, "-o", "rows.csv")
        self.assertEqual(self.read("rows.csv").count(",strong-components,"), 3)
        self.assertEqual(self.read("rows.csv").count(",cores,"), 2)


if __name__ == "__main__":
    unittest.main()
