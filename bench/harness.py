"""What the benchmarks share: graph files, running programs, and the table of targets."""

from __future__ import annotations

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
H100_ALLOWANCE = 1.25


def run(command: list[str]) -> str:
    """Return a program's output. Its failure ends the benchmark, since a time without an answer is worthless."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed with status {done.returncode}:\n{done.stderr}")
    return done.stdout


def records(text: str) -> list[dict[str, str]]:
    """Read lines of the form `key value key value ...`."""
    rows = [line.split() for line in text.splitlines()]
    return [dict(zip(words[::2], words[1::2])) for words in rows if words]


def measure(command: list[str]) -> tuple[float, int]:
    """Return a program's wall time in seconds and its peak memory in bytes."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{shlex.join(command)} failed")
    return time.perf_counter() - start, 1024 * usage.ru_maxrss


def fastest(commands: list[str], file: str, key: str, count: int) -> float | None:
    """Return the seconds of the fastest peer, each of which has to find this count."""
    seconds = []
    for command in commands:
        line = run([word.format(graph=file) for word in shlex.split(command)])
        print(f"{command}: {line.strip()}", flush=True)
        if int(records(line)[0][key]) != count:
            sys.exit(f"{command} does not find {count} {key}")
        seconds.append(float(records(line)[0]["seconds"]))
    return min(seconds, default=None)


def make_parser(description: str | None) -> argparse.ArgumentParser:
    """Make a parser with the options that every benchmark has."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder with the programs")
    parser.add_argument("--work", type=Path, required=True, help="a folder for the generated files, up to 8 GB")
    parser.add_argument("--road", type=Path, help="road-usroads as a .mtx file")
    return parser


@dataclass
class Bench:
    """One run of a benchmark, and the targets that it has judged so far."""

    build: Path
    work: Path
    road: Path | None
    targets: list[tuple[str, str, str, bool]] = field(default_factory=list)

    def gpugraph(self, *arguments: str) -> dict[str, Any]:
        """Run the program and return its JSON summary."""
        summary: dict[str, Any] = json.loads(run([str(self.build / "gpugraph"), *arguments, "--json"]))
        return summary

    def file(self, graph: str) -> str:
        """Return the file of a graph such as "kron:22" or "road", and generate it if need be."""
        if graph == "road":
            return str(self.road)
        kind, scale = graph.split(":")
        path = self.work / f"{kind}{scale}.mtx"
        if not path.exists():
            self.work.mkdir(parents=True, exist_ok=True)
            self.gpugraph("generate", kind, "--scale", scale, "-o", str(path))
        return str(path)

    def snapshot(self, graph: str, weights: bool = False) -> str:
        """Return a snapshot of a generated graph, and make it if need be."""
        path = self.work / f"{graph.replace(':', '')}{'-weighted' * weights}.ggr"
        if not path.exists():
            self.work.mkdir(parents=True, exist_ok=True)
            self.gpugraph("convert", graph, *["--weights"] * weights, "-o", str(path))
        return str(path)

    def whole_command(self, runs: int, *arguments: str) -> float:
        """Return the median wall time in seconds, from start to exit, after a run that fills the page cache."""
        seconds = []
        for _ in range(runs + 1):
            start = time.perf_counter()
            summary = self.gpugraph(*arguments)
            seconds.append(time.perf_counter() - start)
        median = statistics.median(seconds[1:])
        phases = ", ".join(f"{name} {1e3 * value:.1f}" for name, value in summary["seconds"].items() if value)
        print(f"{shlex.join(arguments)}: {1e3 * median:.1f} ms on {summary['backend']} ({phases})", flush=True)
        return median

    def at_most(self, work: str, measured: float, limit: float, unit: str) -> None:
        """Judge a figure that must not exceed its limit."""
        self.targets.append((work, f"at most {limit:g} {unit}", f"{measured:.3g} {unit}", measured <= limit))

    def within(self, work: str, measured: float, limit: float, unit: str) -> None:
        """Judge a time whose limit is for an H200."""
        gpus = self.gpugraph("devices")["result"]["gpus"]
        self.at_most(work, measured, limit * (H100_ALLOWANCE if gpus and "H100" in gpus[0]["name"] else 1), unit)

    def faster(self, work: str, ours: float, theirs: float | None, times: float) -> None:
        """Judge a speed-up, if the other side was measured."""
        if theirs is not None:
            self.targets.append(
                (work, f"at least {times:g} times", f"{theirs / ours:.3g} times", theirs / ours >= times)
            )

    def finish(self) -> int:
        """Print the targets as a Markdown table, and return 1 if any was missed."""
        machine = self.gpugraph("devices")["result"]
        gpu = machine["gpus"][0]["name"] if machine["gpus"] else "no GPU"
        print(f"\n{gpu}, {machine['cpu']['threads']} CPU threads\n")
        print("| work | target | measured | met |\n|---|---|---|---|")
        for work, target, measured, met in self.targets:
            print(f"| {work} | {target} | {measured} | {'yes' if met else 'NO'} |")
        return 0 if all(met for *_, met in self.targets) else 1
