/* Every strategy counts the same triangles and coefficients, whichever way it intersects and whatever the ordering. */
#include <stdio.h>
#include <stdlib.h>

#include "core/conformance.h"

static gg_status try_run(gg_result **out, gg_graph *graph, gg_algorithm algorithm, const char *strategy,
                         const gg_execution *execution, gg_error *error) {
    if (algorithm == GG_ALGORITHM_TRIANGLES)
        return gg_triangles(out, graph, &(gg_triangles_options){sizeof(gg_triangles_options), execution, strategy},
                            error);
    return gg_clustering(out, graph, &(gg_clustering_options){sizeof(gg_clustering_options), execution, strategy},
                         error);
}

static gg_result *run(gg_graph *graph, gg_algorithm algorithm, const char *strategy, const gg_execution *execution) {
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(try_run(&result, graph, algorithm, strategy, execution, &error), error);
    return result;
}

static const void *values_of(const gg_result *result) {
    const gg_triangles_answer *answer = gg_triangles_answer_of(result);
    return answer ? (const void *)answer->counts : gg_clustering_answer_of(result)->coefficients;
}

static void assert_same(const gg_result *result, const gg_result *reference, const gg_graph *graph) {
    ck_assert_msg(memcmp(values_of(result), values_of(reference), gg_graph_describe(graph)->vertices * 8) == 0,
                  "%s: other values", gg_result_report(result)->strategy);
    const gg_triangles_answer *one = gg_triangles_answer_of(result);
    const gg_triangles_answer *other = gg_triangles_answer_of(reference);
    if (one)
        ck_assert(one->triangles == other->triangles && one->wedges == other->wedges);
    else
        ck_assert(gg_clustering_answer_of(result)->transitivity == gg_clustering_answer_of(reference)->transitivity);
}

/* The verifier checks the default strategy. The others, and then another ordering, must give the same bytes. */
static void assert_strategies(gg_graph *graph, gg_algorithm algorithm, bool all) {
    gg_result *reference = run(graph, algorithm, NULL, &conformance_execution);
    gg_error error;
    ck_assert_int_eq(gg_result_report(reference)->backend, conformance_execution.backend);
    ASSERT_OK(gg_result_verify(reference, graph, NULL, &error), error);
    const char *strategy = NULL;
    for (size_t i = 1; all && (strategy = conformance_strategy(algorithm, i)); i++) {
        gg_result *result = run(graph, algorithm, strategy, &conformance_execution);
        assert_same(result, reference, graph);
        if (conformance_execution.backend == GG_BACKEND_CUDA)
            ck_assert_uint_eq(gg_result_report(result)->device_bytes, gg_result_report(reference)->device_bytes);
        gg_result_free(result);
    }
    const gg_reorder_options shuffle = {
        .struct_size = sizeof shuffle, .execution = &conformance_execution, .method = "random"};
    ASSERT_OK(gg_graph_reorder(graph, &shuffle, &error), error);
    gg_result *result = run(graph, algorithm, NULL, &conformance_execution);
    assert_same(result, reference, graph);
    gg_result_free(result);
    gg_result_free(reference);
    gg_graph_free(graph);
}

static gg_algorithm algorithm_at(int index) {
    return index % 2 ? GG_ALGORITHM_CLUSTERING : GG_ALGORITHM_TRIANGLES;
}

/* Each pair of the first `clique` vertices is joined, and some both ways. Each further vertex has up to 40 arcs to or
 * from earlier ones, so rows of every length meet rows inside and outside the core. */
static shape clique_with_fringe(uint32_t clique, uint32_t vertices) {
    shape rows = {"clique", vertices, 0, calloc((size_t)clique * clique + (size_t)40 * vertices, sizeof *rows.rows)};
    uint64_t seed = vertices;
    for (gg_vertex from = 1; from < vertices; from++) {
        const uint64_t count = from < clique ? from + from / 8 : 1 + (39U >> test_random(&seed, 6));
        for (uint64_t i = 0; i < count; i++) {
            const gg_vertex to = (gg_vertex)(from < clique && i < from ? i : test_random(&seed, from + 1));
            const uint64_t turned = test_random(&seed, 2);
            rows.rows[rows.count][turned] = from;
            rows.rows[rows.count++][1 - turned] = to;
        }
    }
    return rows;
}

