/* Graphs and answers on several ranks against those of one process. mpirun starts it, and rank 0 runs the tests. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "samples.h"
#include "support/support.h"

static gg_ranks *ranks;
static bool on_gpu;
static gg_execution alone, spread;
static gg_error error;

typedef struct pair {
    gg_graph *alone, *spread;
    uint32_t vertices;
} pair;

static pair open_both(const sample *which) {
    pair both = {0};
    ASSERT_OK(open_sample(&both.alone, which, &alone, &error), error);
    ASSERT_OK(open_sample(&both.spread, which, &spread, &error), error);
    both.vertices = (uint32_t)gg_graph_describe(both.alone)->vertices;
    return both;
}

static void free_both(pair both) {
    gg_graph_free(both.alone);
    gg_graph_free(both.spread);
}

static void check_report(const gg_result *result) {
    const gg_run_report *report = gg_result_report(result);
    ck_assert_str_eq(report->mode, ranks ? "distributed" : "resident");
    ck_assert_int_eq(report->ranks, ranks ? gg_ranks_count(ranks) : 0);
    ck_assert_int_eq(report->gpu_ranks, on_gpu ? report->ranks : 0);
    ck_assert_int_eq(report->backend, spread.backend);
}

/* The checker reads the graph that one process made, so it also finds faults in the shares. */
static void check_and_free(gg_result *expected, gg_result *found, pair both) {
    check_report(found);
    ASSERT_OK(gg_result_verify(found, both.alone, &alone, &error), error);
    gg_result_free(expected);
    gg_result_free(found);
}

static void compare_info(pair both, const sample *which) {
    const gg_graph_info *expected = gg_graph_describe(both.alone);
    const gg_graph_info *found = gg_graph_describe(both.spread);
    const uint64_t facts[][2] = {{found->vertices, expected->vertices},
                                 {found->edges, expected->edges},
                                 {found->arcs, expected->arcs},
                                 {found->loops, expected->loops},
                                 {found->duplicates, expected->duplicates},
                                 {found->directed, expected->directed},
                                 {found->looks_undirected, expected->looks_undirected},
                                 {(uint64_t)found->index_bits, (uint64_t)expected->index_bits},
                                 {found->max_degree, expected->max_degree},
                                 {found->max_degree_vertex, expected->max_degree_vertex},
                                 {found->weighted, expected->weighted},
                                 {found->weightless_rows, expected->weightless_rows}};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        ck_assert_msg(facts[i][0] == facts[i][1], "fact %zu differs", i);
    ck_assert_mem_eq(found->degree_classes, expected->degree_classes, sizeof found->degree_classes);
    ck_assert_int_eq(strstr(found->notes, "read it whole") != NULL, ranks && which->read_whole);
    const uint64_t even = found->arcs / (uint64_t)gg_ranks_count(ranks);
    ck_assert_uint_le(found->largest_share, even + even / 5 + 2 * found->max_degree + 1);
}

static void compare_bfs(pair both, gg_bfs_options options) {
    gg_result *expected = NULL;
    gg_result *found = NULL;
    options.struct_size = sizeof options;
    options.execution = &alone;
    ASSERT_OK(gg_bfs(&expected, both.alone, &options, &error), error);
    options.execution = &spread;
    ASSERT_OK(gg_bfs(&found, both.spread, &options, &error), error);
    ck_assert(memcmp(gg_bfs_answer_of(found)->distances, gg_bfs_answer_of(expected)->distances,
                     both.vertices * sizeof(uint32_t)) == 0);
    check_and_free(expected, found, both);
}

static double distance_between(const double *a, const double *b, uint32_t count) {
    double distance = 0;
    for (uint32_t i = 0; i < count; i++)
        distance += fabs(a[i] - b[i]);
    return distance;
}

