"""The answers of the algorithms. Arrays go by vertex, are read-only, and are the library's own memory."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import ArgumentError, ConvergenceWarning, warn
from ._held import Claim, Held
from ._records import Array, Path, Report, TraceRow, Written

if TYPE_CHECKING:
    import pandas as pd

UNREACHED = 0xFFFFFFFF
NO_VERTEX = 0xFFFFFFFF
NOT_COUNTED = 2**64 - 1


def counted(value: Any) -> Any:
    absent = value in (NOT_COUNTED, [NOT_COUNTED] * 3) or (isinstance(value, float) and value < 0)
    return None if absent else value


class Result:
    """A value for each vertex. It stays readable after its graph is closed."""

    values: Array
    _field: ClassVar[str]  # the name of `values` in C
    _column: ClassVar[str]  # and in a table

    def __init__(self, held: Held, claim: Claim, owner: object, answer: dict[str, Any]) -> None:
        self._held, self._claim, self._owner = held, claim, owner
        self._sources = answer.pop("sources", None)
        self._farthest = answer.pop("farthest", None)
        answer["values"] = answer.pop(self._field)
        for name, value in answer.items():
            if type(value) is _core.View:
                answer[name] = np.asarray(value)
        self.__dict__.update(answer)

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(self.values, dtype) if copy is None else np.array(self.values, dtype, copy=copy)

    def __repr__(self) -> str:
        scalars = (f", {name}={value!r}" for name, value in vars(self).items() if name[0] != "_" and np.isscalar(value))
        return f"<{type(self).__name__} of {len(self)} vertices{''.join(scalars)}>"

    def __reduce__(self) -> Any:
        raise TypeError("a result cannot be pickled; pickle its values, to_dict() or to_pandas()")

    @property
    def ids(self) -> Array:
        """The id of each vertex."""
        return self._held.ids.array

    @property
    def report(self) -> Report:
        """Where it ran, and how long each phase took."""
        return Report(**_core.report(self._owner))

    @property
    def trace(self) -> list[TraceRow]:
        """A row for each level or iteration, if it was run with trace=True."""
        return [TraceRow(**{name: counted(value) for name, value in row.items()}) for row in _core.trace(self._owner)]

    def to_dict(self) -> dict[Any, Any]:
        """The values by id. Labels are ids too, and vertices that a search did not reach are left out."""
        return dict(zip(self.ids.tolist(), self._shown().tolist(), strict=True))

    def to_pandas(self) -> "pd.DataFrame":
        """A table with the ids as its index, and the columns that the command writes."""
        import pandas as pd

        columns = self._columns()
        try:
            return pd.DataFrame(columns, pd.Index(self.ids, name="vertex", tupleize_cols=False))
        except UnicodeEncodeError:  # the ids are not UTF-8, which pandas' own strings must be
            table = pd.DataFrame({name: pd.Series(column, dtype=column.dtype) for name, column in columns.items()})
            return table.set_axis(pd.Index(self.ids, object, name="vertex"))

    def top(self, count: int = 10) -> dict[Any, Any]:
        """The highest values by id, best first; of components and communities, the largest sizes by label."""
        if count < 0:
            raise ArgumentError(f"count cannot be {count}; give 0 or more")
        leaders = np.empty(min(count, len(self)), np.uint32)
        leaders = leaders[: _core.top(self._owner, leaders)]
        return dict(zip(self.ids[leaders].tolist(), getattr(self, "sizes", self.values)[leaders].tolist(), strict=True))

    def verify(self) -> None:
        """Checks the answer on its open graph, with code that no back end shares. Raises WrongAnswerError."""
        _core.verify(self._owner, self._held.handle, self._held.execution)

    def save(self, path: Path, *, format: str | None = None, raw_ids: bool = False) -> Written:
        """Writes CSV, or TSV for `.tsv`, as the command does. The graph must be open."""
        self._held.refuse_labels("use to_pandas().to_csv()")
        return self._held.write("result", path, {"format": format, "raw_ids": raw_ids}, self._owner)

    def _shown(self) -> Array:
        return self.values

    def _columns(self) -> dict[str, Any]:
        return {self._column: self._shown()}


class SourcedResult(Result):
    @property
    def sources(self) -> Array:
        """The ids that it started from."""
        return self.ids[:0] if self._sources is None else self.ids[np.asarray(self._sources)]


class SearchResult(SourcedResult):
    """Distances from the nearest source. `parents` holds vertices, and NO_VERTEX where there is no path."""

    _field, _column = "distances", "distance"
    _unreached: ClassVar[float]
    parents: NDArray[np.uint32] | None
    reached: int

    def path_to(self, target: Hashable) -> list[Any] | None:
        """The ids on a shortest path from a source to `target`, or None if it was not reached."""
        if self.parents is None:
            raise ArgumentError("a path needs parents; search with parents=True")
        path = [self._held.ids.find(target)]
        if self.parents[path[0]] == NO_VERTEX:
            return None
        while (parent := self.parents.item(path[-1])) != path[-1]:
            path.append(parent)
        return list(self.ids[path[::-1]].tolist())

    def to_dict(self) -> dict[Any, Any]:
        """The distances by id, of the vertices that were reached."""
        reached = self.values != self._unreached
        return dict(zip(self.ids[reached].tolist(), self.values[reached].tolist(), strict=True))

    def _columns(self) -> dict[str, Any]:
        missing = self.values == self._unreached
        columns = {"distance": with_gaps(self.values, missing)}
        if self.parents is not None:
            columns["parent"] = with_gaps(self.ids[np.where(missing, 0, self.parents)], missing)
        return columns


def with_gaps(values: Array, missing: Array) -> Any:
    import pandas as pd

    if values.dtype.kind in "iu":
        return pd.arrays.IntegerArray(values if values.itemsize == 8 else values.astype(np.int64), missing.copy())
    filled = values.copy()
    filled[missing] = None
    return filled


class BfsResult(SearchResult):
    """Hop counts as uint32, with UNREACHED where there is no path."""

    _unreached = UNREACHED
    values: NDArray[np.uint32]
    depth: int
    level_sizes: NDArray[np.uint32]


class SsspResult(SearchResult):
    """Distances as float64, with infinity where there is no path."""

    _unreached = np.inf
    values: NDArray[np.float64]
    whole: bool
    exact_integers: bool

    @property
    def farthest(self) -> Any:
        """The first id at the greatest distance, or None in an empty graph."""
        return None if self._farthest == NO_VERTEX else self.ids.item(self._farthest)


class IterationResult(Result):
    """The last step of an iteration, and why there was no further one."""

    values: NDArray[np.float64]
    iterations: int
    residual: float
    tolerance: float
    stop: Literal["converged", "iterations", "precision"]

    @property
    def converged(self) -> bool:
        """Whether the last step changed the values by less than the tolerance."""
        return self.stop == "converged"

    def _warn_of_stop(self, fixed: bool, advice: str = "raise max_iterations or the tolerance") -> None:
        if self.stop == "precision":
            warn(
                f"rounding keeps the residual at {self.residual:.3g}, above the tolerance {self.tolerance:g}; "
                "use a larger tolerance",
                ConvergenceWarning,
            )
        elif self.stop == "iterations" and not fixed:
            warn(
                f"did not converge in {self.iterations} iterations: the residual is {self.residual:.3g} and the "
                f"tolerance {self.tolerance:g}; {advice}",
                ConvergenceWarning,
            )


class PageRankResult(IterationResult):
    """Ranks, which sum to 1."""

    _field, _column = "ranks", "rank"
    damping: float
    precision: Literal["double", "single"]


class CentralityResult(IterationResult):
    """Katz or eigenvector centralities, with an L2 norm of 1."""

    _field, _column = "centralities", "centrality"
    alpha: float
    eigenvalue: float
    growing: bool
    acyclic_levels: int


class GroupResult(Result):
    """`values` holds each vertex's label, which is a vertex too, and `sizes` goes by label."""

    _field = "labels"
    values: NDArray[np.uint32]
    sizes: NDArray[np.uint32]
    largest: int
    singles: int

    def _shown(self) -> Array:
        return self.ids[self.values]


class ComponentsResult(GroupResult):
    """A component's label is its first vertex."""

    _column = "component"
    components: int


class CommunitiesResult(GroupResult):
    """A community's label need not be one of its members."""

    _column = "community"
    communities: int
    iterations: int
    changed: int
    modularity: float


class BetweennessResult(SourcedResult):
    """The shares of shortest paths that pass through each vertex."""

    _field, _column = "scores", "betweenness"
    values: NDArray[np.float64]
    sampled: bool
    normalized: bool
    batch: int
    zeros: int


class TrianglesResult(Result):
    """The triangles that each vertex is a corner of."""

    _field, _column = "counts", "triangles"
    values: NDArray[np.uint64]
    triangles: int
    wedges: int
    transitivity: float
    vertices_in_triangles: int


class ClusteringResult(Result):
    """Local clustering coefficients."""

    _field, _column = "coefficients", "clustering"
    values: NDArray[np.float64]
    average: float
    transitivity: float


class CoresResult(Result):
    """Core numbers."""

    _field, _column = "cores", "core"
    values: NDArray[np.uint32]
    shell_sizes: NDArray[np.uint32]
    degeneracy: int
