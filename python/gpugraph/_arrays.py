"""Graphs from edge arrays and from CSR."""

import itertools
import operator
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._columns import (
    INT32,
    INT64,
    TEXT,
    UINT64,
    Coded,
    Column,
    Packed,
    id_column,
    index_column,
    pack_integers,
    weight_column,
)
from ._errors import ArgumentError, warn
from ._graph import Graph
from ._held import Held, keywords
from ._ids import in_id_order
from ._records import Duplicates, Execution

Values: TypeAlias = ArrayLike | Iterable[Any]


def defaults(execution: Mapping[str, Any]) -> dict[str, Any]:
    """A maker's keywords, which become its graph's."""
    return keywords(execution, Execution)


def adopt(handle: _core.Handle, execution: Mapping[str, Any], labels: list[Any] | None = None) -> Graph:
    graph = Graph(Held(handle, execution, labels))
    info = graph.info
    for line in (*info.notes.splitlines(), info.warning):
        if line:
            warn(line)
    if info.weightless_rows:
        warn(f"rows without a weight were given 1, and there were {info.weightless_rows}")
    if info.fell_back:
        warn(f"built on the CPU: {info.backend_reason}")
    return graph


def edge_options(directed: bool | None, duplicates: str | None, reverse: bool, bipartite: bool) -> dict[str, Any]:
    direction = None if directed is None else "directed" if directed else "undirected"
    return {"direction": direction, "duplicates": duplicates, "reverse": reverse, "bipartite": bipartite}


def array_options(directed: bool, duplicates: str | None, reverse: bool, bipartite: bool) -> dict[str, Any]:
    return edge_options(None if bipartite else directed, duplicates, reverse, bipartite)


def length_of(column: Column) -> int:
    return len(column) if isinstance(column, list) else column.length


def labels_of(column: Column) -> list[Any]:
    """Its ids as Python objects, each at least once."""
    return column.distinct if isinstance(column, Coded) else column.items() if isinstance(column, Packed) else column


def as_text(column: Packed) -> Packed:
    if column.type == TEXT:
        return column
    if column.length == 0:
        return Packed(TEXT, 0, b"", np.zeros(1, np.int64))
    return Packed(*_core.pack(list(map(str, column.items()))))  # type: ignore[misc]


def for_library(columns: list[Column], bipartite: bool) -> list[Packed] | None:
    """The columns with one kind of id, if the library can hold them all together."""
    packed = [column for column in columns if isinstance(column, Packed)]
    if len(packed) < len(columns):
        return None
    filled = [column for column in packed if column.length]
    kinds = {column.type for column in filled}
    if TEXT in kinds:
        # The two sides of a bipartite graph are spelled apart anyway.
        return [as_text(column) for column in packed] if len(kinds) == 1 or bipartite else None
    large = len(kinds) > 1 and any(c.type == UINT64 and int(c.integers().max()) >> 63 for c in filled)
    return None if large and any(c.type in (INT32, INT64) and c.integers().min() < 0 for c in filled) else packed


def number(column: Column, items: list[Any], labels: list[Any]) -> Packed:
    table = dict(zip(labels, itertools.count()))
    vertices = np.fromiter(map(table.__getitem__, items), np.uint32, len(items))
    return pack_integers(vertices[column.codes] if isinstance(column, Coded) else vertices)


def warn_of_twins(columns: list[Column], labels: list[Any]) -> None:
    """Of two columns with the same ids, one may have been read as integers and the other as text."""
    if len({column.type == TEXT for column in columns if isinstance(column, Packed) and column.length}) < 2:
        return
    present = set(labels)
    twin = next((label for label in labels if type(label) is int and str(label) in present), None)
    if twin is not None:
        warn(f"{twin} and '{twin}' are two vertices; give all columns of ids one type if they are the same")


def from_labels(columns: list[Column], options: dict[str, Any], execution: dict[str, Any]) -> Graph:
    """Numbers the ids here. The columns are the sources, the targets and perhaps further vertices."""
    sources, targets, *further = map(labels_of, columns)
    if options["bipartite"]:
        left, right = in_id_order(itertools.chain(*further, sources)), in_id_order(targets)
        labels = [("L", label) for label in left] + [("R", label) for label in right]
        options["right_count"] = len(right)
    else:
        labels = left = right = in_id_order(itertools.chain(*further, sources, targets))
        warn_of_twins(columns, labels)
    options.update(numbered=True, vertex_count=len(left))
    ends = number(columns[0], sources, left), number(columns[1], targets, right)
    return adopt(_core.from_arrays(False, *ends, None, options, execution), execution, labels)


