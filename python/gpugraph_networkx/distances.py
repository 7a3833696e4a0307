"""Measures that sum up the distances from each node."""

from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from .paths import require
from .resident import Resident, summed
from .searches import distances, in_order


def _finite(graph: Resident, vertex: int) -> NDArray[np.float64]:
    found = distances(graph, [vertex])
    return found[found < np.inf]


def _connected(graph: Any) -> str:
    return "strongly connected" if graph.is_directed() else "connected"


def average_shortest_path_length(graph: Any, weight: Hashable, method: str | None) -> float:
    count = len(graph)
    if count == 0:
        raise nx.NetworkXPointlessConcept("the null graph has no paths, thus there is no average shortest path length")
    if count == 1:
        return 0
    converted = summed(graph, None if method == "unweighted" else weight)
    if converted.run("strong_components" if graph.is_directed() else "components")["components"] > 1:
        raise nx.NetworkXError(f"Graph is not {_connected(graph)}.")
    return sum(float(distances(converted, [vertex]).sum()) for vertex in range(count)) / (count * (count - 1))


def eccentricity(graph: Any, nodes: Any, _paths: None, weight: Hashable) -> Any:
    converted = summed(graph, weight)

    def farthest(vertex: int) -> Any:
        if converted.adjacency.weights is None:
            found = _finite(converted, vertex).astype(np.int64)
        else:
            found = in_order(converted, [vertex])[1]
        if len(found) < len(converted.nodes):
            kind = "digraph" if graph.is_directed() else "graph"
            raise nx.NetworkXError(f"Found infinite path length because the {kind} is not {_connected(graph)}")
        return found.item(found.argmax())

    values = {node: farthest(converted.index[node]) for node in graph.nbunch_iter(nodes)}
    return values[nodes] if nodes in graph else values


def closeness_centrality(graph: Any, node: Hashable, distance: Hashable, wf_improved: bool) -> Any:
    converted = summed(graph, distance, reverse=True)

    def closeness(vertex: int) -> float:
        found = _finite(converted, vertex)
        total, others = float(found.sum()), len(found) - 1
        if total == 0:
            return 0.0
        return others / total * (others / (len(converted.nodes) - 1) if wf_improved else 1)

    if node is None:
        return {node: closeness(vertex) for vertex, node in enumerate(converted.nodes)}
    require(graph, node, "Source {} is not in G" if distance is None else "Node {} not found in graph")
    return closeness(converted.index[node])


def harmonic_centrality(graph: Any, _nbunch: None, distance: Hashable, _sources: None) -> dict[Hashable, float]:
    converted = summed(graph, distance)
    totals = np.zeros(len(converted.nodes))
    nodes = set(graph.nodes)  # whose order is that of NetworkX's sums, and of its keys
    for vertex in converted.vertices(nodes):
        found = distances(converted, [vertex])
        totals += 1 / np.where(found > 0, found, np.inf)
    values = converted.by_node(totals)
    return {node: values[node] or 0 for node in nodes}
