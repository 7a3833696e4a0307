/* Every strategy of Katz and eigenvector centrality satisfies the verifier, and finds the values that theory gives. */
#include <math.h>
#include <stdlib.h>

#include "core/conformance.h"

static gg_status attempt(gg_result **out, gg_graph *graph, gg_algorithm algorithm, gg_centrality_options options,
                         gg_error *error) {
    options.struct_size = sizeof options;
    options.execution = options.execution ? options.execution : &conformance_execution;
    return (algorithm == GG_ALGORITHM_KATZ ? gg_katz : gg_eigenvector)(out, graph, &options, error);
}

static gg_result *verified(gg_graph *graph, gg_algorithm algorithm, gg_centrality_options options) {
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(attempt(&result, graph, algorithm, options, &error), error);
    ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
    return result;
}

static void assert_strategies(gg_graph *graph, gg_algorithm algorithm, gg_centrality_options options) {
    for (size_t i = 1; (options.strategy = conformance_strategy(algorithm, i)); i++) {
        gg_result *result = verified(graph, algorithm, options);
        ck_assert_str_eq(gg_result_report(result)->strategy, options.strategy);
        if (options.iterations && gg_graph_describe(graph)->vertices > 0)
            ck_assert_uint_eq(gg_centrality_answer_of(result)->iterations, options.iterations);
        else
            ck_assert_int_eq(gg_centrality_answer_of(result)->stop, GG_STOP_CONVERGED);
        gg_result_free(result);
    }
}

/* Each shape is read in two of the four ways. */
static void assert_shape(gg_algorithm algorithm, int index) {
    const shape rows = shape_at(index / 2);
    gg_graph *graph = conformance_load(&rows, index % 4, true);
    assert_strategies(graph, algorithm, (gg_centrality_options){.iterations = 3, .weighted = true});
    assert_strategies(graph, algorithm,
                      (gg_centrality_options){.iterations = algorithm == GG_ALGORITHM_KATZ ? 0 : 2, .tolerance = 1e-2});
    gg_graph_free(graph);
    free(rows.rows);
}

START_TEST(finds_katz_centralities) {
    assert_shape(GG_ALGORITHM_KATZ, _i);
}
END_TEST

START_TEST(finds_eigenvectors) {
    assert_shape(GG_ALGORITHM_EIGENVECTOR, _i);
}
END_TEST

START_TEST(takes_an_empty_graph) {
    gg_graph *graph = conformance_load(&(shape){0}, 0, true);
    assert_strategies(graph, (gg_algorithm)_i, (gg_centrality_options){.weighted = true});
    gg_graph_free(graph);
}
END_TEST

enum { LEAVES = 2500 }; /* the eigenvalue is 50 */

static gg_graph *load_star(bool undirected) {
    static gg_vertex rows[LEAVES][2];
    for (gg_vertex leaf = 1; leaf <= LEAVES; leaf++)
        rows[leaf - 1][0] = leaf;
    return conformance_load(&(shape){"star", LEAVES + 1, LEAVES, rows}, undirected, false);
}

