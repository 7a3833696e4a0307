"""Graphs from the objects of SciPy, pandas and Arrow. None of those is imported here."""

from collections.abc import Hashable, Mapping
from typing import Any, Unpack

import numpy as np

from . import _core
from ._arrays import Values, adopt, array_options, defaults, from_csr, from_edges
from ._columns import index_column, is_a, weight_column
from ._errors import ArgumentError
from ._graph import Graph
from ._headings import choose_columns, warn_of_direction
from ._records import Duplicates, Execution


def may_repeat(matrix: Any) -> bool:
    """Whether an entry may be stored twice. SciPy's own test of compressed rows would trust their offsets."""
    if matrix.format in ("csr", "csc"):
        falls = np.flatnonzero(matrix.indices[1:] <= matrix.indices[:-1]) + 1
        return not np.isin(falls, matrix.indptr).all()
    return matrix.format == "coo" and not matrix.has_canonical_format


def from_scipy(
    matrix: Any,
    *,
    directed: bool = True,
    weights: bool = True,
    reverse: bool = False,
    bipartite: bool = False,
    **execution: Unpack[Execution],
) -> Graph:
    """A graph with an edge from i to j for each stored entry (i, j) of a sparse matrix or array, in any format.

    Repeated entries add up, as in SciPy. With `bipartite` the rows and the columns are separate vertices.
    """
    if not is_a(matrix, "scipy.sparse", "sparray", "spmatrix"):
        raise TypeError(f"expected a SciPy sparse matrix, not {type(matrix).__name__}; use scipy.sparse.csr_array()")
    if matrix.ndim != 2 or (matrix.shape[0] != matrix.shape[1] and not bipartite):
        raise ArgumentError(f"the matrix has the shape {matrix.shape}; give a square one, or use bipartite=True")
    settings = defaults(execution)
    if matrix.format in ("bsr", "dia"):  # their zeros are padding
        matrix = matrix.tocoo(copy=True)
        matrix.eliminate_zeros()
    rows, columns = matrix.shape
    weighted = weights and matrix.dtype.kind != "b"
    mirrored = not directed and not bipartite
    if mirrored and weighted and may_repeat(matrix):  # only its sum tells whether an entry equals the opposite one
        with from_scipy(matrix, **execution) as summed:
            return from_csr(*summed.to_csr(), directed=False, **execution)
    duplicates: Duplicates | None = None if mirrored else "sum"
    if matrix.format == "csr" or (matrix.format == "csc" and not bipartite):
        if len(matrix.indptr) != rows + 1:
            raise ArgumentError(f"the matrix has {len(matrix.indptr)} offsets for {rows} rows; give one more than rows")
        return from_csr(
            matrix.indptr,
            matrix.indices,
            matrix.data if weighted else None,
            directed=directed,
            duplicates=duplicates,
            reverse=reverse != (matrix.format == "csc"),
            right_vertices=columns if bipartite else None,
            **execution,
        )
    matrix = matrix.tocoo()
    sources, targets = index_column(matrix.row, "rows"), index_column(matrix.col, "columns")
    options = array_options(directed, duplicates, reverse, bipartite)
    options.update(numbered=True, vertex_count=rows, right_count=columns if bipartite else 0)
    if weighted:
        options["weights"] = weight_column(matrix.data, "the matrix's values", targets.length, "entries")
    return adopt(_core.from_arrays(False, sources, targets, None, options, settings), settings)


def from_table(
    table: Any,
    source: Hashable = None,
    target: Hashable = None,
    weight: Hashable = None,
    *,
    directed: bool | None = None,
    vertices: int | np.integer[Any] | Values | None = None,
    duplicates: Duplicates | None = None,
    reverse: bool = False,
    bipartite: bool = False,
    **execution: Unpack[Execution],
) -> Graph:
    """A graph with an edge for each row of a pandas or Arrow table, or of a mapping from names to columns.

    The ends default to the columns source and target, src and dst, or from and to, and else to the first two
    after any row numbers. The weight defaults to the column of that name, and False leaves it out. The graph is
    directed unless `directed` is False. The rest is as in from_edges().
    """
    if is_a(table, "pandas", "DataFrame") or isinstance(table, Mapping):
        names = list(table.keys())
    elif is_a(table, "pyarrow", "Table", "RecordBatch"):
        names = table.schema.names
    elif isinstance(table, np.ndarray) and table.dtype.names:
        names = list(table.dtype.names)
    elif hasattr(table, "__arrow_c_stream__") and not is_a(table, "pandas", "Series"):
        import pyarrow

        table = pyarrow.table(table)
        names = table.schema.names
    else:
        raise TypeError(f"expected a pandas or Arrow table, not {type(table).__name__}")
    chosen = choose_columns(names, source, target, weight)
    if directed is None:
        warn_of_direction(table, names)
    try:
        return from_edges(
            *(table[name] for name in chosen),
            directed=directed is None or directed,
            vertices=vertices,
            duplicates=duplicates,
            reverse=reverse,
            bipartite=bipartite,
            **execution,
        )
    except ArgumentError as error:
        roles = zip(("sources", "targets", "weights"), chosen, strict=False)
        error.add_note("The columns: " + ", ".join(f"{role} from {name!r}" for role, name in roles))
        raise
