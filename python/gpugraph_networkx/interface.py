"""What NetworkX's dispatcher talks to. NumPy and the library are imported by the first call that runs on us."""

import inspect
import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

import networkx as nx

from .functions import FUNCTIONS
from .rules import Rule
from .worth import LEAST_NODES, SMALL

VERSION = tuple(map(int, re.findall(r"\d+", nx.__version__)[:2]))
_CLASSES = (nx.MultiDiGraph, nx.MultiGraph, nx.DiGraph, nx.Graph)
_ACCESSORS = {"__contains__", "__getitem__", "__iter__", "__len__", "adj", "adjacency", "degree", "edges", "neighbors"}


@cache
def _defaults(name: str) -> dict[str, Any]:
    parameters = inspect.signature(getattr(nx, name)).parameters
    return {key: value.default for key, value in parameters.items() if key not in ("backend", "backend_kwargs")}


@cache
def _checks(name: str) -> list[tuple[int, str, Any, Rule]] | None:
    """Return each rule with its parameter's place, name and default, or None if this NetworkX has other parameters."""
    function, defaults = FUNCTIONS[name], _defaults(name)
    if function.since > VERSION or defaults.keys() != function.parameters:
        return None
    return [(list(defaults).index(key), key, defaults[key], rule) for key, rule in function.rules.items()]


@cache
def _shows_its_dicts(kind: type) -> bool:
    """Tell whether a class's edges are those in its `_adj`, which is what we read."""
    own = (base for base in kind.__mro__ if base not in _CLASSES)
    return issubclass(kind, nx.Graph) and all(_ACCESSORS.isdisjoint(vars(base)) for base in own)


def _deferred(name: str) -> Callable[..., Any]:
    def run(*args: Any, **kwargs: Any) -> Any:
        return getattr(import_module(f"{__package__}.{FUNCTIONS[name].module}"), name)(*args, **kwargs)

    run.__name__ = run.__qualname__ = name
    return run


class Interface:
    """The back end. It has a function for each name in FUNCTIONS."""

    @staticmethod
    def convert_from_nx(graph: Any, *_: Any, **__: Any) -> Any:
        """Return the graph itself: only the function knows the direction and the weights that it needs."""
        return graph

    @staticmethod
    def convert_to_nx(result: Any, **_: Any) -> Any:
        """Return the result, which is made of Python's own types."""
        return result

    @staticmethod
    def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        """Return True if our answer would be NetworkX's, and otherwise the reason. It takes constant time."""
        checks = _checks(name)
        if checks is None or (kwargs and not kwargs.keys() <= FUNCTIONS[name].parameters):
            return f"these are not the parameters that gpugraph knows for it in NetworkX {nx.__version__}"
        kind: type = type(args[0] if args else kwargs["G"])
        if not _shows_its_dicts(kind):
            return "the graph's class has its own way to list nodes or edges"
        for place, parameter, default, rule in checks:
            value = args[place] if place < len(args) else kwargs.get(parameter, default)
            if value is not default and not rule.allows(value):
                return f"`{parameter}` must be {rule.wanted}"
        return True

    @staticmethod
    def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        """Return True if we would answer sooner, and otherwise the reason."""
        if len((args[0] if args else kwargs["G"])._adj) < LEAST_NODES:
            return SMALL
        defaults = _defaults(name)
        return FUNCTIONS[name].pays(defaults | dict(zip(defaults, args, strict=False)) | kwargs) or True


for _name in FUNCTIONS:
    setattr(Interface, _name, staticmethod(_deferred(_name)))
