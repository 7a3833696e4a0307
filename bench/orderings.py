#!/usr/bin/env python3
"""Measures the orderings against their targets, beside whichever peers are given.

A peer is a command in which {graph} stands for a snapshot. It prints `seconds S vertices N`, and times only the call.
docs/performance.md has the method.

  --scipy    scipy.sparse.csgraph.reverse_cuthill_mckee, with symmetric_mode
  --metis    METIS_PartGraphKway, for {parts} parts
"""

from __future__ import annotations

import statistics
import sys
from pathlib import Path
from typing import Any

from harness import Bench, fastest, make_parser, measure

RUNS = 3
PARTS = 64
METHODS = ("random", "degree", "hub-cluster", "boba", "bfs", "rcm", "rabbit")


def shuffled(bench: Bench, graph: str) -> str:
    """Return a snapshot of a shuffled graph, and make it if need be. Only text forgets the ids of before a shuffle."""
    path = bench.work / f"{graph.replace(':', '')}-shuffled.ggr"
    bench.work.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        text = path.with_suffix(".mtx")
        bench.gpugraph("reorder", graph, "--method", "random", "-o", str(text))
        bench.gpugraph("convert", str(text), "-o", str(path))
        text.unlink()
        Path(f"{text}.ids.csv").unlink()
    return str(path)


def cost(bench: Bench, runs: int, *arguments: str) -> dict[str, Any]:
    """Return the median seconds to find and to apply an ordering, and the graph's vertices."""
    summaries = [bench.gpugraph("reorder", *arguments) for _ in range(runs)]
    found = {step: statistics.median(each["result"]["cost"][step] for each in summaries) for step in ("find", "apply")}
    print(f"{' '.join(arguments)}: find {1e3 * found['find']:.1f} ms, apply {1e3 * found['apply']:.1f} ms", flush=True)
    return {**found, "vertices": summaries[0]["graph"]["vertices"]}


def judge_gpu(bench: Bench) -> None:
    """Judge the sort's cost, and what an ordering gains PageRank."""
    degree = cost(bench, 5, "kron:22", "--method", "degree", "--backend", "cuda")
    bench.within("degree, found and applied, kron:22", 1e3 * (degree["find"] + degree["apply"]), 15, "ms")
    ranking = ["pagerank", shuffled(bench, "geometric:24"), "--backend", "cuda", "--iterations", "10"]
    before, after = (
        bench.gpugraph(*ranking, "--repeat", "3", *ordering)["seconds"]["compute"]
        for ordering in ([], ["--reorder", "rcm"])
    )
    print(f"a PageRank step on shuffled geometric:24: {1e2 * before:.2f} ms, and {1e2 * after:.2f} ms after rcm")
    bench.faster("PageRank after rcm, shuffled geometric:24", after, before, 2)


def judge_memory(bench: Bench, file: str) -> None:
    """Judge the CPU's peak memory against the size of the snapshot, which counts in it."""
    for method in METHODS:
        _, peak = measure([str(bench.build / "gpugraph"), "reorder", file, "--method", method, "--backend", "cpu"])
        bench.at_most(f"memory, {method}, {Path(file).stem}", peak / Path(file).stat().st_size, 2.5, "times")


def main() -> int:
    """Run the benchmark."""
    parser = make_parser(__doc__)
    for option in ("--scipy", "--metis"):
        parser.add_argument(option, action="append", default=[], metavar="COMMAND")
    options = parser.parse_args()
    bench = Bench(options.build.resolve(), options.work, options.road)
    for file in (bench.snapshot("kron:22"), shuffled(bench, "geometric:22")):
        ours = cost(bench, RUNS, file, "--method", "rcm", "--backend", "cpu")
        theirs = fastest(options.scipy, file, "vertices", ours["vertices"])
        bench.faster(f"rcm against SciPy, {Path(file).stem}", ours["find"], theirs, 5)
    mesh = bench.snapshot("geometric:20")
    ours = cost(bench, RUNS, mesh, "--method", "metis", "--parts", str(PARTS), "--backend", "cpu")
    alone = fastest([each.replace("{parts}", str(PARTS)) for each in options.metis], mesh, "vertices", ours["vertices"])
    if alone is not None:
        bench.at_most("metis over the call alone, geometric:20", ours["find"] / alone, 1.1, "times")
    if bench.gpugraph("devices")["result"]["gpus"]:
        judge_gpu(bench)
    judge_memory(bench, bench.snapshot("kron:22"))
    return bench.finish()


if __name__ == "__main__":
    sys.exit(main())
