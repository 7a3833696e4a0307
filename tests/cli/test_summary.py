"""The summary of a search, as text and as JSON."""

import os
import re
import unittest

from program import ProgramTest, matrix, path_graph


def table(summary):
    """The (range, vertices) rows of the histogram."""
    return re.findall(r"^ +([\d,-]+) +([\d,]+) +<?[\d.]+%", summary, re.MULTILINE)


class Text(ProgramTest):
    def test_it_tells_the_whole_run(self):
        name = self.write("g.el", "1 2\n1 3\n1 2\n3 3\n4 1\n")
        summary = self.text("bfs", name, "--strategy", "serial", "--verify", "--repeat", "3")
        for pattern in (
            r"Graph     g.el \(edges\)\n +4 vertices, 4 edges, 1 loop, 1 duplicate merged\n +directed: \w",
            r"\nReached   3 vertices \(75.0%\) within 1 hop\n",
            r"\nBack end  cpu \(\d+ threads?\): \w",
            r"\nStrategy  serial\b",
            r"\nVerified  yes\n",
            r"\nTime      [\d.]+ m?s in all: read [\d.]+ m?s,",
            r"compute is the median of 3 runs",
        ):
            self.assertRegex(summary, pattern)
        self.assertEqual(table(summary), [("0", "1"), ("1", "2")])

    def test_undirected_is_suggested_only_when_rows_point_one_way(self):
        name = self.write("path.el", path_graph(3))
        self.assertIn("--undirected", self.text("bfs", name))
        self.assertNotIn("--undirected", self.text("bfs", name, "--directed"))
        self.assertNotIn("--undirected", self.text("bfs", "roads.el"))

    def test_top_groups_levels_into_ranges(self):
        name = self.write("path.el", path_graph(25))
        self.assertEqual(table(self.text("bfs", name, "--top", "3")), [("0-9", "10"), ("10-19", "10"), ("20-24", "5")])
        self.assertEqual(table(self.text("bfs", name, "--top", "25")), [(str(level), "1") for level in range(25)])
        self.assertNotIn("Levels", self.text("bfs", name, "--top", "0"))

    def test_bars_are_blocks_only_in_a_utf8_locale(self):
        self.assertTrue(self.text("bfs", "roads.el").isascii())
        summary = self.text("bfs", "roads.el", env={"LC_ALL": "C.UTF-8"})
        self.assertIn("████", summary)
        self.assert_fits_screen(summary)

    def test_everything_at_once_fits_one_screen(self):
        first = 10**18
        name = self.write("long" * 50 + ".el", "".join(f"{first + i} {first + i + 1}\n" for i in range(3000)))
        sources = [f"--source={first + i}" for i in range(50)]
        summary = self.text(
            "bfs", name, *sources, f"--target={first + 3000}", "--verify", "--repeat=2", "-o", "o" * 200
        )
        self.assert_fits_screen(summary)
        self.assertRegex(summary, rf"Sources   {first}, .*and 4\d more\n")
        self.assertRegex(summary, rf"(?s)Path      {first + 49} ->.*\.\.\.\s+->.*{first + 3000}\s")
        self.assertEqual(sum(int(vertices.replace(",", "")) for _, vertices in table(summary)), 3001)

    def test_a_long_path_shows_both_ends_and_json_has_all(self):
        arguments = ["bfs", self.write("path.el", path_graph(100)), "--target", "100"]
        head, tail = re.search(r"(?s)Path (.*?)\.\.\.(.*?)\(--json", self.text(*arguments)).groups()
        before = [int(vertex) for vertex in re.findall(r"\d+", head)]
        after = [int(vertex) for vertex in re.findall(r"\d+", tail)]
        self.assertGreater(min(len(before), len(after)), 4)
        self.assertEqual(before, list(range(1, len(before) + 1)))
        self.assertEqual(after, list(range(101 - len(after), 101)))
        self.assertEqual(self.json(*arguments)["result"]["path"], list(range(1, 101)))

    def test_an_empty_graph(self):
        summary = self.text("bfs", self.write("none.mtx", matrix("general", 0)))
        self.assertIn("none: the graph is empty", summary)
        self.assertEqual(table(summary), [])

    def test_control_characters_never_come_out_raw(self):
        name = os.fsdecode(b"\xc3\xa9\x1b[2J\n\xc2\x9b\xff.el")
        self.refused(1, "é?[2J???.el", "bfs", name)
        self.assertIn("é?[2J???.el", self.text("bfs", self.write(name, "1 2\n")))
        self.refused(1, "?[2J", "bfs", "roads.el", "--source", "\x1b[2J")
        self.refused(2, "--?[2J", "bfs", "roads.el", "--\x1b[2J")