static void compare_pagerank(pair both, gg_pagerank_options options) {
    gg_result *expected = NULL;
    gg_result *found = NULL;
    options.struct_size = sizeof options;
    options.execution = &alone;
    ASSERT_OK(gg_pagerank(&expected, both.alone, &options, &error), error);
    options.execution = &spread;
    ASSERT_OK(gg_pagerank(&found, both.spread, &options, &error), error);
    ck_assert_uint_eq(gg_pagerank_answer_of(found)->iterations, gg_pagerank_answer_of(expected)->iterations);
    ck_assert_double_le(
        distance_between(gg_pagerank_answer_of(found)->ranks, gg_pagerank_answer_of(expected)->ranks, both.vertices),
        options.precision == GG_PRECISION_SINGLE ? 1e-6 : 1e-12);
    check_and_free(expected, found, both);
}

static void compare_centrality(pair both, __typeof__(gg_katz) *find, bool weighted) {
    gg_result *expected = NULL;
    gg_result *found = NULL;
    gg_centrality_options options = {
        .struct_size = sizeof options, .execution = &alone, .iterations = 4, .weighted = weighted};
    ASSERT_OK(find(&expected, both.alone, &options, &error), error);
    options.execution = &spread;
    ASSERT_OK(find(&found, both.spread, &options, &error), error);
    ck_assert_double_le(distance_between(gg_centrality_answer_of(found)->centralities,
                                         gg_centrality_answer_of(expected)->centralities, both.vertices),
                        1e-9);
    check_and_free(expected, found, both);
}

static void compare_components(pair both) {
    gg_result *expected = NULL;
    gg_result *found = NULL;
    gg_execution twice = spread;
    twice.repeat = 1;
    gg_components_options options = {.struct_size = sizeof options, .execution = &alone};
    ASSERT_OK(gg_components(&expected, both.alone, &options, &error), error);
    options.execution = &twice;
    ASSERT_OK(gg_components(&found, both.spread, &options, &error), error);
    ck_assert(memcmp(gg_components_answer_of(found)->labels, gg_components_answer_of(expected)->labels,
                     both.vertices * sizeof(gg_vertex)) == 0);
    check_and_free(expected, found, both);
}

static void compare_personalized(pair both, bool weighted) {
    double *weights = calloc(both.vertices, sizeof *weights);
    weights[0] = 1;
    weights[both.vertices - 1] = 3;
    compare_pagerank(both, (gg_pagerank_options){.personalization = weights, .weighted = weighted, .iterations = 5});
    free(weights);
}

static size_t read_snapshot_of(char **bytes, gg_graph *graph) {
    const char *path = test_path("written.ggr");
    ASSERT_OK(gg_graph_write(graph, path, NULL, &error), error);
    FILE *file = fopen(path, "rb");
    ck_assert_int_eq(fseek(file, 0, SEEK_END), 0);
    const size_t size = (size_t)ftell(file);
    ck_assert_int_eq(fclose(file), 0);
    *bytes = test_read(path);
    return size;
}

/* A snapshot holds the ids, every arc, both of its weights and what is known of the rows. */
static void compare_gathered(pair both) {
    char *expected = NULL;
    char *found = NULL;
    const size_t size = read_snapshot_of(&expected, both.alone);
    ck_assert_uint_eq(read_snapshot_of(&found, both.spread), size);
    ck_assert(memcmp(found, expected, size) == 0);
    free(expected);
    free(found);
}

START_TEST(answers_are_those_of_one_process) {
    const sample *which = &samples[_i];
    if (on_gpu && !which->on_gpu)
        return;
    const pair both = open_both(which);
    const bool weighted = which->options.weights;
    spread.threads = 1 + _i % 2;
    compare_info(both, which);
    compare_bfs(both, (gg_bfs_options){0});
    compare_bfs(both, (gg_bfs_options){.parents = true, .limit_depth = true, .max_depth = 2});
    compare_components(both);
    compare_pagerank(both, (gg_pagerank_options){.weighted = weighted, .tolerance = 1e-2});
    compare_pagerank(both, (gg_pagerank_options){.precision = GG_PRECISION_SINGLE, .iterations = 3});
    compare_centrality(both, gg_katz, weighted);
    compare_centrality(both, gg_eigenvector, false);
    if (both.vertices > 0) {
        const gg_vertex sources[] = {both.vertices - 1, 0, both.vertices / 2};
        compare_bfs(both, (gg_bfs_options){.sources = sources, .source_count = 3, .parents = true});
        compare_personalized(both, weighted);
    }
    compare_gathered(both);
    free_both(both);
}
END_TEST

