"""What a study measures, and how it bears slow, failing and wrong orderings."""

import csv
import io
import os
import pty
import signal
import unittest

from program import DEADLINE, WITHOUT_JSON, ProgramTest, matrix, path_graph
from test_signals import listening, read_terminal

ALGORITHMS = ("bfs", "pagerank", "components")


def rows_of(text, delimiter=","):
    return {row["ordering"]: row for row in csv.DictReader(io.StringIO(text), delimiter=delimiter)}


def permutation(*vertices):
    return "vertex,position\n" + "".join(f"{vertex},{place}\n" for place, vertex in enumerate(vertices))


class StudyTest(ProgramTest):
    def study(self, *arguments, **options):
        return rows_of(self.text("study", *arguments, "-o", "-", **options))


class Rows(StudyTest):
    def test_every_ordering_has_a_row(self):
        rows = self.study("kron:7", "--time-limit", "0")
        self.assertEqual(list(rows)[:2], ["identity", "random"])
        self.assertLessEqual({"degree", "hub-cluster", "boba"}, set(rows))
        for name, row in rows.items():
            if "libmetis" in row["problem"]:
                continue
            self.assertEqual(row["status"], "ok", name)
            for algorithm in ALGORITHMS:
                times = [float(row[f"{algorithm}_{kind}seconds"]) for kind in ("min_", "", "max_")]
                self.assertEqual(times, sorted(times))
                self.assertEqual(rows["identity"][f"{algorithm}_vs_identity"], "1")
                self.assertEqual(rows["random"][f"{algorithm}_vs_random"], "1")

    def test_the_baselines_are_always_there_and_nothing_is_there_twice(self):
        rows = self.text("study", "roads.el", "--methods", "boba,random,degree,boba", "-o", "-").splitlines()[1:]
        self.assertEqual([row.split(",")[0] for row in rows], ["identity", "random", "boba", "degree"])

    def test_a_permutation_file_is_measured(self):
        self.write("path.el", path_graph(6))
        rows = self.study("path.el", "--methods", self.write("mine.csv", permutation(1, 3, 4, 5, 6, 2)))
        self.assertEqual((rows["identity"]["bandwidth"], rows["mine.csv"]["bandwidth"]), ("1", "5"))

    def test_parts_have_an_edge_cut(self):
        rows = self.study("grid:6", "--methods", "metis", "--parts", "2", "--time-limit", "0")
        if "libmetis" in rows["metis"]["problem"]:
            self.skipTest("needs libmetis-dev")
        self.assertEqual((rows["metis"]["parts"], rows["identity"]["parts"]), ("2", ""))
        self.assertGreaterEqual(int(rows["metis"]["edge_cut"]), 8)

    def test_json_csv_and_tsv_have_the_same_rows(self):
        summary = self.json("study", "roads.el", "--methods", "degree", "-o", "rows.tsv")
        self.assertIs(summary["verified"], True)
        rows = rows_of(self.read("rows.tsv"), "\t")
        for row in summary["result"]["rows"]:
            written = rows[row["ordering"]]
            self.assertEqual(list(row), list(written))
            self.assertEqual(row["bfs_seconds"], float(written["bfs_seconds"]))
        steps = self.json("pagerank", "roads.el")["result"]["iterations"]
        self.assertEqual(summary["result"]["pagerank_iterations"], steps)

    def test_a_name_stays_text_in_csv(self):
        name = self.write('=SUM("a;b")', permutation(60, 50, 40, 30, 20, 10))
        self.assertIn("'" + name, self.study("roads.el", "--methods", name))

    def test_sources_are_seeded_and_have_an_edge(self):
        def sources(graph, seed):
            return self.json("study", graph, "--methods", "random", "--seed", seed)["result"]["sources"]

        self.write("half.mtx", matrix("general", 100, *(f"{v} {min(v, 50) + (v < 50) * 50}" for v in range(1, 51))))
        first = sources("half.mtx", "1")
        self.assertEqual(len(set(first)), 16)
        self.assertLess(max(first), 50)
        self.assertEqual(sources("half.mtx", "1"), first)
        self.assertNotEqual(sources("half.mtx", "2"), first)
        self.assertEqual(sources(self.write("one.mtx", matrix("general", 20000, "7 9")), "1"), [7])

    def test_odd_graphs(self):
        for name, text in {
            "empty.mtx": matrix("general", 0),
            "bare.mtx": matrix("symmetric", 5),
            "loop.el": "1 1\n",
            "names.csv": "source,target\nann,bo\nbo,cy\n",
        }.items():
            with self.subTest(name):
                summary = self.text("study", self.write(name, text), "--report", "page.html", "--time-limit", "0")
                self.assertIn("\nRecommendation: ", summary)
                self.assertNotRegex(summary + self.read("page.html").split("base64")[-1], r"\b(nan|inf)\b")

    def test_the_summary_fits_100_columns_and_needs_no_optional_library(self):
        name = self.write("a-permutation-with-a-long-name.csv", permutation(60, 50, 40, 30, 20, 10))
        summary = self.text("study", "roads.el", "--methods", name, program=WITHOUT_JSON)
        self.assertLessEqual(max(len(line) for line in summary.splitlines() if "gpugraph" not in line), 100)


