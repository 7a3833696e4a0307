"""PageRank, Katz and eigenvector centrality.

NetworkX's tolerance grows with the number of nodes, so its answer is a particular early iterate and not the limit.
The library's plain PageRank takes the same steps. The others start or stop elsewhere, so for them the extension
follows NetworkX's recurrence, with the library as its matrix product.
"""

import math
from collections.abc import Hashable
from itertools import repeat
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from gpugraph import _core

from .resident import Resident, resident, summed

Values = dict[Hashable, float]
Given = Values | None
Vector = NDArray[np.float64]

ROUNDING = 1e-13  # an iteration whose change is this share of its sum may be held up by rounding alone


def _vector(graph: Resident, given: Values | float) -> Vector:
    """Return a dict's values by vertex, with 0 for a missing node, or a number for every vertex."""
    values = list(map(given.get, graph.nodes, repeat(0))) if isinstance(given, dict) else [given] * len(graph.nodes)
    if not all(issubclass(kind, (int, float, np.integer)) for kind in set(map(type, values))):
        raise NotImplementedError("a node's value is neither an int nor a float")
    if not all(map(math.isfinite, values)) or min(values) < 0 or max(values) > 1e290:
        raise NotImplementedError("a node's value is negative or not finite")
    return np.array(values, float)


def _shares(graph: Resident, given: Given) -> Vector:
    values = np.ones(len(graph.nodes)) if given is None else _vector(graph, given)
    if not values.any():
        raise NotImplementedError("the nodes' values are all zero")
    return values / float(values.sum())


def _require_all_nodes(graph: Resident, given: Given) -> None:
    if given is not None and given.keys() != graph.index.keys():
        raise NotImplementedError("a dict's keys are not the graph's nodes")


def _require_convergence(change: float, total: float, tolerance: float, max_iter: int) -> None:
    if change < tolerance:
        return
    if change < ROUNDING * total < math.inf:
        raise NotImplementedError("the tolerance is so fine that rounding decides whether it converges")
    raise nx.PowerIterationFailedConvergence(max_iter)


def _iterate(graph: Resident, values: Vector, max_iter: int, tol: float, **recurrence: Any) -> Vector:
    tolerance = len(values) * float(tol)
    recurrence.update(tolerance=tolerance, max_iterations=max_iter, weighted=graph.weighted)
    change = _core.iterate(graph.handle, values, recurrence, graph.execution)
    with np.errstate(over="ignore"):
        total = float(values.sum())
    _require_convergence(change, total, tolerance, max_iter)
    return values


def _in_order_of(start: Given, values: Values) -> Values:
    return values if start is None else {node: values[node] for node in start}


def pagerank(
    graph: Any,
    alpha: float,
    teleport: Given,
    max_iter: int,
    tol: float,
    start: Given,
    weight: Hashable,
    dangling: Given,
) -> Values:
    if len(graph) == 0:
        return {}
    converted, alpha = resident(graph, weight), float(alpha)
    if teleport is None and start is None and dangling is None:
        tolerance = len(converted.nodes) * float(tol)
        stopping = {"tolerance": tolerance, "max_iterations": max_iter}
        answer = converted.run("pagerank", damping=alpha, set_damping=True, weighted=converted.weighted, **stopping)
        _require_convergence(answer["residual"], 1, tolerance, max_iter)
        return converted.by_node(answer["ranks"])
    if teleport is not None and not _vector(converted, teleport).any():
        raise ZeroDivisionError
    landing = _shares(converted, teleport)
    ranks = _iterate(
        converted,
        _shares(converted, start),
        max_iter,
        tol,
        sent=alpha * (converted.out_weights > 0),
        constant=(1 - alpha) * landing,
        from_sinks=alpha * (landing if dangling is None else _shares(converted, dangling)),
    )
    return converted.by_node(ranks)


def katz_centrality(
    graph: Any, alpha: float, beta: Any, max_iter: int, tol: float, start: Given, normalized: bool, weight: Hashable
) -> Values:
    if len(graph) == 0:
        return {}
    converted = summed(graph, weight)
    if isinstance(beta, dict) and beta.keys() != converted.index.keys():
        raise nx.NetworkXError("beta dictionary must have a value for every node")
    _require_all_nodes(converted, start)
    values = np.zeros(len(converted.nodes)) if start is None else _vector(converted, start)
    constant = _vector(converted, beta if isinstance(beta, dict) else float(beta))
    values = _iterate(converted, values, max_iter, tol, sent=float(alpha) * converted.out_weights, constant=constant)
    if normalized:
        values *= 1 / (math.hypot(*values.tolist()) or 1)
    return _in_order_of(start, converted.by_node(values))


def eigenvector_centrality(graph: Any, max_iter: int, tol: float, start: Given, weight: Hashable) -> Values:
    if len(graph) == 0:
        raise nx.NetworkXPointlessConcept("cannot compute centrality for the null graph")
    if start is not None and not any(start.values()):
        raise nx.NetworkXError("initial vector cannot have all zero values")
    converted = summed(graph, weight or None)
    _require_all_nodes(converted, start)
    if converted.out_weights.max() > 1e140:
        raise NotImplementedError("the squares of the weights are beyond a float's range")
    values = _iterate(converted, _shares(converted, start), max_iter, tol, sent=converted.out_weights, shifted=True)
    return _in_order_of(start, converted.by_node(values))
