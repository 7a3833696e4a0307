#include "core/any.h"

#include <stdlib.h>
#include <string.h>

#define OPTIONS(type, ...)                                                                                             \
    (&(type){.struct_size = sizeof(type), .execution = execution, .strategy = strategy, __VA_ARGS__})
#define PASS(field) .field = question->field
#define SOURCES PASS(sources), PASS(source_count)
#define STEPS PASS(tolerance), PASS(max_iterations), PASS(iterations), PASS(weighted)

const char *const any_names[ANY_ALGORITHMS] = {
    [GG_ALGORITHM_BFS] = "bfs",
    [GG_ALGORITHM_PAGERANK] = "pagerank",
    [GG_ALGORITHM_COMPONENTS] = "components",
    [GG_ALGORITHM_STRONG_COMPONENTS] = "strong",
    [GG_ALGORITHM_SSSP] = "sssp",
    [GG_ALGORITHM_BETWEENNESS] = "betweenness",
    [GG_ALGORITHM_KATZ] = "katz",
    [GG_ALGORITHM_EIGENVECTOR] = "eigenvector",
    [GG_ALGORITHM_TRIANGLES] = "triangles",
    [GG_ALGORITHM_CLUSTERING] = "clustering",
    [GG_ALGORITHM_CORES] = "cores",
    [GG_ALGORITHM_COMMUNITIES] = "communities",
};

gg_status any_ask(gg_result **out, gg_graph *graph, const any_question *question, const char *strategy,
                  const gg_execution *execution, gg_error *error) {
    switch (question->algorithm) {
    case GG_ALGORITHM_BFS:
        return gg_bfs(out, graph,
                      OPTIONS(gg_bfs_options, SOURCES, PASS(parents), .limit_depth = question->limited,
                              .max_depth = question->limited ? (uint32_t)question->limit : 0),
                      error);
    case GG_ALGORITHM_PAGERANK:
        return gg_pagerank(out, graph,
                           OPTIONS(gg_pagerank_options, STEPS, PASS(damping), PASS(set_damping), PASS(personalization),
                                   PASS(precision)),
                           error);
    case GG_ALGORITHM_COMPONENTS:
        return gg_components(out, graph, OPTIONS(gg_components_options, ), error);
    case GG_ALGORITHM_STRONG_COMPONENTS:
        return gg_strong_components(out, graph, OPTIONS(gg_components_options, ), error);
    case GG_ALGORITHM_SSSP:
        return gg_sssp(out, graph,
                       OPTIONS(gg_sssp_options, SOURCES, PASS(parents), .limit_distance = question->limited,
                               .max_distance = question->limited ? question->limit : 0),
                       error);
    case GG_ALGORITHM_BETWEENNESS:
        return gg_betweenness(
            out, graph, OPTIONS(gg_betweenness_options, SOURCES, PASS(samples), PASS(seed), PASS(normalize)), error);
    case GG_ALGORITHM_KATZ:
        return gg_katz(out, graph, OPTIONS(gg_centrality_options, STEPS, PASS(alpha)), error);
    case GG_ALGORITHM_EIGENVECTOR:
        return gg_eigenvector(out, graph, OPTIONS(gg_centrality_options, STEPS), error);
    case GG_ALGORITHM_TRIANGLES:
        return gg_triangles(out, graph, OPTIONS(gg_triangles_options, ), error);
    case GG_ALGORITHM_CLUSTERING:
        return gg_clustering(out, graph, OPTIONS(gg_clustering_options, ), error);
    case GG_ALGORITHM_CORES:
        return gg_cores(out, graph, OPTIONS(gg_cores_options, ), error);
    case GG_ALGORITHM_COMMUNITIES:
        return gg_communities(out, graph, OPTIONS(gg_communities_options, PASS(iterations)), error);
    }
    return GG_ERROR_ARGUMENT;
}

gg_status any_run(gg_result **out, gg_graph *graph, gg_algorithm algorithm, const char *strategy,
                  const gg_execution *execution, gg_error *error) {
    const any_question question = {.algorithm = algorithm,
                                   .samples = 3,
                                   .iterations = 10,
                                   .parents = true,
                                   .weighted = gg_graph_describe(graph)->weighted};
    return any_ask(out, graph, &question, strategy, execution, error);
}

uint64_t any_amount_needed(const gg_error *error) {
    const char *refusal = strstr(error->message, "--device-memory is too small");
    const char *amount = refusal ? strpbrk(refusal, "0123456789") : NULL;
    if (!amount)
        return 0;
    char *unit = NULL;
    const uint64_t count = strtoull(amount, &unit, 10);
    return count << (*unit == 'M' ? 20 : 10);
}
