"""A NetworkX graph in the library, and the translation between its nodes and vertices.

What turns out to be beyond us only after the conversion raises NotImplementedError, and NetworkX then runs the call.
"""

import os
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from gpugraph import ArgumentError, _core
from gpugraph._arrays import array_options
from gpugraph._ids import object_array
from gpugraph._networkx import FOREIGN, INTEGER, Adjacency

from .cache import kept_for

EDGES_WATCHED = 64


class Resident:
    """One direction of a graph with one attribute as its weights."""

    def __init__(self, graph: Any, weight: Hashable, reverse: bool, backend: str) -> None:
        try:
            self.adjacency = Adjacency(graph, graph, weight, reverse)
        except ArgumentError as error:
            raise NotImplementedError(str(error)) from error
        self.nodes = self.adjacency.nodes
        _require_usable_weights(graph, self.adjacency.weights)
        self.weighted = self.adjacency.weights is not None or graph.is_multigraph()
        options = array_options(graph.is_directed(), None, False, False)
        if self.weighted and self.adjacency.weights is None:  # parallel edges add up
            options["weights"] = np.ones(len(self.adjacency.edges()[0]))
        self._watched = [] if weight is None else [(edge, edge.get(weight)) for edge in self._sample(graph, reverse)]
        self.execution = {"backend": backend}
        self.handle = self.adjacency.build(options, self.execution)

    def _sample(self, graph: Any, reverse: bool) -> Iterator[Any]:
        """Yield the attributes of a few edges from all over the graph."""
        rows, side = self.adjacency, graph._pred if reverse else graph._adj
        arcs = np.arange(0, len(rows.targets), len(rows.targets) // EDGES_WATCHED + 1)
        sources = rows.offsets.searchsorted(arcs, "right") - 1
        for source, target in zip(sources.tolist(), rows.targets[arcs].tolist(), strict=True):
            edges = side[self.nodes[source]][self.nodes[target]]
            yield from islice(edges.values(), EDGES_WATCHED) if graph.is_multigraph() else [edges]

    def is_outdated(self, weight: Hashable) -> bool:
        """Tell whether a watched edge has been given another weight in place, which NetworkX cannot see."""
        return weight is not None and any(edge.get(weight) is not value for edge, value in self._watched)

    def run(self, algorithm: str, **options: Any) -> dict[str, Any]:
        """Return the C answer's fields. gpugraph.Graph would add warnings, which a NetworkX script does not expect."""
        answer = getattr(_core, algorithm)(self.handle, options, self.execution)[1]
        return {name: np.asarray(value) if type(value) is _core.View else value for name, value in answer.items()}

    @cached_property
    def index(self) -> dict[Hashable, int]:
        """The vertex of each node."""
        return dict(zip(self.nodes, range(len(self.nodes)), strict=False))

    @cached_property
    def _node_array(self) -> NDArray[Any]:
        return object_array(self.nodes)

    @cached_property
    def has_plain_sums(self) -> bool:
        """Whether sums of doubles are what Python would make of the weights."""
        weights, types = self.adjacency.weights, self.adjacency.types
        if weights is None or types is None:
            return True
        return not np.any(types == FOREIGN) and bool(weights[types == INTEGER].sum() < 2**53)

    @cached_property
    def out_weights(self) -> NDArray[np.float64]:
        """The sum of the weights that leave each vertex."""
        if self.adjacency.weights is None:
            return np.diff(self.adjacency.offsets).astype(float)
        return np.bincount(self.adjacency.sources(), self.adjacency.weights, len(self.nodes)).astype(float)

    def vertices(self, nodes: Iterable[Hashable]) -> NDArray[np.uint32]:
        """Return the vertices of some nodes, in their order and without repeats."""
        return np.fromiter(dict.fromkeys(map(self.index.__getitem__, nodes)), np.uint32)

    def nodes_at(self, selection: NDArray[Any]) -> list[Hashable]:
        """Return the nodes of some vertices, or of those that a mask marks."""
        nodes: list[Hashable] = self._node_array[selection].tolist()
        return nodes

    def by_node(self, values: NDArray[Any]) -> dict[Hashable, Any]:
        """Return a value for each vertex as a dict in the graph's order."""
        return dict(zip(self.nodes, values.tolist(), strict=False))


def _hides_direction(view: Any) -> bool:
    return view is not None and (view.is_directed() or _hides_direction(getattr(view, "_graph", None)))


def _require_usable_weights(graph: Any, weights: NDArray[np.float64] | None) -> None:
    if weights is None:
        return
    if not (weights.min() >= 0 and weights.max() < 1e280) or np.any((weights > 0) & (weights < 1e-280)):
        raise NotImplementedError("a weight is negative, not finite or at the end of a float's range")
    if not graph.is_directed() and _hides_direction(graph):
        raise NotImplementedError("an undirected view of a directed graph can have two weights for an edge")


def resident(graph: Any, weight: Hashable = None, *, reverse: bool = False) -> Resident:
    """Convert a graph, or find it converted. It is kept only if NetworkX has cached this call's conversion."""
    place = (reverse and graph.is_directed(), nx.config.backends.gpugraph.backend, os.getpid())
    kept = kept_for(graph)
    residents: dict[tuple[Any, ...], Resident] = (
        kept.residents if kept and "backends" in graph.__networkx_cache__ else {}
    )
    found = residents.get((place, weight))
    if found is None or found.is_outdated(weight):
        found = residents[place, weight] = Resident(graph, weight, *place[:2])
        if found.adjacency.weights is None:
            residents.setdefault((place, None), found)
    return found


def summed(graph: Any, weight: Hashable, *, reverse: bool = False) -> Resident:
    """Do the same for a function that NetworkX computes in the weights' own types."""
    found = resident(graph, weight, reverse=reverse)
    if not found.has_plain_sums:
        raise NotImplementedError("a weight is neither an int nor a float, or the ints add up to 2**53 or more")
    return found
