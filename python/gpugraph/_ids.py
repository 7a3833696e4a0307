"""A graph's ids: from the user's own to vertices, which count from 0 in id order, and back."""

import contextlib
import operator
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import TEXT, Packed, is_a
from ._errors import ClosedError, NoSuchVertexError
from ._records import Array, GraphInfo


def object_array(items: Sequence[Any]) -> Array:
    array = np.fromiter(items, object, len(items))
    array.flags.writeable = False
    return array


def in_id_order(labels: Iterable[Any]) -> list[Any]:
    """The distinct labels: sorted if they can be, and otherwise as they first occur."""
    distinct = list(dict.fromkeys(labels))
    try:
        return sorted(distinct)
    except TypeError:
        return distinct


class Ids:
    """They stay in the library until they are asked for, unless they are labels that only Python can hold."""

    def __init__(self, handle: _core.Handle, info: GraphInfo, labels: list[Any] | None) -> None:
        self.handle = handle
        self.count = info.vertices
        self.text = info.text_ids or info.bipartite
        self.labels = labels
        self.packed: Packed | None = None
        # Not cached_property, whose one lock in Python 3.11 would make every graph wait for a busy one.
        self._array: Array | None = None
        self._table: dict[Any, int] | None = None

    def copy_out(self) -> None:
        if self.labels is None and self.packed is None:
            self.packed = Packed(*_core.ids(self.handle))

    @property
    def array(self) -> Array:
        if self._array is None:
            self.copy_out()
            if self.packed is not None and self.packed.type != TEXT:
                self._array = self.packed.integers()
            else:
                self._array = object_array(self.packed.items() if self.packed else self.labels or [])
        return self._array

    @property
    def table(self) -> dict[Any, int]:
        if self._table is None:
            self._table = dict(zip(self.array.tolist(), range(self.count), strict=True))
        return self._table

    def spell(self, name: Any) -> bytes:
        if self.text and isinstance(name, str) and "\0" not in name:
            with contextlib.suppress(UnicodeError):
                return name.encode(errors="surrogateescape")
        if not self.text:
            whole = isinstance(name, float | np.floating) and name.is_integer()
            with contextlib.suppress(TypeError, ValueError):
                return b"%d" % (int(name) if whole else operator.index(name))
        kind = "strings" if self.text else "integers"
        raise NoSuchVertexError(f"there is no vertex {name!r:.80}; this graph's ids are {kind}")

    def find(self, name: Hashable) -> int:
        if self.labels is None:
            try:
                return _core.find(
                    self.handle, b"%d" % name if type(name) is int and not self.text else self.spell(name)
                )
            except ClosedError:
                if self.packed is None:
                    raise
        try:
            return self.table[name]
        except (KeyError, TypeError):
            raise NoSuchVertexError(f"there is no vertex {name!r:.80}") from None

    def find_all(self, names: Any) -> NDArray[np.uint32]:
        if isinstance(names, str | bytes):
            raise TypeError(f"expected several ids, not the one {names!r:.80}; put it in a list")
        if is_a(names, "pyarrow", "Array", "ChunkedArray"):
            names = names.to_pylist()
        plain = isinstance(names, np.ndarray) and names.dtype.kind not in "mM"
        names = names.tolist() if plain else list(names)
        if len(names) > 16 + self.count // 16:  # enough to pay for the table
            with contextlib.suppress(KeyError, TypeError):
                return np.fromiter(map(self.table.__getitem__, names), np.uint32, len(names))
        return np.fromiter(map(self.find, names), np.uint32, len(names))
