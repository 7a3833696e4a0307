"""Distances from the library, as arrays and as NetworkX's dicts."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpugraph import UNREACHED, _core

from .resident import Resident

Vertices = list[int] | NDArray[np.uint32]


def distances(graph: Resident, sources: Vertices, cutoff: float | None = None) -> NDArray[np.float64]:
    """Return each vertex's distance from the nearest source, or infinity if that is above the cutoff."""
    starts = np.asarray(sources, np.uint32)
    if graph.adjacency.weights is not None:
        limit = None if cutoff is None or cutoff > 1e300 else float(cutoff)
        answer = graph.run("sssp", sources=starts, limit_distance=limit is not None, max_distance=limit)
        return np.asarray(answer["distances"])
    depth = None if cutoff is None or cutoff >= len(graph.nodes) else math.floor(cutoff)
    hops = graph.run("bfs", sources=starts, limit_depth=depth is not None, max_depth=depth)["distances"]
    return np.where(hops == UNREACHED, np.inf, hops)


def reached(graph: Resident, node: Hashable) -> NDArray[np.bool_]:
    """Mark the vertices that a node has a path to."""
    return np.asarray(graph.run("bfs", sources=graph.vertices([node]))["distances"] != UNREACHED)


def in_order(graph: Resident, sources: Vertices, cutoff: float | None = None) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return the reached vertices in NetworkX's order, and their distances: ints where the path's weights all are."""
    rows = graph.adjacency
    found = distances(graph, sources, cutoff)
    ascending = found[found < np.inf]
    if rows.weights is not None:
        ascending.sort()
    order = np.empty(len(ascending), np.uint32)
    order[: len(sources)] = sources
    is_float = np.zeros(len(found), np.bool_)
    arcs = (rows.offsets, rows.targets, rows.weights, rows.types)
    _core.order_reached(arcs, (found, ascending), (order, is_float), len(found), len(sources), len(order))
    lengths, whole = found[order], ~is_float[order]
    if whole.all():
        return order, lengths.astype(np.int64)
    mixed = lengths.astype(object)
    mixed[whole] = lengths[whole].astype(np.int64)
    return order, mixed
