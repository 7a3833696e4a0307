#!/usr/bin/env python3
"""Measures the peak memory of a rank against its target, and counts the bytes that ranks exchange.

Ranks run on this machine's CPU. Counted bytes do not depend on the cores, so --traffic may name more ranks than there
are. docs/ranks.md has the method.
"""

from __future__ import annotations

import json
import sys
from typing import Any

from harness import Bench, make_parser, measure, run

ALGORITHMS = [["bfs"], ["pagerank", "--iterations", "3"], ["components"]]
RANKS = 4
TARGET_SCALE = 22
AS_RANK = "--as-rank"


def mpirun(ranks: int, command: list[str]) -> str:
    return run(["mpirun", "--oversubscribe", "--bind-to", "none", "-n", str(ranks), *command])


def peak_of_ranks(bench: Bench, ranks: int, arguments: list[str]) -> int:
    """Return the most bytes that any rank had resident. Each is started by this script, which reports for it."""
    command = [sys.executable, __file__, AS_RANK, str(bench.build / "gpugraph"), *arguments, "--backend", "cpu"]
    return max(map(int, mpirun(ranks, command).split()))


def judge_memory(bench: Bench, graph: str, is_target: bool) -> None:
    for algorithm in ALGORITHMS:
        alone, shared = (peak_of_ranks(bench, ranks, [*algorithm, graph]) for ranks in (1, RANKS))
        name = f"{algorithm[0]} of {graph.rpartition('/')[2]}"
        print(f"{name}: {alone / 1e6:.0f} MB alone, {shared / 1e6:.0f} MB among {RANKS}", flush=True)
        if is_target:
            bench.at_most(f"a rank's memory, {name}", 100 * shared / alone, 40, "%")


def count_traffic(bench: Bench, graph: str, ranks: int) -> None:
    for algorithm in ALGORITHMS:
        command = [str(bench.build / "gpugraph"), *algorithm, graph, "--backend", "cpu", "--json"]
        summary: dict[str, Any] = json.loads(mpirun(ranks, command))
        steps = summary["result"].get("iterations", 1)
        traffic = summary["distribution"]
        each = traffic["exchanged_bytes"] / steps / summary["graph"]["vertices"]
        print(
            f"{algorithm[0]} on {ranks} ranks: {traffic['exchanged_bytes'] / steps:.0f} bytes a run or iteration, "
            f"{each:.3f} a vertex, {traffic['exchanges'] / steps:.0f} exchanges",
            flush=True,
        )


def main() -> int:
    if sys.argv[1:2] == [AS_RANK]:
        sys.stdout.write(f"{measure(sys.argv[2:])[1]}\n")
        return 0
    parser = make_parser(__doc__)
    parser.add_argument("--scale", type=int, default=TARGET_SCALE, help="of the Kronecker graph")
    parser.add_argument("--traffic", type=int, nargs="*", default=[2, 4, 8], metavar="RANKS")
    options = parser.parse_args()
    bench = Bench(options.build, options.work, options.road)
    generated = f"kron:{options.scale}"
    text = bench.file(generated)
    snapshot = bench.snapshot(generated)
    for graph in snapshot, text, generated:
        judge_memory(bench, graph, options.scale == TARGET_SCALE)
    for ranks in options.traffic:
        count_traffic(bench, snapshot, ranks)
    return bench.finish()


if __name__ == "__main__":
    sys.exit(main())
