/* Every strategy satisfies the verifier and agrees with the serial ranks, in both precisions and with every option. */
#include <math.h>
#include <stdlib.h>

#include "core/conformance.h"

static gg_result *rank(gg_graph *graph, gg_pagerank_options options, const char *strategy,
                       const gg_execution *execution) {
    options.struct_size = sizeof options;
    options.strategy = strategy;
    options.execution = execution;
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(gg_pagerank(&result, graph, &options, &error), error);
    return result;
}

static void assert_strategies(gg_graph *graph, gg_pagerank_options options, const char *name) {
    const size_t vertices = gg_graph_describe(graph)->vertices;
    gg_result *reference = rank(graph, options, "serial", NULL);
    const gg_pagerank_answer *expected = gg_pagerank_answer_of(reference);
    const char *strategy = NULL;
    for (size_t i = 1; (strategy = conformance_strategy(GG_ALGORITHM_PAGERANK, i)); i++) {
        gg_result *result = rank(graph, options, strategy, &conformance_execution);
        const gg_pagerank_answer *answer = gg_pagerank_answer_of(result);
        gg_error error;
        ck_assert_msg(gg_result_verify(result, graph, NULL, &error) == GG_OK, "%s: %s", name, error.message);
        ck_assert_str_eq(gg_result_report(result)->strategy, strategy);
        ck_assert_uint_eq(answer->iterations, expected->iterations);
        const double tolerance = options.precision == GG_PRECISION_SINGLE ? 1e-5 : 1e-10;
        for (size_t vertex = 0; vertex < vertices; vertex++)
            if (!(fabs(answer->ranks[vertex] - expected->ranks[vertex]) <= tolerance * expected->ranks[vertex]))
                ck_abort_msg("%s, %s: vertex %zu has %.17g, not %.17g", name, strategy, vertex, answer->ranks[vertex],
                             expected->ranks[vertex]);
        if (options.iterations && strcmp(strategy, "push") != 0) {
            gg_result *again = rank(graph, options, strategy, &conformance_execution);
            ck_assert_msg(memcmp(gg_pagerank_answer_of(again)->ranks, answer->ranks, vertices * sizeof(double)) == 0,
                          "%s, %s: a second run differs", name, strategy);
            gg_result_free(again);
        }
        gg_result_free(result);
    }
    gg_result_free(reference);
}

START_TEST(finds_the_ranks) {
    const shape rows = shape_at(_i / 4);
    gg_graph *graph = conformance_load(&rows, _i, true);
    double *teleport = calloc(rows.vertices, sizeof *teleport);
    for (gg_vertex vertex = 0; vertex < rows.vertices; vertex += 3)
        teleport[vertex] = 1 + vertex % 4;
    const bool swap = _i / 2 % 2 != _i % 2;
    const gg_pagerank_options runs[] = {
        {.set_damping = true, .damping = 0.3, .tolerance = 1.2345e-4, .weighted = swap},
        {.iterations = 3,
         .precision = GG_PRECISION_SINGLE,
         .weighted = !swap,
         .personalization = swap ? teleport : NULL},
        {.iterations = 2, .weighted = !swap, .personalization = swap ? NULL : teleport},
    };
    for (size_t i = 0; i < 3; i++)
        assert_strategies(graph, runs[i], rows.name);
    gg_graph_free(graph);
    free(teleport);
    free(rows.rows);
}
END_TEST

START_TEST(ranks_an_empty_graph) {
    gg_graph *graph = conformance_load(&(shape){0}, 0, true);
    assert_strategies(graph, (gg_pagerank_options){.weighted = true}, "empty");
    gg_graph_free(graph);
}
END_TEST

/* Large enough for several spans a warp, and for more vertices than shared memory holds. */
START_TEST(ranks_large_graphs) {
    const char *kind = gg_generator_at((size_t)_i);
    const bool on_gpu = conformance_execution.backend == GG_BACKEND_CUDA;
    gg_graph *graph = conformance_generate(kind, on_gpu ? 19 : 16, 10, &conformance_execution);
    assert_strategies(graph, (gg_pagerank_options){.iterations = 3}, kind);
    assert_strategies(graph, (gg_pagerank_options){.iterations = 3, .precision = GG_PRECISION_SINGLE}, kind);
    gg_graph_free(graph);
}
END_TEST

static bool stop_after_a_step(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)user, (void)total;
    return strcmp(phase, "iterating") != 0 || done == 0;
}

START_TEST(stops_for_each_reason) {
    gg_graph *graph = conformance_generate("kron", 12, 0, &conformance_execution);
    static const struct {
        gg_pagerank_options options;
        gg_stop stop;
    } cases[] = {
        {{.tolerance = 1e-12}, GG_STOP_CONVERGED},
        {{.precision = GG_PRECISION_SINGLE}, GG_STOP_CONVERGED},
        {{.max_iterations = 4}, GG_STOP_ITERATIONS},
        {{.tolerance = 1e-12, .precision = GG_PRECISION_SINGLE}, GG_STOP_PRECISION},
        {{.tolerance = 1e-30}, GG_STOP_PRECISION},
    };
    gg_execution watched = conformance_execution;
    watched.progress = stop_after_a_step;
    gg_pagerank_options endless = {.struct_size = sizeof endless, .execution = &watched, .iterations = UINT32_MAX};
    for (size_t i = 0; (endless.strategy = conformance_strategy(GG_ALGORITHM_PAGERANK, i)); i++) {
        gg_result *result = NULL;
        gg_error error;
        ck_assert_int_eq(gg_pagerank(&result, graph, &endless, &error), GG_ERROR_CANCELLED);
        for (size_t j = 0; j < sizeof cases / sizeof *cases; j++) {
            result = rank(graph, cases[j].options, endless.strategy, &conformance_execution);
            ck_assert_int_eq(gg_pagerank_answer_of(result)->stop, cases[j].stop);
            ck_assert_uint_lt(gg_pagerank_answer_of(result)->iterations, 300);
            ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
            gg_result_free(result);
        }
    }
    gg_graph_free(graph);
}
END_TEST

void conformance_add_pagerank(TCase *small, TCase *large) {
    tcase_add_loop_test(small, finds_the_ranks, 0, 4 * shape_count);
    tcase_add_test(small, ranks_an_empty_graph);
    tcase_add_loop_test(large, ranks_large_graphs, 0, 4);
    tcase_add_test(large, stops_for_each_reason);
}
