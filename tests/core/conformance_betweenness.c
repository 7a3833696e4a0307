/* Every strategy gives the scores of the definition, in any batch and ordering and however many paths there are. */
#include <math.h>
#include <stdlib.h>

#include "core/conformance.h"

enum { EXACT_VERTICES = 100, SAMPLES = 6 };

static gg_result *score(gg_graph *graph, gg_betweenness_options options) {
    options.struct_size = sizeof options;
    options.execution = options.execution ? options.execution : &conformance_execution;
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(gg_betweenness(&result, graph, &options, &error), error);
    return result;
}

static void assert_close(const gg_result *result, const double *expected, uint64_t vertices) {
    const double *scores = gg_betweenness_answer_of(result)->scores;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (!(fabs(scores[vertex] - expected[vertex]) <= 1e-10 * expected[vertex] + 1e-30))
            ck_abort_msg("%s: vertex %u has %.17g, not %.17g", gg_result_report(result)->strategy, vertex,
                         scores[vertex], expected[vertex]);
}

/* The first strategy goes through the verifier and, like the others, is compared with `expected` if that is given. */
static void assert_strategies(gg_graph *graph, gg_betweenness_options options, const double *expected) {
    gg_result *first = NULL;
    gg_error error;
    for (size_t i = 1; (options.strategy = conformance_strategy(GG_ALGORITHM_BETWEENNESS, i)); i++) {
        gg_result *result = score(graph, options);
        ck_assert_int_eq(gg_result_report(result)->backend, conformance_execution.backend);
        if (!first)
            ASSERT_OK(gg_result_verify(first = result, graph, NULL, &error), error);
        assert_close(result, expected ? expected : gg_betweenness_answer_of(first)->scores,
                     gg_graph_describe(graph)->vertices);
        if (result != first)
            gg_result_free(result);
    }
    gg_result_free(first);
}

static uint32_t hops[EXACT_VERTICES][EXACT_VERTICES];
static double paths[EXACT_VERTICES][EXACT_VERTICES];

static void count_all_paths(const shape *rows, bool undirected) {
    size_t count = 0;
    uint64_t *arcs = shape_arcs(&count, rows, NULL, undirected);
    memset(paths, 0, sizeof paths);
    for (gg_vertex s = 0; s < rows->vertices; s++) {
        shape_distances(hops[s], rows, undirected, &(gg_bfs_options){.sources = &s, .source_count = 1});
        paths[s][s] = 1;
        for (uint32_t level = 0; level < rows->vertices; level++)
            for (size_t i = 0; i < count; i++)
                if (hops[s][arcs[i] >> 32] == level && hops[s][(uint32_t)arcs[i]] == level + 1)
                    paths[s][(uint32_t)arcs[i]] += paths[s][arcs[i] >> 32];
    }
    free(arcs);
}

static void score_by_definition(double *scores, const shape *rows, bool undirected) {
    count_all_paths(rows, undirected);
    for (gg_vertex v = 0; v < rows->vertices; v++)
        for (gg_vertex s = 0; s < rows->vertices; s++)
            for (gg_vertex t = undirected ? s : 0; t < rows->vertices; t++)
                if (s != v && t != v && paths[s][v] * paths[v][t] > 0 && hops[s][v] + hops[v][t] == hops[s][t])
                    scores[v] += paths[s][v] * paths[v][t] / paths[s][t];
}

START_TEST(scores_the_shapes) {
    shape rows = shape_at(_i / 4);
    gg_graph *graph = conformance_load(&rows, _i, false);
    assert_strategies(graph, (gg_betweenness_options){.sources = &(gg_vertex){0}, .source_count = 1}, NULL);
    assert_strategies(graph, (gg_betweenness_options){.samples = SAMPLES, .normalize = _i % 3 == 0}, NULL);
    if (rows.vertices <= EXACT_VERTICES) {
        double expected[EXACT_VERTICES] = {0};
        score_by_definition(expected, &rows, _i % 2);
        assert_strategies(graph, (gg_betweenness_options){0}, expected);
    }
    gg_graph_free(graph);
    free(rows.rows);
}
END_TEST

START_TEST(scores_an_empty_graph) {
    gg_graph *graph = conformance_load(&(shape){0}, 0, false);
    assert_strategies(graph, (gg_betweenness_options){0}, NULL);
    assert_strategies(graph, (gg_betweenness_options){.samples = 3, .normalize = true}, NULL);
    gg_graph_free(graph);
}
END_TEST

