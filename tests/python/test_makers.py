"""Graphs from arrays, matrices, tables, NetworkX and files."""

import errno
import warnings

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.sparse as sp
from helpers import edges_of

import gpugraph as gg

EDGES = {(0, 1): 2.0, (1, 2): 3.0, (2, 0): 4.0}
COLUMNS = {"note": ["x", "y", "z"], "Target": [1, 2, 0], "Source": [0, 1, 2], "weight": [2, 3, 4], "km": [1, 1, 9]}
FORMATS = ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"]


def test_the_chosen_back_end_is_used(backend):
    graph = gg.from_edges([0], [1])
    expected = "cpu" if backend == "auto" else backend
    assert (graph.info.backend, graph.pagerank().report.backend) == (expected, expected)
    assert graph.pagerank(backend="cpu").report.backend == "cpu"


@pytest.mark.parametrize(
    "pairs", [list(EDGES), np.array(list(EDGES)), np.asfortranarray(list(EDGES)), iter(EDGES), pd.Series(list(EDGES))]
)
def test_pairs(pairs):
    assert edges_of(gg.from_edges(pairs, weights=EDGES.values())) == EDGES


@pytest.mark.parametrize("pairs", [np.zeros((2, 3)), np.zeros(2), [(1, 2), (1, 2, 3)], ["ab"]])
def test_what_are_no_pairs(pairs):
    with pytest.raises(gg.ArgumentError, match="or sources and targets"):
        gg.from_edges(pairs)


def test_options():
    assert gg.from_edges([1], [3], vertices=5).ids.tolist() == [0, 1, 2, 3, 4]
    assert gg.from_edges([1], [3], vertices={9, 3}).ids.tolist() == [1, 3, 9]
    assert gg.from_edges([], [], vertices=["b", "a"]).ids.tolist() == ["a", "b"]
    assert gg.from_edges([1], [3], vertices=["a"]).ids.tolist() == ["a", 1, 3]
    assert edges_of(gg.from_edges([1], [3], reverse=True)).keys() == {(3, 1)}
    assert edges_of(gg.from_edges([1], [3], directed=False)).keys() == {(1, 3), (3, 1)}
    for rule, weight in {None: 9, "sum": 9, "min": 2, "max": 4, "first": 3}.items():
        assert edges_of(gg.from_edges([1] * 3, [2] * 3, [3, 2, 4], duplicates=rule)) == {(1, 2): weight}


@pytest.mark.parametrize(("right", "name"), [(1, "R:1"), ("tea", "R:tea"), ((1, 2), ("R", (1, 2)))])
def test_bipartite(right, name):
    graph = gg.from_edges([1, 2], [right, right], bipartite=True)
    assert len(graph) == 3
    assert sorted(graph.bfs(name).to_dict().values()) == [0, 1, 1]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"vertices": 2}, IndexError, r"targets\[1\] is 2"),
        ({"vertices": 3, "sources": [0, -1]}, ValueError, r"sources\[1\] is -1"),
        ({"vertices": 3, "sources": ["a", "b"]}, ValueError, "indices"),
        ({"vertices": -1}, ValueError, "vertices cannot be -1"),
        ({"vertices": 2**40}, gg.LimitError, "limit"),
        ({"weights": [1]}, ValueError, "1 values, but there are 2 edges"),
        ({"weights": [1, np.nan]}, ValueError, r"weights\[1\] is nan"),
        ({"weights": [1, None]}, ValueError, "weights: row 1 is null"),
        ({"weights": pa.array([1, None])}, ValueError, "weights: row 1 is null"),
        ({"weights": np.array(["1", "2"])}, ValueError, "row 0 .* not a real number"),
        ({"weights": pa.array(["1", "2"])}, ValueError, "row 0 .* not a real number"),
        ({"weights": np.array([1, 2j])}, ValueError, "not a real number"),
        ({"duplicates": "mean"}, ValueError, "'sum', 'min'"),
        ({"backend": "gpu"}, ValueError, "'auto', 'cpu', 'cuda'"),
        ({"threads": -1}, ValueError, "threads cannot be -1"),
        ({"trace": True}, TypeError, "unexpected keyword argument 'trace'"),
    ],
)
def test_faulty_edges(arguments, error, message):
    with pytest.raises(error, match=message):
        gg.from_edges(**{"sources": [0, 1], "targets": [1, 2]} | arguments)


def test_csr():
    graph = gg.from_csr([0, 1, 2, 3, 3], np.array([1, 2, 0], np.uint8), [2, 3, 4])
    assert (len(graph), edges_of(graph)) == (4, EDGES)
    assert edges_of(gg.from_csr(*graph.to_csr())) == EDGES


