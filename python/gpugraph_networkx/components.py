"""Connected, weak and strong components. NetworkX has checked the graph's direction before it dispatches."""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Any

import networkx as nx
import numpy as np

from gpugraph import _core

from .resident import Resident, resident
from .searches import reached


def _answer(graph: Resident, strong: bool) -> dict[str, Any]:
    return graph.run("strong_components" if strong else "components")


def _components(graph: Any, strong: bool) -> Iterator[set[Hashable]]:
    """Yield weak components by their first nodes, and strong ones as a depth-first search would finish them."""
    converted = resident(graph)
    answer = _answer(converted, strong)
    ranks = labels = answer["labels"]
    if strong and answer["components"] > 1:
        by_label = np.empty_like(labels)
        _core.order_components(converted.adjacency.offsets, converted.adjacency.targets, labels, by_label, len(labels))
        ranks = by_label[labels]
    members = iter(converted.nodes_at(np.argsort(ranks, kind="stable")))
    sizes = np.bincount(ranks)
    for size in sizes[sizes > 0].tolist():
        yield set(islice(members, size))


def _count(graph: Any, strong: bool) -> int:
    return int(_answer(resident(graph), strong)["components"])


def _is_one(graph: Any, strong: bool) -> bool:
    if len(graph) == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return _count(graph, strong) == 1


def connected_components(graph: Any) -> Iterator[set[Hashable]]:
    return _components(graph, strong=False)


def number_connected_components(graph: Any) -> int:
    return _count(graph, strong=False)


def is_connected(graph: Any) -> bool:
    return _is_one(graph, strong=False)


def node_connected_component(graph: Any, node: Hashable) -> set[Hashable]:
    if not graph._adj[node]:  # also NetworkX's KeyError
        return {node}
    converted = resident(graph)
    return set(converted.nodes_at(reached(converted, node)))


weakly_connected_components = connected_components
number_weakly_connected_components = number_connected_components
is_weakly_connected = is_connected


def strongly_connected_components(graph: Any) -> Iterator[set[Hashable]]:
    return _components(graph, strong=True)


def number_strongly_connected_components(graph: Any) -> int:
    return _count(graph, strong=True)


def is_strongly_connected(graph: Any) -> bool:
    return _is_one(graph, strong=True)
