"""Timing searches from the same sources, ours and the peers'."""

from __future__ import annotations

import math
import shlex
import statistics
import sys
from pathlib import Path

from harness import Bench, records, run

Runs = list[dict[str, str]]

TOTAL_TOLERANCE = 1e-3  # a peer may add in single precision


def time_ours(bench: Bench, algorithm: str, file: str, rungs: list[str]) -> dict[str, Runs]:
    """Return each rung's runs, by names such as "cuda:auto"."""
    by_rung: dict[str, Runs] = {}
    for record in records(run([str(bench.build / "search_times"), algorithm, file, *rungs])):
        by_rung.setdefault(record["rung"], []).append(record)
    return by_rung


def time_peer(bench: Bench, file: str, command: str, ours: Runs) -> Runs:
    """Run a peer from the sources that we used."""
    sources = bench.work / "sources.txt"
    sources.write_text("".join(record["source"] + "\n" for record in ours))
    runs = records(run([word.format(graph=file, sources=sources) for word in shlex.split(command)]))
    if len(runs) != len(ours):
        sys.exit(f"{command} answered {len(runs)} of {len(ours)} sources")
    return runs


def agree(theirs: dict[str, str], ours: dict[str, str]) -> bool:
    """Tell whether two runs agree in all that both state."""
    same = all(theirs.get(key, ours[key]) == ours[key] for key in ("source", "reached", "depth", "digest"))
    return same and math.isclose(
        float(theirs.get("total", ours["total"])), float(ours["total"]), rel_tol=TOTAL_TOLERANCE
    )


def median_seconds(file: str, name: str, runs: Runs, verified: Runs) -> float:
    """Check runs against ours, of which the first passed the verifier, and print and return their median time."""
    for theirs, ours in zip(runs, verified):
        if not agree(theirs, ours):
            sys.exit(f"{name} disagrees on {file}: {theirs}, against {ours}")
    seconds = [float(record["seconds"]) for record in runs]
    median = statistics.median(seconds)
    spread = f"{1e3 * min(seconds):.3f} to {1e3 * max(seconds):.3f}"
    print(f"{Path(file).name} {name}: {1e3 * median:.3f} ms ({spread})", flush=True)
    return median


def compare(
    bench: Bench, algorithm: str, file: str, rungs: list[str], peers: dict[str, list[str]]
) -> tuple[dict[str, float], Runs]:
    """Return the median seconds by rung and peer, and the runs of the first rung."""
    by_rung = time_ours(bench, algorithm, file, rungs)
    ours = next(iter(by_rung.values()))
    seconds = {rung: median_seconds(file, f"{algorithm} {rung}", runs, ours) for rung, runs in by_rung.items()}
    for peer, commands in peers.items():
        if commands:
            seconds[peer] = min(median_seconds(file, c, time_peer(bench, file, c, ours), ours) for c in commands)
    return seconds, ours
