"""The gpugraph commands that the manual shows, run on small stand-ins for the files that they name.

A line `<!-- not run: WORDS, WORDS -->` marks the commands with any of those words in the next block or table. Only
their options are checked.
"""

import contextlib
import gzip
import os
import re
import shlex
import shutil
import subprocess
import tarfile
import unittest
import zipfile
from pathlib import Path

from program import DEADLINE, GPUGRAPH, NO_GPU, ProgramTest

ROOT = Path(__file__).resolve().parents[2]
KARATE = ROOT / "datasets/karate.mtx"
MARK = r"(?:<!-- not run: (?P<mark>[^\n]*) -->\n+)?"
BLOCK = re.compile(MARK + r"^(?:```(?P<language>\w*)\n(?P<code>.*?)^```$|(?P<table>(?:\|[^\n]*\n)+))", re.S | re.M)
# A launcher's own options are dropped.
COMMAND = re.compile(r"^(?:(?:mpirun|ncu) .*? )?(?:gpugraph|build/gpugraph|scripts/run) (.*)", re.MULTILINE)
# An example that ends a row of a table, unless it has a placeholder or writes where a shell looks.
LAST_CELL = re.compile(r"\| `gpugraph ([^`A-Z>]*)` \|$", re.MULTILINE)
NAMING = ("--strategy", "--reorder", "--method", "--methods", "--algorithms", "--backend")
LEFT_OUT = re.compile(r"install (lib[\w-]+|zlib1g-dev)")


def blocks_of(page):
    """For each block or table: the arguments of its commands, the words that mark some, and any summary in it."""
    for block in BLOCK.finditer(page):
        code = (block["code"] or "").replace("\\\n", "")
        commands = COMMAND.findall(code) if block["language"] == "sh" else LAST_CELL.findall(block["table"] or "")
        marks = block["mark"].split(", ") if block["mark"] else []
        yield commands, marks, code if code.startswith("Graph  ") else None


def without_times(summary):
    return re.sub(r"^(Time +)\d.*", r"\1", summary, flags=re.DOTALL | re.MULTILINE)


class Docs(ProgramTest):
    def make_stand_ins(self):
        (self.folder / "datasets").mkdir()
        for name in ("datasets/karate.mtx", "roads.mtx"):
            shutil.copy(KARATE, self.folder / name)
        self.write("friends.csv", "from,to\nann,bob\nbob,cy\ncy,ann\n")
        self.write("roads.csv", "from,to,weight\n1,2,0.5\n2,3,4\n")
        self.write("apt.adj", "libreoffice libicu72 zlib1g\nvim zlib1g\nemacs zlib1g\n")
        shutil.copy(self.folder / "roads.el", self.folder / "edges.txt")
        shutil.copy(ROOT / "tests/loaders/snapshots/v1-text.ggr", self.folder / "graph.ggr")
        for name, plain in (("soc-LiveJournal1.txt.gz", self.folder / "roads.el"), ("huge.mtx.gz", KARATE)):
            (self.folder / name).write_bytes(gzip.compress(plain.read_bytes()))
        with tarfile.open(self.folder / "karate.tar.gz", "w:gz") as archive:
            archive.add(KARATE, "karate/karate.mtx")
        with zipfile.ZipFile(self.folder / "bundle.zip", "w") as archive:
            archive.write(self.folder / "friends.csv", "2024/edges.csv")

    def run_shown(self, arguments):
        settings = {**NO_GPU, "LC_ALL": "C.UTF-8", "OMP_NUM_THREADS": "2", "graph": "apt.adj"}
        run = subprocess.run(
            ["sh", "-c", f'"$0" {arguments}', GPUGRAPH],
            check=False,
            cwd=self.folder,
            env={**os.environ, **settings, "HOME": str(self.folder)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=DEADLINE,
        )
        if run.returncode == 1 and (package := LEFT_OUT.search(run.stderr)):
            self.skipTest(f"needs {package[1]}")
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def check_options(self, arguments):
        """The parser takes all that comes before --help, and the help lists the names that it leaves to a run."""
        words = shlex.split(re.sub(r" [>|] .*", "", arguments), comments=True)
        known = re.findall(r"[\w-]+", self.text(*words, "--help") + self.text("help", "reorder") + self.text("--help"))
        for option, value in zip(words, words[1:]):
            for name in value.split(",") if option in NAMING else ():
                self.assertTrue(name in known or "." in name, f"{option} has no {name}")

    def follow(self, page, case):
        """Takes each step within `case(label)`. Returns the numbers of commands and of summaries."""
        command_count, summary_count, first = 0, 0, None
        for commands, marks, summary in blocks_of(page):
            for mark in marks:
                with case(mark):
                    self.assertTrue(any(mark in each for each in commands), "the mark fits no command")
            for each in commands:
                with case(each):
                    (self.check_options if any(mark in each for mark in marks) else self.run_shown)(each)
            if summary:
                with case(f"the output of {first}"):
                    self.assertEqual(without_times(self.run_shown(first)), without_times(summary))
            first = commands[0] if commands else first
            command_count += len(commands)
            summary_count += bool(summary)
        return command_count, summary_count

    def test_every_page(self):
        found = {}
        for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))):
            self.setUp()
            self.make_stand_ins()
            with self.subTest(page=page.name):
                found[page.name] = self.follow(page.read_text(encoding="utf-8"), self.subTest)
        self.assertTrue(all(found["README.md"]), "the README shows commands and a summary")
        self.assertGreater(found["commands.md"][0], 15)

    def test_a_page_that_is_wrong_fails(self):
        for words, page in (
            ("unknown option", "```sh\nbuild/gpugraph bfs roads.el --sauce 10\n```\n"),
            ("absent.el", "| a | `gpugraph info absent.el` |\n"),
            ("unknown option", "<!-- not run: kron -->\n```sh\nmpirun -n 2 gpugraph bfs kron:30 --sauce 1\n```\n"),
            ("has no bent", "<!-- not run: kron -->\n```sh\ngpugraph bfs kron:30 --strategy bent\n```\n"),
            ("fits no command", "<!-- not run: kron -->\n```sh\ngpugraph devices\n```\n"),
            ("another.el", "```sh\nscripts/run bfs roads.el\n```\n\n```\nGraph     another.el\n```\n"),
        ):
            with self.subTest(page), self.assertRaisesRegex(AssertionError, words):
                self.follow(page, contextlib.nullcontext)


if __name__ == "__main__":
    unittest.main()