class Notes(ProgramTest):
    """The file is METIS only by its shape, and lacks its last line."""

    METIS = "3 1\n2\n1\n"

    def test_every_command_shows_them(self):
        for command in ("bfs", "pagerank", "components", "info"):
            with self.subTest(command):
                run = self.run_program(command, "-", feed=self.METIS)
                self.assertRegex(run.stdout, r"\nNote      read as METIS.*--format edges.*\nNote      the lines end")
                self.assertEqual(run.stderr, "")
                self.assert_fits_screen(run.stdout)

    def test_quiet_sends_them_to_standard_error(self):
        run = self.run_program("bfs", "-", "--quiet", feed=self.METIS)
        self.assertEqual(run.stdout, "")
        self.assertRegex(run.stderr, r"\Agpugraph: note: read as METIS.*\ngpugraph: note: the lines end.*\n\Z")

    def test_json_lists_them(self):
        notes = self.json("bfs", "-", feed=self.METIS)["graph"]["notes"]
        self.assertEqual([note[:13] for note in notes], ["read as METIS", "the lines end"])


class Json(ProgramTest):
    def test_the_run(self):
        summary = self.json("bfs", "roads.el", "--backend", "cpu", "--verify", "--repeat", "3", "-o", "out.csv")
        expected = {"command": "bfs", "backend": "cpu", "mode": "resident", "device": None, "device_bytes": 0}
        self.assertEqual({key: summary[key] for key in expected}, expected)
        self.assertIs(summary["verified"], True)
        self.assertNotIn(summary["strategy"], ("auto", None))
        self.assertEqual([summary["graph"][key] for key in ("vertices", "edges", "directed")], [6, 6, True])
        seconds = summary["seconds"]
        idle = {"start", "upload", "reorder", "download"}
        busy = {"read", "build", "setup", "compute", "compute_min", "compute_max", "verify", "write", "total"}
        self.assertEqual(set(seconds), idle | busy)
        self.assertEqual({seconds[phase] for phase in idle}, {0})
        self.assertTrue(seconds["compute_min"] <= seconds["compute"] <= seconds["compute_max"] <= seconds["total"])

    def test_the_result(self):
        summary = self.json("bfs", "roads.el", "--source", "60", "--source", "50", "--target", "30")
        self.assertIsNone(summary["verified"])
        self.assertEqual(
            summary["result"],
            {
                "source": 50,
                "source_chosen": False,
                "sources": [50, 60],
                "target": 30,
                "path": [60, 10, 20, 30],
                "target_distance": 3,
                "reached": 6,
                "depth": 4,
                "level_sizes": [2, 1, 1, 1, 1],
            },
        )

    def test_an_empty_graph(self):
        result = self.json("bfs", self.write("none.mtx", matrix("general", 0)))["result"]
        keys = ("source", "sources", "reached", "depth", "level_sizes")
        self.assertEqual([result[key] for key in keys], [None, [], 0, 0, []])

    def test_ids_are_numbers_only_where_every_parser_is_exact(self):
        limit = 2**53
        name = self.write("g.el", f"{-limit - 1} {-limit}\n{-limit} {limit}\n{limit} {limit + 1}\n")
        path = self.json("bfs", name, "--target", str(limit + 1))["result"]["path"]
        self.assertEqual(path, [str(-limit - 1), -limit, limit, str(limit + 1)])
        self.assertEqual(self.json("bfs", self.write("u.el", f"{2**64 - 1} 1\n"))["result"]["source"], str(2**64 - 1))
        self.assertEqual(self.json("bfs", "roads.el", "--bipartite", "--source", "L:10")["result"]["source"], "L:10")

    def test_any_file_name_gives_valid_and_harmless_json(self):
        name = self.write(os.fsdecode(b'\xc3\xa9"\x1b\x7f\xff\xed\xa0\x80.el'), "1 2\n")
        self.assertEqual(self.json("bfs", name)["graph"]["name"], 'é"\x1b\x7f' + 4 * "\ufffd" + ".el")
        self.assertRegex(self.text("bfs", name, "--json"), r"\A[ -~]+\n\Z")


if __name__ == "__main__":
    unittest.main()
