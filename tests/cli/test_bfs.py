"""The answers of `gpugraph bfs`, under each option that changes them or must not."""

import unittest

from program import ProgramTest, matrix

FROM_10 = {"10": 0, "20": 1, "30": 2, "40": 3, "50": 2}


class Search(ProgramTest):
    def test_rows_come_in_id_order_and_an_unreached_vertex_is_empty(self):
        rows = self.text("bfs", "roads.el", "--source", "10", "-o", "-")
        self.assertEqual(rows, "vertex,distance\n10,0\n20,1\n30,2\n40,3\n50,2\n60,\n")

    def test_the_default_source_has_the_highest_out_degree(self):
        self.assertEqual(self.distances("roads.el"), {"10": 3, "20": 0, "30": 1, "40": 2, "50": 1})
        self.assertIn("20, chosen for the highest out-degree (2)", self.text("bfs", "roads.el"))
        self.assertNotIn("chosen", self.text("bfs", "roads.el", "--source", "20"))

    def test_several_sources_give_the_nearest(self):
        sources = ["--source", "60", "--source", "30", "--source", "60"]
        self.assertEqual(self.distances("roads.el", *sources), {"10": 1, "20": 2, "30": 0, "40": 1, "50": 3, "60": 0})
        self.assertIn("Sources   30, 60\n", self.text("bfs", "roads.el", *sources))

    def test_parents(self):
        rows = self.text("bfs", "roads.el", "--source", "10", "--parents", "-o", "-")
        self.assertEqual(rows, "vertex,distance,parent\n10,0,10\n20,1,10\n30,2,20\n40,3,30\n50,2,20\n60,,\n")

    def test_max_depth(self):
        self.assertEqual(self.distances("roads.el", "--source", "10", "--max-depth", "1"), {"10": 0, "20": 1})
        self.assertEqual(self.distances("roads.el", "--source", "10", "--max-depth", "0"), {"10": 0})

    def test_an_unknown_source_or_target_is_an_error(self):
        self.refused(1, "99", "bfs", "roads.el", "--source", "10", "--source", "99")
        self.refused(1, "99", "bfs", "roads.el", "--target", "99")

    def test_options_of_the_machine_change_no_answer(self):
        for options in (
            ["--backend", "cpu"],
            ["--backend", "auto", "--strategy", "auto", "--device", "0"],
            ["--strategy", "serial"],
            ["--threads", "3"],
            ["--repeat", "2"],
            ["--wide-index"],
        ):
            with self.subTest(options):
                self.assertEqual(self.distances("roads.el", "--source", "10", *options), FROM_10)

    def test_options_of_the_machine_take_effect(self):
        options = ["--strategy", "serial", "--threads", "3", "--repeat", "5", "--wide-index"]
        summary = self.json("bfs", "roads.el", *options)
        self.assertEqual([summary[key] for key in ("backend", "strategy", "repeat")], ["cpu", "serial", 5])
        self.assertEqual(summary["graph"]["index_bits"], 64)
        self.assertEqual(self.json("info", "roads.el", "--threads", "3")["threads"], 3)


class Target(ProgramTest):
    def test_the_path_is_printed(self):
        summary = self.text("bfs", "roads.el", "--source", "60", "--target", "40")
        self.assertIn("40 is 4 hops away\nPath      60 -> 10 -> 20 -> 30 -> 40\n", summary)

    def test_it_adds_no_column(self):
        self.assertEqual(self.distances("roads.el", "--source", "10", "--target", "40"), FROM_10)

    def test_it_may_be_the_source(self):
        self.assertIn("0 hops away\nPath      20\n", self.text("bfs", "roads.el", "--target", "20"))

    def test_no_path_names_the_direction_where_that_can_be_the_cause(self):
        hint = "--undirected follows"
        self.assertIn(hint, self.text("bfs", "roads.el", "--target", "60"))
        self.assertNotIn(hint, self.text("bfs", "roads.el", "--target", "10", "--max-depth", "2"))
        self.assertNotIn(hint, self.text("bfs", self.write("two.el", "1 2\n3 4\n"), "--undirected", "--target", "4"))

    def test_an_unknown_text_id_brings_the_shortest_that_begins_so(self):
        graph = self.write("apt.el", "python3 libc6\npython-doc libc6-dev\n")
        self.refused(1, 'did you mean "python3"?', "bfs", graph, "--source", "python")
        self.refused(1, 'did you mean "libc6"?', "sssp", graph, "--target", "LibC6")
        for name, source in ((graph, "perl"), ("roads.el", "1")):
            self.assertNotIn("did you mean", self.run_program("bfs", name, "--source", source, code=1).stderr)

    def test_no_path_is_an_answer(self):
        self.assertIn("60 is not reached: there is no path\n", self.text("bfs", "roads.el", "--target", "60"))
        self.assertIn("no path that short", self.text("bfs", "roads.el", "--target", "10", "--max-depth", "2"))
        result = self.json("bfs", "roads.el", "--target", "60")["result"]
        self.assertEqual((result["target"], result["path"], result["target_distance"]), (60, None, None))


class Reading(ProgramTest):
    def test_undirected(self):
        found = self.distances("roads.el", "--source", "10", "--undirected")
        self.assertEqual(found, {"10": 0, "20": 1, "30": 2, "40": 1, "50": 2, "60": 1})

    def test_reverse(self):
        found = self.distances("roads.el", "--source", "10", "--reverse")
        self.assertEqual(found, {"10": 0, "20": 3, "30": 2, "40": 1, "60": 1})

    def test_a_symmetric_file_read_as_directed_has_both_arcs(self):
        name = self.write("pair.mtx", matrix("symmetric", 2, "2 1"))
        self.assertEqual(self.distances(name, "--directed", "--source", "1"), {"1": 0, "2": 1})
        self.assertIn("2 vertices, 2 edges", self.text("bfs", name, "--directed"))

    def test_bipartite(self):
        name = self.write("likes.el", "1 1\n2 1\n2 2\n")
        found = self.distances(name, "--bipartite", "--source", "L:1")
        self.assertEqual(found, {"L:1": 0, "R:1": 1, "L:2": 2, "R:2": 3})

    def test_format(self):
        self.assertEqual(self.distances("roads.el", "--source", "10", "--format", "edges"), FROM_10)
        self.refused(1, "roads.el", "bfs", "roads.el", "--format", "mtx")

    def test_standard_input(self):
        self.assertEqual(self.distances("-", "--source", "10", feed=self.read("roads.el")), FROM_10)

    def test_negative_ids_and_names_that_begin_with_a_dash(self):
        self.write("-dash.el", "-5 7\n")
        rows = self.text("bfs", "--source", "-5", "-o", "-", "--", "-dash.el")
        self.assertEqual(rows, "vertex,distance\n-5,0\n7,1\n")

    def test_no_vertex_and_one_vertex(self):
        self.assertEqual(self.distances(self.write("none.mtx", matrix("general", 0))), {})
        self.assertEqual(self.distances(self.write("one.mtx", matrix("general", 1))), {"1": 0})

    def test_bad_input_says_where(self):
        self.refused(1, "gpugraph: absent.mtx: ", "bfs", "absent.mtx")
        self.refused(1, "gpugraph: bad.mtx:4: ", "bfs", self.write("bad.mtx", matrix("general", 2, "1 2", "1 3")))


if __name__ == "__main__":
    unittest.main()
