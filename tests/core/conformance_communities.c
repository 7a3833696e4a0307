/* Every strategy of label propagation gives the verifier's labels and the serial run's sums, in any ordering. */
#include <stdlib.h>

#include "core/conformance.h"

static gg_result *propagate(gg_graph *graph, uint32_t iterations, const char *strategy, const gg_execution *execution) {
    const gg_communities_options options = {
        .struct_size = sizeof options, .execution = execution, .strategy = strategy, .iterations = iterations};
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(gg_communities(&result, graph, &options, &error), error);
    return result;
}

static void assert_same(const gg_result *result, const gg_result *reference, size_t vertices) {
    const gg_communities_answer *answer = gg_communities_answer_of(result);
    const gg_communities_answer *expected = gg_communities_answer_of(reference);
    for (size_t vertex = 0; vertex < vertices; vertex++)
        if (answer->labels[vertex] != expected->labels[vertex])
            ck_abort_msg("vertex %zu has %u, not %u", vertex, answer->labels[vertex], expected->labels[vertex]);
    ck_assert_uint_eq(answer->iterations, expected->iterations);
    ck_assert_uint_eq(answer->changed, expected->changed);
    ck_assert_uint_eq(answer->communities, expected->communities);
    ck_assert_double_eq(answer->modularity, expected->modularity);
}

/* It leaves the graph in a random ordering. */
static void assert_strategies(gg_graph *graph, uint32_t iterations) {
    gg_result *reference = propagate(graph, iterations, "serial", NULL);
    gg_error error;
    ASSERT_OK(gg_result_verify(reference, graph, NULL, &error), error);
    const gg_reorder_options order = {
        .struct_size = sizeof order, .execution = &conformance_execution, .method = "random"};
    for (int ordered = 0; ordered < 2; ordered++) {
        if (ordered)
            ASSERT_OK(gg_graph_reorder(graph, &order, &error), error);
        const char *strategy = NULL;
        for (size_t i = 1; (strategy = conformance_strategy(GG_ALGORITHM_COMMUNITIES, i)); i++) {
            gg_result *result = propagate(graph, iterations, strategy, &conformance_execution);
            ck_assert_str_eq(gg_result_report(result)->strategy, strategy);
            assert_same(result, reference, gg_graph_describe(graph)->vertices);
            gg_result_free(result);
        }
    }
    gg_result_free(reference);
}

START_TEST(finds_the_labels) {
    const shape rows = shape_at(_i / 4);
    gg_graph *graph = conformance_load(&rows, _i, false);
    assert_strategies(graph, _i % 4 < 2 ? 2 : 6);
    gg_graph_free(graph);
    free(rows.rows);
}
END_TEST

START_TEST(takes_an_empty_graph) {
    gg_graph *graph = conformance_load(&(shape){0}, _i, false);
    assert_strategies(graph, 0);
    gg_graph_free(graph);
}
END_TEST

/* Hubs that are too long for a thread's table and for a batch of chunks. Their leaves are also joined at random, so
 * the counts that decide are small and lie far apart. */
START_TEST(counts_the_votes_of_hubs) {
    enum { VERTICES = 280000, HUBS = 3 };
    shape rows = {"hubs", VERTICES, 0, calloc((size_t)VERTICES * (HUBS + 1), sizeof *rows.rows)};
    uint64_t seed = 1;
    for (gg_vertex leaf = 0; leaf < VERTICES - HUBS; leaf++) {
        for (gg_vertex i = 0; i <= HUBS; i++) {
            rows.rows[rows.count][i % 2] = leaf;
            rows.rows[rows.count++][1 - i % 2] = i < HUBS ? VERTICES - 1 - i : (gg_vertex)test_random(&seed, VERTICES);
        }
    }
    gg_graph *graph = conformance_load(&rows, _i, false);
    assert_strategies(graph, 3);
    gg_graph_free(graph);
    free(rows.rows);
}
END_TEST

static bool stop_after_two(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)user, (void)total;
    return strcmp(phase, "propagating") != 0 || done < 2;
}

START_TEST(takes_large_graphs) {
    const bool on_gpu = conformance_execution.backend == GG_BACKEND_CUDA;
    gg_graph *graph = conformance_generate(gg_generator_at((size_t)_i), on_gpu ? 17 : 14, 12, &conformance_execution);
    gg_execution execution = conformance_execution;
    execution.progress = stop_after_two;
    const gg_communities_options options = {.struct_size = sizeof options, .execution = &execution};
    gg_result *result = NULL;
    gg_error error;
    ck_assert_int_eq(gg_communities(&result, graph, &options, &error), GG_ERROR_CANCELLED);
    assert_strategies(graph, 0);

    execution = conformance_execution;
    execution.trace = true;
    result = propagate(graph, 2, NULL, &execution);
    ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
    ck_assert_uint_eq(gg_result_trace_at(result, 2)->arcs, gg_graph_describe(graph)->arcs);
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

void conformance_add_communities(TCase *small, TCase *large) {
    tcase_add_loop_test(small, finds_the_labels, 0, 4 * shape_count);
    tcase_add_loop_test(small, takes_an_empty_graph, 0, 2);
    tcase_add_loop_test(large, counts_the_votes_of_hubs, 0, 2);
    tcase_add_loop_test(large, takes_large_graphs, 0, 4);
}
