"""Graph analytics on the GPU, or on every core without one.

>>> import gpugraph as gg
>>> gg.from_edges(["a", "b"], ["b", "c"]).bfs("a").to_dict()
{'a': 0, 'b': 1, 'c': 2}
"""

from . import _core
from ._arrays import from_csr, from_edges
from ._errors import (
    ArgumentError,
    ClosedError,
    ConvergenceWarning,
    DeviceError,
    DeviceMemoryError,
    Error,
    FileError,
    FormatError,
    GraphWarning,
    HostMemoryError,
    LimitError,
    MissingFileError,
    NoSuchVertexError,
    WrongAnswerError,
)
from ._files import generate, load
from ._graph import Graph
from ._libraries import from_scipy, from_table
from ._machine import device, devices, orderings, strategies
from ._networkx import from_networkx
from ._records import Device, Execution, GraphInfo, Locality, Order, Ordering, Report, Run, Strategy, TraceRow, Written
from ._results import (
    NO_VERTEX,
    UNREACHED,
    BetweennessResult,
    BfsResult,
    CentralityResult,
    ClusteringResult,
    CommunitiesResult,
    ComponentsResult,
    CoresResult,
    PageRankResult,
    Result,
    SsspResult,
    TrianglesResult,
)

__version__: str = _core.version
__all__ = [
    "NO_VERTEX",
    "UNREACHED",
    "ArgumentError",
    "BetweennessResult",
    "BfsResult",
    "CentralityResult",
    "ClosedError",
    "ClusteringResult",
    "CommunitiesResult",
    "ComponentsResult",
    "ConvergenceWarning",
    "CoresResult",
    "Device",
    "DeviceError",
    "DeviceMemoryError",
    "Error",
    "Execution",
    "FileError",
    "FormatError",
    "Graph",
    "GraphInfo",
    "GraphWarning",
    "HostMemoryError",
    "LimitError",
    "Locality",
    "MissingFileError",
    "NoSuchVertexError",
    "Order",
    "Ordering",
    "PageRankResult",
    "Report",
    "Result",
    "Run",
    "SsspResult",
    "Strategy",
    "TraceRow",
    "TrianglesResult",
    "Written",
    "WrongAnswerError",
    "device",
    "devices",
    "from_csr",
    "from_edges",
    "from_networkx",
    "from_scipy",
    "from_table",
    "generate",
    "load",
    "orderings",
    "strategies",
]

# Tracebacks and pickles then name these as users do.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