@pytest.mark.parametrize(
    ("offsets", "targets"),
    [
        ([], []),
        ([1, 2], [0, 0]),
        ([0, 2, 1], [0]),
        ([0, 1], [0, 0]),
        ([0, -1, 1], [0]),
        ([0, 2**40], [0]),
        ([0, 1], [1]),
        ([0, 1], [-1]),
        ([0, 0.5], [0]),
    ],
)
def test_malformed_csr(offsets, targets):
    with pytest.raises(ValueError, match=r"offsets|targets"):
        gg.from_csr(offsets, targets)


@pytest.mark.parametrize("kind", [sp.csr_array, sp.csr_matrix])
@pytest.mark.parametrize("format", FORMATS)
def test_scipy(kind, format):
    dense = np.array([[0, 2, 0, 0], [0, 0, 3, 0], [4, 0, 0, 0], [0, 0, 0, 0]])
    matrix = kind(dense).tobsr((2, 2)) if format == "bsr" else kind(dense).asformat(format)
    graph = gg.from_scipy(matrix)
    assert edges_of(graph) == EDGES
    assert (graph.to_scipy().toarray() == dense).all()
    assert edges_of(gg.from_scipy(matrix, reverse=True, weights=False)) == {(v, u): None for u, v in EDGES}
    assert (gg.from_scipy((matrix + matrix.T).asformat(format), directed=False).to_scipy() == dense + dense.T).all()


@pytest.mark.parametrize("format", FORMATS)
def test_rectangular(format):
    matrix = sp.csr_array([[0, 0, 5], [0, 0, 0]]).asformat(format)
    with pytest.raises(ValueError, match="bipartite=True"):
        gg.from_scipy(matrix)
    graph = gg.from_scipy(matrix, bipartite=True)
    assert (len(graph), edges_of(graph)) == (5, {("L:0", "R:2"): 5, ("R:2", "L:0"): 5})


def test_stored_zeros_and_repeats_mean_what_they_do_in_scipy():
    matrix = sp.coo_array(([1, 2, 0], ([0, 0, 1], [1, 1, 2])), shape=(3, 3))
    assert gg.from_scipy(matrix).sssp(0).to_dict() == {0: 0, 1: 3, 2: 3}


@pytest.mark.parametrize(
    "matrix",
    [
        sp.coo_array(([1, 1, 2], ([0, 0, 1], [1, 1, 0]))),
        sp.csr_array(([1, 1, 2], [1, 1, 0], [0, 2, 3])),
        sp.csr_array([[0, 2], [2, 0]]),
    ],
)
def test_a_symmetric_matrix_keeps_its_values_however_they_are_stored(matrix):
    assert edges_of(gg.from_scipy(matrix, directed=False)) == {(0, 1): 2, (1, 0): 2}


@pytest.mark.parametrize("format", FORMATS)
def test_undirected_distances_are_those_of_scipy(format):
    matrix = sp.csr_array([[0, 1, 0], [5, 0, 7], [0, 3, 0]])
    distances = gg.from_scipy(matrix.asformat(format), directed=False).sssp(0).values
    assert distances.tolist() == sp.csgraph.dijkstra(matrix, directed=False, indices=0).tolist()


def test_a_damaged_matrix():
    matrix = sp.csr_array(np.eye(2))
    matrix.indices[1] = 9
    with pytest.raises(IndexError, match=r"targets\[1\] is 9.* an offset for each"):
        gg.from_scipy(matrix)


@pytest.mark.parametrize(
    "make", [dict, pd.DataFrame, pa.table, pa.record_batch, lambda columns: pd.DataFrame(columns).to_records()]
)
def test_tables(make):
    table = make(COLUMNS)
    assert edges_of(gg.from_table(table)) == EDGES
    assert edges_of(gg.from_table(table, weight=False)) == dict.fromkeys(EDGES)
    assert edges_of(gg.from_table(table, "Source", "note", "km")) == {(0, "x"): 1, (1, "y"): 1, (2, "z"): 9}
    with pytest.raises(ValueError, match=r"no columns named 'miles'.*'km'"):
        gg.from_table(table, weight="miles")


def test_other_tables():
    assert edges_of(gg.from_table(pd.DataFrame(list(EDGES)))) == dict.fromkeys(EDGES)
    assert edges_of(gg.from_table(pa.table(COLUMNS).to_reader())) == EDGES
    assert len(gg.from_table(pa.table(COLUMNS)[:0], "note", "note")) == 0


