"""Triangles, clustering and core numbers of undirected graphs. Where NetworkX gives the int 0, so do these."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from gpugraph import _core

from .resident import Resident, resident


def _simple(graph: Any) -> Resident:
    if graph.is_multigraph():
        raise nx.NetworkXNotImplemented("not implemented for multigraph type")
    return resident(graph)


def _select(graph: Any, values: dict[Hashable, Any], nodes: Any) -> Any:
    if nodes is None:
        return values
    return values[nodes] if nodes in graph else {node: values[node] for node in graph.nbunch_iter(nodes)}


def triangles(graph: Any, nodes: Any) -> Any:
    converted = resident(graph) if nodes is None else _simple(graph)
    return _select(graph, converted.by_node(converted.run("triangles")["counts"]), nodes)


def clustering(graph: Any, nodes: Any, _weight: None) -> Any:
    converted = _simple(graph)
    coefficients = converted.run("clustering")["coefficients"]
    values = coefficients.astype(object)
    values[coefficients == 0] = 0
    return _select(graph, converted.by_node(values), nodes)


def average_clustering(graph: Any, nodes: Any, _weight: None, count_zeros: bool) -> float:
    values: list[float] = [value for value in clustering(graph, nodes, None).values() if count_zeros or value]
    return sum(values) / len(values)


def transitivity(graph: Any) -> float:
    return float(_simple(graph).run("triangles")["transitivity"]) or 0


def core_number(graph: Any) -> dict[Hashable, int]:
    converted = resident(graph)
    if _core.info(converted.handle)["loops"]:
        raise nx.NetworkXNotImplemented(
            "Input graph has self loops which is not permitted; "
            "Consider using G.remove_edges_from(nx.selfloop_edges(G))."
        )
    return converted.by_node(converted.run("cores")["cores"])
