"""Graphs from files and from generators."""

import contextlib
import os
from collections.abc import Sequence
from typing import Any, Literal, Unpack

import numpy as np

from . import _core
from ._arrays import adopt, count_of, defaults, edge_options
from ._columns import weight_column
from ._errors import ArgumentError, FileError, FormatError, file_error, warn
from ._graph import Graph, above_zero
from ._headings import choose_columns, type_columns
from ._libraries import from_table
from ._records import Duplicates, Execution, Path


def without_weights(graph: Graph, fault: str) -> Graph:
    graph._held.weights_fault = fault
    warn(f"loaded without weights: {fault}")
    return graph


def is_parquet(path: bytes) -> bool:
    """By the name of a file or a folder, or by the mark at both ends of a regular file."""
    if path.lower().rstrip(b"/").endswith((b".parquet", b".pq")):
        return True
    if path != b"-" and os.path.isfile(path):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            return file.read(4) == b"PAR1" and file.seek(-4, os.SEEK_END) > 0 and file.read(4) == b"PAR1"
    return False


def read_parquet(path: str, columns: list[str], weights: bool | None) -> tuple[Any, list[Any]]:
    """Only the columns that are used, and their names."""
    try:
        import pyarrow.parquet
    except ImportError as error:
        raise FileError(f"{path}: reading Parquet needs pyarrow; run pip install pyarrow") from error
    if len(columns) not in (0, 2, 3):
        raise ArgumentError(f"columns cannot be {columns}; give a source, a target and perhaps a weight")
    try:
        dataset = pyarrow.parquet.ParquetDataset(path, filesystem=pyarrow.fs.LocalFileSystem())
        names = dataset.schema.names
        given: list[Any] = [
            names[int(name) - 1] if name not in names and name.isdecimal() and 0 < int(name) <= len(names) else name
            for name in columns
        ]
        source, target, weight = [*given, None, None, None][:3]
        if weight is None or weights is False:
            weight = weights if weights or not columns else False
        chosen = choose_columns(names, source, target, weight)
        return dataset.read(list(dict.fromkeys(chosen + type_columns(names)))), chosen
    except FileNotFoundError as error:
        raise file_error(f"{path}: No such file or directory") from error
    except (OSError, pyarrow.ArrowException) as error:
        raise (FileError if isinstance(error, OSError) else FormatError)(f"{path}: {error}") from error


def load_parquet(path: str, columns: list[str], weights: bool | None, options: dict[str, Any]) -> Graph:
    table, chosen = read_parquet(path, columns, weights)
    source, target, weight = [*chosen, False][:3]
    if len(chosen) == 3 and weights is None and not columns:  # nobody asked for it, so it is no reason to fail
        try:
            values = weight_column(table[weight], chosen[2], table.num_rows, "edges")
            if not (finite := np.isfinite(values)).all():
                raise ArgumentError(f"{weight}: row {finite.argmin()} is not finite; drop or fill such rows")
        except ArgumentError as error:
            return without_weights(from_table(table, source, target, False, **options), f"{path}: {error}")
    return from_table(table, source, target, weight, **options)


def load(
    path: Path,
    *,
    format: str | None = None,
    directed: bool | None = None,
    weights: bool | None = None,
    duplicates: Duplicates | None = None,
    reverse: bool = False,
    bipartite: bool = False,
    columns: str | Sequence[str | int] | None = None,
    delimiter: str | None = None,
    header: bool | None = None,
    vertices: Path | None = None,
    member: str | None = None,
    memory: int | None = None,
    **execution: Unpack[Execution],
) -> Graph:
    """Reads any file that the command does, with its options as keywords, or Parquet through pyarrow.

    What is None is detected. Weights are then kept if the file has them.
    """
    settings, name = defaults(execution), os.fsencode(path)
    names = [] if columns is None else columns.split(",") if isinstance(columns, str) else list(map(str, columns))
    text: dict[str, Any] = {"delimiter": delimiter, "member": member}
    text["header"] = None if header is None else "present" if header else "absent"
    text["vertices"] = None if vertices is None else os.fsencode(vertices)
    if format == "parquet" or (format is None and is_parquet(name)):
        for option, value in (*text.items(), ("memory", memory)):
            if value is not None:
                raise ArgumentError(f"{option} does not apply to Parquet; drop it")
        edges = {"directed": directed, "duplicates": duplicates, "reverse": reverse}
        return load_parquet(os.fsdecode(name), names, weights, edges | {"bipartite": bipartite} | settings)
    options = edge_options(directed, duplicates, reverse, bipartite) | text
    options.update(format=format, columns=",".join(names) or None, weights=weights, any_weights=weights is None)
    bounds = above_zero(memory=memory)
    try:
        handle = _core.load(name, options, bounds, settings)
    except FormatError as error:
        # A column that nobody asked for is no reason to fail.
        if weights is not None or names or "--no-weights" not in str(error) or not os.path.isfile(name):
            raise
        handle = _core.load(name, options | {"any_weights": False}, bounds, settings)
        return without_weights(adopt(handle, settings), str(error))
    return adopt(handle, settings)


def generate(
    kind: Literal["kron", "uniform", "grid", "geometric"],
    scale: int,
    *,
    edge_factor: int = 16,
    seed: int = 1,
    directed: bool = False,
    weights: bool = False,
    **execution: Unpack[Execution],
) -> Graph:
    """A graph of 2**scale vertices with ids from 1, the same for a seed on every back end."""
    settings = defaults(execution)
    options = above_zero(edge_factor=edge_factor)
    options.update(
        kind=kind,
        scale=count_of(scale, "scale"),
        seed=seed,
        weights=weights,
        direction="directed" if directed else None,
    )
    return adopt(_core.generate(options, settings), settings)
