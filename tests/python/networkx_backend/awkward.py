"""Seeded graphs that are hard on a converter, and a strict comparison of answers."""

import math
import random
from collections.abc import Iterator

import networkx as nx

KINDS = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)
# -1 and -2 have one hash, and so have 0, 2**61 - 1 and "".
ODD_NODES = [-1, -2, 0, 2**61 - 1, "", "007", "7", 7, 2.5, (1, 2), ((), "a"), frozenset([1]), b"x", 2**70, int]
WEIGHTS = {
    "none": lambda rng: None,
    "int": lambda rng: rng.randrange(4),
    "float": lambda rng: rng.random(),
    "mixed": lambda rng: rng.choice([None, 0, 2, 0.5, 1.0, True]),
}


def scrambled(kind, weights, seed, nodes=25, edges=40, loops=True):
    """Return a graph with odd nodes in no order, lone nodes, and repeated edges."""
    rng = random.Random(seed)
    names = [*ODD_NODES, *range(1000, 1000 + nodes - len(ODD_NODES))]
    rng.shuffle(names)
    graph = kind()
    graph.add_nodes_from(names)
    pairs = [(rng.choice(names), rng.choice(names)) for _ in range(edges)]
    for source, target in [*pairs, *pairs[:8], *(pair[::-1] for pair in pairs[5:12]), (names[0], names[0])]:
        weight = WEIGHTS[weights](rng)
        if loops or source != target:
            graph.add_edge(source, target, **({"colour": "red"} if weight is None else {"weight": weight}))
    return graph


def graphs():
    """Yield each graph with a name."""
    for kind in KINDS:
        name = kind.__name__
        for seed, weights in enumerate(WEIGHTS):
            yield f"{name}-{weights}", scrambled(kind, weights, seed)
        whole = scrambled(kind, "mixed", 9, nodes=20, edges=90, loops=False)
        yield f"{name}-dense", whole
        if whole.is_directed():
            yield f"{name}-restricted", nx.restricted_view(whole, [], list(whole.edges)[::2])
        else:
            yield f"{name}-subgraph", whole.subgraph(list(whole)[8:])
        for count in range(3):
            yield f"{name}-path{count}", nx.path_graph(count, kind)
    yield "hub", nx.wheel_graph(65)
    yield "reverse-view", scrambled(nx.DiGraph, "int", 5).reverse(copy=False)
    yield "directed-view", scrambled(nx.Graph, "float", 6).to_directed(as_view=True)
    yield "undirected-view", scrambled(nx.DiGraph, "none", 7).to_undirected(as_view=True)


class Generated(list):
    """What an iterator gave."""


def outcome(function, *args, **kwargs):
    """Return a call's answer, or the error that is part of its contract."""
    try:
        answer = function(*args, **kwargs)
        return Generated(answer) if isinstance(answer, Iterator) else answer
    except (nx.NetworkXException, ArithmeticError, KeyError, ValueError) as error:
        return error


def assert_same(ours, theirs):
    """Compare types, orders, messages and values, with room only for the rounding of sums."""
    assert type(ours) is type(theirs), (ours, theirs)
    if isinstance(theirs, dict):
        assert list(ours) == list(theirs)
        assert_same(list(ours.values()), list(theirs.values()))
    elif isinstance(theirs, (list, tuple)):
        assert len(ours) == len(theirs)
        for mine, other in zip(ours, theirs, strict=False):
            assert_same(mine, other)
    elif isinstance(theirs, float):
        assert math.isclose(ours, theirs, rel_tol=1e-11, abs_tol=1e-15) or (math.isnan(ours) and math.isnan(theirs))
    elif isinstance(theirs, Exception):
        assert str(ours) == str(theirs)
    else:
        assert ours == theirs
