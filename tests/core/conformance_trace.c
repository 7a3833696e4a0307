/* A trace's counts agree with what the graph and the answer say that they must be. */
#include <stdlib.h>

#include "core/conformance.h"

static gg_execution traced(void) {
    gg_execution execution = conformance_execution;
    execution.trace = true;
    return execution;
}

static uint64_t counted(uint64_t count) {
    return count == GG_NOT_COUNTED ? 0 : count;
}

static bool is_kind(const gg_trace_row *row, const char *kind) {
    return strcmp(row->kind, kind) == 0;
}

static void assert_sound(const gg_result *result, gg_graph *graph) {
    gg_error error;
    ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
    ck_assert(gg_result_trace_at(result, 0)->seconds > 0);
    const gg_trace_row *row = NULL;
    for (size_t i = 0; (row = gg_result_trace_at(result, i)); i++) {
        ck_assert_uint_le(counted(row->atomics_lost), counted(row->atomics));
        if (row->lanes != GG_NOT_COUNTED)
            ck_assert(row->lanes % 32 == 0 && row->arcs <= row->lanes && row->lanes <= 32 * row->arcs);
    }
}

/* By vertex, counting each arc once. */
static uint32_t *degrees_of(const shape *rows, bool undirected) {
    size_t count = 0;
    uint64_t *arcs = shape_arcs(&count, rows, NULL, undirected);
    uint32_t *degrees = calloc(rows->vertices, sizeof *degrees);
    for (size_t i = 0; i < count; i++)
        degrees[arcs[i] >> 32]++;
    free(arcs);
    return degrees;
}

static void assert_push(const gg_trace_row *row, const gg_result *result, const uint32_t *degrees, uint32_t vertices) {
    const gg_bfs_answer *answer = gg_bfs_answer_of(result);
    const gg_run_report *report = gg_result_report(result);
    const bool naive = strcmp(report->strategy, "naive") == 0;
    gg_trace_row expected = {0};
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        if (answer->distances[vertex] != row->step || degrees[vertex] == 0)
            continue;
        const int bin = naive || degrees[vertex] <= 8 ? GG_THREAD_BIN
                        : degrees[vertex] <= 512      ? GG_WARP_BIN
                                                      : GG_BLOCK_BIN;
        expected.bin_vertices[bin]++;
        expected.bin_arcs[bin] += degrees[vertex];
        expected.arcs += degrees[vertex];
    }
    ck_assert_uint_eq(counted(row->arcs), expected.arcs);
    for (int bin = 0; bin < GG_BINS && report->backend == GG_BACKEND_CUDA; bin++) {
        ck_assert_uint_eq(counted(row->bin_vertices[bin]), expected.bin_vertices[bin]);
        ck_assert_uint_eq(counted(row->bin_arcs[bin]), expected.bin_arcs[bin]);
    }
    const uint64_t found = row->step < answer->depth ? answer->level_sizes[row->step + 1] : 0;
    const uint64_t won = counted(row->atomics) - counted(row->atomics_lost);
    if (naive) /* one for each arc, and one for each place in the queue */
        ck_assert(won == 2 * found && counted(row->atomics) == expected.arcs + found);
    else if (report->backend == GG_BACKEND_CUDA)
        ck_assert_uint_ge(won, found);
    else
        ck_assert(won == found || counted(row->atomics) == 0);
}

START_TEST(traces_a_search) {
    const shape rows = shape_at(_i);
    gg_graph *graph = conformance_load(&rows, _i, false);
    uint32_t *degrees = degrees_of(&rows, _i % 2);
    const gg_execution execution = traced();
    gg_bfs_options options = {sizeof options, &execution, NULL, &(gg_vertex){0}, 1, _i % 3 == 0, false, 0};
    for (size_t i = 1; (options.strategy = conformance_strategy(GG_ALGORITHM_BFS, i)); i++) {
        gg_result *result = NULL;
        gg_error error;
        ASSERT_OK(gg_bfs(&result, graph, &options, &error), error);
        assert_sound(result, graph);
        const gg_bfs_answer *answer = gg_bfs_answer_of(result);
        ck_assert_str_eq(gg_result_trace_at(result, 0)->kind, "start");
        uint32_t next = 0;
        bool hopped = false;
        const gg_trace_row *row = NULL;
        for (size_t j = 1; (row = gg_result_trace_at(result, j)) && !is_kind(row, "parents"); j++) {
            ck_assert(hopped || (row->step == next && row->seconds > 0));
            ck_assert_uint_eq(row->frontier, answer->level_sizes[row->step]);
            if (is_kind(row, "push"))
                assert_push(row, result, degrees, rows.vertices);
            else if (row->step < answer->depth)
                ck_assert_uint_ge(counted(row->arcs), is_kind(row, "hop") ? 0 : answer->level_sizes[row->step + 1]);
            hopped |= is_kind(row, "hop");
            next = row->step + 1;
        }
        ck_assert(hopped || next >= answer->depth);
        gg_result_free(result);
    }
    free(degrees);
    free(rows.rows);
    gg_graph_free(graph);
}
END_TEST

