#include "core/answers.h"

#include <math.h>
#include <string.h>

#define DOUBLE_ERROR 1e-9
#define SINGLE_ERROR 1e-4 /* cuSPARSE adds up a hub's row in floats */

#define REQUIRE(field, condition)                                                                                      \
    if (!(condition))                                                                                                  \
    return #field
#define SAME(field) REQUIRE(field, got->field == want->field)
#define ALL_SAME(field, count)                                                                                         \
    REQUIRE(field, (count) == 0 || memcmp(got->field, want->field, (count) * sizeof *got->field) == 0)
#define NEAR(field, error, floor) REQUIRE(field, all_near(&got->field, &want->field, 1, error, floor))
#define ALL_NEAR(field, error, floor) REQUIRE(field, all_near(got->field, want->field, vertices, error, floor))

/* The error is relative, but no less than it would be for a value of `floor`. */
static bool all_near(const double *got, const double *want, uint64_t count, double error, double floor) {
    for (uint64_t i = 0; i < count; i++)
        if (!(fabs(got[i] - want[i]) <= error * fmax(fabs(want[i]), floor)))
            return false;
    return true;
}

static const char *bfs(const gg_bfs_answer *got, const gg_bfs_answer *want, uint64_t vertices) {
    ALL_SAME(distances, vertices);
    REQUIRE(parents, !got->parents == !want->parents);
    SAME(source_count);
    ALL_SAME(sources, want->source_count);
    SAME(reached);
    SAME(depth);
    ALL_SAME(level_sizes, want->reached > 0 ? want->depth + 1 : 0);
    return NULL;
}

static const char *sssp(const gg_sssp_answer *got, const gg_sssp_answer *want, uint64_t vertices) {
    for (uint64_t vertex = 0; vertex < vertices; vertex++)
        SAME(distances[vertex]);
    REQUIRE(parents, !got->parents == !want->parents);
    SAME(source_count);
    ALL_SAME(sources, want->source_count);
    SAME(reached);
    SAME(farthest);
    SAME(whole);
    SAME(exact_integers);
    return NULL;
}

/* Rounding can put a residual on either side of the tolerance, and then two runs end differently. */
static bool is_close_call(double residual, double other, double tolerance, double error) {
    return fabs(residual - tolerance) <= error || fabs(other - tolerance) <= error;
}

static const char *pagerank(const gg_pagerank_answer *got, const gg_pagerank_answer *want, uint64_t vertices) {
    const double error = want->precision == GG_PRECISION_SINGLE ? SINGLE_ERROR : DOUBLE_ERROR;
    if (got->iterations != want->iterations || got->stop != want->stop)
        return is_close_call(got->residual, want->residual, want->tolerance, error) ? NULL : "iterations or stop";
    ALL_NEAR(ranks, error, 1e-9);
    NEAR(residual, error, 1);
    SAME(damping);
    SAME(precision);
    return NULL;
}

static const char *centrality(const gg_centrality_answer *got, const gg_centrality_answer *want, uint64_t vertices) {
    if (got->iterations != want->iterations || got->stop != want->stop)
        return is_close_call(got->residual, want->residual, want->tolerance, DOUBLE_ERROR) ? NULL
                                                                                           : "iterations or stop";
    ALL_NEAR(centralities, DOUBLE_ERROR, 1e-3);
    NEAR(residual, DOUBLE_ERROR, (double)vertices);
    NEAR(alpha, DOUBLE_ERROR, 0);
    NEAR(eigenvalue, DOUBLE_ERROR, 0);
    SAME(acyclic_levels);
    return NULL;
}

static const char *components(const gg_components_answer *got, const gg_components_answer *want, uint64_t vertices) {
    ALL_SAME(labels, vertices);
    ALL_SAME(sizes, vertices);
    SAME(components);
    SAME(largest);
    SAME(singles);
    return NULL;
}

static const char *betweenness(const gg_betweenness_answer *got, const gg_betweenness_answer *want, uint64_t vertices) {
    SAME(source_count);
    ALL_SAME(sources, want->source_count);
    ALL_NEAR(scores, DOUBLE_ERROR, 1e-20);
    SAME(sampled);
    SAME(zeros);
    return NULL;
}

static const char *triangles(const gg_triangles_answer *got, const gg_triangles_answer *want, uint64_t vertices) {
    ALL_SAME(counts, vertices);
    SAME(triangles);
    SAME(wedges);
    SAME(transitivity);
    SAME(vertices_in_triangles);
    return NULL;
}

static const char *clustering(const gg_clustering_answer *got, const gg_clustering_answer *want, uint64_t vertices) {
    ALL_NEAR(coefficients, 0, 0);
    NEAR(average, DOUBLE_ERROR, 0);
    NEAR(transitivity, DOUBLE_ERROR, 0);
    return NULL;
}

static const char *cores(const gg_cores_answer *got, const gg_cores_answer *want, uint64_t vertices) {
    ALL_SAME(cores, vertices);
    SAME(degeneracy);
    ALL_SAME(shell_sizes, vertices > 0 ? want->degeneracy + 1 : 0);
    return NULL;
}

static const char *communities(const gg_communities_answer *got, const gg_communities_answer *want, uint64_t vertices) {
    ALL_SAME(labels, vertices);
    ALL_SAME(sizes, vertices);
    SAME(communities);
    SAME(largest);
    SAME(singles);
    SAME(iterations);
    SAME(changed);
    SAME(modularity);
    return NULL;
}

const char *answers_difference(const gg_result *result, const gg_result *expected, gg_algorithm algorithm,
                               uint64_t vertices) {
#define COMPARE(kind) kind(gg_##kind##_answer_of(result), gg_##kind##_answer_of(expected), vertices)
    switch (algorithm) {
    case GG_ALGORITHM_BFS:
        return COMPARE(bfs);
    case GG_ALGORITHM_SSSP:
        return COMPARE(sssp);
    case GG_ALGORITHM_PAGERANK:
        return COMPARE(pagerank);
    case GG_ALGORITHM_KATZ:
    case GG_ALGORITHM_EIGENVECTOR:
        return COMPARE(centrality);
    case GG_ALGORITHM_COMPONENTS:
    case GG_ALGORITHM_STRONG_COMPONENTS:
        return COMPARE(components);
    case GG_ALGORITHM_BETWEENNESS:
        return COMPARE(betweenness);
    case GG_ALGORITHM_TRIANGLES:
        return COMPARE(triangles);
    case GG_ALGORITHM_CLUSTERING:
        return COMPARE(clustering);
    case GG_ALGORITHM_CORES:
        return COMPARE(cores);
    case GG_ALGORITHM_COMMUNITIES:
        return COMPARE(communities);
    }
    return "algorithm";
}

const char *answers_graph_difference(const gg_graph_info *got, const gg_graph_info *want) {
    SAME(vertices);
    SAME(edges);
    SAME(arcs);
    SAME(loops);
    SAME(duplicates);
    SAME(max_degree);
    SAME(max_degree_vertex);
    ALL_SAME(degree_classes, GG_DEGREE_CLASSES);
    return NULL;
}
