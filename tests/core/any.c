#include "core/any.h"

#define OPTIONS(type, ...) (&(type){.struct_size = sizeof(type), .execution = execution, __VA_ARGS__})

gg_status any_run(gg_result **out, gg_graph *graph, gg_algorithm algorithm, const char *strategy,
                  const gg_execution *execution, gg_error *error) {
    const bool weighted = gg_graph_describe(graph)->weighted;
    const gg_centrality_options *centrality =
        OPTIONS(gg_centrality_options, .strategy = strategy, .iterations = 10, .weighted = weighted);
    switch (algorithm) {
    case GG_ALGORITHM_BFS:
        return gg_bfs(out, graph, OPTIONS(gg_bfs_options, .strategy = strategy, .parents = true), error);
    case GG_ALGORITHM_PAGERANK:
        return gg_pagerank(out, graph,
                           OPTIONS(gg_pagerank_options, .strategy = strategy, .iterations = 10, .weighted = weighted),
                           error);
    case GG_ALGORITHM_COMPONENTS:
        return gg_components(out, graph, OPTIONS(gg_components_options, .strategy = strategy), error);
    case GG_ALGORITHM_STRONG_COMPONENTS:
        return gg_strong_components(out, graph, OPTIONS(gg_components_options, .strategy = strategy), error);
    case GG_ALGORITHM_SSSP:
        return gg_sssp(out, graph, OPTIONS(gg_sssp_options, .strategy = strategy, .parents = true), error);
    case GG_ALGORITHM_BETWEENNESS:
        return gg_betweenness(out, graph, OPTIONS(gg_betweenness_options, .strategy = strategy, .samples = 3), error);
    case GG_ALGORITHM_KATZ:
        return gg_katz(out, graph, centrality, error);
    case GG_ALGORITHM_EIGENVECTOR:
        return gg_eigenvector(out, graph, centrality, error);
    case GG_ALGORITHM_TRIANGLES:
        return gg_triangles(out, graph, OPTIONS(gg_triangles_options, .strategy = strategy), error);
    case GG_ALGORITHM_CLUSTERING:
        return gg_clustering(out, graph, OPTIONS(gg_clustering_options, .strategy = strategy), error);
    case GG_ALGORITHM_CORES:
        return gg_cores(out, graph, OPTIONS(gg_cores_options, .strategy = strategy), error);
    case GG_ALGORITHM_COMMUNITIES:
        return gg_communities(out, graph, OPTIONS(gg_communities_options, .strategy = strategy), error);
    }
    return GG_ERROR_ARGUMENT;
}
