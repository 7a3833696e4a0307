/* Every strategy gives the core numbers of the simple undirected graph, however the races fall. */
#include <stdlib.h>

#include "core/conformance_exact.h"

static gg_status peel(gg_result **out, gg_graph *graph, const char *strategy, const gg_execution *execution,
                      gg_error *error) {
    return gg_cores(out, graph, &(gg_cores_options){sizeof(gg_cores_options), execution, strategy}, error);
}

static const uint32_t *cores_of(const gg_result *result) {
    return gg_cores_answer_of(result)->cores;
}

static const exact_algorithm subject = {GG_ALGORITHM_CORES, peel, cores_of};

/* By the definition: the k-core is what remains when vertices with fewer than k neighbours are dropped. */
static uint32_t *defined_cores(const shape *rows) {
    size_t count = 0;
    uint64_t *arcs = shape_arcs(&count, rows, NULL, true);
    uint32_t *cores = calloc(rows->vertices, sizeof *cores);
    uint32_t *degrees = calloc(rows->vertices, sizeof *degrees);
    for (uint32_t k = 1; count > 0;) {
        memset(degrees, 0, rows->vertices * sizeof *degrees);
        for (size_t i = 0; i < count; i++)
            degrees[arcs[i] >> 32] += arcs[i] >> 32 != (gg_vertex)arcs[i];
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (degrees[arcs[i] >> 32] >= k && degrees[(gg_vertex)arcs[i]] >= k)
                arcs[kept++] = arcs[i];
        for (size_t i = 0; kept == count && i < count; i++)
            cores[arcs[i] >> 32] = k;
        k += kept == count;
        count = kept;
    }
    free(degrees);
    free(arcs);
    return cores;
}

START_TEST(finds_the_cores) {
    shape rows = shape_at(_i / 4);
    for (size_t i = 0; _i % 4 == 2 && i + 1 < rows.count; i += 3) /* opposite arcs */
        memcpy(rows.rows[i + 1], (gg_vertex[]){rows.rows[i][1], rows.rows[i][0]}, sizeof *rows.rows);
    uint32_t *cores = defined_cores(&rows);
    exact_assert_orderings(&subject, conformance_load(&rows, _i, false), cores, rows.name);
    free(cores);
    free(rows.rows);
}
END_TEST

START_TEST(peels_an_empty_graph) {
    exact_assert_orderings(&subject, conformance_load(&(shape){0}, _i, false), &(uint32_t){0}, "empty");
}
END_TEST

START_TEST(counts_the_shells) {
    gg_vertex rows[][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}, {3, 2}, {4, 0}, {5, 5}};
    gg_graph *graph = conformance_load(&(shape){"clique", 7, 9, rows}, 0, false);
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(peel(&result, graph, NULL, &conformance_execution, &error), error);
    const gg_cores_answer *answer = gg_cores_answer_of(result);
    ck_assert_uint_eq(answer->degeneracy, 3);
    ck_assert(memcmp(answer->shell_sizes, (uint32_t[]){2, 1, 0, 4}, 4 * sizeof(uint32_t)) == 0);
    ck_assert_ptr_null(gg_components_answer_of(result));
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

START_TEST(peeling_can_be_interrupted) {
    shape rows = shape_at(shape_count - 1);
    exact_assert_interruptions(&subject, conformance_load(&rows, _i, false));
    free(rows.rows);
}
END_TEST

START_TEST(peels_large_graphs) {
    static const struct {
        const char *kind;
        uint32_t scale;
    } graphs[] = {{"kron", 17}, {"uniform", 16}, {"grid", 18}, {"geometric", 16}};
    exact_assert_orderings(&subject, conformance_generate(graphs[_i].kind, graphs[_i].scale, 0, &conformance_execution),
                           NULL, graphs[_i].kind);
}
END_TEST

void conformance_add_cores(TCase *small, TCase *large) {
    tcase_add_loop_test(small, finds_the_cores, 0, 4 * shape_count);
    tcase_add_loop_test(small, peels_an_empty_graph, 0, 2);
    tcase_add_test(small, counts_the_shells);
    tcase_add_loop_test(small, peeling_can_be_interrupted, 0, 2);
    tcase_add_loop_test(large, peels_large_graphs, 0, 4);
}
