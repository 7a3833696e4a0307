#!/usr/bin/env python3
"""Measures the rest of the GAP and Graphalytics suites against their targets, beside whichever peers are given.

A peer is a command in which {graph} stands for a snapshot and {sources} for a file of ids, one a line. Give an option
once for each of a peer's settings, and the fastest counts. docs/performance.md has the method. It prints:

  --gap-sssp, --gap-sssp-grid   source ID seconds S reached N depth D total SUM     for each source
  --gap-bc                      source ID seconds S total SUM_OVER_GREATEST         for each source
  --gap-tc                      seconds S triangles N
  --library                     seconds S answer N     {task} is `strong` (the count of components), `cores` (the
                                degeneracy) or `communities` (whose answer is not compared, as ties break otherwise)
"""

from __future__ import annotations

import argparse
import subprocess
import sys
from typing import Any

from harness import Bench, fastest, make_parser, records, run
from searches import compare

STEPS = ["--iterations", "20"]
SPARE_BYTES = 64
PARTS = ("sssp", "betweenness", "triangles", "strong", "cores", "communities", "centrality")
ANSWERS = {"strong": "components", "cores": "degeneracy"}
# Keeps one arc of each edge, by the parity of its ends.
ONE_WAY = '/^%/ {next} !rows++ {next} {print ($1 + $2) % 2 ? $1 " " $2 : $2 " " $1}'


def directed(bench: Bench, graph: str) -> str:
    """Return a snapshot of a generated graph in which each edge points one way."""
    path = bench.work / f"{graph.replace(':', '')}-directed.ggr"
    if not path.exists():
        text = path.with_suffix(".txt")
        with text.open("w") as rows:
            subprocess.run(["awk", ONE_WAY, bench.file(graph)], stdout=rows, check=True)
        bench.gpugraph("convert", str(text), "--directed", "-o", str(path))
        text.unlink()
    return str(path)


def judge_memory(bench: Bench, work: str, used: int, vertices: int, graph_bytes: int) -> None:
    """Judge the card's memory, which may hold the graph twice and a little for each vertex."""
    allowed = 2 * graph_bytes + SPARE_BYTES * vertices
    bench.at_most(f"card memory, {work}", used / 1e9, round(allowed / 1e9, 2), "GB")


def judge_search(bench: Bench, algorithm: str, graph: str, sources: int, gap: list[str], times: float) -> None:
    """Judge a search from several sources against GAP."""
    file = bench.snapshot(graph, weights=algorithm == "sssp")
    seconds, runs = compare(bench, algorithm, file, [f"cuda:auto:{sources}", f"cpu:auto:{sources}"], {"GAP": gap})
    work = f"{algorithm} `{graph}`"
    bench.faster(f"{work} against GAP", seconds["cuda:auto"], seconds.get("GAP"), times)
    bench.faster(f"CPU {work} against GAP", seconds["cpu:auto"], seconds.get("GAP"), 1)
    used, vertices, arcs = (int(runs[0][key]) for key in ("device_bytes", "vertices", "arcs"))
    judge_memory(bench, work, used, vertices, 4 * (arcs + vertices))


def on_both(bench: Bench, cpu_repeats: list[str], *arguments: str) -> tuple[float, float, dict[str, Any]]:
    """Return the seconds on the GPU and on the CPU, whose results have to be the same, and that result."""
    gpu = bench.gpugraph(*arguments, "--backend", "cuda", "--repeat", "5")
    cpu = bench.gpugraph(*arguments, "--backend", "cpu", *cpu_repeats)
    if gpu["result"] != cpu["result"]:
        sys.exit(f"the back ends disagree on {' '.join(arguments)}")
    for summary in (gpu, cpu):
        took = (
            f"{1e3 * summary['seconds']['compute']:.2f} ms, after {1e3 * summary['seconds']['setup']:.1f} ms of set-up"
        )
        print(f"{' '.join(arguments)} on {summary['backend']}: {took}", flush=True)
    vertices, arcs = gpu["graph"]["vertices"], gpu["graph"]["arcs"]
    judge_memory(bench, arguments[0], gpu["device_bytes"], vertices, 4 * (arcs + vertices))
    return gpu["seconds"]["compute"], cpu["seconds"]["compute"], gpu["result"]


