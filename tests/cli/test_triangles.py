"""The answers and the summaries of `gpugraph triangles` and `gpugraph clustering`."""

import random
import unittest
from itertools import combinations, permutations

from program import ProgramTest, matrix, path_graph

# Two triangles share the edge between 1 and 2, which goes both ways. Vertex 3 has a loop, and one arc is repeated.
KITE = "1 2\n2 1\n1 3\n2 3\n3 3\n4 1\n4 2\n4 2\n5 4\n"


def by_definition(arcs):
    """Each vertex's triangles, and its coefficient."""
    around = {v: set() for arc in arcs for v in arc}
    for u, v in arcs:
        if u != v:
            around[u].add(v)
            around[v].add(u)
    triangles = {v: sum(b in around[a] for a, b in combinations(near, 2)) for v, near in around.items()}
    pairs = {v: list(permutations(near, 2)) for v, near in around.items()}
    return triangles, {v: sum(pair in arcs for pair in each) / max(len(each), 1) for v, each in pairs.items()}


class TrianglesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("kite.el", KITE)

    def column(self, command, *arguments):
        lines = self.text(command, *arguments, "--verify", "-o", "-").splitlines()
        self.assertEqual(lines[0], f"vertex,{command}")
        number = int if command == "triangles" else float
        return {int(vertex): number(value) for vertex, value in (line.split(",") for line in lines[1:])}

    def test_triangles_ignore_direction_loops_and_repeats(self):
        for options in ([], ["--undirected"], ["--reverse"]):
            self.assertEqual(self.column("triangles", "kite.el", *options), {1: 2, 2: 2, 3: 1, 4: 1, 5: 0})

    def test_clustering_counts_arcs_only_in_a_directed_graph(self):
        self.assertEqual(self.column("clustering", "kite.el"), {1: 1 / 3, 2: 1 / 3, 3: 1, 4: 1 / 3, 5: 0})
        self.assertEqual(
            self.column("clustering", "kite.el", "--undirected"), {1: 2 / 3, 2: 2 / 3, 3: 1, 4: 1 / 3, 5: 0}
        )

    def test_options_that_change_no_answer(self):
        chance = random.Random(3)
        arcs = {(chance.randrange(1 + chance.randrange(400)), chance.randrange(400)) for _ in range(8000)}
        self.write("g.el", "".join(f"{u} {v}\n" for u, v in arcs))
        triangles, coefficients = by_definition(arcs)
        for options in (
            [],
            ["--strategy", "serial"],
            ["--backend", "cpu", "--strategy", "oriented", "--threads", "3"],
            ["--repeat", "2", "--wide-index"],
            ["--reorder", "random"],
        ):
            with self.subTest(options):
                self.assertEqual(self.column("triangles", "g.el", *options), triangles)
                self.assertEqual(self.column("clustering", "g.el", *options), coefficients)

    def test_graphs_without_triangles(self):
        self.write("none.mtx", matrix("general", 0))
        self.write("apart.mtx", matrix("general", 3))
        self.write("path.el", path_graph(5))
        for name in ("none.mtx", "apart.mtx", "path.el"):
            with self.subTest(name):
                self.assertIn("0 triangles", self.text("triangles", name, "--verify"))
                self.assertIn("0 by vertex", self.text("clustering", name, "--verify"))

    def test_json(self):
        self.assertEqual(
            self.json("triangles", "kite.el", "--top", "1")["result"],
            {
                "triangles": 2,
                "wedges": 10,
                "transitivity": 0.6,
                "vertices_in_triangles": 4,
                "top": [{"vertex": 1, "triangles": 2}],
            },
        )
        result = self.json("clustering", "kite.el", "--top", "1")["result"]
        self.assertAlmostEqual(result.pop("average"), 0.4)
        self.assertEqual(result, {"transitivity": 0.4, "zeros": 1, "ones": 1, "top": [{"vertex": 3, "clustering": 1}]})

    def test_summaries(self):
        text = self.text("triangles", "kite.el")
        self.assertIn("2 triangles (ignoring direction), at 4 of 5 vertices", text)
        self.assertIn("6 of 10 paths of two edges (transitivity 0.6)", text)
        text = self.text("clustering", "kite.el")
        self.assertIn("0.4 by vertex, 0.4 by pair of neighbours, counting arcs", text)
        for command in ("triangles", "clustering"):
            self.assert_fits_screen(self.text(command, "kron:12", "--verify", "--repeat", "2", "-o", "out.csv"))
            self.assertIn("orient", self.text(command, "kite.el", "--trace"))
            self.refused(2, "serial, oriented", command, "kite.el", "--strategy", "hash")


if __name__ == "__main__":
    unittest.main()
