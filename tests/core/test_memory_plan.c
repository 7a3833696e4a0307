/* Graphs that do not fit the card: building in passes, streaming, and the limit on its memory. */
#include <math.h>
#include <stdlib.h>

#include "core/any.h"
#include "core/conformance.h"

#define KIB ((uint64_t)1024)

static const gg_execution on_cpu = {.struct_size = sizeof on_cpu, .backend = GG_BACKEND_CPU, .threads = 2};
static gg_error error;

static gg_execution limited(uint64_t device_memory, uint64_t chunk_arcs) {
    return (gg_execution){.struct_size = sizeof(gg_execution),
                          .backend = GG_BACKEND_CUDA,
                          .threads = 3,
                          .device_memory = device_memory,
                          .chunk_arcs = chunk_arcs};
}

/* Verifies and frees a result, and returns its report without the texts. */
static gg_run_report checked(gg_result *result, gg_graph *graph, const gg_execution *execution, const char *mode) {
    const gg_run_report report = *gg_result_report(result);
    ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
    ck_assert_int_eq(report.backend, GG_BACKEND_CUDA);
    ck_assert_str_eq(report.mode, mode);
    ck_assert(!execution->device_memory || report.device_bytes <= execution->device_memory);
    gg_result_free(result);
    return report;
}

static gg_run_report search(gg_graph *graph, const gg_execution *execution, gg_bfs_options options, const char *mode) {
    gg_result *result = NULL;
    options.struct_size = sizeof options;
    options.execution = execution;
    ASSERT_OK(gg_bfs(&result, graph, &options, &error), error);
    return checked(result, graph, execution, mode);
}

static gg_run_report label(gg_graph *graph, const gg_execution *execution, const char *mode) {
    gg_result *result = NULL;
    const gg_components_options options = {.struct_size = sizeof options, .execution = execution};
    ASSERT_OK(gg_components(&result, graph, &options, &error), error);
    return checked(result, graph, execution, mode);
}

static gg_run_report rank(gg_graph *graph, const gg_execution *execution, gg_pagerank_options options,
                          const char *mode) {
    gg_result *result = NULL;
    gg_result *expected = NULL;
    options.struct_size = sizeof options;
    options.iterations = 3;
    options.execution = &on_cpu;
    ASSERT_OK(gg_pagerank(&expected, graph, &options, &error), error);
    options.execution = execution;
    ASSERT_OK(gg_pagerank(&result, graph, &options, &error), error);
    double distance = 0;
    for (gg_vertex vertex = 0; vertex < gg_graph_describe(graph)->vertices; vertex++)
        distance += fabs(gg_pagerank_answer_of(result)->ranks[vertex] - gg_pagerank_answer_of(expected)->ranks[vertex]);
    ck_assert_double_le(distance, options.precision == GG_PRECISION_SINGLE ? 1e-6 : 1e-11);
    gg_result_free(expected);
    return checked(result, graph, execution, mode);
}

static void assert_all_stream(gg_graph *graph, const gg_execution *execution) {
    const uint64_t vertices = gg_graph_describe(graph)->vertices;
    const gg_vertex sources[] = {0, (gg_vertex)vertices - 1};
    double *teleport = calloc(vertices, sizeof *teleport);
    teleport[0] = teleport[vertices / 2] = 1;
    (void)search(graph, execution, (gg_bfs_options){.parents = true, .limit_depth = true, .max_depth = 40}, "streamed");
    (void)search(graph, execution,
                 (gg_bfs_options){.sources = sources, .source_count = 2, .limit_depth = true, .max_depth = 2},
                 "streamed");
    (void)label(graph, execution, "streamed");
    (void)rank(graph, execution, (gg_pagerank_options){.precision = GG_PRECISION_SINGLE}, "streamed");
    (void)rank(graph, execution, (gg_pagerank_options){.weighted = true, .personalization = teleport}, "streamed");
    free(teleport);
}

START_TEST(streams_awkward_graphs) {
    shape rows = shape_at(_i / 2);
    const gg_execution execution = limited(0, 1 + rows.count / (uint64_t)(3 + _i % 7));
    conformance_execution = execution;
    gg_graph *graph = conformance_load(&rows, _i % 4, true);
    assert_all_stream(graph, &execution);
    gg_graph_free(graph);
    free(rows.rows);
}
END_TEST

static gg_graph *weighted(const char *kind, uint32_t scale, const gg_execution *execution) {
    const gg_generate_options options = {
        .struct_size = sizeof options, .execution = execution, .kind = kind, .scale = scale, .weights = true};
    gg_graph *graph = NULL;
    ASSERT_OK(gg_graph_generate(&graph, &options, &error), error);
    return graph;
}

