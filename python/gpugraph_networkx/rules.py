"""The values of an argument for which our answer is NetworkX's. A rule takes constant time and consumes nothing."""

from collections.abc import Callable, Collection, Hashable
from numbers import Integral, Real
from typing import Any, NamedTuple


class Rule(NamedTuple):
    """A test of an argument, and the words that follow "must be" when it fails."""

    allows: Callable[[Any], bool]
    wanted: str


def _is_real(value: object) -> bool:
    return isinstance(value, (int, float, Real))  # the built-in types spare the slow test


ANY = Rule(lambda _: True, "")
NONE = Rule(lambda value: value is None, "None")
FALSE = Rule(lambda value: not value, "False")
KEY = Rule(lambda value: isinstance(value, (str, Hashable)) and not callable(value), "an attribute's name")
CUTOFF = Rule(lambda value: value is None or (_is_real(value) and value >= 0), "a number from 0")
FRACTION = Rule(lambda value: _is_real(value) and 0 <= value <= 1, "from 0 to 1")
POSITIVE = Rule(lambda value: _is_real(value) and 0 < value < 1e300, "above 0")
TOLERANCE = Rule(lambda value: _is_real(value) and 1e-15 <= value < 1e100, "at least 1e-15")
STEPS = Rule(lambda value: isinstance(value, (int, Integral)) and 0 < int(value) < 2**32, "a whole number from 1")
VECTOR = Rule(lambda value: value is None or isinstance(value, dict), "a dict")
LEVEL = Rule(lambda value: isinstance(value, dict) or _is_real(value), "a number or a dict")
NODES = Rule(lambda value: isinstance(value, (list, set, Collection)), "a collection")
DIJKSTRA = Rule(lambda value: value == "dijkstra", '"dijkstra"')
ONE_SEARCH = Rule(lambda value: value in (None, "unweighted", "dijkstra"), '"unweighted" or "dijkstra"')
UNDIRECTED = Rule(lambda graph: not graph.is_directed(), "undirected")