def judge_triangles(bench: Bench, graph: str, peers: list[str]) -> None:
    """Judge the count of triangles against GAP."""
    gpu, cpu, result = on_both(bench, [], "triangles", bench.snapshot(graph))
    gap = fastest(peers, bench.snapshot(graph), "triangles", result["triangles"])
    bench.faster(f"triangles `{graph}` against GAP", gpu, gap, 100)
    bench.faster(f"CPU triangles `{graph}` against GAP", cpu, gap, 1)


def judge_against_cpu(bench: Bench, task: str, graph: str, libraries: list[str]) -> None:
    """Judge the GPU against our CPU path, and that against the libraries."""
    file = directed(bench, graph) if task == "strong" else bench.snapshot(graph)
    command = ["components", file, "--strong"] if task == "strong" else [task, file]
    gpu, cpu, result = on_both(bench, ["--repeat", "3"], *command)
    bench.faster(f"{task} `{graph}` against our CPU", gpu, cpu, 10)
    for library in libraries:
        theirs = records(run([word.format(graph=file, task=task) for word in library.split()]))[0]
        print(f"{library} {task}: {1e3 * float(theirs['seconds']):.1f} ms", flush=True)
        if task in ANSWERS and int(theirs["answer"]) != result[ANSWERS[task]]:
            sys.exit(f"{library} disagrees on {task}: {theirs}")
        bench.faster(f"CPU {task} `{graph}` against {library}", cpu, float(theirs["seconds"]), 1)


def judge_centrality(bench: Bench, graph: str) -> None:
    """Judge an iteration of Katz and eigenvector centrality against PageRank's, on the same engine."""
    seconds = {}
    for command in ("pagerank", "katz", "eigenvector"):
        summary = bench.gpugraph(command, bench.snapshot(graph), "--strategy", "fused", "--repeat", "3", *STEPS)
        seconds[command] = summary["seconds"]["compute"] / summary["result"]["iterations"]
        print(f"{command} {graph}: {1e3 * seconds[command]:.3f} ms a step", flush=True)
    for command in ("katz", "eigenvector"):
        bench.at_most(f"a step of {command} over PageRank's", seconds[command] / seconds["pagerank"], 1.05, "times")


def judge(bench: Bench, part: str, options: argparse.Namespace) -> None:
    """Judge one algorithm."""
    graph = f"kron:{options.scale}"
    if part == "sssp":
        judge_search(bench, part, graph, options.sources, options.gap_sssp, 30)
        judge_search(bench, part, f"grid:{options.scale + 2}", options.sources, options.gap_sssp_grid, 3)
    elif part == "betweenness":
        judge_search(bench, part, graph, options.sources, options.gap_bc, 40)
    elif part == "triangles":
        judge_triangles(bench, graph, options.gap_tc)
    elif part == "centrality":
        judge_centrality(bench, graph)
    else:
        judge_against_cpu(bench, part, graph, options.library)


def main() -> int:
    """Run the benchmark."""
    parser = make_parser(__doc__)
    for option in ("--gap-sssp", "--gap-sssp-grid", "--gap-bc", "--gap-tc", "--library"):
        parser.add_argument(option, action="append", default=[], metavar="COMMAND")
    parser.add_argument("--only", action="append", choices=PARTS, help="measure just this; may be repeated")
    parser.add_argument("--scale", type=int, default=22, help="of the Kronecker graph; the targets are for 22")
    parser.add_argument("--sources", type=int, default=16, help="of each search")
    options = parser.parse_args()
    bench = Bench(options.build.resolve(), options.work, options.road)
    for part in options.only or PARTS:
        judge(bench, part, options)
    return bench.finish()


if __name__ == "__main__":
    sys.exit(main())
