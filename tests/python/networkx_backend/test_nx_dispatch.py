"""What an existing script sees when gpugraph has priority: who answers, the cache, and what is declined."""

import copy
import logging
import multiprocessing
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from awkward import assert_same, outcome, scrambled

from gpugraph import _core
from gpugraph_networkx import resident
from gpugraph_networkx.interface import Interface


@pytest.fixture
def ask(caplog):
    """Call a function with priority for us, compare with NetworkX, and tell whether we were given any of it."""

    def call(function, graph, *args, **kwargs):
        theirs = outcome(function, graph, *args, **kwargs)
        caplog.clear()
        with caplog.at_level(logging.DEBUG, "networkx"), nx.config.backend_priority(algos=["gpugraph"]):
            assert_same(outcome(function, graph, *args, **kwargs), theirs)
        return any(str(record.msg).startswith("Using backend") for record in caplog.records)

    return call


@pytest.fixture
def conversions(monkeypatch):
    made = []
    original = resident.Resident
    monkeypatch.setattr(resident, "Resident", lambda *args: made.append(original(*args)) or made[-1])
    return made


def large(directed=False):
    return nx.gnm_random_graph(1000, 6000, seed=1, directed=directed)


def with_weight(weight):
    graph = large()
    graph.edges[next(iter(graph.edges))]["weight"] = weight
    return graph


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True, check=True).stdout


def test_a_small_script_loads_nothing():
    code = """
import sys, networkx as nx
graph = nx.karate_club_graph()
print(nx.diameter(graph), nx.is_connected(graph), nx.triangles(graph)[0], {"numpy", "gpugraph"} & set(sys.modules))
print(nx.config.backends.gpugraph.backend, "gpugraph" in nx.pagerank.backends)"""
    printed = python(code, NETWORKX_BACKEND_PRIORITY="gpugraph", GPUGRAPH_NETWORKX_BACKEND="cpu")
    assert printed == "5 True 18 set()\ncpu True\n"


def test_a_source_comes_back_as_it_was_given():
    lengths = nx.multi_source_dijkstra_path_length(nx.path_graph(3), [np.int64(2), 0.0, 2], backend="gpugraph")
    assert list(map(type, lengths)) == [np.int64, float, int]
    assert lengths == {2: 0, 0: 0, 1: 1}


def test_the_configured_back_end_runs(conversions):
    nx.pagerank(large(), backend="gpugraph")
    asked = nx.config.backends.gpugraph.backend
    assert _core.info(conversions[0].handle)["backend"] == ("cpu" if asked == "auto" else asked)
    with nx.config.backends.gpugraph(backend="abacus"), pytest.raises(ValueError, match="abacus"):
        nx.pagerank(large(), backend="gpugraph")


@pytest.mark.parametrize("function", [nx.pagerank, nx.triangles, nx.core_number, nx.eigenvector_centrality])
def test_only_a_large_graph_is_taken(ask, function):
    assert ask(function, large())
    assert not ask(function, nx.karate_club_graph())


def test_walks_are_taken_once_they_repeat(ask):
    graph = large()
    assert [ask(nx.shortest_path_length, graph, source) for source in range(5)] == [False] * 3 + [True] * 2
    assert ask(nx.is_connected, graph)


def test_local_questions_stay_with_networkx(ask):
    graph = large(directed=True)
    graph.add_edge("lone", "pair")
    assert ask(nx.single_source_dijkstra_path_length, graph, 0)
    assert ask(nx.shortest_path_length, graph, target=0)
    assert not ask(nx.single_source_shortest_path_length, graph, 0, cutoff=2)
    assert not ask(nx.descendants, graph, "lone")
    assert not ask(nx.ancestors, graph, "pair")
    assert not ask(nx.has_path, graph, 0, 1)
    assert not ask(nx.dijkstra_path_length, graph, *next(iter(graph.edges)))
    assert not ask(nx.triangles, large(), 0)
    assert not ask(nx.all_pairs_shortest_path_length, nx.ladder_graph(1000), 1)


@pytest.mark.parametrize("node", [[], None, "absent"])
def test_a_bad_node_gets_networkxs_error(ask, node):
    graph = large()
    assert ask(nx.pagerank, graph)
    ask(nx.single_source_shortest_path_length, graph, node)
    ask(nx.multi_source_dijkstra_path_length, graph, [0, node])
    ask(nx.dijkstra_path_length, graph, 0, node if node != [] else ())


def test_what_is_built_on_us_keeps_its_answer(ask):
    assert ask(
        lambda graph: dict(nx.condensation(graph).nodes(data="members")),
        scrambled(nx.DiGraph, "none", 1, nodes=900, edges=1500),
    )
    assert ask(lambda graph: list(nx.single_source_dijkstra_path_length(graph, 0))[-3:], with_weight(0))


