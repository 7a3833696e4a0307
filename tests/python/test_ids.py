"""Every container of ids gives the same graph, and every faulty id names its row."""

import datetime
import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from helpers import edges_of

import gpugraph as gg
from gpugraph import _columns

SOURCES, TARGETS = [5, 100, 5, 7], [100, 7, 7, 9]


def unaligned(values):
    return np.frombuffer(b"x" + np.array(values, np.int64).tobytes(), np.int64, offset=1)


ANY_CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "iterator": iter,
    "array": np.array,
    "objects": lambda values: np.array(values, object),
    "scalars": lambda values: list(np.array(values)),
    "strided": lambda values: np.repeat(values, 2)[::2],
    "backwards": lambda values: np.array(values[::-1])[::-1],
    "masked": np.ma.array,
    "series": lambda values: pd.Series(values, index=[3, 2, 1, 0]),
    "index": pd.Index,
    "nullable": pd.array,
    "categorical": lambda values: pd.Series(pd.Categorical(values, [values[0] * 9, *sorted(set(values))[::-1]])),
    "arrow in pandas": lambda values: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(values))),
    "arrow": pa.array,
    "sliced": lambda values: pa.array([None, values[1], *values, None])[2:-1],
    "chunked": lambda values: pa.chunked_array([values[:1], [], values[1:]], pa.array(values).type),
    "dictionaries": lambda values: pa.chunked_array(
        [pa.array(v).dictionary_encode() for v in (values[:1], values[1:])]
    ),
}
INTEGER_CONTAINERS = {
    **{
        dtype: lambda values, dtype=dtype: np.array(values, dtype)
        for dtype in ["i1", "u1", "i2", "u2", "i4", "u4", "u8", ">i2", ">i4", ">u8", "f2", "f4", ">f8", "g"]
    },
    "unaligned": unaligned,
    "floats": lambda values: [float(value) for value in values],
    "decimals": lambda values: pa.array(map(Decimal, values)),
    "sparse": pd.arrays.SparseArray,
}
TEXT_CONTAINERS = {
    "large": lambda values: pa.array(values, pa.large_string()),
    "large and sliced": lambda values: pa.array(["", *values], pa.large_string())[1:],
    "views": lambda values: pa.array(values, pa.string_view()),
    "python strings": lambda values: pd.array(values, "string[python]"),
    "numpy strings": lambda values: np.array(values, "T"),
}


@pytest.mark.parametrize("name", ANY_CONTAINERS | INTEGER_CONTAINERS)
def test_integers(name):
    make = (ANY_CONTAINERS | INTEGER_CONTAINERS)[name]
    for targets in (make(TARGETS), TARGETS):
        graph = gg.from_edges(make(SOURCES), targets)
        assert graph.ids.dtype == np.int64
        assert edges_of(graph).keys() == set(zip(SOURCES, TARGETS, strict=True))


@pytest.mark.parametrize("name", ANY_CONTAINERS | TEXT_CONTAINERS)
def test_text(name):
    make = (ANY_CONTAINERS | TEXT_CONTAINERS)[name]
    sources, targets = ["007", "7", "NA", "é,\n"], ["7", "é,\n", "=1+1", "007"]
    graph = gg.from_edges(make(sources), make(targets))
    assert graph.info.text_ids
    assert graph.ids.tolist() == ["007", "7", "=1+1", "NA", "é,\n"]
    assert edges_of(graph).keys() == set(zip(sources, targets, strict=True))
    assert graph.bfs("é,\n").to_dict() == {"é,\n": 0, "007": 1, "7": 2}


@pytest.mark.parametrize("ids", [[-(2**63), -1, 2**63 - 1], [0, 2**53 + 1, 2**64 - 1]])
def test_all_64_bits_are_kept(ids):
    graph = gg.from_edges(ids[:2], ids[1:])
    assert graph.ids.dtype.kind in "iu"
    result = graph.bfs(ids[1], parents=True)
    assert result.to_dict() == {ids[1]: 0, ids[2]: 1}
    assert result.to_pandas()["parent"].tolist() == [pd.NA, ids[1], ids[1]]


LABELS = {
    "tuples": [(0, 1), (0, 2), (1, 0)],
    "dates": [datetime.date(2020, 1, day) for day in (3, 1, 2)],
    "mixed": [1, "1", (1,)],
    "integers and text": [1, 2, "2"],
    "empty": ["", "a", "b"],
    "nul": ["a\0b", "a", "b"],
    "long": ["a" * 65536, "a", "b"],
    "surrogate": ["\ud800", "a", "b"],
    "bytes": [b"a", b"\xff", b"b"],
    "huge": [2**64, 1, 2],
    "both signs": [-1, 0, 2**63],
    "booleans": [True, False, 7],
}


@pytest.mark.parametrize("name", LABELS)
def test_what_the_library_cannot_hold_is_a_label(name, tmp_path):
    first, second, third = ids = LABELS[name]
    graph = gg.from_edges([first, second], [second, third])
    assert {(type(id_), id_) for id_ in graph.ids} == {(type(id_), id_) for id_ in ids}
    result = graph.bfs(second, parents=True)
    assert result.to_dict() == {second: 0, third: 1}
    assert result.path_to(third) == [second, third]
    assert len(result.to_pandas().dropna()) == 2
    for write in (graph.save, graph.save_order, result.save):
        with pytest.raises(gg.ArgumentError, match="Python objects"):
            write(tmp_path / "out.csv")
    assert not list(tmp_path.iterdir())
    graph.save(tmp_path / "out.ggr", numbered=True)
    assert (graph.index(first), graph.index(second)) in edges_of(gg.load(tmp_path / "out.ggr"))


