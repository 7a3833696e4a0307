/* The ids, weights and refusals of graphs from arrays. */
#include <gpugraph/gpugraph.h>

#include <math.h>
#include <stdlib.h>

#include "support/support.h"

#define ARRAY(tag, type, ...)                                                                                          \
    (&(gg_array){tag, sizeof((type[]){__VA_ARGS__}) / sizeof(type), (type[]){__VA_ARGS__}, NULL})
#define INTS(...) ARRAY(GG_INT64, int64_t, __VA_ARGS__)
#define TEXT(bytes, ...)                                                                                               \
    (&(gg_array){GG_TEXT, sizeof((int64_t[]){__VA_ARGS__}) / 8 - 1, bytes, (int64_t[]){__VA_ARGS__}})
#define OPTIONS(...) (&(gg_array_options){.struct_size = sizeof(gg_array_options), __VA_ARGS__})

static gg_graph *from_edges(const gg_array *sources, const gg_array *targets, const gg_array_options *options) {
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_from_edges(&graph, sources, targets, options, &error), error);
    return graph;
}

/* Also through a snapshot. It frees the graph. */
static void assert_ids(gg_graph *graph, const gg_array *expected) {
    gg_graph *graphs[2] = {graph};
    gg_error error;
    if (gg_graph_write(graph, test_path("ids.ggr"), NULL, NULL) == GG_OK)
        ASSERT_OK(gg_graph_load(&graphs[1], test_path("ids.ggr"), NULL, &error), error);
    for (size_t i = 0; i < 2 && graphs[i]; i++) {
        gg_array ids;
        ASSERT_OK(gg_graph_ids(&ids, graphs[i], &error), error);
        ck_assert_int_eq(ids.type, expected->type);
        ck_assert_uint_eq(ids.count, expected->count);
        if (ids.type == GG_TEXT)
            ck_assert(memcmp(ids.offsets, expected->offsets, 8 * (ids.count + 1)) == 0);
        ck_assert(memcmp(ids.values, expected->values,
                         ids.type == GG_TEXT ? (size_t)ids.offsets[ids.count] : 8 * ids.count) == 0);
        gg_graph_free(graphs[i]);
    }
}

START_TEST(ids_keep_their_values_in_any_mix_of_types) {
    assert_ids(from_edges(ARRAY(GG_INT32, int32_t, -1, 7), ARRAY(GG_UINT32, uint32_t, UINT32_MAX, 7), NULL),
               INTS(-1, 7, UINT32_MAX));
    assert_ids(from_edges(INTS(INT64_MAX), INTS(INT64_MIN), OPTIONS(.vertices = INTS(3))),
               INTS(INT64_MIN, 3, INT64_MAX));
    assert_ids(from_edges(INTS(2), ARRAY(GG_UINT64, uint64_t, UINT64_MAX), NULL),
               ARRAY(GG_UINT64, uint64_t, 2, UINT64_MAX));
    assert_ids(from_edges(INTS(2), INTS(2), OPTIONS(.numbered = true, .vertex_count = 4)), INTS(0, 1, 2, 3));
}
END_TEST

START_TEST(text_stays_text_and_is_not_read_past_its_end) {
    char *tight = memcpy(malloc(5), (char[]){'x', '9', 'a', '\n', 'b'}, 5);
    gg_graph *graph = from_edges(TEXT(tight, 1, 2, 5), TEXT("109", 0, 2, 3), NULL);
    free(tight);
    ck_assert_str_eq(gg_graph_describe(graph)->notes, "");
    assert_ids(graph, TEXT("109a\nb", 0, 2, 3, 6));
}
END_TEST

START_TEST(a_bipartite_graph_has_two_sides) {
    assert_ids(from_edges(INTS(5, 10), INTS(5, 5), OPTIONS(.bipartite = true)), TEXT("L:5L:10R:5", 0, 3, 7, 10));
    gg_graph *graph = NULL;
    ck_assert_int_eq(gg_graph_from_csr(&graph, INTS(0, 1), INTS(1), OPTIONS(.bipartite = true, .right_count = 2), NULL),
                     GG_OK);
    uint64_t offsets[4];
    gg_vertex targets[2];
    ck_assert_int_eq(gg_graph_to_csr(offsets, targets, NULL, graph, NULL, NULL), GG_OK);
    ck_assert_mem_eq(targets, ((gg_vertex[]){2, 0}), sizeof targets);
    assert_ids(graph, TEXT("L:0R:0R:1", 0, 3, 6, 9));
}
END_TEST