/* A shape is read in two of the four ways, which differ in both direction and width. */
START_TEST(counts_in_awkward_shapes) {
    shape rows = shape_at(_i / 4);
    const int undirected = _i / 2 % 2;
    assert_strategies(conformance_load(&rows, undirected + 2 * ((_i / 4 + undirected) % 2), false), algorithm_at(_i),
                      true);
    free(rows.rows);
}
END_TEST

START_TEST(counts_in_rows_of_every_length) {
    shape rows = _i < 8 ? clique_with_fringe(70, 1500) : clique_with_fringe(530, 600);
    assert_strategies(conformance_load(&rows, _i / 2, false), algorithm_at(_i), _i < 8);
    free(rows.rows);
}
END_TEST

START_TEST(counts_nothing_in_an_empty_graph) {
    assert_strategies(conformance_load(&(shape){0}, 0, false), algorithm_at(_i), true);
}
END_TEST

static bool allow_reports(void *left, const char *phase, uint64_t done, uint64_t total) {
    (void)phase, (void)done, (void)total;
    return (*(int *)left)-- > 0;
}

START_TEST(a_cancelled_count_leaves_the_graph_usable) {
    gg_graph *graph = conformance_generate("kron", 9, 8, &conformance_execution);
    gg_result *reference = run(graph, GG_ALGORITHM_TRIANGLES, NULL, &conformance_execution);
    int left = 0;
    gg_execution impatient = conformance_execution;
    impatient.progress = allow_reports;
    impatient.progress_user = &left;
    impatient.trace = true;
    gg_result *result = NULL;
    for (int reports = 0; !result; reports++) {
        left = reports;
        const gg_status status = try_run(&result, graph, GG_ALGORITHM_TRIANGLES, NULL, &impatient, NULL);
        ck_assert(status == GG_ERROR_CANCELLED || (status == GG_OK && reports > 0));
    }
    assert_same(result, reference, graph);
    ck_assert_str_eq(gg_result_trace_at(result, 0)->kind, "rank");
    gg_result_free(result);
    gg_result_free(reference);
    gg_graph_free(graph);
}
END_TEST

START_TEST(counts_in_large_graphs) {
    static const struct {
        const char *kind;
        uint32_t scale, edge_factor;
    } graphs[] = {{"kron", 17, 8}, {"uniform", 17, 8}, {"grid", 19, 0}, {"geometric", 17, 12}};
    assert_strategies(
        conformance_generate(graphs[_i].kind, graphs[_i].scale, graphs[_i].edge_factor, &conformance_execution),
        algorithm_at(_i), false);
}
END_TEST

/* More triangles than 32 bits hold, and rows of more than one chunk. */
START_TEST(counts_past_32_bits) {
    enum { CLIQUE = 2960 };
    const char *path = test_path("clique.el");
    FILE *file = fopen(path, "w");
    for (unsigned from = 0; from < CLIQUE; from++)
        for (unsigned to = 0; to < from; to++)
            (void)fprintf(file, "%u %u\n", from, to);
    ck_assert_int_eq(fclose(file), 0);
    const gg_load_options reading = {
        .struct_size = sizeof reading, .execution = &conformance_execution, .direction = GG_UNDIRECTED};
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_load(&graph, path, &reading, &error), error);
    gg_result *result = run(graph, GG_ALGORITHM_TRIANGLES, NULL, &conformance_execution);
    const uint64_t each = (uint64_t)(CLIQUE - 1) * (CLIQUE - 2) / 2;
    ck_assert_uint_eq(gg_triangles_answer_of(result)->triangles, each * CLIQUE / 3);
    for (gg_vertex vertex = 0; vertex < CLIQUE; vertex++)
        ck_assert_uint_eq(gg_triangles_answer_of(result)->counts[vertex], each);
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

void conformance_add_triangles(TCase *small, TCase *large) {
    tcase_add_loop_test(small, counts_in_awkward_shapes, 0, 4 * shape_count);
    tcase_add_loop_test(small, counts_in_rows_of_every_length, 0, 12);
    tcase_add_loop_test(small, counts_nothing_in_an_empty_graph, 0, 2);
    tcase_add_test(small, a_cancelled_count_leaves_the_graph_usable);
    tcase_add_loop_test(large, counts_in_large_graphs, 0, 4);
    if (conformance_execution.backend == GG_BACKEND_CUDA) /* it takes a CPU too long */
        tcase_add_test(large, counts_past_32_bits);
}
