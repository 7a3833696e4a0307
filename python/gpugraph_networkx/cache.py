"""Our place in a graph's `__networkx_cache__`, which NetworkX empties when the graph changes."""

from typing import Any


class Kept:
    """What is known of a graph since it last changed."""

    def __init__(self) -> None:
        self.residents: dict[tuple[Any, ...], Any] = {}
        self.walks = 0  # that were left to NetworkX

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        """Become None in a pickle or a deep copy of the graph, which then loads without this package."""
        return type(None), ()


def is_view(graph: Any) -> bool:
    """Tell whether the graph shows another. A change to that one does not empty this one's cache."""
    return hasattr(graph, "_graph") or type(graph._adj) is not dict


def kept_for(graph: Any) -> Kept | None:
    """Return the graph's entry, or None if nothing may be kept."""
    import networkx as nx

    cache = getattr(graph, "__networkx_cache__", None)
    if cache is None or not nx.config.cache_converted_graphs or is_view(graph):
        return None
    kept: Kept = cache.get("gpugraph") or Kept()
    cache["gpugraph"] = kept
    return kept
