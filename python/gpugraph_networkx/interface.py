"""What NetworkX's dispatcher talks to. NumPy and the library are imported by the first call that runs on us."""

import inspect
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

import networkx as nx

from .functions import FUNCTIONS

VERSION = tuple(int(part) for part in nx.__version__.replace("rc", ".").split(".")[:2])
_CLASSES = (nx.MultiDiGraph, nx.MultiGraph, nx.DiGraph, nx.Graph)
_ACCESSORS = {"__contains__", "__getitem__", "__iter__", "__len__", "adj", "adjacency", "degree", "edges", "neighbors"}


@cache
def _defaults(name: str) -> dict[str, Any]:
    parameters = inspect.signature(getattr(nx, name)).parameters
    return {key: value.default for key, value in parameters.items() if key not in ("backend", "backend_kwargs")}


def _by_name(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    defaults = _defaults(name)
    call = defaults.copy()
    call.update(zip(defaults, args, strict=False), **kwargs)
    return call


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
        function = FUNCTIONS[name]
        call = _by_name(name, args, kwargs)
        if function.since > VERSION or call.keys() != function.parameters:
            return f"these are not the parameters that gpugraph knows for it in NetworkX {nx.__version__}"
        if not _shows_its_dicts(type(call["G"])):
            return "the graph's class has its own way to list nodes or edges"
        for parameter, rule in function.rules.items():
            if not rule.allows(call[parameter]):
                return f"`{parameter}` must be {rule.wanted}"
        return True

    @staticmethod
    def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        """Return True if we would answer sooner, and otherwise the reason."""
        return FUNCTIONS[name].pays(_by_name(name, args, kwargs)) or True


for _name in FUNCTIONS:
    setattr(Interface, _name, staticmethod(_deferred(_name)))
