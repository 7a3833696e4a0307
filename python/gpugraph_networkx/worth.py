"""Whether a call would be faster on us. A judge gets the arguments by name, and returns why not, or None.

Work is counted in the nodes and arcs that NetworkX would visit.
"""

import sys
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from .cache import is_view, kept_for

Arguments = dict[str, Any]
Judge = Callable[[Arguments], str | None]

LEAST_NODES = 64
LEAST_FOR_PASSES = 2_000  # for work that takes NetworkX about a microsecond an arc
LEAST_FOR_A_WALK = 4_000  # for a plain walk, on a graph that is converted
LEAST_FOR_A_FIRST_WALK = 100_000  # from here NetworkX waits for memory, and one walk repays a conversion
DENSEST_FIRST_WALK = 32  # arcs a node. In a denser graph NetworkX has seen all nodes long before all arcs
WALKS_A_CONVERSION = 3
WORK_AN_IMPORT = 100_000  # importing NumPy takes as long as passes over this much
ROWS_SAMPLED = 2_048
SOURCES_SAMPLED = 4

SMALL = "the graph is so small that NetworkX answers sooner"
LOCAL = "NetworkX would visit only a small part of the graph"

_forgone = [0]


def _size(graph: Any) -> int:
    nodes = len(graph)
    arcs = sum(map(len, islice(graph._adj.values(), ROWS_SAMPLED)))
    return nodes + (arcs if nodes <= ROWS_SAMPLED else arcs * nodes // ROWS_SAMPLED)


def _repays_start(work: int) -> str | None:
    """Leave calls to NetworkX until they have cost what our first import would."""
    _forgone[0] += work
    return None if "numpy" in sys.modules or _forgone[0] >= WORK_AN_IMPORT else SMALL


def _goes_far(sides: list[Any], sources: Iterable[Any], hops: float | None = None, target: Any = None) -> bool:
    """Tell whether a search would cost NetworkX more than our arrays by node do, by looking at its start."""
    left = LEAST_FOR_A_WALK // 2 + len(sides[0]) // 8
    level = {source for source in sources if source in sides[0]}
    seen = set(level)
    depth = 0
    while level and target not in level and (hops is None or depth < hops):
        rows = []
        for row in (side[node] for node in level for side in sides):
            rows.append(row)
            left -= len(row) + 1
            if left < 0:
                return not any(target in row for row in rows)
        level = set().union(*rows) - seen
        seen |= level
        depth += 1
    return False


def _repays_walk(graph: Any, size: int) -> str | None:
    kept = kept_for(graph)
    if kept and kept.residents:
        return None
    if LEAST_FOR_A_FIRST_WALK <= size <= DENSEST_FIRST_WALK * len(graph):
        return _repays_start(size // 4)
    if kept:
        kept.walks += 1
        if kept.walks > WALKS_A_CONVERSION * max(1, size // (DENSEST_FIRST_WALK * len(graph))):
            return _repays_start(size // 8)
    return "one walk does not repay the conversion, though a few on the same graph will"


def _walk(graph: Any, goes_far: Callable[[], bool], weighted: bool = False) -> str | None:
    if is_view(graph):
        return "a view is converted for each call, which takes as long as a search"
    kept = kept_for(graph) if len(graph) > ROWS_SAMPLED else None
    size = LEAST_FOR_A_FIRST_WALK if kept and kept.residents else _size(graph)
    if size < LEAST_FOR_A_WALK:
        return SMALL
    if not goes_far():
        return LOCAL
    return _repays_start(size) if weighted else _repays_walk(graph, size)


def _search(call: Arguments, side: Any, sources: Iterable[Any], target: Any = None) -> str | None:
    weighted = call.get("weight") is not None or call.get("distance") is not None
    cutoff = call.get("cutoff")
    if weighted and cutoff is not None:
        return LOCAL
    graph = call["G"]
    target = target if target in graph else None
    return _walk(graph, lambda: _goes_far([side], filter(graph.__contains__, sources), cutoff, target), weighted)


def search(call: Arguments) -> str | None:
    """Judge one search along the edges."""
    sources = call["sources"] if "sources" in call else [call.get("source", call.get("n"))]
    return _search(call, call["G"]._adj, sources, call.get("target"))


def search_back(call: Arguments) -> str | None:
    """Judge one search against the edges."""
    graph = call["G"]
    return _search(call, getattr(graph, "_pred", graph._adj), [call.get("target", call.get("source"))])


def any_search(call: Arguments) -> str | None:
    """Judge shortest_path_length(), which would search backwards through a view."""
    if call["source"] is None and call["target"] is not None and call["G"].is_directed():
        return search_back(call)
    return "it calls another function, which is judged in its turn"


def both_ends(_: Arguments) -> str | None:
    """Judge a search that NetworkX makes from both ends."""
    return LOCAL


def first_component(call: Arguments) -> str | None:
    """Judge a walk through the component of the first node."""
    graph = call["G"]
    sides = [graph._adj, graph._pred] if graph.is_directed() else [graph._adj]
    return _walk(graph, lambda: _goes_far(sides, islice(graph, 1)))


def sweep(call: Arguments) -> str | None:
    """Judge a walk through all components."""
    return _walk(call["G"], lambda: True)


def passes(call: Arguments) -> str | None:
    """Judge work that reads every arc several times."""
    if call.get("nodes") is not None:
        return LOCAL
    size = _size(call["G"])
    work = size * len(call["G"]) // 4 if "seed" in call and call["k"] is None else size
    return SMALL if work < LEAST_FOR_PASSES else _repays_start(work)


def all_pairs(call: Arguments) -> str | None:
    """Judge a search from every node, or from the one that is named."""
    graph = call["G"]
    one = call.get("v", call.get("u"))
    if one is not None:
        return _search(call, graph._adj, [one])
    if call.get("cutoff") is not None and call.get("weight") is not None:
        return LOCAL
    size = _size(graph)
    if size < LEAST_FOR_A_WALK // 2:
        return SMALL
    sample = islice(graph, 0, None, len(graph) // SOURCES_SAMPLED + 1)
    far = any(_goes_far([graph._adj], [source], call.get("cutoff")) for source in sample)
    return _repays_start(size * len(graph) // 8) if far else LOCAL
