"""Graphs from NetworkX, for from_networkx() and for the back end. NetworkX is not imported here."""

from collections.abc import Hashable, Iterable
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import adopt, array_options, defaults
from ._columns import TEXT, Packed, is_a, pack_integers
from ._errors import ArgumentError, warn
from ._graph import Graph
from ._ids import in_id_order, object_array
from ._records import Duplicates, Execution

INTEGER, FLOAT, FOREIGN = range(3)  # the Python type of a weight


class Adjacency:
    """A NetworkX graph as CSR, with each row in the order of its dict and an arc for each parallel edge.

    `weights` and `types` are None unless some edge has the attribute. The others then have the int 1.
    """

    def __init__(self, graph: Any, nodes: Iterable[Hashable], weight: Hashable, reverse: bool) -> None:
        self.nodes = tuple(nodes)
        self.directed: bool = graph.is_directed()
        side = graph._pred if reverse and self.directed else graph._adj
        rows = tuple(map(side.__getitem__, self.nodes))
        try:
            offsets, targets, weights, types = _core.read_adjacency(self.nodes, rows, weight, graph.is_multigraph())
        except ValueError as error:
            raise ArgumentError(str(error)) from None
        self.offsets = np.frombuffer(offsets, np.int64)
        self.targets = np.frombuffer(targets, np.uint32)
        self.weights = None if weights is None else np.frombuffer(weights, np.float64)
        self.types = None if types is None else np.frombuffer(types, np.uint8)

    def sources(self) -> NDArray[np.uint32]:
        """The vertex that each arc leaves."""
        return np.repeat(np.arange(len(self.nodes), dtype=np.uint32), np.diff(self.offsets))

    def refuse_infinite(self, weight: Hashable) -> None:
        """The library would name such an edge by a place that the user cannot see."""
        if self.weights is not None and not (finite := np.isfinite(self.weights)).all():
            arc = finite.argmin()
            edge = self.nodes[self.sources()[arc]], self.nodes[self.targets[arc]]
            raise ArgumentError(
                f"the {weight!r} of the edge {edge!r:.160} is {self.weights[arc]}; make it finite, or use weight=None"
            )

    def edges(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.float64] | None]:
        """The sources, targets and weights, with an undirected edge once."""
        sources = self.sources()
        kept = slice(None) if self.directed else np.flatnonzero(sources <= self.targets)
        return sources[kept], self.targets[kept], None if self.weights is None else self.weights[kept]

    def build(self, options: dict[str, Any], execution: dict[str, Any], ids: Packed | None = None) -> _core.Handle:
        """The library's graph. Without `ids` for the nodes it is numbered as they are."""
        sources, targets, weights = self.edges()
        if ids is None:
            ends = [pack_integers(sources), pack_integers(targets)]
        elif ids.type == TEXT and len(sources):
            names = object_array(self.nodes)
            ends = [Packed(*_core.pack(names[end].tolist())) for end in (sources, targets)]  # type: ignore[misc]
        elif ids.type == TEXT:
            ends = [ids._replace(length=0)] * 2
        else:
            ends = [pack_integers(ids.integers()[end]) for end in (sources, targets)]
        if weights is not None:
            options = options | {"weights": weights}
        if ids is None:
            options = options | {"numbered": True, "vertex_count": len(self.nodes)}
        return _core.from_arrays(False, ends[0], ends[1], ids, options, execution)


def from_networkx(
    graph: Any,
    weight: Hashable = "weight",
    *,
    duplicates: Duplicates | None = None,
    reverse: bool = False,
    **execution: Unpack[Execution],
) -> Graph:
    """A copy of a NetworkX graph, with its nodes as ids. The parallel edges of a multigraph are duplicates.

    It has weights if some edge has the attribute `weight`, and the others then weigh 1. None leaves them out.
    """
    if not is_a(graph, "networkx", "Graph"):
        raise TypeError(f"expected a NetworkX graph, not {type(graph).__name__}")
    if callable(weight):
        raise TypeError("weight is the name of an attribute, not a function; store its values on the edges")
    if isinstance(weight, bool):
        weight = "weight" if weight else None
    settings, nodes = defaults(execution), list(graph)
    options = array_options(graph.is_directed(), duplicates, reverse, False)
    ids = _core.pack(nodes)
    labels = None if ids else in_id_order(nodes)
    adjacency = Adjacency(graph, labels or nodes, weight, reverse=False)
    adjacency.refuse_infinite(weight)
    if weight not in (None, "weight") and adjacency.weights is None and len(adjacency.targets):
        warn(f"no edge has the attribute {weight!r}, so the graph has no weights")
    return adopt(adjacency.build(options, settings, Packed(*ids) if ids else None), settings, labels)
