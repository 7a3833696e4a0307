"""Betweenness by hops. The library counts a pair of an undirected graph once, which is NetworkX's unscaled sum."""

import math
from collections.abc import Collection, Hashable
from typing import Any

import numpy as np

from .interface import VERSION
from .resident import resident


def _scale(graph: Any, normalized: bool) -> float:
    count = len(graph)
    return (1 if graph.is_directed() else 2) / ((count - 1) * (count - 2)) if normalized and count > 2 else 1


def betweenness_centrality(
    graph: Any, samples: int | None, normalized: bool, _weight: None, _endpoints: bool, seed: Any
) -> dict[Hashable, float]:
    converted, count = resident(graph), len(graph)
    if samples is None or (samples == count and VERSION >= (3, 5)):
        return converted.by_node(converted.run("betweenness")["scores"] * _scale(graph, normalized))
    if samples == 0 or count <= 2:
        raise NotImplementedError("`k` must be above 0, in a graph of three nodes or more")
    sources = converted.vertices(seed.sample(list(converted.nodes), samples))
    if VERSION >= (3, 5):
        growth = np.full(count, (count - 1) / samples)
        growth[sources] = (count - 1) / (samples - 1) if samples > 1 else math.nan
    else:
        growth = np.full(count, count / samples if normalized or not graph.is_directed() else 1.0)
    return converted.by_node(
        converted.run("betweenness", sources=sources)["scores"] * growth * _scale(graph, normalized)
    )


def betweenness_centrality_subset(
    graph: Any, sources: Collection[Hashable], targets: Collection[Hashable], normalized: bool, _weight: None
) -> dict[Hashable, float]:
    if len(targets) < len(graph) or not set(targets).issuperset(graph):
        raise NotImplementedError("`targets` must hold every node")
    if not 0 < len(sources) == len(set(sources)) or not all(source in graph for source in sources):
        raise NotImplementedError("`sources` must be nodes, without repeats")
    converted = resident(graph)
    scores = converted.run("betweenness", sources=converted.vertices(sources))["scores"]
    return converted.by_node(scores * _scale(graph, normalized))