static void add_row(shape *rows, gg_vertex from, gg_vertex to) {
    memcpy(rows->rows[rows->count++], (gg_vertex[]){from, to}, sizeof *rows->rows);
}

/* From vertex 0, a chain of fans multiplies its paths past 1e308, and a plain chain of the same length has one path.
 * They meet at the last fan's end, which leads on to a last vertex. The late fans are wide enough for a team. */
START_TEST(counts_more_paths_than_a_double_holds) {
    enum { FANS = 180, NARROW = 64, WIDE = 9000, WIDE_FANS = 2, PLAIN = 2 * FANS - 1, FIRST_BLADE = FANS + PLAIN + 2 };
    enum { VERTICES = FIRST_BLADE + (FANS - WIDE_FANS) * NARROW + WIDE_FANS * WIDE };
    shape rows = {.vertices = FIRST_BLADE, .rows = calloc((size_t)2 * VERTICES, sizeof *rows.rows)};
    for (gg_vertex fan = 0; fan < FANS; fan++)
        for (int blade = 0; blade < (fan < FANS - WIDE_FANS ? NARROW : WIDE); blade++) {
            add_row(&rows, fan, rows.vertices);
            add_row(&rows, rows.vertices++, fan + 1);
        }
    for (gg_vertex link = 0; link <= PLAIN; link++)
        add_row(&rows, link == 0 ? 0 : FANS + link, link == PLAIN ? FANS : FANS + link + 1);
    add_row(&rows, FANS, FIRST_BLADE - 1);

    gg_graph *graph = conformance_load(&rows, _i, false);
    const gg_betweenness_options from_start = {.sources = &(gg_vertex){0}, .source_count = 1};
    gg_result *result = score(graph, from_start);
    const double *scores = gg_betweenness_answer_of(result)->scores;
    const double share = _i % 2 ? 0.5 : 1;
    ck_assert_double_eq_tol(scores[FANS], share, 1e-12);
    ck_assert_double_eq_tol(scores[FANS - 1], share * (WIDE + 2), 1e-6);
    ck_assert_double_eq_tol(scores[FANS + 1], share * (PLAIN - 1), 1e-9);
    assert_strategies(graph, from_start, scores);
    assert_strategies(graph, (gg_betweenness_options){.sources = (gg_vertex[]){0, 1, 2, 3, FANS}, .source_count = 5},
                      NULL);
    gg_result_free(result);
    gg_graph_free(graph);
    free(rows.rows);
}
END_TEST

START_TEST(samples_follow_the_seed_and_not_the_ordering) {
    gg_graph *graph = conformance_generate("kron", 10, 0, &conformance_execution);
    gg_result *first = score(graph, (gg_betweenness_options){.samples = 40, .seed = 1});
    gg_result *other = score(graph, (gg_betweenness_options){.samples = 40, .seed = 2});
    const gg_betweenness_answer *answer = gg_betweenness_answer_of(first);
    ck_assert(answer->sampled && answer->source_count == 40);
    ck_assert(memcmp(answer->sources, gg_betweenness_answer_of(other)->sources, 40 * sizeof(gg_vertex)) != 0);
    const gg_reorder_options shuffle = {sizeof shuffle, &conformance_execution, .method = "random"};
    gg_error error;
    ASSERT_OK(gg_graph_reorder(graph, &shuffle, &error), error);
    assert_strategies(graph, (gg_betweenness_options){.samples = 40, .seed = 1}, answer->scores);
    gg_result_free(first);
    gg_result_free(other);
    gg_graph_free(graph);
}
END_TEST

START_TEST(refuses_wrong_sources) {
    gg_graph *graph = conformance_generate("grid", 4, 0, &conformance_execution);
    gg_betweenness_options options = {sizeof options, &conformance_execution, .source_count = 1};
    gg_result *result = NULL;
    ck_assert_int_eq(gg_betweenness(&result, graph, &options, NULL), GG_ERROR_ARGUMENT);
    options.sources = &(gg_vertex){16};
    ck_assert_int_eq(gg_betweenness(&result, graph, &options, NULL), GG_ERROR_NO_SUCH_VERTEX);
    options.samples = 2;
    ck_assert_int_eq(gg_betweenness(&result, graph, &options, NULL), GG_ERROR_ARGUMENT);
    ck_assert_ptr_null(result);
    gg_graph_free(graph);
}
END_TEST