@pytest.mark.parametrize("odd", ["", "a\0", "a" * 65536], ids=len)
def test_odd_arrow_strings_are_labels(odd):
    assert edges_of(gg.from_edges(pa.array(["x", odd]), pa.array(["y", "x"]))).keys() == {("x", "y"), (odd, "x")}


@pytest.mark.parametrize("make", [np.array, pd.Series, pa.array, pd.Categorical])
def test_times(make):
    days = np.array(["2020-01-01", "2020-01-02", "2020-01-03"], "M8[ns]")
    graph = gg.from_edges(make(days[:2]), make(days[1:]))
    assert list(map(pd.Timestamp, graph.bfs(graph.ids[1]).to_dict())) == list(map(pd.Timestamp, days[1:]))


@pytest.mark.parametrize("make", [np.array, pd.Series, pa.array, lambda days: pa.chunked_array([days[:1], days[1:]])])
def test_repeated_times_make_one_object_each(make):
    days = np.array([3, 1, 3, 2, 1], "M8[s]")
    assert len(_columns.id_column(make(days), "sources").distinct) == 3
    graph = gg.from_edges(make(days[:-1]), make(days[1:]), [1, 2, 3, 4])
    seconds = {tuple(pd.Timestamp(end).second for end in edge): weight for edge, weight in edges_of(graph).items()}
    assert seconds == {(3, 1): 1, (1, 3): 2, (3, 2): 3, (2, 1): 4}
    with pytest.raises(gg.ArgumentError, match=r"row 0 .* not a real number"):
        gg.from_edges(days, days, make(days))


def test_a_column_of_integers_beside_one_of_the_same_as_text_warns():
    with pytest.warns(gg.GraphWarning, match="2 and '2' are two vertices"):
        assert len(gg.from_edges([1, 2], ["2", "3"])) == 4
    with warnings.catch_warnings(action="error"):
        gg.from_edges([1, 2], ["a", "3"])


NULLS = {
    "index of tuples": pd.MultiIndex.from_arrays([[1, 1, 1], [1, 2, None]]),
    "None": [1, 2, None],
    "None in text": ["a", "b", None],
    "NaN in text": ["a", "b", float("nan")],
    "NA": [1, 2, pd.NA],
    "NaT": [(1,), (2,), pd.NaT],
    "masked item": [1, 2, np.ma.masked],
    "decimal": [1, 2, Decimal("NaN")],
    "NaN": np.array([1, 2, np.nan]),
    "times": np.array(["2020", "2021", "NaT"], "M8[Y]"),
    "masked": np.ma.array([1, 2, 3], mask=[0, 0, 1]),
    "nullable": pd.array([1, 2, None]),
    "strings": pd.Series(["a", "b", None]),
    "categorical": pd.Categorical(["a", "b", None]),
    "arrow": pa.chunked_array([[1], [2, None]]),
    "arrow text": pa.array(["a", "b", None]),
    "dictionary index": pa.array(["a", "b", None]).dictionary_encode(),
    "dictionary value": pa.array(["a", "b", None]).dictionary_encode("encode"),
}


@pytest.mark.parametrize("name", NULLS)
def test_a_null_names_its_row(name):
    with pytest.raises(ValueError, match="targets: row 2 is null"):
        gg.from_edges([1, 2, 3], NULLS[name])


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (np.array([1, 2.5]), "row 1 has the id 2.5, which is not a whole number"),
        (["a", 2.5], "row 1 has the id 2.5"),
        ([1, Decimal("2.5")], "row 1 has the id 2.5"),
        (np.array([1, np.inf]), "row 1 has the id inf"),
        ([1, float("inf")], "row 1 has the id inf"),
        (np.array([1, 2.0**53]), "row 1 .* may have been rounded"),
        (np.array([1, 2**24], np.float32), "row 1 .* may have been rounded"),
        ([1, np.float32(2**24)], "row 1 .* may have been rounded"),
        ([1, [2]], "row 1 is a list"),
        (np.zeros((2, 2)), "one dimension"),
        ([1], "1 sources and 2 targets"),
        ([(1,)], "1 sources and 2 targets"),
    ],
)
def test_faulty_ids(ids, message):
    with pytest.raises(gg.ArgumentError, match=message):
        gg.from_edges(ids, [1, 2])


@pytest.mark.parametrize("ids", ["ab", 5, {"a": 1, "b": 2}, {"a", "b"}])
def test_what_is_no_column(ids):
    with pytest.raises(TypeError, match="sources must be an array"):
        gg.from_edges(ids, [1, 2])


@pytest.mark.parametrize(
    ("ids", "absent"),
    [([1, 2], [3, "1", 1.5, (1,), 2**70]), (["1", "2"], [1, "", "1\0", "\ud800"]), ([(1,), (2,)], [1, (3,)])],
)
def test_looking_up(ids, absent):
    graph = gg.from_edges(ids[:1], ids[1:])
    assert graph.index(ids[1]) == 1
    assert ids[0] in graph
    for name in absent:
        assert name not in graph
        with pytest.raises(KeyError):
            graph.bfs(name)


def test_bytes_of_a_file_that_are_no_utf8_come_back(tmp_path):
    (tmp_path / "g.txt").write_bytes(b"caf\xe9 b\nb c\nc d\n")
    graph = gg.load(tmp_path / "g.txt")
    assert graph.bfs(graph.ids[2]).to_dict() == {"caf\udce9": 0, "b": 1, "c": 2, "d": 3}


def test_many_sources_are_looked_up_as_few_are():
    graph = gg.from_edges(range(0, 200, 2), range(1, 200, 2))
    assert graph.bfs(sources=np.arange(0, 100, 2)).to_dict() == {v: v % 2 for v in range(100)}
    with pytest.raises(gg.NoSuchVertexError, match="200"):
        graph.bfs(sources=range(201))