START_TEST(rows_are_dealt_in_several_rounds) {
    const pair both = open_both(&(sample){"grid", .scale = 21});
    compare_components(both);
    free_both(both);
}
END_TEST

static uint64_t bytes_to_search(const sample *which, uint64_t *levels) {
    gg_graph *graph = NULL;
    gg_result *result = NULL;
    ASSERT_OK(open_sample(&graph, which, &spread, &error), error);
    ASSERT_OK(
        gg_bfs(&result, graph, &(gg_bfs_options){.struct_size = sizeof(gg_bfs_options), .execution = &spread}, &error),
        error);
    const uint64_t bytes = gg_result_report(result)->exchanged_bytes;
    *levels = gg_bfs_answer_of(result)->depth + 2;
    gg_result_free(result);
    gg_graph_free(graph);
    return bytes;
}

/* Beside a set, each rank sends each other one at most 48 bytes a level. */
START_TEST(frontiers_travel_in_the_smaller_form) {
    const uint64_t count = (uint64_t)gg_ranks_count(ranks);
    const uint64_t pairs = count * (count - 1);
    uint64_t levels = 0;
    const uint64_t wide = bytes_to_search(&(sample){"uniform", .scale = 14}, &levels);
    const uint64_t bitmaps = levels * ((count - 1) * (1 << 14) / 8 + pairs * (48 + 16));
    ck_assert_uint_lt(bitmaps, (count - 1) * (1 << 14) * sizeof(gg_vertex) / 2);
    ck_assert_uint_le(wide, bitmaps);
    ck_assert_uint_ge(wide, (count - 1) * (1 << 14) / 8);
    const uint64_t deep = bytes_to_search(&(sample){"grid", .scale = 16}, &levels);
    ck_assert_uint_le(deep, levels * pairs * (48 + 4 * sizeof(gg_vertex)));
}
END_TEST

static void expect_same_refusal(const char *name, gg_load_options options) {
    const sample which = {name, .options = options};
    gg_graph *graph = NULL;
    gg_error expected;
    const gg_status status = open_sample(&graph, &which, &alone, &expected);
    ck_assert_int_ne(status, GG_OK);
    ck_assert_int_eq(open_sample(&graph, &which, &spread, &error), status);
    ASSERT_HAS(error.message, expected.message);
}

static void write_negative_snapshot(void) {
    gg_graph *graph = NULL;
    test_file("negative.el", "1 2 1\n2 3 1\n3 4 1\n4 5 1\n5 6 -1\n");
    ASSERT_OK(open_sample(&graph, &(sample){"negative.el", .options.any_weights = true}, &spread, &error), error);
    const gg_pagerank_options options = {.struct_size = sizeof options, .execution = &spread, .weighted = true};
    ck_assert_int_eq(gg_pagerank(&(gg_result *){NULL}, graph, &options, &error), GG_ERROR_VALUE);
    ASSERT_HAS(error.message, "from 5 to 6 has a negative weight");
    ASSERT_OK(gg_graph_write(graph, test_path("negative.ggr"), NULL, &error), error);
    gg_graph_free(graph);
}

/* Only the last rank reads the byte that is changed. */
static void write_damaged_snapshot(void) {
    gg_graph *graph = NULL;
    char *bytes = NULL;
    ASSERT_OK(open_sample(&graph, &(sample){"uniform", .scale = 14}, &alone, &error), error);
    const size_t size = read_snapshot_of(&bytes, graph);
    bytes[size - 1000] ^= 1;
    test_file_bytes("damaged.ggr", bytes, size);
    free(bytes);
    gg_graph_free(graph);
}