START_TEST(traces_a_ranking) {
    gg_graph *graph = conformance_generate("kron", 12, 0, &conformance_execution);
    const uint64_t arcs = gg_graph_describe(graph)->arcs;
    const gg_execution execution = traced();
    gg_pagerank_options options = {.struct_size = sizeof options, .execution = &execution, .tolerance = 1e-3};
    for (size_t i = 1; (options.strategy = conformance_strategy(GG_ALGORITHM_PAGERANK, i)); i++) {
        gg_result *result = NULL;
        gg_error error;
        ASSERT_OK(gg_pagerank(&result, graph, &options, &error), error);
        assert_sound(result, graph);
        const gg_pagerank_answer *answer = gg_pagerank_answer_of(result);
        const gg_trace_row *last = gg_result_trace_at(result, answer->iterations);
        ck_assert_ptr_null(gg_result_trace_at(result, answer->iterations + 1));
        ck_assert(last->step == answer->iterations && last->seconds > 0);
        ck_assert_double_eq_tol(last->residual, answer->residual, 1e-12);
        ck_assert_uint_eq(last->arcs, strcmp(options.strategy, "cusparse") == 0 ? GG_NOT_COUNTED : arcs);
        ck_assert_uint_eq(counted(last->atomics), is_kind(last, "push") ? arcs : 0);
        gg_result_free(result);
    }
    gg_graph_free(graph);
}
END_TEST

START_TEST(traces_a_labelling) {
    gg_graph *graph = conformance_generate(_i ? "grid" : "kron", 12, 0, &conformance_execution);
    const gg_graph_info *info = gg_graph_describe(graph);
    const gg_execution execution = traced();
    gg_components_options options = {.struct_size = sizeof options, .execution = &execution};
    for (size_t i = 1; (options.strategy = conformance_strategy(GG_ALGORITHM_COMPONENTS, i)); i++) {
        gg_result *result = NULL;
        gg_error error;
        ASSERT_OK(gg_components(&result, graph, &options, &error), error);
        assert_sound(result, graph);
        const bool samples = strcmp(options.strategy, "afforest") == 0;
        uint64_t arcs = 0;
        uint64_t links = 0;
        const gg_trace_row *row = NULL;
        for (size_t j = 0; (row = gg_result_trace_at(result, j)); j++) {
            ck_assert(samples || row->step == 0 || row->arcs == info->arcs);
            arcs += counted(row->arcs);
            links += counted(row->atomics) - counted(row->atomics_lost);
        }
        if (samples)
            ck_assert(arcs > 0 && arcs < info->arcs / (_i ? 1 : 4));
        else
            ck_assert_uint_ge(links, info->vertices - gg_components_answer_of(result)->components);
        gg_result_free(result);
    }
    gg_graph_free(graph);
}
END_TEST

START_TEST(sums_what_is_past_the_last_row) {
    enum { LENGTH = GG_MAX_TRACE_ROWS + 50 };
    shape chain = {.vertices = LENGTH, .count = LENGTH - 1, .rows = calloc(LENGTH, sizeof *chain.rows)};
    for (gg_vertex vertex = 0; vertex < LENGTH; vertex++)
        memcpy(chain.rows[vertex], (gg_vertex[]){vertex, vertex + 1}, sizeof *chain.rows);
    gg_graph *graph = conformance_load(&chain, 0, false);
    gg_execution execution = {.struct_size = sizeof execution};
    const gg_bfs_options options = {.struct_size = sizeof options, .execution = &execution, .strategy = "serial"};
    for (int pass = 0; pass < 2; pass++) {
        gg_result *result = NULL;
        gg_error error;
        execution.trace = pass;
        ASSERT_OK(gg_bfs(&result, graph, &options, &error), error);
        const gg_trace_row *last = gg_result_trace_at(result, pass ? GG_MAX_TRACE_ROWS - 1 : 0);
        ck_assert(pass ? is_kind(last, "rest") && last->frontier == 52 && last->arcs == 51 : !last);
        ck_assert_ptr_null(gg_result_trace_at(result, GG_MAX_TRACE_ROWS));
        gg_result_free(result);
    }
    free(chain.rows);
    gg_graph_free(graph);
}
END_TEST

void conformance_add_trace(TCase *small) {
    tcase_add_loop_test(small, traces_a_search, 0, shape_count);
    tcase_add_test(small, traces_a_ranking);
    tcase_add_loop_test(small, traces_a_labelling, 0, 2);
    tcase_add_test(small, sums_what_is_past_the_last_row);
}
