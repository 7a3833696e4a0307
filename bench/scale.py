#!/usr/bin/env python3
"""Measures the largest graphs against their targets: ten billion arcs on one card, and a graph that has to be streamed.

The first needs a card of 80 GB, and with --verify 64 GB of host memory. The second writes a snapshot of 9 GB.
docs/memory.md has the method.
"""

from __future__ import annotations

import sys
import time
from typing import Any

from harness import Bench, make_parser, run

GIANT = ["kron:28", "--edge-factor", "20"]
STEPS = ["--iterations", "5"]
LIMITS_MS = {"bfs": 50, "pagerank": 300, "components": 150}
VERTEX_BYTES = {"bfs": 14, "pagerank": 33, "components": 14}  # of the state of a streamed run
RING_BYTES = 64 << 20


def timed(bench: Bench, *arguments: str) -> tuple[dict[str, Any], float]:
    """Run a command, print its phases, and return its summary and its wall time."""
    start = time.perf_counter()
    summary = bench.gpugraph(*arguments)
    seconds = time.perf_counter() - start
    phases = ", ".join(f"{name} {1e3 * value:.1f}" for name, value in summary["seconds"].items() if value)
    memory = f"{summary['device_bytes'] / 1e9:.2f} GB, {summary['streaming'] or summary['mode']}"
    print(f"{' '.join(arguments)}: {seconds:.1f} s, {summary['graph']['arcs']} arcs, {memory} ({phases})", flush=True)
    return summary, seconds


def step_seconds(summary: dict[str, Any]) -> float:
    """Return the compute time, for one iteration if there are any."""
    return float(summary["seconds"]["compute"] / summary["result"].get("iterations", 1))


def judge_giant(bench: Bench, command: str, verify: bool) -> None:
    """Judge one algorithm on the ten billion arcs."""
    summary, seconds = timed(bench, command, *GIANT, "--backend", "cuda", *["--verify"] * verify)
    bench.at_most(f"{command}, whole command", seconds - summary["seconds"].get("verify", 0), 60, "s")
    bench.within(f"{command}, compute", 1e3 * step_seconds(summary), LIMITS_MS[command], "ms")


def judge_streamed(bench: Bench, command: str, file: str, graph: dict[str, Any]) -> None:
    """Judge one algorithm with room for its state and a quarter of the arcs."""
    limit = graph["vertices"] * VERTEX_BYTES[command] + graph["arcs"] + RING_BYTES
    options = [command, file, "--repeat", "3", *STEPS * (command == "pagerank")]
    gpu, _ = timed(bench, *options, "--backend", "cuda", "--device-memory", str(limit))
    bench.at_most(f"{command}, card memory over the limit", gpu["device_bytes"] / limit, 1, "times")
    if command == "pagerank":
        pinned = float(run([str(bench.build / "upload_rate")]))
        rate = gpu["streaming"]["sent_bytes"] / gpu["seconds"]["compute"]
        print(f"streamed at {rate / 1e9:.1f} GB/s, and pinned memory is copied at {pinned / 1e9:.1f}")
        bench.faster("pagerank's streaming against the pinned rate", 1 / rate, 1 / pinned, 0.8)
        return
    cpu, _ = timed(bench, *options, "--backend", "cpu")
    if cpu["result"] != gpu["result"]:
        sys.exit(f"the back ends disagree on {command}")
    bench.faster(f"streamed {command} against our CPU", step_seconds(gpu), step_seconds(cpu), 1)


def main() -> int:
    """Run the benchmark."""
    parser = make_parser(__doc__)
    parser.add_argument("--only", choices=("giant", "streamed"), help="measure just this")
    parser.add_argument("--scale", type=int, default=26, help="of the streamed graph; the targets are for 26")
    parser.add_argument("--verify", action="store_true", help="check the answers on the giant graph, on one core")
    options = parser.parse_args()
    bench = Bench(options.build.resolve(), options.work, options.road)
    if options.only != "streamed":
        for command in LIMITS_MS:
            judge_giant(bench, command, options.verify)
    if options.only != "giant":
        file = bench.snapshot(f"kron:{options.scale}")
        graph = bench.gpugraph("info", file, "--backend", "cpu")["graph"]
        for command in LIMITS_MS:
            judge_streamed(bench, command, file, graph)
    return bench.finish()


if __name__ == "__main__":
    sys.exit(main())
