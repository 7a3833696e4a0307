"""The answers and the summary of `gpugraph sssp`."""

import itertools
import unittest

from program import ProgramTest, matrix

# The way round by 2 is shorter than the edge from 1 to 3. Nothing leads to 5.
TOLLS = "1 2 1.5\n2 3 2\n1 3 9\n3 4 99996.5\n5 1 1\n"


class Paths(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("tolls.el", TOLLS)

    def table(self, *arguments, **options):
        return self.text("sssp", *arguments, "--verify", "-o", "-", **options).split()[1:]

    def test_whole_distances_are_written_in_full_and_an_unreached_vertex_is_empty(self):
        rows = self.text("sssp", "tolls.el", "--parents", "-o", "-")
        self.assertEqual(rows, "vertex,distance,parent\n1,0,1\n2,1.5,1\n3,3.5,2\n4,100000,3\n5,,\n")

    def test_several_sources_and_a_limit(self):
        rows = self.table("tolls.el", "--source", "5", "--source", "2", "--max-distance", "2")
        self.assertEqual(rows, ["1,1", "2,0", "3,2", "4,", "5,0"])
        for code, limit in ((1, "-1"), (1, "nan"), (2, "far")):
            self.refused(code, "--max-distance", "sssp", "absent.el", "--max-distance", limit)

    def test_missing_weights_are_1(self):
        self.assertEqual(self.table("roads.el"), self.text("bfs", "roads.el", "-o", "-").split()[1:])
        self.assertIn("every edge counts 1", self.text("sssp", "roads.el"))
        self.assertEqual(self.table("-", feed="1 2 5\n2 3\n"), ["1,0", "2,5", "3,6"])
        self.assertEqual(self.table("tolls.el", "--no-weights"), ["1,0", "2,1", "3,1", "4,2", "5,"])
        self.refused(2, "contradicts", "sssp", "grid:4", "--weights", "--no-weights")

    def test_weighted_is_accepted(self):
        for name in ("tolls.el", "roads.el"):
            self.assertEqual(self.table(name, "--weighted"), self.table(name))
        self.assertEqual(self.table("grid:4", "--weighted"), self.table("grid:4", "--weights"))
        self.refused(2, "contradicts --weighted", "sssp", "tolls.el", "--weighted", "--no-weights")

    def test_a_repeated_edge_has_its_least_weight_in_a_snapshot_too(self):
        self.write("twice.el", "1 2 7\n1 2 3\n")
        self.text("convert", "twice.el", "-o", "twice.ggr")
        for name in ("twice.el", "twice.ggr"):
            self.assertEqual(self.table(name), ["1,0", "2,3"])
            self.assertEqual(self.table(name, "--duplicates", "sum"), ["1,0", "2,10"])

    def test_parents_are_a_tree_across_weights_of_0(self):
        rows = self.table("-", "--undirected", "--source", "4", "--parents", feed="1 2 0\n2 3 0\n3 4 5\n1 1 0\n")
        self.assertEqual(rows, ["1,5,2", "2,5,3", "3,5,4", "4,0,4"])

    def test_whole_distances_are_exact_past_32_bits_and_warn_past_53(self):
        rows = "".join(f"{v} {v + 1} 268435455\n" for v in range(1, 41))
        self.assertEqual(self.table("-", feed=rows)[-1], f"41,{40 * 268435455}")
        self.assertIn("rounded", self.run_program("sssp", "-", feed="1 2 9007199254740992\n2 3 1\n").stderr)

    def test_a_bad_weight_is_refused_with_its_place(self):
        self.write("bad.csv", "from,to,weight\nA,B,1\nB,C,-2.5\n")
        self.refused(1, "the edge from B to C has the negative weight -2.5", "sssp", "bad.csv", "--reorder", "random")
        self.refused(1, "from C to B (reversed from the file) has", "sssp", "bad.csv", "--reverse")
        self.refused(1, "from B to C has", "sssp", "bad.csv", "--reverse", "--undirected")
        for weight in ("inf", "nan", "1e999"):
            self.refused(1, "bad.el:2: ", "sssp", self.write("bad.el", f"1 2 1\n2 3 {weight}\n"))
            self.refused(1, "bad.el:1: ", "sssp", self.write("bad.el", f"1 2 {weight}\n2 3 1\n"))

    def test_the_order_of_the_rows_does_not_decide_whether_there_are_weights(self):
        for rows in itertools.permutations(["1 2 NA\n", "2 3 5\n", "3 4 7\n"]):
            line = rows.index("1 2 NA\n") + 1
            for name, blank in (("gap.el", " "), ("gap.csv", ",")):
                self.write(name, "".join(rows).replace(" ", blank))
                self.refused(1, f'{name}:{line}: the weight "NA"', "sssp", name)
                self.refused(1, "--no-weights", "convert", name, "-o", "gap.mtx")
                self.assertEqual(self.table(name, "--no-weights"), ["1,0", "2,1", "3,2", "4,3"])
        for rows in itertools.permutations(["1 2 bus\n", "2 3 66\n", "3 4 tram\n", "4 5\n"]):
            self.assertIn("left out: column 3", self.text("sssp", "-", feed="".join(rows)))

    def test_a_target(self):
        summary = self.text("sssp", "tolls.el", "--target", "3")
        self.assertIn("3 is at distance 3.5\nPath      1 -> 2 -> 3\n", summary)
        self.assertIn("5 is not reached: there is no path\n", self.text("sssp", "tolls.el", "--target", "5"))
        self.assertEqual(self.table("tolls.el", "--target", "3")[2], "3,3.5")

    def test_json(self):
        result = self.json("sssp", "tolls.el", "--target", "3")["result"]
        expected = {"source": 1, "path": [1, 2, 3], "target_distance": 3.5, "reached": 4, "farthest": 4}
        expected |= {"farthest_distance": 100000, "weighted": True, "exact_integers": False}
        self.assertEqual({key: result[key] for key in expected}, expected)
        self.assertIsNone(self.json("sssp", "tolls.el", "--target", "5")["result"]["target_distance"])

    def test_a_distance_in_json_reads_back_exactly(self):
        name = self.write('0.10000000000000001 "\\.el', "1 2 0.1\n2 3 0.2\n3 4 1.7976931348623157e308\n")
        summary = self.json("sssp", name, "--target", "3")
        self.assertEqual(summary["graph"]["name"], name)
        self.assertEqual(summary["result"]["farthest_distance"], 1.7976931348623157e308)
        distance = summary["result"]["target_distance"]
        self.assertEqual(distance, 0.1 + 0.2)
        self.assertEqual(self.json("sssp", name, "--max-distance", repr(distance))["result"]["farthest"], 3)
        text = self.text("sssp", name, "--target", "2", "--json")
        self.assertIn('"target_distance": 0.1,', text)
        self.assertNotRegex(text.partition('"seconds"')[2].partition("}")[0], r"[1-9]\d{6}")

    def test_no_option_of_the_run_changes_a_byte(self):
        expected = self.table("kron:12", "--weights", "--strategy", "serial")
        for options in ([], ["--threads", "3"], ["--reorder", "random"], ["--wide-index", "--repeat", "2"]):
            self.assertEqual(self.table("kron:12", "--weights", *options), expected)

    def test_summaries_fit_a_screen(self):
        self.write("empty.mtx", matrix("general", 0))
        self.write("vast.el", "1 2 1.234567e-200\n2 3 1.7e308\n")
        self.write("long.el", "1 2 4000000000000000\n2 3 4000000000000001\n")
        for graph in (
            ["tolls.el"],
            ["empty.mtx"],
            ["vast.el"],
            ["long.el"],
            ["grid:14", "--weights", "--target", "999"],
        ):
            self.assert_fits_screen(self.text("sssp", *graph, "--verify"))


if __name__ == "__main__":
    unittest.main()
