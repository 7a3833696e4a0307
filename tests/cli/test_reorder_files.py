"""Renumbered graphs in text, and orderings in snapshots."""

import csv
import itertools
import shlex
import unittest

import ggr
import test_snapshot

# Bob and Eve have the highest out-degree.
FRIENDS = 'source,target,weight\nBob,=x,2\nBob,"Lee, Ann",3\nEve,Bob,4\nEve,007,5\n=x,Eve,6\n007,Bob,7\n'
BACKWARDS = 'vertex,position\nZed,0\n"Lee, Ann",1\nEve,2\nBob,3\n=x,4\n007,5\n'


class OrderedCase(test_snapshot.SnapshotCase):
    def setUp(self):
        super().setUp()
        self.write("friends.csv", FRIENDS)
        self.write("order.csv", BACKWARDS)
        self.friends = ["friends.csv", "--vertices", self.write("alone.csv", "vertex\nZed\n")]

    def bytes_of(self, name):
        return (self.folder / name).read_bytes()

    def content(self, *graph):
        self.run_program("convert", *graph, "-o", "content.ggr")
        _, ids, arcs = ggr.read(self.bytes_of("content.ggr"))
        return ids, sorted(arc[:3] for arc in arcs)

    def table(self, name):
        return list(csv.reader(self.read(name).splitlines()))[1:]


class TextTest(OrderedCase):
    def test_the_files(self):
        self.run_program("reorder", *self.friends, "--method", "order.csv", "-o", "a.el")
        self.assertEqual(self.read("a.el"), "% asym\n2 3 4\n2 5 5\n3 1 3\n3 4 2\n4 2 6\n5 3 7\n")
        self.assertEqual(self.read("a.el.ids.csv"), 'number,id\n0,Zed\n1,"Lee, Ann"\n2,Eve\n3,Bob\n4,\'=x\n5,007\n')
        self.assertEqual(self.read("a.el.vertices.csv"), "vertex\n0\n")

    def test_no_format_loses_anything(self):
        self.write("sides.csv", "vertex\nL:Zed\nR:Zed\n")
        shapes = [
            self.friends,
            [*self.friends, "--undirected"],
            ["friends.csv", "--bipartite", "--vertices", "sides.csv"],
        ]
        for shape, extension in itertools.product(shapes, ["mtx", "el", "csv", "tsv", "graph", "gr", "adj"]):
            if extension == "graph" and shape == self.friends:
                continue
            with self.subTest(shape=shape, extension=extension):
                graph = [*shape, "--no-weights"] if extension == "adj" else shape
                run = ["reorder", *graph, "--method", "random", "--raw-ids", "--permutation", "p.csv"]
                output = self.json(*run, "-o", f"a.{extension}")["result"]["output"]
                first = extension in ("mtx", "graph", "gr")
                old = dict(self.table(output["id_map"]))
                self.assertEqual(old, {str(int(place) + first): vertex for vertex, place in self.table("p.csv")})
                numbers, arcs = self.content(*shlex.split(output["read_back"])[2:])
                ids, expected = self.content(*graph)
                self.assertEqual(sorted(old[number] for number in numbers), sorted(ids))
                self.assertEqual(sorted((old[u], old[v], weight) for u, v, weight in arcs), expected)


class SnapshotTest(OrderedCase):
    def setUp(self):
        super().setUp()
        self.run_program("reorder", *self.friends, "--method", "order.csv", "-o", "a.ggr")

    def test_it_keeps_the_ordering_and_the_ids(self):
        self.assertEqual(self.content("a.ggr"), self.content(*self.friends))
        self.assertEqual(ggr.ordering(self.bytes_of("a.ggr")), (("given", 0, 0), [5, 4, 3, 2, 1, 0]))
        self.run_program("convert", "a.ggr", "-o", "b.ggr")
        self.assertEqual(self.bytes_of("b.ggr"), self.bytes_of("a.ggr"))

    def test_text_from_it_is_in_id_order(self):
        self.run_program("convert", "a.ggr", "-o", "b.csv")
        self.run_program("convert", *self.friends, "-o", "c.csv")
        self.assertEqual(self.read("b.csv"), self.read("c.csv"))

    def test_answers_and_the_default_source(self):
        for command, options in itertools.product(["bfs", "components"], [[], ["--reverse"], ["--undirected"]]):
            run = [command, *options, "--verify", "-o", "-"]
            expected = self.text(*run, *self.friends)
            self.assertEqual(self.text(*run, "a.ggr"), expected)
            self.assertEqual(self.text(*run, "a.ggr", "--reorder", "degree"), expected)
        self.assertEqual(self.json("info", "a.ggr")["result"]["max_degree_vertex"], "Bob")

    def test_a_method_ignores_the_stored_ordering(self):
        self.run_program("reorder", "a.ggr", "--method", "degree", "-o", "b.ggr")
        self.run_program("reorder", *self.friends, "--method", "degree", "-o", "c.ggr")
        self.assertEqual(self.bytes_of("b.ggr"), self.bytes_of("c.ggr"))

    def test_identity_is_only_named(self):
        self.run_program("reorder", "a.ggr", "--method", "identity", "-o", "b.ggr")
        self.assertEqual(ggr.ordering(self.bytes_of("b.ggr")), (("identity", 0, 0), None))
        self.assertIn("Ordering  identity, from the snapshot\n", self.text("info", "b.ggr"))

    def test_messages_name_ids(self):
        self.write("friends.csv", FRIENDS.replace("007,5", "007,-5"))
        self.run_program("reorder", *self.friends, "--method", "order.csv", "-o", "b.ggr")
        self.refused(1, "the edge from Eve to 007 has a negative weight", "pagerank", "b.ggr", "--weighted")
        run = ["reorder", "b.ggr", "--undirected", "--method", "degree", "-o", "b.graph"]
        self.refused(1, "the edge between Eve and 007 weighs -5", *run)

    def test_the_committed_file(self):
        path = test_snapshot.COMMITTED / "v1-ordered.ggr"
        self.assertEqual(ggr.ordering(path.read_bytes()), (("halves", 2, 1), [3, 1, 0, 2]))
        self.assertIn(("L:7", "R:teapot", 3, 3), ggr.read(path.read_bytes())[2])
        self.assertIn("Ordering  halves, from the snapshot: 2 parts, 1 edge cut\n", self.text("info", path))
        self.assertEqual(
            self.json("bfs", path)["ordering"],
            {"method": "halves", "file": None, "from_snapshot": True, "parts": 2, "edge_cut": 1},
        )


if __name__ == "__main__":
    unittest.main()