def split_pairs(edges: Any) -> tuple[Any, Any]:
    if isinstance(edges, np.ndarray) or hasattr(edges, "__array__"):
        if hasattr(edges, "columns"):
            raise TypeError("from_edges() takes columns; give a whole table to from_table()")
        array = edges if isinstance(edges, np.ma.MaskedArray) else np.asarray(edges)
        if array.ndim == 1 and (array.dtype.kind in "OV" or len(array) == 0):
            return split_pairs(array.tolist())
        if array.ndim != 2 or array.shape[1] != 2:
            raise ArgumentError(f"the edges have the shape {array.shape}; give (m, 2), or sources and targets")
        return array[:, 0], array[:, 1]
    pairs = list(edges)
    for row, pair in enumerate(pairs):
        if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
            raise ArgumentError(f"edges: row {row} is {pair!r:.80}; give pairs, or sources and targets")
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def from_edges(
    sources: Values,
    targets: Values | None = None,
    weights: Values | None = None,
    *,
    directed: bool = True,
    vertices: int | np.integer[Any] | Values | None = None,
    duplicates: Duplicates | None = None,
    reverse: bool = False,
    bipartite: bool = False,
    **execution: Unpack[Execution],
) -> Graph:
    """A graph with an edge from each source to the target beside it. Without `targets`, `sources` holds pairs.

    Ids may be anything hashable. `vertices` holds further ids, or is a count n, which makes the ids 0 to n - 1.
    """
    settings = defaults(execution)
    if targets is None:
        sources, targets = split_pairs(sources)
    options = array_options(directed, duplicates, reverse, bipartite)
    columns: list[Column]
    if isinstance(vertices, int | np.integer):
        columns = [index_column(sources, "sources"), index_column(targets, "targets")]
        options.update(
            numbered=True, vertex_count=count_of(vertices, "vertices"), right_count=vertices if bipartite else 0
        )
    else:
        columns = [id_column(sources, "sources"), id_column(targets, "targets")]
        if vertices is not None:  # whose order means nothing
            columns.append(id_column(list(vertices) if isinstance(vertices, set | frozenset) else vertices, "vertices"))
    rows, others = length_of(columns[0]), length_of(columns[1])
    if rows != others:
        raise ArgumentError(f"there are {rows} sources and {others} targets; give one of each for every edge")
    if weights is not None:
        options["weights"] = weight_column(weights, "weights", rows, "edges")
    packed = for_library(columns, bipartite)
    if packed is None:
        return from_labels(columns, options, settings)
    further = packed[2] if len(packed) > 2 else None
    return adopt(_core.from_arrays(False, packed[0], packed[1], further, options, settings), settings)


def count_of(value: Any, name: str) -> int:
    if isinstance(value, bool) or operator.index(value) < 0:
        raise ArgumentError(f"{name} cannot be {value}; give a count of 0 or more")
    return int(value)


def from_csr(
    offsets: Values,
    targets: Values,
    weights: Values | None = None,
    *,
    directed: bool = True,
    duplicates: Duplicates | None = None,
    reverse: bool = False,
    right_vertices: int | None = None,
    **execution: Unpack[Execution],
) -> Graph:
    """A graph in which vertex v has the targets from offsets[v] up to offsets[v + 1]. Ids count from 0.

    With `right_vertices` it is bipartite, and the targets count that many vertices of the other side.
    """
    settings = defaults(execution)
    starts, ends = index_column(offsets, "offsets"), index_column(targets, "targets")
    options = array_options(directed, duplicates, reverse, right_vertices is not None)
    if right_vertices is not None:
        options["right_count"] = count_of(right_vertices, "right_vertices")
    if weights is not None:
        options["weights"] = weight_column(weights, "weights", ends.length, "edges")
    return adopt(_core.from_arrays(True, starts, ends, None, options, settings), settings)
