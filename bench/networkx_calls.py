#!/usr/bin/env python3
"""Time nx.pagerank on a million edges, by NetworkX and by gpugraph, and judge the targets.

Run it with a Python that has gpugraph, NetworkX and SciPy. GPUGRAPH_NETWORKX_BACKEND=cpu or cuda picks the back end.
"""

from __future__ import annotations

import argparse
import gc
import math
import statistics
import sys
import time
from typing import Any

import networkx as nx
import numpy as np
from harness import ROOT, Bench

EDGES = 1_000_000
OTHERS: dict[str, tuple[Any, ...]] = {
    "single_source_shortest_path_length": (0,),
    "single_source_dijkstra_path_length": (0,),
    "number_connected_components": (),
    "number_strongly_connected_components": (),
    "eigenvector_centrality": (),
    "triangles": (),
    "core_number": (),
}


def random_graph(nodes: int, directed: bool, weighted: bool) -> nx.Graph:
    """Add a million random edges one by one, as a script that reads a file does."""
    generator = np.random.default_rng(1)
    columns = generator.integers(0, nodes, (2, EDGES))
    columns[1] = (columns[0] + 1 + columns[1] % (nodes - 1)) % nodes  # no loops
    graph = nx.DiGraph() if directed else nx.Graph()
    if weighted:
        graph.add_weighted_edges_from(zip(*columns.tolist(), generator.random(EDGES).tolist(), strict=False))
    else:
        graph.add_edges_from(zip(*columns.tolist(), strict=False))
    return graph


def timed(name: str, graph: nx.Graph, args: tuple[Any, ...], backend: str, fresh: bool = False) -> tuple[float, Any]:
    """Return a call's seconds and its answer."""
    if fresh:
        graph.__networkx_cache__.clear()
    start = time.perf_counter()
    answer = getattr(nx, name)(graph, *args, backend=backend)
    return time.perf_counter() - start, answer


def agree(ours: object, theirs: object) -> bool:
    """Tell whether two answers are the same, but for rounding."""
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return ours == theirs
    return list(ours) == list(theirs) and all(math.isclose(ours[node], theirs[node]) for node in theirs)


def compare(name: str, graph: nx.Graph, *args: int) -> tuple[float, float, float]:
    """Return the seconds of NetworkX, and our medians with the conversion and without."""
    theirs, expected = timed(name, graph, args, "networkx")
    converting = [timed(name, graph, args, "gpugraph", fresh=True) for _ in range(3)]
    cached = [timed(name, graph, args, "gpugraph") for _ in range(7)]
    if not all(agree(runs[-1][1], expected) for runs in (converting, cached)):
        sys.exit(f"{name} does not give NetworkX's answer")
    first, later = (statistics.median(seconds for seconds, _ in runs) for runs in (converting, cached))
    print(f"{name}: NetworkX {theirs:.2f} s, converting {1e3 * first:.0f} ms, cached {1e3 * later:.1f} ms", flush=True)
    return theirs, first, later


def main() -> int:
    """Run the benchmark, and return 1 if a target was missed."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--directed", action="store_true")
    parser.add_argument("--weighted", action="store_true")
    parser.add_argument("--others", action="store_true", help="also time other functions, which have no target")
    options = parser.parse_args()
    nx.config.warnings_to_ignore.add("cache")
    for backend in ("networkx", "gpugraph"):  # imports, and the GPU's start
        nx.pagerank(nx.path_graph(3), backend=backend)
    graph = random_graph(options.nodes, options.directed, options.weighted)
    gc.freeze()  # or both sides would be timed on how often the collector walks the graph
    print(f"{graph}, NetworkX {nx.__version__}, back end {nx.config.backends.gpugraph.backend}", flush=True)
    theirs, first, later = compare("pagerank", graph)
    for name, args in OTHERS.items() if options.others else ():
        try:
            timed(name, graph, args, "gpugraph")
        except (NotImplementedError, nx.NetworkXNotImplemented):
            continue
        compare(name, graph, *args)
    bench = Bench(ROOT / "build", ROOT, None)
    bench.faster("nx.pagerank with the conversion", first, theirs, 5)
    bench.faster("nx.pagerank, cached", later, theirs, 50)
    return bench.finish()


if __name__ == "__main__":
    sys.exit(main())