class Trouble(StudyTest):
    arguments = ("roads.el", "--methods", "degree,boba")

    def assert_only_degree(self, status, rows):
        self.assertEqual([row["status"] for row in rows.values()], ["ok", "ok", status, "ok"])

    def test_a_wrong_answer_has_no_time(self):
        for wrong in ALGORITHMS:
            with self.subTest(wrong):
                rows = self.study(*self.arguments, "--time-limit", "0", fault=f"wrong-degree-{wrong}", code=3)
                self.assert_only_degree("wrong", rows)
                for algorithm in ALGORITHMS:
                    self.assertEqual(rows["degree"][f"{algorithm}_seconds"] == "", algorithm == wrong)
        run = self.run_program("study", *self.arguments, fault="wrong-degree-bfs", code=3)
        self.assertRegex(run.stdout, r"\n  degree +wrong\n")
        self.assertIn("degree: the distances of BFS differ", run.stderr)

    def test_rows_that_agree_on_a_wrong_answer_are_caught(self):
        for fault, algorithm in (("wrong-rank", "pagerank"), ("nan-rank", "pagerank"), ("wrong-distance", "bfs")):
            rows = self.study(*self.arguments, fault=fault, code=3)
            self.assertEqual({row[f"{algorithm}_seconds"] for row in rows.values()}, {""})

    def test_the_time_limit_keeps_the_other_rows(self):
        rows = self.study("roads.el", "--methods", "degree", "--time-limit", "0.01", fault="endless-degree")
        self.assertEqual([row["status"] for row in rows.values()], ["ok", "ok", "cut off"])
        self.assertIn("--time-limit", rows["degree"]["problem"])
        self.assertEqual(rows["degree"]["cost_seconds"], "")

    def test_a_refusal_keeps_the_other_rows(self):
        run = self.run_program("study", *self.arguments, "--time-limit", "0", "-qo-", fault="refused-degree")
        self.assert_only_degree("failed", rows_of(run.stdout))
        self.assertIn("warning: degree: the graph is <too> large", run.stderr)

    def test_progress_names_the_ordering_and_ctrl_c_ends_the_study(self):
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        arguments = ("study", *self.arguments, "--time-limit", "0", "-o", "rows.csv")
        process = self.start(*arguments, fault="endless-degree", stderr=device, preexec_fn=listening)
        os.close(device)
        self.assertIn(b"degree (2 of 4)", read_terminal(terminal, until=b"degree (2 of 4)"))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(DEADLINE), -signal.SIGINT)
        self.assertEqual(self.files(), ["roads.el"])

    def test_refusals(self):
        self.write("twice.csv", permutation(10, 10, 30, 40, 50, 60))
        for code, words, options in (
            (2, "hub-cluster", "--methods degre"),
            (2, "empty entry", "--methods degree,"),
            (1, "none.csv: cannot open", "--methods none.csv"),
            (1, "twice.csv:3", "--methods twice.csv"),
            (2, "would replace the input", "--methods twice.csv -o ./twice.csv"),
            (2, "would replace the input", "--report roads.el"),
            (2, "a file of its own", "--report both -o ./both"),
            (2, "a file of its own", "--report -"),
            (1, "create the folder", "--report none/page.html"),
            (2, "takes --parts", "--methods degree --parts 2"),
            (2, "--time-limit cannot be", "--time-limit -1"),
            (2, "--time-limit cannot be", "--time-limit nan"),
            (2, "--repeat cannot be", "--repeat 1"),
        ):
            with self.subTest(options):
                self.refused(code, words, "study", "roads.el", *options.split())
        self.assertEqual(self.files(), ["roads.el", "twice.csv"])


if __name__ == "__main__":
    unittest.main()
