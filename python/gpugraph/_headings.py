"""What the names of a table's columns say about its edges."""

import re
from collections.abc import Sequence
from typing import Any

from ._errors import ArgumentError, warn

USUAL_NAMES = (("source", "target"), ("src", "dst"), ("from", "to"))
ROW_NUMBERS = re.compile(r"|index|Unnamed: [\d.]+|__index_level_\d+__", re.IGNORECASE)


def guess_ends(names: Sequence[Any], weight: Any) -> list[Any]:
    """The first two columns that are neither the weight nor row numbers, with a warning if there are more."""
    others = [name for name in names if name != weight]
    while len(others) > 2 and ROW_NUMBERS.fullmatch(str(others[0])):
        del others[0]
    if len(others) > 2:
        warn(f"edges run from the column {others[0]!r} to {others[1]!r}; name the columns to choose others")
    return others[:2] if len(others) > 1 else list(names[:2])


def choose_columns(names: Sequence[Any], source: Any, target: Any, weight: Any) -> list[Any]:
    """The names of the source, the target and perhaps the weight."""
    folded = {name.lower(): name for name in reversed(names) if isinstance(name, str)}
    if source is None and target is None:
        usual = ([folded[name] for name in pair] for pair in USUAL_NAMES if folded.keys() >= set(pair))
        named = folded.get("weight") if weight is None or isinstance(weight, bool) else weight
        chosen = next(usual, None) or guess_ends(names, named)
    elif source is None or target is None:
        raise ArgumentError("source and target go together; name both columns, or neither")
    else:
        chosen = [source, target]
    if len(chosen) < 2:
        raise ArgumentError(f"the table has only the columns {list(names)}; it needs a source and a target")
    if weight is None and folded.get("weight") not in (None, *chosen):
        chosen.append(folded["weight"])
    elif weight is not None and weight is not False:
        chosen.append(folded.get("weight", "weight") if weight is True else weight)
    for name in chosen:
        if (count := list(names).count(name)) != 1:
            raise ArgumentError(f"the table has {count or 'no'} columns named {name!r}; it has {list(names)!r:.300}")
    return chosen


def type_columns(names: Sequence[Any]) -> list[Any]:
    """Gephi's column for the direction of an edge, if there is one."""
    found = [name for name in names if str(name).lower() == "type"]
    return found if len(found) == 1 else []


def warn_of_direction(table: Any, names: Sequence[Any]) -> None:
    for name in type_columns(names):
        if str(next(iter(table[name]), "")).lower() == "undirected":
            warn(f"the column {name!r} says undirected, and a table is read as directed; give directed=False or True")
