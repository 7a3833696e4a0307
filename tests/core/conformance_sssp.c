/* Every strategy gives the same bits for distances and a valid tree, for each form of lengths, and can be cancelled. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/conformance.h"

enum { NO_WEIGHTS, BYTES, WORDS, OUTGROWN, REALS, SCATTERED, WEIGHINGS };

static double weight_of(int weighing, size_t row) {
    uint64_t seed = row;
    const double roll = (double)test_random(&seed, 256);
    switch (weighing) {
    case BYTES:
        return row % 5 == 2 ? 0 : roll;
    case WORDS:
        return roll * roll;
    case OUTGROWN: /* 32 bits hold about 15 of these */
        return 0x1p28 - roll;
    case REALS:
        return row % 5 == 2 ? 0 : roll / 7;
    case SCATTERED: /* most sums swallow one of their terms */
        return ldexp(1.1, 4 * (int)roll - 500);
    default:
        return 1;
    }
}

static gg_graph *load_weighed(const shape *rows, int variant, int weighing) {
    const char *path = test_path("weighed.mtx");
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    (void)fprintf(file, "%%%%MatrixMarket matrix coordinate real general\n%u %u %zu\n", rows->vertices, rows->vertices,
                  rows->count);
    for (size_t i = 0; i < rows->count; i++)
        (void)fprintf(file, "%u %u %.17g\n", rows->rows[i][0] + 1, rows->rows[i][1] + 1, weight_of(weighing, i));
    ck_assert_int_eq(fclose(file), 0);
    const gg_load_options reading = {.struct_size = sizeof reading,
                                     .execution = &conformance_execution,
                                     .direction = variant % 2 ? GG_UNDIRECTED : GG_DIRECTED,
                                     .wide_index = variant / 2 % 2,
                                     .weights = weighing != NO_WEIGHTS};
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_load(&graph, path, &reading, &error), error);
    return graph;
}

/* Relaxes every row until nothing changes. The caller frees the distances. */
static double *relax_rows(const shape *rows, bool undirected, int weighing, const gg_sssp_options *search) {
    double *distances = calloc(rows->vertices, sizeof *distances);
    double *weights = calloc(rows->count + 1, sizeof *weights);
    for (size_t i = 0; i < rows->count; i++)
        weights[i] = weight_of(weighing, i);
    for (gg_vertex vertex = 0; vertex < rows->vertices; vertex++)
        distances[vertex] = INFINITY;
    for (size_t i = 0; i < search->source_count; i++)
        distances[search->sources[i]] = 0;
    for (bool changed = true, backwards = false; changed; backwards = !backwards) {
        changed = false;
        for (size_t turn = 0; turn < rows->count; turn++) {
            const size_t i = backwards ? rows->count - 1 - turn : turn;
            for (int end = 0; end <= undirected; end++) {
                const double sum = distances[rows->rows[i][end]] + weights[i];
                if (sum < distances[rows->rows[i][1 - end]] &&
                    !(search->limit_distance && sum > search->max_distance)) {
                    distances[rows->rows[i][1 - end]] = sum;
                    changed = true;
                }
            }
        }
    }
    free(weights);
    return distances;
}

static void assert_strategies(gg_graph *graph, gg_sssp_options options, const double *expected, const char *name) {
    options.struct_size = sizeof options;
    options.execution = &conformance_execution;
    for (size_t i = 1; (options.strategy = conformance_strategy(GG_ALGORITHM_SSSP, i)); i++) {
        gg_result *result = NULL;
        gg_error error;
        ASSERT_OK(gg_sssp(&result, graph, &options, &error), error);
        ck_assert_int_eq(gg_result_report(result)->backend, conformance_execution.backend);
        ck_assert_str_eq(gg_result_report(result)->strategy, options.strategy);
        const gg_sssp_answer *answer = gg_sssp_answer_of(result);
        uint64_t reached = 0;
        gg_vertex farthest = GG_NO_VERTEX;
        for (gg_vertex vertex = 0; vertex < gg_graph_describe(graph)->vertices; vertex++) {
            if (answer->distances[vertex] != expected[vertex])
                ck_abort_msg("%s, %s: vertex %u is at %.17g, not %.17g", name, options.strategy, vertex,
                             answer->distances[vertex], expected[vertex]);
            if (isfinite(expected[vertex]) && (reached++ == 0 || expected[vertex] > expected[farthest]))
                farthest = vertex;
        }
        ck_assert_uint_eq(answer->reached, reached);
        ck_assert_uint_eq(answer->farthest, farthest);
        ck_assert_int_eq(answer->parents != NULL, options.parents);
        if (options.parents)
            ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
        gg_result_free(result);
    }
}