@pytest.mark.parametrize(
    ("name", "kwargs", "reason"),
    [
        ("clustering", {}, "undirected"),
        ("core_number", {}, "undirected"),
        ("betweenness_centrality", {"weight": "weight"}, "`weight` must be None"),
        ("betweenness_centrality", {"endpoints": True}, "`endpoints`"),
        ("pagerank", {"alpha": 1.5}, "`alpha`"),
        ("pagerank", {"max_iter": 0}, "`max_iter`"),
        ("pagerank", {"tol": 0}, "`tol`"),
        ("pagerank", {"novelty": 0}, "parameters"),
        ("single_source_dijkstra_path_length", {"source": 0, "weight": lambda *_: 1}, "`weight`"),
        ("multi_source_dijkstra_path_length", {"sources": iter([0])}, "collection"),
        ("shortest_path_length", {"method": "bellman-ford"}, "`method`"),
    ],
)
def test_other_meanings_are_declined_with_a_reason(name, kwargs, reason):
    graph = nx.path_graph(3, nx.DiGraph)
    assert reason in Interface.can_run(name, (graph,), kwargs)
    with pytest.raises(NotImplementedError):
        getattr(nx, name)(graph, backend="gpugraph", **kwargs)


@pytest.mark.parametrize(
    "weight", [-1, float("inf"), None, 2**60, Fraction(1, 3), Decimal(2), np.float32(0.1), 10**400]
)
def test_odd_weights_fall_back(ask, weight):
    graph = with_weight(weight)
    with pytest.raises(NotImplementedError):
        nx.all_pairs_dijkstra_path_length(graph, backend="gpugraph")
    assert ask(nx.single_source_dijkstra_path_length, graph, 0)


def test_pagerank_takes_any_number():
    graph = with_weight(np.float32(0.1))
    assert_same(nx.pagerank(graph, backend="gpugraph"), nx.pagerank(graph))


def test_a_class_with_its_own_edges_is_declined(ask):
    class Plain(nx.Graph):
        pass

    class Edgeless(nx.Graph):
        def __getitem__(self, node):
            return {}

    assert ask(nx.eigenvector_centrality, Plain(large()))
    assert not ask(nx.eigenvector_centrality, Edgeless(large()))


def test_samples_leave_the_generator_where_networkx_does():
    ours, theirs = random.Random(3), random.Random(3)
    nx.betweenness_centrality(large(), 3, seed=ours, backend="gpugraph")
    nx.betweenness_centrality(large(), 3, seed=theirs)
    assert ours.getstate() == theirs.getstate()


def test_one_conversion_serves_until_the_graph_changes(ask, conversions):
    graph = large()
    assert all(ask(function, graph) for function in (nx.pagerank, nx.pagerank, nx.is_connected, nx.core_number))
    assert len(conversions) == 1
    graph.add_edge(0, "new")
    assert ask(nx.pagerank, graph)
    nx.set_edge_attributes(graph, {(0, "new"): 50}, "weight")
    assert ask(nx.pagerank, graph)
    graph.remove_node(0)
    assert ask(nx.pagerank, graph)
    assert len(conversions) == 4


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
def test_a_loop_that_sets_the_weights_in_place_is_noticed(kind, ask, conversions):
    graph = kind(large(directed=True))
    for step in range(3):
        for _ in range(2):
            assert ask(nx.pagerank, graph)
            assert ask(nx.shortest_path_length, graph, None, 0, "weight") or step == 0
        for u, v, attributes in graph.edges(data=True):
            attributes["weight"] = (u + step * v) % 7 + 1
    assert len(conversions) <= 3 * (2 if graph.is_directed() else 1)


def test_the_cache_can_be_turned_off(ask, conversions):
    graph = large()
    with nx.config(cache_converted_graphs=False):
        assert ask(nx.pagerank, graph)
        assert ask(nx.pagerank, graph)
    graph.__networkx_cache__ = None
    assert ask(nx.pagerank, graph)
    assert ask(nx.pagerank, graph)
    assert len(conversions) == 4


@pytest.mark.parametrize("view_of", [nx.reverse_view, lambda graph: graph.subgraph(range(900))])
def test_a_view_follows_its_graph(ask, view_of):
    graph = large(directed=True)
    view = view_of(graph)
    assert ask(nx.pagerank, view)
    graph.remove_node(1)
    assert ask(nx.pagerank, view)


def test_generators_see_later_changes():
    graph = nx.empty_graph(3)
    components = nx.connected_components(graph, backend="gpugraph")
    rows = nx.all_pairs_shortest_path_length(graph, backend="gpugraph")
    assert next(rows) == (0, {0: 0})
    graph.add_edge(1, 2)
    assert next(rows) == (1, {1: 0, 2: 1})
    assert list(components) == [{0}, {1, 2}]


def test_a_converted_graph_can_be_copied_and_pickled(ask):
    graph = large()
    assert ask(nx.pagerank, graph)
    assert b"gpugraph_networkx" not in pickle.dumps(graph)
    for other in (copy.deepcopy(graph), pickle.loads(pickle.dumps(graph))):
        assert ask(nx.pagerank, other)
        other.remove_node(0)
        assert ask(nx.pagerank, other)
    assert ask(nx.pagerank, graph)


def test_threads_share_a_graph():
    graph = large()
    with ThreadPoolExecutor(4) as pool:
        ours = list(pool.map(lambda node: nx.shortest_path_length(graph, node, backend="gpugraph"), range(40)))
    assert_same(ours, [nx.shortest_path_length(graph, node) for node in range(40)])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_gets_answers():
    graph = large()
    expected = nx.pagerank(graph, backend="gpugraph")

    def work():
        nx.config.backends.gpugraph.backend = "auto"
        assert_same(nx.pagerank(graph, backend="gpugraph"), expected)

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    assert child.exitcode == 0