START_TEST(bad_input_is_refused_as_by_one_process) {
    test_file("late.mtx", "%%MatrixMarket matrix coordinate pattern general\n9 9 6\n1 2\n2 3\n3 4\n4 5\n5 6\n6 10\n");
    test_file("short.mtx", "%%MatrixMarket matrix coordinate pattern general\n9 9 6\n1 2\n2 3\n3 4\n4 5\n5 6\n");
    test_file("huge.el", "1 2 1\n2 3 1\n3 4 1\n4 5 1e308\n4 5 1e308\n");
    write_negative_snapshot();
    write_damaged_snapshot();
    expect_same_refusal("missing.el", (gg_load_options){0});
    expect_same_refusal("late.mtx", (gg_load_options){0});
    expect_same_refusal("short.mtx", (gg_load_options){0});
    expect_same_refusal("huge.el", (gg_load_options){.weights = true});
    expect_same_refusal("negative.el", (gg_load_options){.weights = true});
    expect_same_refusal("negative.ggr", (gg_load_options){.weights = true});
    expect_same_refusal("damaged.ggr", (gg_load_options){0});
}
END_TEST

static bool count_down(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase, (void)done, (void)total;
    return (*(int *)user)-- > 0;
}

static gg_status do_everything(const gg_execution *execution) {
    gg_graph *graph = NULL;
    gg_result *results[3] = {NULL};
    gg_status status =
        open_sample(&graph, &(sample){"skewed.el", .options.direction = GG_UNDIRECTED}, execution, &error);
    if (status == GG_OK)
        status = gg_bfs(&results[0], graph,
                        &(gg_bfs_options){.struct_size = sizeof(gg_bfs_options), .execution = execution}, &error);
    if (status == GG_OK)
        status = gg_pagerank(
            &results[1], graph,
            &(gg_pagerank_options){.struct_size = sizeof(gg_pagerank_options), .execution = execution, .iterations = 2},
            &error);
    if (status == GG_OK)
        status = gg_components(
            &results[2], graph,
            &(gg_components_options){.struct_size = sizeof(gg_components_options), .execution = execution}, &error);
    for (size_t i = 0; i < 3; i++)
        gg_result_free(results[i]);
    gg_graph_free(graph);
    return status;
}

START_TEST(cancelling_at_any_point_leaves_the_ranks_usable) {
    int left = 0;
    gg_execution execution = spread;
    execution.threads = 1;
    execution.progress = count_down;
    execution.progress_user = &left;
    int patience = 0;
    for (gg_status status = GG_ERROR_CANCELLED; status != GG_OK; left = ++patience) {
        ck_assert_msg(status == GG_ERROR_CANCELLED, "%s", error.message);
        status = do_everything(&execution);
    }
    ck_assert_int_gt(patience, 10);
}
END_TEST

START_TEST(other_calls_gather_the_graph) {
    const pair both = open_both(&(sample){"kron", .scale = 8});
    gg_result *result = NULL;
    const gg_bfs_options named = {.struct_size = sizeof named, .execution = &spread, .strategy = "direction"};
    ck_assert_int_eq(gg_bfs(&result, both.spread, &named, &error), GG_ERROR_ARGUMENT);
    gg_graph *bounded = NULL;
    const gg_load_options reading = {.struct_size = sizeof reading, .execution = &spread};
    ck_assert_int_eq(gg_graph_load_bounded(&bounded, "any.mtx", &reading, NULL, &error), GG_ERROR_ARGUMENT);
    ASSERT_OK(gg_cores(&result, both.spread, NULL, &error), error);
    ck_assert_str_eq(gg_result_report(result)->mode, "resident");
    ASSERT_OK(gg_result_verify(result, both.alone, &alone, &error), error);
    gg_result_free(result);
    compare_bfs(both, (gg_bfs_options){0});
    const gg_reorder_options order = {.struct_size = sizeof order, .method = "degree"};
    ASSERT_OK(gg_graph_reorder(both.spread, &order, &error), error);
    ASSERT_OK(gg_bfs(&result, both.spread, &named, &error), error);
    ASSERT_OK(gg_result_verify(result, both.alone, &alone, &error), error);
    gg_result_free(result);
    free_both(both);
}
END_TEST