static void shuffle(gg_graph *graph) {
    const gg_reorder_options options = {
        .struct_size = sizeof options, .execution = &conformance_execution, .method = "random"};
    gg_error error;
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error);
}

/* Each shape gets four of the weighings, and each weighing every way of loading. */
START_TEST(finds_the_distances) {
    const shape rows = shape_at(_i / 4);
    const int weighing = (_i + _i / 12) % WEIGHINGS;
    gg_graph *graph = load_weighed(&rows, _i, weighing);
    uint64_t seed = (uint64_t)_i;
    const gg_vertex several[] = {rows.vertices - 1, 0, (gg_vertex)test_random(&seed, rows.vertices), 0};
    gg_sssp_options search = {.sources = &several[1], .source_count = 1, .parents = true};
    double *expected = relax_rows(&rows, _i % 2, weighing, &search);
    assert_strategies(graph, search, expected, rows.name);

    search = (gg_sssp_options){.sources = several, .source_count = 4, .parents = _i % 3, .limit_distance = true};
    search.max_distance = isfinite(expected[rows.vertices / 3]) ? expected[rows.vertices / 3] : 2.5;
    free(expected);
    expected = relax_rows(&rows, _i % 2, weighing, &search);
    shuffle(graph);
    assert_strategies(graph, search, expected, rows.name);
    free(expected);
    free(rows.rows);
    gg_graph_free(graph);
}
END_TEST

static gg_graph *load_text(const char *text) {
    const gg_load_options reading = {
        .struct_size = sizeof reading, .execution = &conformance_execution, .any_weights = true};
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_load(&graph, test_file("rows.el", text), &reading, &error), error);
    return graph;
}

START_TEST(searches_an_empty_graph) {
    gg_graph *graph = load_text("# nothing\n");
    assert_strategies(graph, (gg_sssp_options){.parents = true}, &(double){0}, "empty");
    gg_graph_free(graph);
}
END_TEST

START_TEST(refuses_what_has_no_answer) {
    static const char *const cases[][2] = {{"1 2 1\n1 3 1\n3 2 5\n3 2 -2\n", "from 3 to 2 has the negative weight -2"},
                                           {"1 2 1e308\n2 3 1e308\n", "from 2 to 3 takes a distance past"}};
    gg_graph *graph = load_text(cases[_i][0]);
    shuffle(graph);
    gg_sssp_options options = {.struct_size = sizeof options, .execution = &conformance_execution};
    gg_result *result = NULL;
    gg_error error;
    ck_assert_int_eq(gg_sssp(&result, graph, &options, &error), GG_ERROR_VALUE);
    ASSERT_HAS(error.message, cases[_i][1]);
    options.limit_distance = true;
    options.max_distance = NAN;
    ck_assert_int_eq(gg_sssp(&result, graph, &options, &error), GG_ERROR_VALUE);
    ASSERT_HAS(error.message, "greatest distance");
    gg_graph_free(graph);
}
END_TEST

static gg_graph *generate_weighted(const char *kind, uint32_t scale, uint32_t edge_factor) {
    const gg_generate_options options = {.struct_size = sizeof options,
                                         .execution = &conformance_execution,
                                         .kind = kind,
                                         .scale = scale,
                                         .edge_factor = edge_factor,
                                         .weights = true};
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_generate(&graph, &options, &error), error);
    return graph;
}

