/* Every strategy gives each vertex the first vertex of its strong component, in few rounds on a chain. */
#include <stdlib.h>

#include "core/conformance_exact.h"

static gg_status label(gg_result **out, gg_graph *graph, const char *strategy, const gg_execution *execution,
                       gg_error *error) {
    const gg_components_options options = {sizeof options, execution, strategy};
    return gg_strong_components(out, graph, &options, error);
}

static const uint32_t *labels_of(const gg_result *result) {
    return gg_components_answer_of(result)->labels;
}

static const exact_algorithm subject = {GG_ALGORITHM_STRONG_COMPONENTS, label, labels_of};

static void add_row(shape *rows, gg_vertex from, gg_vertex to) {
    memcpy(rows->rows[rows->count++], (gg_vertex[]){from, to}, sizeof *rows->rows);
}

/* Cycles of `size` vertices, each with an arc to the next, or to the one before. */
static shape chain_of_cycles(uint32_t cycles, uint32_t size, bool downwards) {
    shape rows = {"chain of cycles", cycles * size, 0, calloc((size_t)cycles * (size + 1), sizeof *rows.rows)};
    for (gg_vertex first = 0; first < rows.vertices; first += size) {
        for (uint32_t i = 0; i < size; i++)
            add_row(&rows, first + i, first + (i + 1) % size);
        if (first > 0)
            add_row(&rows, downwards ? first : first - 1, downwards ? first - 1 : first);
    }
    return rows;
}

/* Communities of every size up to `largest`, with arcs between them that lead one way. */
static shape layered(uint32_t vertices, uint32_t largest) {
    shape rows = {"layered", vertices, 0, calloc(3 * (size_t)vertices, sizeof *rows.rows)};
    uint64_t seed = largest;
    for (gg_vertex vertex = 0, first = 0, end = 0; vertex < vertices; vertex++) {
        if (vertex == end) {
            first = vertex;
            end += 1 + (gg_vertex)test_random(&seed, largest < vertices - end ? largest : vertices - end);
        }
        add_row(&rows, vertex, first + (gg_vertex)test_random(&seed, end - first));
        add_row(&rows, vertex, first + (gg_vertex)test_random(&seed, end - first));
        add_row(&rows, (gg_vertex)test_random(&seed, vertex + 1) >> test_random(&seed, 2) * 12, vertex);
    }
    return rows;
}

START_TEST(finds_the_strong_components) {
    shape rows = shape_at(_i / 4);
    uint64_t seed = 1;
    for (size_t i = 0; _i % 4 == 2 && i < rows.count; i++) /* most shapes have no cycle until arcs are turned round */
        if (test_random(&seed, 2))
            memcpy(rows.rows[i], (gg_vertex[]){rows.rows[i][1], rows.rows[i - i % 2][0]}, sizeof *rows.rows);
    exact_assert_orderings(&subject, conformance_load(&rows, _i, false), NULL, rows.name);
    free(rows.rows);
}
END_TEST

START_TEST(labels_an_empty_directed_graph) {
    exact_assert_orderings(&subject, conformance_load(&(shape){0}, 0, false), &(gg_vertex){0}, "empty");
}
END_TEST

static size_t rounds_of_colouring(gg_graph *graph) {
    gg_execution execution = conformance_execution;
    execution.trace = true;
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(label(&result, graph, "colour", &execution, &error), error);
    size_t rounds = 0;
    for (size_t i = 0; gg_result_trace_at(result, i); i++)
        rounds += strcmp(gg_result_trace_at(result, i)->kind, "colour") == 0;
    gg_result_free(result);
    return rounds;
}

/* Cycles of one vertex make a path, and one cycle is deeper than a search on the card may go. */
static void assert_chain(uint32_t vertices, int variant) {
    const uint32_t size = (uint32_t[]){1, 2, 3, vertices}[variant / 2];
    shape rows = chain_of_cycles(vertices / size, size, variant % 2);
    gg_vertex *labels = calloc(vertices, sizeof *labels);
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        labels[vertex] = vertex - vertex % size;
    gg_graph *graph = conformance_load(&rows, variant % 2 * 2, false);
    ck_assert_uint_lt(rounds_of_colouring(graph), 100);
    exact_assert_orderings(&subject, graph, labels, rows.name);
    free(labels);
    free(rows.rows);
}

START_TEST(cuts_up_a_chain) {
    assert_chain(1200, _i);
}
END_TEST

START_TEST(cuts_up_a_long_chain) {
    assert_chain(120000, _i);
}
END_TEST

START_TEST(separates_communities) {
    shape rows = layered(5000, _i ? 300 : 6);
    exact_assert_orderings(&subject, conformance_load(&rows, 2 * _i, false), NULL, rows.name);
    free(rows.rows);
}
END_TEST

START_TEST(separates_many_communities) {
    conformance_execution.threads += 4; /* enough for `multistep` to colour */
    shape rows = layered(150000, _i ? 3000 : 6);
    exact_assert_orderings(&subject, conformance_load(&rows, 2 * _i, false), NULL, rows.name);
    conformance_execution.threads -= 4;
    free(rows.rows);
}
END_TEST

START_TEST(labelling_can_be_interrupted) {
    shape rows = layered(2000, 40);
    exact_assert_interruptions(&subject, conformance_load(&rows, 0, false));
    free(rows.rows);
}
END_TEST

void conformance_add_strong(TCase *small, TCase *large) {
    tcase_add_loop_test(small, finds_the_strong_components, 0, 4 * shape_count);
    tcase_add_test(small, labels_an_empty_directed_graph);
    tcase_add_loop_test(small, cuts_up_a_chain, 0, 8);
    tcase_add_loop_test(small, separates_communities, 0, 2);
    tcase_add_test(small, labelling_can_be_interrupted);
    tcase_add_loop_test(large, cuts_up_a_long_chain, 0, 8);
    tcase_add_loop_test(large, separates_many_communities, 0, 2);
}