/* It is bipartite, so a plain power iteration would swing for ever. */
START_TEST(finds_a_stars_eigenvector) {
    gg_graph *graph = load_star(_i);
    gg_result *result = verified(graph, GG_ALGORITHM_EIGENVECTOR,
                                 (gg_centrality_options){.alpha = -1 /* ignored */, .tolerance = 1e-9});
    const gg_centrality_answer *answer = gg_centrality_answer_of(result);
    ck_assert_int_eq(answer->stop, GG_STOP_CONVERGED);
    ck_assert_uint_lt(answer->iterations, 100);
    ck_assert_double_eq_tol(answer->eigenvalue, _i ? 50 : 0, 1e-7);
    ck_assert_double_eq_tol(answer->centralities[0], _i ? sqrt(0.5) : 1, 1e-8);
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

START_TEST(diverges_only_from_the_limit_on) {
    gg_graph *graph = load_star(true);
    gg_centrality_options options = {0};
    for (size_t i = 0; (options.strategy = conformance_strategy(GG_ALGORITHM_KATZ, i)); i++) {
        gg_result *result = NULL;
        gg_error error;
        options.alpha = i % 2 ? 0.0201 : 1e200;
        ck_assert_int_eq(attempt(&result, graph, GG_ALGORITHM_KATZ, options, &error), GG_ERROR_VALUE);
        ck_assert_ptr_nonnull(strstr(error.message, "diverges"));
        options.alpha = 0.01;
        result = verified(graph, GG_ALGORITHM_KATZ, options);
        const double *centralities = gg_centrality_answer_of(result)->centralities;
        ck_assert_double_eq_tol(centralities[0] / centralities[1], (1 + 0.01 * LEAVES) / 1.01, 1e-4);
        gg_result_free(result);
    }
    gg_graph_free(graph);
}
END_TEST

/* They share their arrays, in which an arc's weight stands in two different ways. */
START_TEST(takes_turns_with_pagerank) {
    const shape rows = shape_at(shape_count - 1);
    gg_graph *graph = conformance_load(&rows, _i, true);
    gg_pagerank_options ranking = {
        .struct_size = sizeof ranking, .execution = &conformance_execution, .iterations = 2, .weighted = true};
    for (size_t i = 0; (ranking.strategy = conformance_strategy(GG_ALGORITHM_PAGERANK, i)); i++) {
        gg_result *result = NULL;
        gg_error error;
        ASSERT_OK(gg_pagerank(&result, graph, &ranking, &error), error);
        ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
        gg_result_free(result);
        gg_result_free(
            verified(graph, GG_ALGORITHM_KATZ,
                     (gg_centrality_options){.strategy = ranking.strategy, .iterations = 2, .weighted = true}));
    }
    gg_graph_free(graph);
    free(rows.rows);
}
END_TEST

static bool stop_after_a_step(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)user, (void)total;
    return strcmp(phase, "iterating") != 0 || done == 0;
}

START_TEST(takes_a_large_graph) {
    const gg_algorithm algorithm = (gg_algorithm)_i;
    const bool on_gpu = conformance_execution.backend == GG_BACKEND_CUDA;
    gg_graph *graph = conformance_generate("kron", on_gpu ? 17 : 14, 8, &conformance_execution);
    gg_execution watched = conformance_execution;
    watched.progress = stop_after_a_step;
    gg_result *result = NULL;
    gg_error error;
    ck_assert_int_eq(attempt(&result, graph, algorithm, (gg_centrality_options){.execution = &watched}, &error),
                     GG_ERROR_CANCELLED);
    assert_strategies(graph, algorithm, (gg_centrality_options){0});
    const gg_reorder_options order = {
        .struct_size = sizeof order, .execution = &conformance_execution, .method = "random"};
    ASSERT_OK(gg_graph_reorder(graph, &order, &error), error);
    gg_execution traced = conformance_execution;
    traced.trace = true;
    assert_strategies(graph, algorithm, (gg_centrality_options){.execution = &traced, .iterations = 3});
    gg_graph_free(graph);
}
END_TEST

void conformance_add_centrality(TCase *katz, TCase *eigenvector, TCase *large) {
    tcase_add_loop_test(katz, finds_katz_centralities, 0, 2 * shape_count);
    tcase_add_loop_test(katz, takes_an_empty_graph, GG_ALGORITHM_KATZ, GG_ALGORITHM_EIGENVECTOR + 1);
    tcase_add_test(katz, diverges_only_from_the_limit_on);
    tcase_add_loop_test(katz, takes_turns_with_pagerank, 0, 2);
    tcase_add_loop_test(eigenvector, finds_eigenvectors, 0, 2 * shape_count);
    tcase_add_loop_test(eigenvector, finds_a_stars_eigenvector, 0, 2);
    tcase_add_loop_test(large, takes_a_large_graph, GG_ALGORITHM_KATZ, GG_ALGORITHM_EIGENVECTOR + 1);
}
