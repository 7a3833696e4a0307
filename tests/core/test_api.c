/* The promises of the public headers that hold on any back end. */
#include <gpugraph/gpugraph.h>

#include <stdlib.h>

#include "support/support.h"

static gg_graph *small_graph(void) {
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_load(&graph, test_file("small.el", "10 -5\n10 300\n300 7\n"), NULL, &error), error);
    return graph;
}

START_TEST(null_options_are_the_defaults_and_a_result_outlives_its_graph) {
    gg_graph *graph = small_graph();
    gg_result *result = NULL;
    ck_assert_int_eq(gg_bfs(&result, graph, NULL, NULL), GG_OK);
    gg_graph_free(graph);
    const gg_bfs_answer *answer = gg_bfs_answer_of(result);
    ck_assert_mem_eq(answer->distances, ((uint32_t[]){1, 2, 0, 1}), 4 * sizeof(uint32_t));
    ck_assert_ptr_null(answer->parents);
    ck_assert_uint_eq(answer->sources[0], 2);
    ASSERT_HAS(gg_result_report(result)->backend_reason, "CPU");
    gg_result_free(result);
}
END_TEST

START_TEST(ids_translate_both_ways) {
    gg_graph *graph = small_graph();
    gg_vertex vertex = 0;
    char id[3];
    ck_assert_int_eq(gg_graph_find(&vertex, graph, "300", NULL), GG_OK);
    ck_assert_uint_eq(gg_graph_id(graph, vertex, id, sizeof id), 3);
    ck_assert_str_eq(id, "30");
    ck_assert_uint_eq(gg_graph_id(graph, 4, id, sizeof id), 0);
    ck_assert_int_eq(gg_graph_find(&vertex, graph, "8", NULL), GG_ERROR_NO_SUCH_VERTEX);
    gg_graph_free(graph);
}
END_TEST

START_TEST(option_structs_may_be_older_or_newer) {
    gg_graph *graph = small_graph();
    gg_result *result = NULL;
    struct {
        gg_bfs_options known;
        uint64_t future;
    } options = {.known = {.struct_size = offsetof(gg_bfs_options, parents), .parents = true}};
    ck_assert_int_eq(gg_bfs(&result, graph, &options.known, NULL), GG_OK);
    ck_assert_ptr_null(gg_bfs_answer_of(result)->parents);
    gg_result_free(result);
    options.known.struct_size = sizeof options;
    ck_assert_int_eq(gg_bfs(&result, graph, &options.known, NULL), GG_OK);
    ck_assert_ptr_nonnull(gg_bfs_answer_of(result)->parents);
    gg_result_free(result);
    options.future = 1;
    ck_assert_int_eq(gg_bfs(&result, graph, &options.known, NULL), GG_ERROR_ARGUMENT);
    ck_assert_int_eq(gg_bfs(&result, graph, &(gg_bfs_options){0}, NULL), GG_ERROR_ARGUMENT);
    gg_graph_free(graph);
}
END_TEST

START_TEST(a_value_other_than_zero_needs_no_flag) {
    gg_graph *graph = small_graph();
    gg_result *results[3] = {0};
    ck_assert_int_eq(gg_bfs(&results[0], graph, &(gg_bfs_options){sizeof(gg_bfs_options), .max_depth = 1}, NULL),
                     GG_OK);
    ck_assert_int_eq(
        gg_sssp(&results[1], graph, &(gg_sssp_options){sizeof(gg_sssp_options), .max_distance = 1.5}, NULL), GG_OK);
    ck_assert_int_eq(
        gg_pagerank(&results[2], graph, &(gg_pagerank_options){sizeof(gg_pagerank_options), .damping = 0.5}, NULL),
        GG_OK);
    ck_assert_uint_eq(gg_bfs_answer_of(results[0])->reached, 3);
    ck_assert_uint_eq(gg_sssp_answer_of(results[1])->reached, 3);
    ck_assert_double_eq(gg_pagerank_answer_of(results[2])->damping, 0.5);
    for (size_t i = 0; i < 3; i++)
        gg_result_free(results[i]);
    gg_graph_free(graph);
}
END_TEST

