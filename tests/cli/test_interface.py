"""The released flags, columns and JSON keys, against their record in interface.txt.

Additions pass, and are protected once they are recorded:

    GPUGRAPH=build/gpugraph python3 tests/cli/test_interface.py --record
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from program import DEADLINE, GPUGRAPH, HAS_JSON, NO_GPU

RECORD = Path(__file__).with_name("interface.txt")
GRAPH = "kron:6 --weights --threads 2"
TABLE = "table.csv"
# Runs that write the most columns and keys, for the commands that need more than USUAL.
USUAL = f"{GRAPH} -o {TABLE} --verify --trace --repeat 2 --reorder rabbit"
RUNS = {
    "bfs": f"{USUAL} --parents --target 1",
    "sssp": f"{USUAL} --parents --target 1",
    "info": f"{GRAPH} -o {TABLE}",
    "convert": f"{GRAPH} -o {TABLE}",
    "generate": f"kron --scale 6 --weights -o {TABLE}",
    "reorder": f"{GRAPH} --method rabbit --verify --permutation {TABLE} -o graph.el",
    "study": f"{GRAPH} --methods rabbit --repeat 2 -o {TABLE}",
    "bench": f"{GRAPH} --algorithms bfs --sources 1 --repeat 1 -o {TABLE}",
    "devices": "",
}


def output_of(arguments, folder=None):
    command = [os.path.abspath(GPUGRAPH), *arguments.split()]
    return subprocess.check_output(command, cwd=folder, env={**os.environ, **NO_GPU}, text=True, timeout=DEADLINE)


def keys_of(value, path=""):
    if isinstance(value, dict):
        return {each for key, inner in value.items() for each in (f"{path}.{key}", *keys_of(inner, f"{path}.{key}"))}
    return {each for item in value for each in keys_of(item, f"{path}[]")} if isinstance(value, list) else set()


def facts_of(command, with_json):
    facts = set()
    for letter, name, value in re.findall(r"^  (?:(-\w),|   ) (--[\w-]+)( \S)?", output_of(f"help {command}"), re.M):
        facts |= {f"flag {spelling}{' VALUE' if value else ''}" for spelling in (letter, name) if spelling}
    with tempfile.TemporaryDirectory() as folder:
        summary = output_of(f"{command} {RUNS.get(command, USUAL)} -q {'--json' if with_json else ''}", folder)
        for table in Path(folder).glob(TABLE):
            header = table.read_text().partition("\n")[0].split(",")
            facts |= {f"column {place} {name}" for place, name in enumerate(header, 1)}
    return facts | {f"key {key}" for key in keys_of(json.loads(summary) if with_json else None)}


def recorded():
    """By command, its facts. A line of the record is a fact and the commands that have it."""
    record = defaultdict(set)
    for line in RECORD.read_text().splitlines():
        fact, _, commands = line.partition(": ")
        for command in commands.split():
            record[command].add(fact)
    return record


def extend_record():
    record = recorded()
    for command in re.findall(r"__fish_is_first_arg -f -a (\w+)", output_of("help --fish")):
        record[command] |= facts_of(command, with_json=True) if command != "help" else set()
    owners = defaultdict(list)
    for command, facts in sorted(record.items()):
        for fact in facts:
            owners[fact].append(command)
    RECORD.write_text("".join(f"{fact}: {' '.join(commands)}\n" for fact, commands in sorted(owners.items())))


class Interface(unittest.TestCase):
    def test_nothing_that_is_recorded_is_gone(self):
        record = recorded()
        self.assertLessEqual({"flag --source VALUE", "column 2 distance", "key .result.depth"}, record["bfs"])
        for command, facts in record.items():
            with self.subTest(command):
                promised = {fact for fact in facts if HAS_JSON or not fact.startswith("key")}
                self.assertEqual(sorted(promised - facts_of(command, HAS_JSON)), [])


if __name__ == "__main__":
    if sys.argv[1:] == ["--record"]:
        extend_record()
    else:
        unittest.main()
