"""Every function against NetworkX's own, on awkward graphs. A call that we decline fails the test."""

import networkx as nx
import pytest
from awkward import assert_same, graphs, outcome

from gpugraph_networkx.functions import FUNCTIONS
from gpugraph_networkx.interface import VERSION

GRAPHS = dict(graphs())


def path_calls(graph):
    nodes = list(graph)
    some = [*nodes[:3], "absent"]
    for node in some:
        for cutoff in (None, 0, 1.5, 2, float("inf")):
            yield "single_source_shortest_path_length", node, cutoff
            yield "single_source_dijkstra_path_length", node, cutoff
            if VERSION >= (3, 5):
                yield "single_target_shortest_path_length", node, cutoff
        yield "descendants", node
        yield "ancestors", node
        for target in (*nodes[-2:], node, "gone"):
            yield "has_path", node, target
            yield "dijkstra_path_length", node, target
    for sources in ([], some, nodes[5:0:-2] * 2, set(nodes[:4])):
        yield "multi_source_dijkstra_path_length", sources
    for cutoff in (None, 1.5):
        yield "all_pairs_shortest_path_length", cutoff
        yield "all_pairs_dijkstra_path_length", cutoff


def distance_calls(graph):
    ends = [None, *list(graph)[:2], "absent"]
    for weight in (None, "weight"):
        yield from (("shortest_path_length", source, target, weight) for source in ends for target in ends)
        yield from (("closeness_centrality", node, weight, node is None) for node in ends)
        yield from (("eccentricity", nodes, None, weight) for nodes in (*ends[:2], ends[1:]))
        yield "average_shortest_path_length", weight
        yield "harmonic_centrality", None, weight


def component_calls(graph):
    for name, function in FUNCTIONS.items():
        if function.module == "components" and name != "node_connected_component":
            yield (name,)
    yield from (("node_connected_component", node) for node in [*list(graph)[:3], "absent"])


def ranking_calls(graph):
    uneven = {node: place % 3 + 0.5 for place, node in enumerate(reversed(list(graph)))}
    few = dict.fromkeys([*list(graph)[:2], "absent"], 2)
    for weight in ("weight", None):
        for max_iter, tol in ((100, 1e-6), (100, 1e-3), (3, 1e-9)):
            yield "pagerank", 0.85, None, max_iter, tol, None, weight
            yield "pagerank", 0.7, few, max_iter, tol, None, weight
            yield "pagerank", 0.9, None, max_iter, tol, uneven, weight, few
            yield "eigenvector_centrality", max_iter, tol, None, weight
            yield "eigenvector_centrality", max_iter, tol, uneven, weight
            yield "katz_centrality", 0.05, 1, max_iter, tol, None, True, weight
            yield "katz_centrality", 0.02, uneven, max_iter, tol, uneven, False, weight
    yield "pagerank", 0
    yield "pagerank", 1
    yield "pagerank", 0.85, {"absent": 1}
    yield "katz_centrality", 1e40, 1, 20
    yield "katz_centrality", 0.01, few
    yield "eigenvector_centrality", 10, 1e-6, dict.fromkeys(graph, 0)


def betweenness_calls(graph):
    for normalized in (True, False):
        yield "betweenness_centrality", None, normalized
        if len(graph) > 2:
            yield "betweenness_centrality_subset", list(graph)[:5], graph.nodes, normalized
            for samples in (1, 7, len(graph), len(graph) + 1):
                yield "betweenness_centrality", samples, normalized, None, False, 11


def cohesion_calls(graph):
    if not graph.is_directed():
        for nodes in (None, *list(graph)[:1], [*list(graph)[4::-1], "absent"], 3.25):
            yield "triangles", nodes
            yield "clustering", nodes
        yield "average_clustering", None, None, False
        yield from (("average_clustering",), ("transitivity",), ("core_number",))


FAMILIES = (path_calls, distance_calls, component_calls, ranking_calls, betweenness_calls, cohesion_calls)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
def test_answers_are_networkxs(graph, family):
    for name, *args in family(graph):
        print(name, args)
        function = getattr(nx, name)
        assert_same(outcome(function, graph, *args, backend="gpugraph"), outcome(function, graph, *args))


def test_every_function_is_compared():
    compared = {name for family in FAMILIES for name, *_ in family(GRAPHS["Graph-int"])}
    assert compared == {name for name, function in FUNCTIONS.items() if function.since <= VERSION}