START_TEST(wrong_calls_are_refused) {
    gg_graph *graph = small_graph();
    gg_result *result = NULL;
    gg_error error;
    gg_bfs_options options = {.struct_size = sizeof options, .source_count = 1};
    ck_assert_int_eq(gg_bfs(&result, NULL, NULL, &error), GG_ERROR_ARGUMENT);
    ck_assert_int_eq(gg_bfs(&result, graph, &options, &error), GG_ERROR_ARGUMENT);
    options.sources = &(gg_vertex){4};
    ck_assert_int_eq(gg_bfs(&result, graph, &options, &error), GG_ERROR_NO_SUCH_VERTEX);
    options = (gg_bfs_options){.struct_size = sizeof options, .strategy = "fastest"};
    ck_assert_int_eq(gg_bfs(&result, graph, &options, &error), GG_ERROR_ARGUMENT);
    ASSERT_HAS(error.message, "auto, serial, top-down, direction, naive, binned, resident, spmv");
    ck_assert_ptr_null(result);
    gg_graph_free(graph);
}
END_TEST

START_TEST(a_strategy_of_one_back_end_selects_it) {
    static const struct {
        const char *name;
        gg_backend backend;
    } cases[] = {{"serial", GG_BACKEND_CPU}, {"spmv", GG_BACKEND_CUDA}, {"direction", GG_BACKEND_AUTO}};
    gg_backend backend = GG_BACKEND_AUTO;
    ck_assert_int_eq(gg_strategy_resolve(&backend, GG_ALGORITHM_BFS, cases[_i].name, NULL), GG_OK);
    ck_assert_int_eq(backend, cases[_i].backend);
}
END_TEST

static bool count_down(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase, (void)done, (void)total;
    return (*(int *)user)-- > 0;
}

static gg_status whole_job(const char *path, const char *output, const gg_execution *execution) {
    gg_graph *graph = NULL;
    gg_result *result = NULL;
    gg_status status =
        gg_graph_load(&graph, path, &(gg_load_options){sizeof(gg_load_options), .execution = execution}, NULL);
    const gg_bfs_options options = {.struct_size = sizeof options, .execution = execution, .strategy = "direction"};
    if (status == GG_OK)
        status = gg_bfs(&result, graph, &options, NULL);
    if (status == GG_OK)
        status = gg_result_verify(result, graph, execution, NULL);
    const gg_write_options writing = {.struct_size = sizeof writing, .execution = execution};
    if (status == GG_OK)
        status = gg_result_write(result, graph, output, &writing, NULL);
    gg_result_free(result);
    gg_graph_free(graph);
    return status;
}

START_TEST(cancelling_at_any_report_keeps_the_old_output) {
    const char *path = test_file("job.el", "1 2\n2 3\n");
    const char *output = test_file("job.csv", "old");
    int allowed = 0;
    for (gg_status status = GG_ERROR_CANCELLED; status != GG_OK; allowed++) {
        int left = allowed;
        status = whole_job(path, output,
                           &(gg_execution){sizeof(gg_execution), .progress = count_down, .progress_user = &left});
        ck_assert_int_eq(status, left < 0 ? GG_ERROR_CANCELLED : GG_OK);
        char *text = test_read(output);
        ck_assert_str_eq(text, status == GG_OK ? "vertex,distance\n1,0\n2,1\n3,2\n" : "old");
        free(text);
    }
    ck_assert_int_gt(allowed, 10);
}
END_TEST

START_TEST(a_graph_too_large_for_memory_is_refused_at_once) {
    const gg_execution cpu = {.struct_size = sizeof cpu, .backend = GG_BACKEND_CPU};
    const gg_generate_options options = {sizeof options, &cpu, "kron", .scale = 30, .edge_factor = 4096};
    gg_graph *graph = NULL;
    gg_error error;
    ck_assert_int_eq(gg_graph_generate(&graph, &options, &error), GG_ERROR_MEMORY);
    ASSERT_HAS(error.message, "GB of memory");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("api");
    TCase *tests = test_case(suite, "api");
    tcase_add_test(tests, null_options_are_the_defaults_and_a_result_outlives_its_graph);
    tcase_add_test(tests, ids_translate_both_ways);
    tcase_add_test(tests, option_structs_may_be_older_or_newer);
    tcase_add_test(tests, a_value_other_than_zero_needs_no_flag);
    tcase_add_test(tests, wrong_calls_are_refused);
    tcase_add_loop_test(tests, a_strategy_of_one_back_end_selects_it, 0, 3);
    tcase_add_test(tests, cancelling_at_any_report_keeps_the_old_output);
    tcase_add_test(tests, a_graph_too_large_for_memory_is_refused_at_once);
    return suite;
}