START_TEST(weights_of_duplicates_merge_as_in_a_file) {
    gg_graph *graph =
        from_edges(INTS(1, 1, 2), INTS(2, 2, 3), OPTIONS(.weights = (double[]){4, 0.5, 2}, .reverse = true));
    uint64_t offsets[4];
    gg_vertex targets[2];
    double weights[2];
    ck_assert_int_eq(gg_graph_to_csr(offsets, targets, weights, graph, NULL, NULL), GG_OK);
    ck_assert_mem_eq(weights, ((double[]){4.5, 2}), sizeof weights);
    ck_assert_uint_eq(gg_graph_describe(graph)->duplicates, 1);
    gg_result *result = NULL;
    const gg_sssp_options options = {sizeof options, .sources = &(gg_vertex){2}, .source_count = 1};
    ck_assert_int_eq(gg_sssp(&result, graph, &options, NULL), GG_OK);
    ck_assert_double_eq(gg_sssp_answer_of(result)->distances[0], 2.5);
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

START_TEST(no_edges_make_a_graph) {
    const gg_array none = {.type = _i % 2 ? GG_TEXT : GG_INT32};
    gg_graph *graph =
        from_edges(&none, &none, OPTIONS(.weights = (double[]){0}, .vertices = _i / 2 ? INTS(4, 4) : NULL));
    gg_result *result = NULL;
    const gg_pagerank_options options = {sizeof options, .weighted = true};
    ck_assert_uint_eq(gg_graph_describe(graph)->vertices, _i >= 2);
    ck_assert_int_eq(gg_pagerank(&result, graph, &options, NULL), GG_OK);
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

START_TEST(faulty_arrays_are_refused) {
    const gg_array_options *three = OPTIONS(.numbered = true, .vertex_count = 3);
    const struct {
        bool csr;
        gg_status status;
        const gg_array *first, *targets;
        const gg_array_options *options;
        const char *message;
    } cases[] = {
        {false, GG_ERROR_ARGUMENT, INTS(1, 2), INTS(1), NULL, "2 sources and 1 targets"},
        {false, GG_ERROR_ARGUMENT, INTS(1), TEXT("a", 0, 1), NULL, "some ids are text"},
        {false, GG_ERROR_ARGUMENT, &(gg_array){0}, INTS(1), NULL, "no known type"},
        {false, GG_ERROR_ARGUMENT, INTS(1), &(gg_array){.type = GG_INT32, .count = 1}, NULL, "no values"},
        {false, GG_ERROR_ARGUMENT, INTS(1), INTS(1), OPTIONS(.vertex_count = 2), "set `numbered`"},
        {false, GG_ERROR_ARGUMENT, INTS(1), INTS(1), OPTIONS(.duplicates = 9), "no rule 9"},
        {false, GG_ERROR_NO_SUCH_VERTEX, INTS(1, -1), INTS(1, 1), three, "sources[1] is -1"},
        {false, GG_ERROR_NO_SUCH_VERTEX, INTS(1), INTS(1LL << 32), three, "targets[0] is 4294967296"},
        {false, GG_ERROR_LIMIT, INTS(1), INTS(1), OPTIONS(.numbered = true, .vertex_count = 1U << 31), "limit"},
        {false, GG_ERROR_VALUE, INTS(-1), ARRAY(GG_UINT64, uint64_t, UINT64_MAX), NULL, "no 64-bit type"},
        {false, GG_ERROR_VALUE, INTS(1, 2), INTS(1, 2), OPTIONS(.weights = (double[]){1, NAN}), "weights[1] is nan"},
        {false, GG_ERROR_VALUE, TEXT("a", 0, 1, 1), TEXT("ab", 0, 1, 2), NULL, "sources[1] is empty"},
        {false, GG_ERROR_VALUE, TEXT("a", 0, 1), TEXT("a\0", 0, 2), NULL, "targets[0] holds a NUL"},
        {false, GG_ERROR_VALUE, TEXT("ab", 0, 9, 2), TEXT("ab", 0, 1, 2), NULL, "do not ascend"},
        {true, GG_ERROR_VALUE, &(gg_array){.type = GG_INT64}, INTS(0), NULL, "no offsets"},
        {true, GG_ERROR_VALUE, INTS(1, 1), INTS(0), NULL, "offsets[0] is 1"},
        {true, GG_ERROR_VALUE, INTS(0), INTS(0), NULL, "offsets[0] is 0"},
        {true, GG_ERROR_VALUE, INTS(0, 2, 1, 2), INTS(0, 0), NULL, "offsets[2] is 1"},
        {true, GG_ERROR_VALUE, INTS(0, -1, 2), INTS(0, 0), NULL, "offsets[1] is -1"},
        {true, GG_ERROR_VALUE, INTS(0, 1), INTS(0, 0), NULL, "targets, which is 2"},
        {true, GG_ERROR_NO_SUCH_VERTEX, INTS(0, 1), INTS(1), NULL, "targets[0] is 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        gg_graph *graph = NULL;
        gg_error error = {""};
        const gg_status status = (cases[i].csr ? gg_graph_from_csr : gg_graph_from_edges)(
            &graph, cases[i].first, cases[i].targets, cases[i].options, &error);
        ASSERT_HAS(error.message, cases[i].message);
        ck_assert_int_eq(status, cases[i].status);
        ck_assert_ptr_null(graph);
    }
}
END_TEST

START_TEST(the_first_fault_is_named_whichever_thread_meets_it) {
    enum { COUNT = 1 << 20, FIRST = (1 << 17) - 1 };
    int32_t *ends = calloc(COUNT, sizeof *ends);
    memset(ends + FIRST, 0xff, (COUNT - FIRST) * sizeof *ends);
    const gg_array array = {GG_INT32, COUNT, ends, NULL};
    const gg_execution execution = {.struct_size = sizeof execution, .threads = 8};
    gg_graph *graph = NULL;
    gg_error error;
    ck_assert_int_eq(gg_graph_from_edges(&graph, &array, &array,
                                         OPTIONS(.execution = &execution, .numbered = true, .vertex_count = 1), &error),
                     GG_ERROR_NO_SUCH_VERTEX);
    ASSERT_HAS(error.message, "sources[131071] is -1");
    assert_ids(from_edges(&array, &array, OPTIONS(.execution = &execution)), INTS(-1, 0));
    free(ends);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("arrays");
    TCase *tests = test_case(suite, "arrays");
    tcase_add_test(tests, ids_keep_their_values_in_any_mix_of_types);
    tcase_add_test(tests, text_stays_text_and_is_not_read_past_its_end);
    tcase_add_test(tests, a_bipartite_graph_has_two_sides);
    tcase_add_test(tests, weights_of_duplicates_merge_as_in_a_file);
    tcase_add_loop_test(tests, no_edges_make_a_graph, 0, 4);
    tcase_add_test(tests, faulty_arrays_are_refused);
    tcase_add_test(tests, the_first_fault_is_named_whichever_thread_meets_it);
    return suite;
}