def test_the_weight_is_not_taken_for_an_end():
    columns = {"Weight": [2, 3, 4], "u": [0, 1, 2], "v": [1, 2, 0]}
    assert edges_of(gg.from_table(columns)) == EDGES
    assert edges_of(gg.from_table(dict(zip(("km", "u", "v"), columns.values(), strict=True)), weight="km")) == EDGES
    with pytest.raises(TypeError, match="not Series"):
        gg.from_table(pd.Series(["a"]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("numbers", [["index"], ["Unnamed: 0"], ["Unnamed: 0.1", "Unnamed: 0"], [""]])
def test_row_numbers_are_not_taken_for_an_end(numbers):
    columns = {name: [7, 8, 9] for name in numbers} | {"u": [0, 1, 2], "v": [1, 2, 0]}
    assert edges_of(gg.from_table(columns)) == dict.fromkeys(EDGES)


@pytest.mark.filterwarnings("error")
def test_a_guess_among_several_columns_is_told():
    columns = {"id": [7], "from_station": [1], "to_station": [2]}
    with pytest.warns(gg.GraphWarning, match="from the column 'id' to 'from_station'"):
        gg.from_table(columns)
    assert edges_of(gg.from_table(columns, "from_station", "to_station")) == {(1, 2): None}


@pytest.mark.filterwarnings("error")
def test_a_type_column_that_is_not_followed_is_told(tmp_path):
    frame = pd.DataFrame({"Source": [1], "Target": [2], "Type": ["Undirected"]}, index=[5])
    frame.to_parquet(tmp_path / "g.parquet")
    for make, given in ((gg.from_table, frame), (gg.load, tmp_path / "g.parquet")):
        with pytest.warns(gg.GraphWarning, match="'Type' says undirected"):
            assert make(given).info.directed
        assert make(given, directed=True).info.directed
        assert not make(given, directed=False).info.directed
    assert gg.from_table(frame.assign(Type="Directed")).info.directed


def test_none_keeps_the_graphs_default_and_other_keywords_are_refused():
    graph = gg.from_edges([0], [1], backend="cpu", threads=3)
    assert graph.pagerank(threads=None, strategy=None).report.threads == graph.pagerank().report.threads
    assert graph._held.settings({"threads": None})["threads"] == 3
    for call in (lambda: graph.bfs(purpose="bfs"), lambda: graph.reorder("rcm", repeat=2)):
        with pytest.raises(TypeError, match="unexpected keyword"):
            call()


@pytest.mark.parametrize("make", [gg.from_scipy, gg.from_table, gg.from_networkx, gg.load, gg.Graph])
def test_the_wrong_kind_of_thing(make):
    with pytest.raises(TypeError):
        make([[0, 1], [1, 0]])


def test_parquet(tmp_path):
    path = tmp_path / "edges.parquet"
    pq.write_table(pa.table(COLUMNS), path, row_group_size=2)
    assert edges_of(gg.load(path)) == EDGES
    assert edges_of(gg.load(path, weights=False)) == dict.fromkeys(EDGES)
    assert edges_of(gg.load(path, columns=[3, "Target", "km"])) == dict(zip(EDGES, COLUMNS["km"], strict=True))
    assert edges_of(gg.load(path, columns="Target,Source", reverse=True)) == dict.fromkeys(EDGES)
    with pytest.raises(ValueError, match="delimiter does not apply"):
        gg.load(path, delimiter=",")
    path.write_text("1 2\n")
    with pytest.raises(gg.FormatError, match=r"edges\.parquet"):
        gg.load(path)


def test_parquet_by_content_as_a_folder_and_with_a_comma_in_a_name(tmp_path):
    pq.write_table(pa.table(COLUMNS | {"a,b": COLUMNS["Source"]}), tmp_path / "part-0")
    pq.write_to_dataset(pa.table(COLUMNS), tmp_path / "all.parquet", partition_cols=["km"])
    assert edges_of(gg.load(tmp_path / "part-0", columns=["a,b", "Target", "weight"])) == EDGES
    assert edges_of(gg.load(f"{tmp_path}/all.parquet/")) == EDGES


@pytest.mark.parametrize("weights", [[1, None, 2], [1, np.nan, 2], ["a", "b", "c"]])
def test_a_faulty_weight_in_parquet_fails_only_what_needs_it(weights, tmp_path):
    pq.write_table(pa.table(COLUMNS | {"weight": weights}), tmp_path / "g.parquet")
    with pytest.warns(gg.GraphWarning, match="loaded without weights"):
        graph = gg.load(tmp_path / "g.parquet")
    assert edges_of(graph) == dict.fromkeys(EDGES)
    for call in (graph.sssp, lambda: gg.load(tmp_path / "g.parquet", weights=True)):
        with pytest.raises(ValueError, match="weight"):
            call()


def test_the_weights_of_networkx_are_not_lost_in_silence():
    theirs = nx.Graph([("a", "b", {"weight": 2, "km": np.nan})])
    assert [gg.from_networkx(theirs, weight).info.weighted for weight in (True, False)] == [True, False]
    with pytest.warns(gg.GraphWarning, match="no edge has the attribute 'miles'"):
        gg.from_networkx(theirs, "miles")
    with pytest.raises(TypeError, match="not a function"):
        gg.from_networkx(theirs, lambda *_: 1)
    with pytest.raises(gg.ArgumentError, match=r"'km' of the edge \('a', 'b'\) is nan"):
        gg.from_networkx(theirs, "km")


@pytest.mark.parametrize("name", [int, str, lambda node: (node,), lambda node: node + 0.5])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx(kind, name):
    theirs = kind()
    theirs.add_node(name(9))
    assert gg.from_networkx(theirs).ids.tolist() == [name(9)]
    theirs.add_weighted_edges_from((name(u), name(v), w) for u, v, w in [(0, 1, 2), (0, 1, 2), (1, 0, 2), (2, 2, 7)])
    theirs.add_edge(name(1), name(2))
    graph = gg.from_networkx(theirs)
    assert graph.info.directed == theirs.is_directed()
    assert (graph.to_scipy().toarray() == nx.to_numpy_array(theirs, graph.ids.tolist())).all()
    assert graph.sssp(name(0)).to_dict() == nx.single_source_dijkstra_path_length(theirs, name(0))
    assert not gg.from_networkx(theirs, None).info.weighted


def test_reading_options(tmp_path):
    path, further = tmp_path / "edges.txt", tmp_path / "further.txt"
    path.write_text("a;b;c\n2;1;0\n3;2;1\n4;0;2\n")
    further.write_text("7\n")
    graph = gg.load(bytes(path), delimiter=";", header=True, columns=["c", "b", "a"], vertices=further)
    assert (graph.ids.tolist(), edges_of(graph)) == ([0, 1, 2, 7], EDGES)
    assert not gg.load(str(path), weights=False, directed=False, header=True, columns="a,b").info.directed
    assert edges_of(gg.load(path, columns="c,b,a", memory=2**30, backend="cpu")) == EDGES


def test_a_faulty_weight_fails_only_what_needs_it(tmp_path):
    path = tmp_path / "edges.txt"
    path.write_text("1 2 5\n2 3 n/a\n3 1 4\n")
    with pytest.warns(gg.GraphWarning, match="loaded without weights"):
        graph = gg.load(path)
    assert graph.bfs().reached == 3
    for call in (graph.sssp, lambda: graph.pagerank(weighted=True), lambda: gg.load(path, weights=True)):
        with pytest.raises(gg.FormatError, match=r"edges\.txt:2"):
            call()


def test_notes_of_detection_are_warnings(tmp_path):
    path = tmp_path / "edges.csv"
    path.write_text("a,b\n1,2\n")
    with pytest.warns(gg.GraphWarning, match="header=False") as caught:
        gg.load(path)
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        gg.load(path, header=True)


@pytest.mark.parametrize("name", ["absent.mtx", "absent.parquet"])
def test_a_missing_file(tmp_path, name):
    with pytest.raises(FileNotFoundError, match=name) as caught:
        gg.load(tmp_path / name)
    assert caught.value.errno == errno.ENOENT


@pytest.mark.parametrize("name", ["g.ggr", "g.mtx", "g.csv"])
def test_saving(tmp_path, name):
    graph = gg.generate("grid", 4, weights=True, directed=True)
    assert graph.save(tmp_path / name).weights
    assert edges_of(gg.load(tmp_path / name)) == edges_of(graph)


def test_saving_warns_of_what_the_file_changes(tmp_path):
    graph = gg.from_edges(["=1+1"], ["b"])
    with pytest.warns(gg.GraphWarning, match=r"g\.mtx\.ids\.csv"):
        graph.save(tmp_path / "g.mtx", raw_ids=True)
    with pytest.warns(gg.GraphWarning, match="apostrophe"):
        graph.bfs().save(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "vertex,distance\n'=1+1,0\nb,1\n"