START_TEST(traces_its_steps) {
    gg_graph *graph = generate_weighted("kron", 11, 0);
    gg_execution traced = conformance_execution;
    traced.trace = true;
    gg_sssp_options options = {.struct_size = sizeof options, .execution = &traced, .parents = true};
    for (size_t i = 0; (options.strategy = conformance_strategy(GG_ALGORITHM_SSSP, i)); i++) {
        gg_result *result = NULL;
        gg_error error;
        ASSERT_OK(gg_sssp(&result, graph, &options, &error), error);
        ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
        uint64_t arcs = 0;
        size_t rows = 0;
        for (const gg_trace_row *row = NULL; (row = gg_result_trace_at(result, rows)); rows++)
            arcs += row->arcs == GG_NOT_COUNTED ? 0 : row->arcs;
        ck_assert_uint_gt(arcs, gg_graph_describe(graph)->arcs / 10 * 9);
        ck_assert_str_eq(gg_result_trace_at(result, rows - 1)->kind, "parents");
        gg_result_free(result);
    }
    gg_graph_free(graph);
}
END_TEST

/* Large enough that each warp has several tiles, that a window is taken back, and that all blocks hop. */
START_TEST(searches_large_graphs) {
    static const struct {
        const char *kind;
        uint32_t scale, edge_factor;
    } graphs[] = {{"kron", 23, 1}, {"kron", 18, 16}, {"uniform", 16, 16}, {"grid", 18, 0}, {"geometric", 16, 6}};
    gg_graph *graph = generate_weighted(graphs[_i].kind, graphs[_i].scale, graphs[_i].edge_factor);
    gg_result *reference = NULL;
    gg_error error;
    ASSERT_OK(gg_sssp(&reference, graph, &(gg_sssp_options){sizeof(gg_sssp_options), .strategy = "serial"}, &error),
              error);
    assert_strategies(graph, (gg_sssp_options){.parents = _i > 0}, gg_sssp_answer_of(reference)->distances,
                      graphs[_i].kind);
    gg_result_free(reference);
    gg_graph_free(graph);
}
END_TEST

static bool stop_once_under_way(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)user;
    return !(strcmp(phase, "searching") == 0 && done > 0 && done < total);
}

START_TEST(stops_when_told_and_runs_again) {
    enum { LENGTH = 200000 };
    shape chain = {.vertices = LENGTH, .count = LENGTH - 1, .rows = calloc(LENGTH, sizeof *chain.rows)};
    for (gg_vertex vertex = 0; vertex < LENGTH; vertex++)
        memcpy(chain.rows[vertex], (gg_vertex[]){vertex, vertex + 1}, sizeof *chain.rows);
    gg_graph *graph = load_weighed(&chain, 0, BYTES);
    gg_execution watched = conformance_execution;
    watched.progress = stop_once_under_way;
    gg_sssp_options options = {
        .struct_size = sizeof options, .execution = &watched, .sources = &(gg_vertex){0}, .source_count = 1};
    for (size_t i = 0; (options.strategy = conformance_strategy(GG_ALGORITHM_SSSP, i)); i++) {
        gg_result *result = NULL;
        ck_assert_int_eq(gg_sssp(&result, graph, &options, NULL), GG_ERROR_CANCELLED);
        ck_assert_ptr_null(result);
    }
    options.limit_distance = true;
    options.max_distance = 1e5;
    double *expected = relax_rows(&chain, false, BYTES, &options);
    assert_strategies(graph, options, expected, "chain");
    gg_graph_free(graph);
    free(expected);
    free(chain.rows);
}
END_TEST

void conformance_add_sssp(TCase *small, TCase *large) {
    tcase_add_loop_test(small, finds_the_distances, 0, 4 * shape_count);
    tcase_add_test(small, searches_an_empty_graph);
    tcase_add_loop_test(small, refuses_what_has_no_answer, 0, 2);
    tcase_add_test(small, traces_its_steps);
    tcase_add_loop_test(large, searches_large_graphs, 0, 5);
    tcase_add_test(large, stops_when_told_and_runs_again);
}
