/* Arrays give the graph that their rows describe, and get it back. */
#include <stdlib.h>

#include "core/conformance.h"

static void assert_arcs(gg_graph *graph, const shape *rows, bool mirror) {
    size_t count = 0;
    uint64_t *expected = shape_arcs(&count, rows, NULL, mirror);
    const gg_graph_info *info = gg_graph_describe(graph);
    ck_assert_int_eq(info->backend, conformance_execution.backend);
    ck_assert_uint_eq(info->vertices, rows->vertices);
    ck_assert_uint_eq(info->arcs, count);
    uint64_t *offsets = calloc(rows->vertices + 1, sizeof *offsets);
    gg_vertex *targets = calloc(count + 1, sizeof *targets);
    gg_error error;
    ASSERT_OK(gg_graph_to_csr(offsets, targets, NULL, graph, &conformance_execution, &error), error);
    size_t wrong = offsets[0] != 0 || offsets[rows->vertices] != count;
    for (uint64_t from = 0; from < rows->vertices; from++)
        for (uint64_t arc = offsets[from]; arc < offsets[from + 1]; arc++)
            wrong += (from << 32 | targets[arc]) != expected[arc];
    ck_assert_msg(wrong == 0, "%s has %zu other arcs", rows->name, wrong);
    free(targets);
    free(offsets);
    free(expected);
    gg_graph_free(graph);
}

/* As indices, and then as scattered ids of either sign. */
START_TEST(builds_from_pairs) {
    const shape rows = shape_at(_i / 2);
    const bool numbered = _i % 2;
    int64_t *ends = calloc(2 * rows.count + rows.vertices + 1, sizeof *ends);
    for (size_t i = 0; i < 2 * rows.count + rows.vertices; i++) {
        const int64_t vertex =
            i < 2 * rows.count ? rows.rows[i % rows.count][i / rows.count] : (int64_t)(i - 2 * rows.count);
        ends[i] = numbered ? vertex : (vertex - 5) * 1000000007;
    }
    const gg_array columns[] = {{GG_INT64, rows.count, ends, NULL},
                                {GG_INT64, rows.count, ends + rows.count, NULL},
                                {GG_INT64, rows.vertices, ends + 2 * rows.count, NULL}};
    const gg_array_options options = {.struct_size = sizeof options,
                                      .execution = &conformance_execution,
                                      .direction = _i / 2 % 2 ? GG_UNDIRECTED : GG_DIRECTED,
                                      .vertices = numbered ? NULL : &columns[2],
                                      .vertex_count = numbered ? rows.vertices : 0,
                                      .numbered = numbered};
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_from_edges(&graph, &columns[0], &columns[1], &options, &error), error);
    assert_arcs(graph, &rows, options.direction == GG_UNDIRECTED);
    free(ends);
    free(rows.rows);
}
END_TEST

START_TEST(builds_from_unsorted_rows_with_duplicates) {
    const shape rows = shape_at(_i);
    int32_t *offsets = calloc(rows.vertices + 2, sizeof *offsets);
    uint32_t *targets = calloc(rows.count + 1, sizeof *targets);
    for (size_t i = 0; i < rows.count; i++)
        offsets[rows.rows[i][0] + 2]++;
    for (size_t i = 2; i < rows.vertices + 2; i++)
        offsets[i] += offsets[i - 1];
    for (size_t i = 0; i < rows.count; i++)
        targets[offsets[rows.rows[i][0] + 1]++] = rows.rows[i][1];
    const gg_array_options options = {.struct_size = sizeof options, .execution = &conformance_execution};
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_from_csr(&graph, &(gg_array){GG_INT32, rows.vertices + 1, offsets, NULL},
                                &(gg_array){GG_UINT32, rows.count, targets, NULL}, &options, &error),
              error);
    ASSERT_OK(gg_graph_reorder(
                  graph, &(gg_reorder_options){sizeof(gg_reorder_options), &conformance_execution, .method = "random"},
                  &error),
              error);
    assert_arcs(graph, &rows, false);
    free(targets);
    free(offsets);
    free(rows.rows);
}
END_TEST

void conformance_add_arrays(TCase *small) {
    tcase_add_loop_test(small, builds_from_pairs, 0, 2 * shape_count);
    tcase_add_loop_test(small, builds_from_unsorted_rows_with_duplicates, 0, shape_count);
}
