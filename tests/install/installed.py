"""Installs the build that CTest names into a scratch folder, and runs commands there, away from the checkout."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD, CMAKE, CPACK, CC, CXX = (os.environ[name] for name in ("GPUGRAPH_BUILD", "CMAKE", "CPACK", "CC", "CXX"))
DEADLINE = 300  # seconds; it only keeps a hang from lasting


def needs(tool, package):
    return unittest.skipUnless(shutil.which(tool), f"needs the package {package}")


class ScratchTest(unittest.TestCase):
    """A class's tests share one folder, which starts with only datasets/karate.mtx."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name).resolve()
        (cls.folder / "datasets").mkdir()
        shutil.copy(ROOT / "datasets/karate.mtx", cls.folder / "datasets")

    @classmethod
    def call(cls, *command, code=0, **variables):
        """Returns standard output, or standard error if it is to fail."""
        environment = {name: value for name, value in os.environ.items() if name not in ("LD_LIBRARY_PATH", "DESTDIR")}
        environment.update(variables, LC_ALL="C")
        done = subprocess.run(
            command, check=False, cwd=cls.folder, env=environment, capture_output=True, text=True, timeout=DEADLINE
        )
        if done.returncode != code:
            raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stderr if code else done.stdout

    @classmethod
    def install(cls, name, *options):
        """Installs and then moves the prefix, so that no path into it can have been kept."""
        cls.call(CMAKE, "--install", BUILD, "--prefix", cls.folder / "first place", *options)
        return (cls.folder / "first place").rename(cls.folder / name)


class InstalledTest(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.prefix = cls.install("prefix")
        cls.program = cls.prefix / "bin/gpugraph"
        (cls.library,) = cls.prefix.glob("**/libgpugraph.so")