START_TEST(streams_within_a_limit) {
    static const char *const kinds[] = {"kron", "uniform", "geometric"};
    const gg_execution execution = limited(_i % 2 ? 230 * KIB : 280 * KIB, 1000 * (uint64_t)(_i % 2));
    gg_graph *graph = weighted(kinds[_i / 2], 11, &execution);
    gg_execution roomier = execution;
    roomier.device_memory += 130 * KIB;
    roomier.chunk_arcs = 2000;
    assert_all_stream(graph, &roomier);
    (void)rank(graph, &execution, (gg_pagerank_options){0}, "streamed");
    gg_graph_free(graph);
}
END_TEST

START_TEST(sends_only_what_is_needed) {
    const gg_execution execution = limited(1000 * KIB, 0);
    gg_graph *graph = weighted("kron", 14, &execution);
    const uint64_t arcs = gg_graph_describe(graph)->arcs;
    const gg_run_report searched = search(graph, &execution, (gg_bfs_options){0}, "streamed");
    const uint64_t tail_bytes = (arcs - searched.resident_arcs) * sizeof(gg_vertex);
    ck_assert_uint_gt(searched.device_bytes, execution.device_memory * 9 / 10);
    ck_assert_uint_lt(searched.streamed_bytes, tail_bytes / 10);
    ck_assert_uint_lt(label(graph, &execution, "streamed").streamed_bytes, tail_bytes / 100);
    const gg_run_report ranked = rank(graph, &execution, (gg_pagerank_options){0}, "streamed");
    ck_assert_uint_eq(ranked.streamed_bytes, 3 * (arcs - ranked.resident_arcs) * sizeof(gg_vertex));
    gg_graph_free(graph);
}
END_TEST

START_TEST(centralities_stream_too) {
    const gg_execution execution = limited(0, 5000);
    const gg_centrality_options options = {.struct_size = sizeof options, .execution = &execution, .weighted = true};
    gg_graph *graph = weighted("kron", 9, &execution);
    gg_result *result = NULL;
    ASSERT_OK((_i ? gg_katz : gg_eigenvector)(&result, graph, &options, &error), error);
    (void)checked(result, graph, &execution, "streamed");
    gg_graph_free(graph);
}
END_TEST

static void assert_same_graph(gg_graph *graph, gg_graph *expected) {
    char *texts[2];
    for (size_t i = 0; i < 2; i++) {
        ASSERT_OK(gg_graph_write(i ? graph : expected, test_path("built.mtx"), NULL, &error), error);
        texts[i] = test_read(test_path("built.mtx"));
    }
    ck_assert(strcmp(texts[0], texts[1]) == 0);
    ck_assert_int_eq(gg_graph_describe(graph)->index_bits, gg_graph_describe(expected)->index_bits);
    ck_assert_uint_eq(gg_graph_describe(graph)->max_degree, gg_graph_describe(expected)->max_degree);
    free(texts[0]);
    free(texts[1]);
}

/* One sort of the 65,536 arcs would take over 1 MiB. */
START_TEST(generates_in_passes) {
    const gg_execution execution = limited(700 * KIB, 0);
    gg_graph *graph = conformance_generate(_i ? "kron" : "uniform", 11, 0, &execution);
    gg_graph *expected = conformance_generate(_i ? "kron" : "uniform", 11, 0, &on_cpu);
    ck_assert_int_eq(gg_graph_describe(graph)->backend, GG_BACKEND_CUDA);
    (void)search(graph, &execution, (gg_bfs_options){.parents = true}, "resident");
    assert_same_graph(graph, expected);
    gg_graph_free(graph);
    gg_graph_free(expected);
}
END_TEST

START_TEST(builds_and_transposes_rows_in_passes) {
    enum { VERTICES = 20011, ROWS = 70000 };
    shape rows = {"scattered", VERTICES, ROWS, malloc(ROWS * sizeof *rows.rows)};
    for (uint64_t i = 0; i < ROWS; i++) { /* with loops and duplicates */
        rows.rows[i][0] = (gg_vertex)(i * i % VERTICES % 3000 * 6);
        rows.rows[i][1] = (gg_vertex)(i % 50000 * 7919 % VERTICES);
    }
    const gg_execution execution = limited(_i % 3 == 0 ? 1900 * KIB : 1150 * KIB, 0);
    gg_load_options reading = {.struct_size = sizeof reading,
                               .execution = &execution,
                               .direction = _i % 3 == 0 ? GG_UNDIRECTED : GG_DIRECTED,
                               .reverse = _i % 3 == 1,
                               .wide_index = _i / 3};
    gg_graph *graph = NULL;
    gg_graph *expected = NULL;
    ASSERT_OK(gg_graph_load(&graph, shape_file(&rows, false), &reading, &error), error);
    ck_assert_int_eq(gg_graph_describe(graph)->backend, GG_BACKEND_CUDA);
    const gg_execution for_both_ways = limited(1700 * KIB, 0);
    (void)search(graph, &for_both_ways, (gg_bfs_options){.parents = true}, "resident");
    reading.execution = &on_cpu;
    ASSERT_OK(gg_graph_load(&expected, shape_file(&rows, false), &reading, &error), error);
    assert_same_graph(graph, expected);
    gg_graph_free(graph);
    gg_graph_free(expected);
    free(rows.rows);
}
END_TEST

