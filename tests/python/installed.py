"""Uses a fresh installation that has NumPy and nothing else:  installed.py karate.mtx"""

import csv
import importlib.metadata
import subprocess
import sys
from pathlib import Path

import gpugraph as gg

prefix, karate = Path(sys.prefix), sys.argv[1]
assert Path(gg.__file__).is_relative_to(prefix)
assert {package.name for package in importlib.metadata.distributions()} == {"gpugraph", "numpy"}
assert importlib.metadata.version("gpugraph") == gg.__version__
files = [file.name for file in importlib.metadata.files("gpugraph")]
assert [name for name in files if "libgpugraph" in name] == ["libgpugraph.so.0"]
assert {"py.typed", "_core.pyi", "LICENSE", "NOTICE"} <= set(files)

with gg.load(karate) as graph:
    result = graph.bfs(1)
    result.verify()
assert (result.reached, result.depth) == (34, 3)
assert str(prefix.resolve()) in next(
    line for line in Path("/proc/self/maps").read_text().splitlines() if "libgpugraph" in line
)

command = [prefix / "bin/gpugraph", "bfs", karate, "--source", "1", "--verify", "--quiet", "-o", "-"]
rows = csv.DictReader(subprocess.check_output(command, text=True, env={}).splitlines())
assert {int(row["vertex"]): int(row["distance"]) for row in rows} == result.to_dict()
print(f"gpugraph {gg.__version__} works in {prefix}")