static gg_status run_limited(gg_result **out, gg_graph *graph, int algorithm, uint64_t limit) {
    gg_execution limited = spread;
    limited.device_memory = limit;
    const gg_bfs_options search = {.struct_size = sizeof search, .execution = &limited};
    const gg_pagerank_options ranking = {.struct_size = sizeof ranking, .execution = &limited, .weighted = true};
    const gg_components_options labelling = {.struct_size = sizeof labelling, .execution = &limited};
    if (algorithm == GG_ALGORITHM_BFS)
        return gg_bfs(out, graph, &search, &error);
    return algorithm == GG_ALGORITHM_PAGERANK ? gg_pagerank(out, graph, &ranking, &error)
                                              : gg_components(out, graph, &labelling, &error);
}

START_TEST(ranks_on_one_gpu_name_a_limit_that_suffices_for_all) {
    static const char words[] = "the 3 ranks that share a GPU need up to ";
    const pair both =
        open_both(&(sample){_i == GG_ALGORITHM_COMPONENTS ? "grid" : "uniform", .scale = 11, .options.weights = true});
    gg_result *result = NULL;
    ck_assert_int_eq(run_limited(&result, both.spread, _i, 70 << 10), GG_ERROR_DEVICE_MEMORY);
    ASSERT_HAS(error.message, words);
    const uint64_t named = strtoull(strstr(error.message, words) + strlen(words), NULL, 10) << 10;
    ASSERT_OK(run_limited(&result, both.spread, _i, named), error);
    ck_assert_uint_le(3 * gg_result_report(result)->device_bytes, named);
    check_and_free(NULL, result, both);
    free_both(both);
}
END_TEST

static void dismiss(void) {
    gg_ranks_free(ranks);
}

static void join(void) {
    bool leads = true;
    const gg_status status = gg_ranks_join(&ranks, &leads, &error);
    if (!leads)
        exit(EXIT_SUCCESS);
    const char *expected = getenv("TEST_RANKS");
    if (status != GG_OK || atexit(dismiss) != 0 || (expected && gg_ranks_count(ranks) != strtol(expected, NULL, 10))) {
        printf("cannot join the ranks: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
    (void)setenv("CK_FORK", "no", 1);
}

Suite *test_suite(void) {
    join();
    on_gpu = getenv("TEST_RANKS_ON_GPU") != NULL;
    if (on_gpu)
        test_need_gpu();
    alone = (gg_execution){.struct_size = sizeof alone, .backend = GG_BACKEND_CPU, .threads = 1};
    spread = (gg_execution){.struct_size = sizeof spread,
                            .backend = on_gpu ? GG_BACKEND_CUDA : GG_BACKEND_CPU,
                            .ranks = ranks,
                            .same_device = true};
    Suite *suite = suite_create("ranks");
    TCase *tests = test_case(suite, "ranks");
    tcase_add_unchecked_fixture(tests, write_samples, NULL);
    tcase_add_loop_test(tests, answers_are_those_of_one_process, 0, sample_count);
    if (on_gpu) {
        tcase_add_loop_test(tests, ranks_on_one_gpu_name_a_limit_that_suffices_for_all, GG_ALGORITHM_BFS,
                            GG_ALGORITHM_COMPONENTS + 1);
    } else if (ranks) {
        tcase_add_test(tests, frontiers_travel_in_the_smaller_form);
        tcase_add_test(tests, bad_input_is_refused_as_by_one_process);
        tcase_add_test(tests, cancelling_at_any_point_leaves_the_ranks_usable);
        tcase_add_test(tests, other_calls_gather_the_graph);
    }
    if (gg_ranks_count(ranks) == 2)
        tcase_add_test(tests, rows_are_dealt_in_several_rounds);
    return suite;
}
