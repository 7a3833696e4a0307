"""What a graph and its results share: the library's handle, the ids and the defaults for calls."""

import contextlib
import os
import weakref
from collections.abc import Mapping
from typing import Any

from . import _core
from ._errors import ArgumentError, ClosedError, warn
from ._ids import Ids
from ._records import Execution, GraphInfo, Path, Written


def keywords(given: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """Those that are not None. `kind` is the TypedDict that names all there may be."""
    for name in given.keys() - kind.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    return {name: value for name, value in given.items() if value is not None}


class Claim:
    """A result has one from before its run, so that closing the graph knows that its ids are still needed."""


class Held:
    def __init__(self, handle: _core.Handle, execution: Mapping[str, Any], labels: list[Any] | None) -> None:
        self.handle = handle
        self.execution = dict(execution)
        self.info = GraphInfo(**_core.info(handle))
        self.ids = Ids(handle, self.info, labels)
        self.claims: set[weakref.ref[Claim]] = set()
        self.closed = False
        self.weights_fault = ""  # why its file's weights were left out

    def settings(self, given: Mapping[str, Any], kind: type = Execution) -> dict[str, Any]:
        """A call's keywords over the graph's own."""
        return self.execution | keywords(given, kind)

    def claim(self) -> Claim:
        claim = Claim()
        self.claims.add(weakref.ref(claim, self.claims.discard))
        self.refuse_closed()
        return claim

    def refuse_closed(self) -> None:
        if self.closed:
            raise ClosedError("the graph is closed; make it again")

    def close(self) -> None:
        self.closed = True
        if self.claims:
            with contextlib.suppress(ClosedError):
                self.ids.copy_out()
        _core.close(self.handle)

    def write(self, what: str, path: Path, options: dict[str, Any], *result: object) -> Written:
        written = Written(**_core.write(self.handle, what, os.fsencode(path), options, self.execution, *result))
        if written.guarded_ids:
            warn(
                f"{written.guarded_ids} ids got an apostrophe, so that no spreadsheet runs them; raw_ids=True omits it"
            )
        return written

    def refuse_labels(self, way_out: str) -> None:
        if self.ids.labels is not None:
            raise ArgumentError(f"this graph's ids are Python objects, which a file cannot hold; {way_out}")