static bool stop_in_time(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase;
    ck_assert(total == 0 || done <= total);
    return --*(int *)user > 0;
}

START_TEST(a_cancelled_run_leaves_the_graph_usable) {
    gg_graph *graph = conformance_generate(_i ? "grid" : "kron", 10, 0, &conformance_execution);
    gg_execution execution = conformance_execution;
    gg_betweenness_options options = {sizeof options, &execution, .samples = 20};
    execution.progress = stop_in_time;
    for (size_t i = 1; (options.strategy = conformance_strategy(GG_ALGORITHM_BETWEENNESS, i)); i++)
        for (int reports = 1; reports < 6; reports++) {
            int left = reports;
            execution.progress_user = &left;
            gg_result *result = NULL;
            const gg_status status = gg_betweenness(&result, graph, &options, NULL);
            ck_assert_int_eq(status, left > 0 ? GG_OK : GG_ERROR_CANCELLED);
            gg_result_free(result);
            assert_strategies(graph, (gg_betweenness_options){.samples = 3}, NULL);
        }
    gg_graph_free(graph);
}
END_TEST

START_TEST(repeats_and_traces_add_nothing_up) {
    gg_graph *graph = conformance_generate("kron", 8, 0, &conformance_execution);
    gg_execution execution = conformance_execution;
    execution.repeat = 2;
    execution.trace = true;
    const gg_betweenness_options options = {.execution = &execution, .samples = 9};
    assert_strategies(graph, options, NULL);
    gg_result *result = score(graph, options);
    uint64_t sources = 0;
    for (size_t i = 0; gg_result_trace_at(result, i); i++) {
        sources += gg_result_trace_at(result, i)->frontier;
        ck_assert(gg_result_trace_at(result, i)->seconds >= 0);
    }
    ck_assert_uint_eq(sources, 9);
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

/* On a GPU the first and the last take several batches. */
START_TEST(scores_large_graphs) {
    static const struct {
        const char *kind;
        uint32_t scale, edge_factor, samples;
    } graphs[] = {{"kron", 19, 4, 11}, {"uniform", 17, 0, 2}, {"geometric", 17, 0, 3}, {"uniform", 12, 2, 1100}};
    gg_graph *graph =
        conformance_generate(graphs[_i].kind, graphs[_i].scale, graphs[_i].edge_factor, &conformance_execution);
    assert_strategies(graph, (gg_betweenness_options){.samples = graphs[_i].samples}, NULL);
    gg_graph_free(graph);
}
END_TEST

/* From a corner the counts pass 1e308. Each vertex's paths have one inner vertex fewer than they have hops. */
START_TEST(scores_a_large_grid) {
    enum { SIDE = 1024 };
    gg_graph *graph = conformance_generate("grid", 20, 0, &conformance_execution);
    const gg_betweenness_options options = {.sources = &(gg_vertex){0}, .source_count = 1};
    gg_result *result = score(graph, options);
    double total = 0;
    for (gg_vertex vertex = 0; vertex < SIDE * SIDE; vertex++)
        total += gg_betweenness_answer_of(result)->scores[vertex];
    ck_assert_double_eq_tol(2 * total, (double)SIDE * SIDE * (SIDE - 2) + 1, 0.1);
    assert_strategies(graph, options, gg_betweenness_answer_of(result)->scores);
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

void conformance_add_betweenness(TCase *small, TCase *large) {
    tcase_add_loop_test(small, scores_the_shapes, 0, 4 * shape_count);
    tcase_add_test(small, scores_an_empty_graph);
    tcase_add_loop_test(small, counts_more_paths_than_a_double_holds, 0, 4);
    tcase_add_test(small, samples_follow_the_seed_and_not_the_ordering);
    tcase_add_test(small, refuses_wrong_sources);
    tcase_add_loop_test(small, a_cancelled_run_leaves_the_graph_usable, 0, 2);
    tcase_add_test(small, repeats_and_traces_add_nothing_up);
    tcase_add_loop_test(large, scores_large_graphs, 0, 4);
    tcase_add_test(large, scores_a_large_grid);
}
