"""What the library tells of a graph, a run or a machine. The C headers describe each field under the same name."""

from dataclasses import dataclass
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

Path: TypeAlias = str | bytes | PathLike[str] | PathLike[bytes]
Array: TypeAlias = NDArray[Any]
Backend: TypeAlias = Literal["auto", "cpu", "cuda"]
Duplicates: TypeAlias = Literal["sum", "min", "max", "first"]


class Execution(TypedDict, total=False):
    """Where and how a call runs. What a graph was made with is the default of every call on it."""

    backend: Backend | None
    device: int | None
    threads: int | None
    device_memory: int | None
    chunk_arcs: int | None


class Run(Execution, total=False):
    """The keywords that every algorithm takes."""

    strategy: str | None
    repeat: int | None
    trace: bool


@dataclass(frozen=True, kw_only=True)
class GraphInfo:
    """A graph as it was understood."""

    format: str
    vertices: int
    edges: int
    arcs: int
    loops: int
    duplicates: int
    directed: bool
    direction_reason: str
    looks_undirected: bool
    bipartite: bool
    index_bits: int
    max_degree: int
    degree_classes: list[int]
    backend: Backend
    backend_reason: str
    fell_back: bool
    read_seconds: float
    start_seconds: float
    upload_seconds: float
    build_seconds: float
    weighted: bool
    weightless_rows: int
    warning: str
    text_ids: bool
    packing: str
    encoding: str
    delimiter: str
    header: bool
    columns: str
    notes: str


@dataclass(frozen=True, kw_only=True)
class Report:
    """How an answer was reached."""

    backend: Backend
    backend_reason: str
    fell_back: bool
    strategy: str
    mode: str
    device: str
    threads: int
    device_bytes: int
    start_seconds: float
    upload_seconds: float
    setup_seconds: float
    compute_seconds: float
    compute_min_seconds: float
    compute_max_seconds: float
    download_seconds: float
    translate_seconds: float
    warning: str
    resident_arcs: int
    streamed_bytes: int


@dataclass(frozen=True, kw_only=True)
class TraceRow:
    """One level or iteration. What does not apply, or cannot be counted, is None."""

    kind: str
    step: int
    frontier: int | None
    bin_vertices: list[int] | None
    bin_arcs: list[int] | None
    arcs: int | None
    atomics: int | None
    atomics_lost: int | None
    lanes: int | None
    residual: float | None
    seconds: float | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Order:
    """A graph's ordering. `positions` goes by vertex."""

    method: str
    positions: NDArray[np.uint32]
    parts: int
    edge_cut: int
    backend: Backend
    restore_seconds: float
    find_seconds: float
    apply_seconds: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Locality:
    """How near each other the ends of arcs lie. `cells` counts the arcs in each cell of the adjacency matrix."""

    bandwidth: int
    mean_log_gap: float
    warp_sectors: float
    cells: NDArray[np.uint64]


@dataclass(frozen=True, kw_only=True)
class Written:
    """What was written. `id_map` and `vertices` name the files beside a graph's own, or are empty."""

    format: str
    guarded_ids: int
    weights: bool
    id_map: str
    vertices: str
    isolated_vertices: int
    note: str


@dataclass(frozen=True, kw_only=True)
class Device:
    """One GPU."""

    name: str
    capability_major: int
    capability_minor: int
    multiprocessors: int
    driver_version: int
    runtime_version: int
    memory_bytes: int
    free_bytes: int
    cache_bytes: int


@dataclass(frozen=True, kw_only=True)
class Strategy:
    """One rung of an algorithm's ladder."""

    name: str
    backend: Backend
    summary: str


@dataclass(frozen=True, kw_only=True)
class Ordering:
    """A method for Graph.reorder()."""

    name: str
    summary: str
    takes_parts: bool
