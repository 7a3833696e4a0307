#!/usr/bin/env python3
"""Measures BFS against its targets on a machine with a GPU, beside whichever peers are given.

A peer is a command in which {graph} stands for a Matrix Market file and {sources} for a file of ids, one a line. It
prints `source ID seconds S reached N depth D` for each source. Give a peer's option once for each of its settings, and
the fastest counts. docs/performance.md has the method.
"""

from __future__ import annotations

import statistics
import sys

from harness import ROOT, Bench, make_parser
from searches import compare

SOURCES = 16
OURS = [f"cuda:auto:{SOURCES}", f"cpu:auto:{SOURCES}"]
LADDER = [f"cuda:{rung}:{SOURCES}" for rung in ("naive", "binned", "direction", "spmv")] + ["cpu:serial:2"]


def judge(bench: Bench, graph: str, peers: dict[str, list[str]], over_gap: float, over_blest: float) -> None:
    """Measure one graph. A speed-up of 0 means that there is no target."""
    rungs = OURS + (LADDER if graph == "kron:22" else [])
    seconds, runs = compare(bench, "bfs", bench.file(graph), rungs, peers if over_blest else {"GAP": peers["GAP"]})
    gpu = seconds["cuda:auto"]
    if graph == "kron:22":
        bench.within(f"BFS `{graph}`", 1e3 * gpu, 0.27, "ms")
        bench.faster(f"`binned` against `naive`, `{graph}`", seconds["cuda:binned"], seconds["cuda:naive"], 5)
    if over_gap:
        bench.faster(f"BFS `{graph}` against GAP", gpu, seconds.get("GAP"), over_gap)
    else:
        a_level = statistics.median(float(record["seconds"]) / (int(record["depth"]) + 1) for record in runs)
        bench.within(f"BFS `{graph}`, a level", 1e6 * a_level, 3, "µs")
    bench.faster(f"BFS `{graph}` against BLEST", gpu, seconds.get("BLEST"), over_blest)
    bench.faster(f"CPU BFS `{graph}` against GAP", seconds["cpu:auto"], seconds.get("GAP"), 1)
    used, vertices, arcs = (int(runs[0][key]) for key in ("device_bytes", "vertices", "arcs"))
    bench.at_most(f"card memory beyond 4 bytes an arc, `{graph}`", (used - 4 * arcs) / vertices, 40, "bytes a vertex")


def main() -> int:
    """Run the benchmark."""
    parser = make_parser(__doc__)
    parser.add_argument("--gap", action="append", default=[], metavar="COMMAND", help="the GAP Benchmark Suite's BFS")
    parser.add_argument("--blest", action="append", default=[], metavar="COMMAND", help="BLEST")
    options = parser.parse_args()
    bench = Bench(options.build.resolve(), options.work, options.road)
    peers = {"GAP": options.gap, "BLEST": options.blest}
    judge(bench, "kron:22", peers, over_gap=70, over_blest=1)
    judge(bench, "kron:24", peers, over_gap=120, over_blest=0)
    judge(bench, "uniform:22", peers, over_gap=45, over_blest=1)
    for graph in ["grid:24", "road"] if options.road else ["grid:24"]:
        judge(bench, graph, peers, over_gap=0, over_blest=2)
    bench.within("the `kron:22` file to the answer", bench.whole_command(7, "bfs", bench.file("kron:22")), 1.0, "s")
    karate = bench.whole_command(21, "bfs", str(ROOT / "datasets/karate.mtx"))
    bench.at_most("karate, whole command", 1e3 * karate, 10, "ms")
    return bench.finish()


if __name__ == "__main__":
    sys.exit(main())
