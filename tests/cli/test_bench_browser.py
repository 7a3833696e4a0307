"""Loads the page of bench --report in headless Chromium."""

import shutil
import struct
import subprocess
import sys
import unittest

from program import DEADLINE, ProgramTest
from test_study_report import Page

CHROMIUM = shutil.which("chromium")


class Browser(ProgramTest):
    def browse(self, *options):
        quiet = ("--disable-gpu", "--disable-background-networking", "--disable-component-update", "--no-first-run")
        profile = f"--user-data-dir={self.folder}/profile"
        page = (self.folder / "page.html").as_uri()
        command = [CHROMIUM, "--headless", "--no-sandbox", *quiet, profile, *options, page]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True, timeout=DEADLINE)

    def test_the_page_loads_with_its_charts_and_names_as_text(self):
        graph = self.write("<img src=x>.el", "1 2\n2 3\n")
        arguments = (graph, "--algorithms", "bfs", "--repeat", "1", "--sweep", "--max-scale", "10")
        self.run_program("bench", *arguments, "--report", "page.html", fault="none", env={"FAKE_GPU": "10"})
        run = self.browse("--dump-dom", "--screenshot=page.png", "--window-size=500,900", "--enable-logging=stderr")
        self.assertNotIn("CONSOLE", run.stderr)
        seen, written = Page(run.stdout), Page(self.read("page.html"))
        self.assertEqual(seen.tags, written.tags)
        self.assertEqual((seen.tags.count("svg"), seen.tags.count("img")), (7, 0))
        self.assertIn(graph, seen.words)
        self.assertEqual(struct.unpack_from(">I", (self.folder / "page.png").read_bytes(), 16), (500,))


if __name__ == "__main__":
    if not CHROMIUM:
        print("needs the package chromium")
        sys.exit(77)
    unittest.main()
