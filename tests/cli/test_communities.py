"""The answers and the summary of `gpugraph communities`."""

import random
import unittest
from collections import Counter

from program import ProgramTest, matrix

TRIANGLES = "1 2\n2 3\n3 1\n4 5\n5 6\n6 4\n"


def propagate(arcs, iterations, directed):
    voters = {v: [] for arc in arcs for v in arc}
    for u, v in set(arcs) if directed else {tuple(sorted(arc)) for arc in arcs}:
        voters[u].append(v)
        if directed or u != v:
            voters[v].append(u)
    labels = {v: v for v in voters}
    for _ in range(iterations):
        votes = {v: Counter(labels[u] for u in voters[v]) for v in voters}
        labels = {v: min((-count, label) for label, count in votes[v].items())[1] for v in voters}
    return labels


class Communities(ProgramTest):
    def labels(self, *arguments):
        lines = self.text("communities", *arguments, "--verify", "-o", "-").splitlines()
        self.assertEqual(lines[0], "vertex,community")
        return dict(map(int, line.split(",")) for line in lines[1:])

    def test_the_labels_follow_the_definition(self):
        chance = random.Random(1)
        arcs = [(7 * chance.randrange(-20, 40), 7 * chance.randrange(-20, 40)) for _ in range(200)]
        self.write("random.el", "".join(f"{u} {v}\n" for u, v in arcs))
        for direction in ("--directed", "--undirected"):
            for iterations in (1, 2, 9):
                expected = propagate(arcs, iterations, direction == "--directed")
                for options in ([], ["--method", "label-propagation", "--reorder", "random", "--repeat", "2"]):
                    found = self.labels("random.el", direction, "--iterations", str(iterations), *options)
                    self.assertEqual(found, expected)

    def test_a_lone_vertex_keeps_its_label_and_a_pair_swaps(self):
        self.write("pair.mtx", matrix("symmetric", 3, "3 2"))
        self.assertEqual(self.labels("pair.mtx", "--iterations", "3"), {1: 1, 2: 3, 3: 2})
        self.assertEqual(self.labels("pair.mtx"), {1: 1, 2: 2, 3: 3})

    def test_json(self):
        self.write("triangles.el", TRIANGLES)
        result = self.json("communities", "triangles.el", "--undirected", "--verify")["result"]
        self.assertAlmostEqual(result["modularity"], 0.5)
        self.assertEqual((result["communities"], result["largest"], result["converged"]), (2, 3, True))
        self.assertLess(result["iterations"], 10)
        self.assertEqual(result["top"][0], {"community": 1, "size": 3})

    def test_the_summary_fits_a_screen(self):
        text = self.text("communities", "geometric:10")
        self.assert_fits_screen(text)
        self.assertIn("a modularity of 0.", text)

    def test_refusals(self):
        self.refused(2, "use label-propagation", "communities", "absent.el", "--method", "louvain")
        self.refused(2, "from 1 to", "communities", "roads.el", "--iterations", "0")
        self.refused(2, "does not apply", "communities", "roads.el", "--weighted")


if __name__ == "__main__":
    unittest.main()