START_TEST(names_an_amount_that_suffices) {
    gg_graph *graph = conformance_generate("kron", 12, 0, &on_cpu);
    gg_execution execution = limited(_i ? 60 * KIB : 1, 0);
    gg_result *result = NULL;
    const gg_bfs_options options = {.struct_size = sizeof options, .execution = &execution};
    ck_assert_int_eq(gg_bfs(&result, graph, &options, &error), GG_ERROR_DEVICE_MEMORY);
    execution.device_memory = any_amount_needed(&error);
    ck_assert_msg(execution.device_memory, "%s", error.message);
    (void)search(graph, &execution, (gg_bfs_options){0}, "streamed");
    execution.device_memory -= KIB;
    ck_assert_int_eq(gg_bfs(&result, graph, &options, &error), GG_ERROR_DEVICE_MEMORY);
    gg_graph_free(graph);
}
END_TEST

START_TEST(a_resident_graph_makes_way_for_a_lower_limit) {
    const gg_execution unlimited = limited(0, 0);
    gg_graph *graph = conformance_generate("kron", 12, 0, &unlimited);
    const uint64_t bytes = label(graph, &unlimited, "resident").device_bytes;
    const gg_execution lower =
        limited(_i ? bytes + 16 * KIB : bytes * 3 / 4, 0); /* too little for the ranks, or at all */
    (void)rank(graph, &lower, (gg_pagerank_options){0}, "streamed");
    (void)label(graph, &unlimited, "resident");
    gg_graph_free(graph);
}
END_TEST

START_TEST(other_algorithms_fail_or_fall_back) {
    gg_execution execution = limited(300 * KIB, 0);
    gg_graph *graph = conformance_generate("kron", 12, 0, &on_cpu);
    gg_result *result = NULL;
    const gg_cores_options options = {.struct_size = sizeof options, .execution = &execution};
    ck_assert_int_eq(gg_cores(&result, graph, &options, &error), GG_ERROR_DEVICE_MEMORY);
    ASSERT_HAS(error.message, "cannot stream");
    execution.device_memory = any_amount_needed(&error);
    ck_assert_msg(execution.device_memory, "%s", error.message);
    ASSERT_OK(gg_cores(&result, graph, &options, &error), error);
    (void)checked(result, graph, &execution, "resident");
    execution.chunk_arcs = 1000;
    ck_assert_int_eq(gg_cores(&result, graph, &options, &error), GG_ERROR_ARGUMENT);
    gg_graph_free(graph);

    execution = (gg_execution){
        .struct_size = sizeof execution, .threads = 1, .purpose = GG_ALGORITHM_CORES, .device_memory = KIB * KIB};
    graph = conformance_generate("kron", 17, 0, &execution);
    ASSERT_OK(gg_cores(&result, graph, &options, &error), error);
    ck_assert_int_eq(gg_result_report(result)->backend, GG_BACKEND_CPU);
    ASSERT_HAS(gg_result_report(result)->backend_reason, "--device-memory is too small");
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

static bool stop_while_streaming(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)done;
    (void)total;
    return strcmp(phase, "streaming") != 0 || --*(int *)user > 0;
}

START_TEST(stops_when_told_and_runs_again) {
    int chunks = _i ? 3 : 12; /* among the heads, or the tails */
    gg_execution execution = limited(0, 1000);
    gg_graph *graph = conformance_generate("kron", 10, 0, &execution);
    gg_result *result = NULL;
    execution.progress = stop_while_streaming;
    execution.progress_user = &chunks;
    const gg_pagerank_options options = {.struct_size = sizeof options, .execution = &execution};
    ck_assert_int_eq(gg_pagerank(&result, graph, &options, &error), GG_ERROR_CANCELLED);
    execution.progress = NULL;
    execution.trace = true;
    (void)rank(graph, &execution, (gg_pagerank_options){0}, "streamed");
    gg_graph_free(graph);
}
END_TEST

Suite *test_suite(void) {
    test_need_gpu();
    Suite *suite = suite_create("memory plan");
    TCase *streaming = test_case(suite, "streaming");
    tcase_add_loop_test(streaming, streams_awkward_graphs, 0, 2 * shape_count);
    TCase *limits = test_case(suite, "limits");
    tcase_add_loop_test(limits, streams_within_a_limit, 0, 6);
    tcase_add_test(limits, sends_only_what_is_needed);
    tcase_add_loop_test(limits, centralities_stream_too, 0, 2);
    tcase_add_loop_test(limits, generates_in_passes, 0, 2);
    tcase_add_loop_test(limits, builds_and_transposes_rows_in_passes, 0, 6);
    tcase_add_loop_test(limits, names_an_amount_that_suffices, 0, 2);
    tcase_add_loop_test(limits, a_resident_graph_makes_way_for_a_lower_limit, 0, 2);
    tcase_add_test(limits, other_algorithms_fail_or_fall_back);
    tcase_add_loop_test(limits, stops_when_told_and_runs_again, 0, 2);
    return suite;
}
