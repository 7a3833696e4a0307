"""Shortest path lengths and reachability. The errors and their words are NetworkX's."""

import math
from collections.abc import Collection, Hashable, Iterator
from typing import Any

import networkx as nx
import numpy as np

from .cache import kept_for
from .resident import Resident, resident, summed
from .searches import distances, in_order, reached

Lengths = dict[Hashable, Any]


def require(graph: Any, node: Hashable, words: str = "Node {} not found in graph") -> None:
    """Raise NodeNotFound unless the graph has the node."""
    if node not in graph:
        raise nx.NodeNotFound(words.format(node))


def _hops(cutoff: float | None) -> float | None:
    """A breadth-first search goes on from every level under its cutoff."""
    return None if cutoff is None or cutoff == math.inf else math.ceil(cutoff)


def _from(graph: Resident, sources: Collection[Hashable], cutoff: float | None) -> Lengths:
    """The sources come first, and as the caller's own objects, which may only equal the graph's."""
    starts = list(dict.fromkeys(sources))
    order, values = in_order(graph, graph.vertices(starts), cutoff)
    nodes = graph.nodes_at(order)
    nodes[: len(starts)] = starts
    return dict(zip(nodes, values.tolist(), strict=False))


def _from_each(graph: Any, weight: Hashable, cutoff: float | None) -> Iterator[tuple[Hashable, Lengths]]:
    """Convert at once, while the call can still be declined. After a change, each row is a call of its own."""
    converted, kept = summed(graph, weight), kept_for(graph)

    def rows() -> Iterator[tuple[Hashable, Lengths]]:
        for node in graph:
            if kept_for(graph) is kept and node in converted.index:
                yield node, _from(converted, [node], cutoff)
            else:
                yield node, nx.single_source_dijkstra_path_length(graph, node, cutoff, weight)

    return rows()


def single_source_shortest_path_length(graph: Any, source: Hashable, cutoff: float | None) -> Lengths:
    require(graph, source, "Source {} is not in G")
    return _from(resident(graph), [source], _hops(cutoff))


def single_target_shortest_path_length(graph: Any, target: Hashable, cutoff: float | None) -> Lengths:
    require(graph, target, "Target {} is not in G")
    return _from(resident(graph, reverse=True), [target], _hops(cutoff))


def all_pairs_shortest_path_length(graph: Any, cutoff: float | None) -> Iterator[tuple[Hashable, Lengths]]:
    return _from_each(graph, None, _hops(cutoff))


def single_source_dijkstra_path_length(graph: Any, source: Hashable, cutoff: float | None, weight: Hashable) -> Lengths:
    return multi_source_dijkstra_path_length(graph, {source}, cutoff, weight)


def multi_source_dijkstra_path_length(
    graph: Any, sources: Collection[Hashable], cutoff: float | None, weight: Hashable
) -> Lengths:
    if not sources:
        raise ValueError("sources must not be empty")
    for source in sources:
        require(graph, source)
    return _from(summed(graph, weight), sources, cutoff)


def all_pairs_dijkstra_path_length(
    graph: Any, cutoff: float | None, weight: Hashable
) -> Iterator[tuple[Hashable, Lengths]]:
    return _from_each(graph, weight, cutoff)


def dijkstra_path_length(graph: Any, source: Hashable, target: Hashable, weight: Hashable) -> Any:
    require(graph, source)
    if source == target:
        return 0
    converted = summed(graph, weight)
    order, values = in_order(converted, [converted.index[source]])
    found = values[order == converted.index.get(target, len(converted.nodes))].tolist()
    if not found:
        raise nx.NetworkXNoPath(f"Node {target} not reachable from {source}")
    return found[0]


def _hops_between(graph: Any, source: Hashable, target: Hashable) -> float:
    require(graph, source, "Source {} is not in G")
    require(graph, target, "Target {} is not in G")
    converted = resident(graph)
    return float(distances(converted, [converted.index[source]])[converted.index[target]])


def has_path(graph: Any, source: Hashable, target: Hashable) -> bool:
    if source is None or target is None:
        raise NotImplementedError("`source` and `target` must be nodes")
    return _hops_between(graph, source, target) < np.inf


def shortest_path_length(graph: Any, source: Hashable, target: Hashable, weight: Hashable, _method: str) -> Any:
    if source is None and target is None:
        return _from_each(graph, weight, None)
    if source is None or target is None:
        start = target if source is None else source
        require(graph, start, "Source {} is not in G" if weight is None else "Node {} not found in graph")
        return _from(summed(graph, weight, reverse=source is None), [start], None)
    if weight is not None:
        return dijkstra_path_length(graph, source, target, weight)
    hops = _hops_between(graph, source, target)
    if hops == np.inf:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
    return int(hops)


def _relatives(graph: Any, source: Hashable, reverse: bool) -> set[Hashable]:
    if source not in graph:
        raise nx.NetworkXError(f"The node {source} is not in the {'digraph' if graph.is_directed() else 'graph'}.")
    converted = resident(graph, reverse=reverse)
    relatives = set(converted.nodes_at(reached(converted, source)))
    relatives.remove(source)
    return relatives


def descendants(graph: Any, source: Hashable) -> set[Hashable]:
    return _relatives(graph, source, reverse=False)


def ancestors(graph: Any, source: Hashable) -> set[Hashable]:
    return _relatives(graph, source, reverse=True)
