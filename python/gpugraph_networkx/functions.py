"""The functions that we offer: where each is written, when it pays, and the rule for each of its parameters."""

from . import worth
from .rules import (
    ANY,
    CUTOFF,
    DIJKSTRA,
    FALSE,
    FRACTION,
    KEY,
    LEVEL,
    NODES,
    NONE,
    ONE_SEARCH,
    POSITIVE,
    STEPS,
    TOLERANCE,
    UNDIRECTED,
    VECTOR,
    Rule,
)


class Function:
    """A function of NetworkX's, with a rule for every parameter that it is known to have."""

    def __init__(self, module: str, pays: worth.Judge, since: tuple[int, int] = (3, 4), /, **rules: Rule) -> None:
        self.module = module
        self.pays = pays
        self.since = since
        self.parameters = {"G", *rules}
        self.rules = {name: rule for name, rule in rules.items() if rule is not ANY}

    def limits(self) -> str:
        """Return the rules as sentences."""
        return "\n".join(f"`{name}` must be {rule.wanted}." for name, rule in self.rules.items())


_STOPPING = {"max_iter": STEPS, "tol": TOLERANCE, "nstart": VECTOR, "weight": KEY}
_COMPONENTS = Function("components", worth.sweep)
_STRONG_COMPONENTS = Function("components", worth.passes)

FUNCTIONS = {
    "single_source_shortest_path_length": Function("paths", worth.search, source=ANY, cutoff=CUTOFF),
    "single_target_shortest_path_length": Function("paths", worth.search_back, (3, 5), target=ANY, cutoff=CUTOFF),
    "all_pairs_shortest_path_length": Function("paths", worth.all_pairs, cutoff=CUTOFF),
    "single_source_dijkstra_path_length": Function("paths", worth.search, source=ANY, cutoff=CUTOFF, weight=KEY),
    "multi_source_dijkstra_path_length": Function("paths", worth.search, sources=NODES, cutoff=CUTOFF, weight=KEY),
    "all_pairs_dijkstra_path_length": Function("paths", worth.all_pairs, cutoff=CUTOFF, weight=KEY),
    "dijkstra_path_length": Function("paths", worth.search, source=ANY, target=ANY, weight=KEY),
    "shortest_path_length": Function("paths", worth.any_search, source=ANY, target=ANY, weight=KEY, method=DIJKSTRA),
    "has_path": Function("paths", worth.both_ends, source=ANY, target=ANY),
    "descendants": Function("paths", worth.search, source=ANY),
    "ancestors": Function("paths", worth.search_back, source=ANY),
    "average_shortest_path_length": Function("distances", worth.all_pairs, weight=KEY, method=ONE_SEARCH),
    "eccentricity": Function("distances", worth.all_pairs, v=ANY, sp=NONE, weight=KEY),
    "closeness_centrality": Function("distances", worth.all_pairs, u=ANY, distance=KEY, wf_improved=ANY),
    "harmonic_centrality": Function("distances", worth.all_pairs, nbunch=NONE, distance=KEY, sources=NONE),
    "connected_components": _COMPONENTS,
    "number_connected_components": _COMPONENTS,
    "is_connected": Function("components", worth.first_component),
    "node_connected_component": Function("components", worth.search, n=ANY),
    "weakly_connected_components": _COMPONENTS,
    "number_weakly_connected_components": _COMPONENTS,
    "is_weakly_connected": Function("components", worth.first_component),
    "strongly_connected_components": _STRONG_COMPONENTS,
    "number_strongly_connected_components": _STRONG_COMPONENTS,
    "is_strongly_connected": _COMPONENTS,
    "pagerank": Function(
        "rankings", worth.passes, alpha=FRACTION, personalization=VECTOR, dangling=VECTOR, **_STOPPING
    ),
    "katz_centrality": Function("rankings", worth.passes, alpha=POSITIVE, beta=LEVEL, normalized=ANY, **_STOPPING),
    "eigenvector_centrality": Function("rankings", worth.passes, **_STOPPING),
    "betweenness_centrality": Function(
        "betweenness", worth.passes, k=ANY, normalized=ANY, weight=NONE, endpoints=FALSE, seed=ANY
    ),
    "betweenness_centrality_subset": Function(
        "betweenness", worth.passes, sources=NODES, targets=NODES, normalized=ANY, weight=NONE
    ),
    "triangles": Function("cohesion", worth.passes, nodes=ANY),
    "clustering": Function("cohesion", worth.passes, G=UNDIRECTED, nodes=ANY, weight=NONE),
    "average_clustering": Function("cohesion", worth.passes, G=UNDIRECTED, nodes=ANY, weight=NONE, count_zeros=ANY),
    "transitivity": Function("cohesion", worth.passes, G=UNDIRECTED),
    "core_number": Function("cohesion", worth.passes, G=UNDIRECTED),
}
