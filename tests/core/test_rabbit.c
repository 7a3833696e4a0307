/* The rabbit ordering, against the paper's serial method and on graphs whose communities are known. */
#include <stdlib.h>

#include "core/ordered.h"

enum { SMALL = 256, STRIDE = 159 }; /* one vertex a batch, and the step between those of equal degree */

typedef struct reference {
    int64_t edges[SMALL][SMALL], volumes[SMALL], arcs;
    gg_vertex members[SMALL][SMALL];
    uint32_t sizes[SMALL];
} reference;

static void merge_best(reference *self, gg_vertex from) {
    gg_vertex into = from;
    int64_t most = 0;
    for (gg_vertex other = 0; other < SMALL; other++) {
        const int64_t gain = self->edges[from][other] * self->arcs - self->volumes[from] * self->volumes[other];
        if (other != from && self->sizes[other] > 0 && gain > most) {
            most = gain;
            into = other;
        }
    }
    if (into == from)
        return;
    for (gg_vertex other = 0; other < SMALL; other++)
        self->edges[other][into] = self->edges[into][other] += self->edges[from][other];
    self->volumes[into] += self->volumes[from];
    memcpy(self->members[into] + self->sizes[into], self->members[from], self->sizes[from] * sizeof(gg_vertex));
    self->sizes[into] += self->sizes[from];
    self->sizes[from] = 0;
}

static reference *aggregate(const shape *rows) {
    reference *self = calloc(1, sizeof *self);
    adjacency graph = adjacency_of(rows);
    gg_vertex turns[SMALL];
    self->arcs = graph.offsets[SMALL];
    for (gg_vertex vertex = 0; vertex < SMALL; vertex++) {
        for (uint32_t arc = graph.offsets[vertex]; arc < graph.offsets[vertex + 1]; arc++)
            self->volumes[vertex] += self->edges[vertex][graph.targets[arc]] = 1;
        self->members[vertex][self->sizes[vertex]++] = vertex;
        turns[vertex * STRIDE % SMALL] = vertex;
    }
    for (uint32_t degree = 0; degree < SMALL; degree++)
        for (uint32_t i = 0; i < SMALL; i++)
            if (graph.offsets[turns[i] + 1] - graph.offsets[turns[i]] == degree)
                merge_best(self, turns[i]);
    adjacency_free(&graph);
    return self;
}

START_TEST(a_small_graph_gets_the_serial_order) {
    uint64_t seed = (uint64_t)_i;
    const uint32_t count = 150U << _i;
    shape rows = ordered_blank(SMALL, count);
    for (uint32_t i = 0; i < count; i++) {
        const gg_vertex from = (gg_vertex)test_random(&seed, SMALL);
        ordered_link(&rows, from, from ^ (gg_vertex)test_random(&seed, i % 16 ? 32 : SMALL));
    }
    reference *expected = aggregate(&rows);
    gg_graph *graph = ordered_load(&rows, _i % 4);
    gg_vertex *order = ordered_by(graph, "rabbit", 0, 2);
    uint32_t parts = 0;
    int64_t cut = 0;
    for (gg_vertex root = 0, position = 0; root < SMALL; position += expected->sizes[root++]) {
        ck_assert(memcmp(order + position, expected->members[root], expected->sizes[root] * sizeof *order) == 0);
        parts += expected->sizes[root] > 0;
        for (gg_vertex other = 0; other < root; other++)
            cut += expected->sizes[root] > 0 && expected->sizes[other] > 0 ? expected->edges[root][other] : 0;
    }
    ck_assert_uint_eq(gg_graph_order(graph)->parts, parts);
    ck_assert_uint_eq(gg_graph_order(graph)->edge_cut, (uint64_t)cut);
    gg_graph_free(graph);
    free(order);
    free(expected);
    free(rows.rows);
}
END_TEST

START_TEST(a_ring_of_cliques_falls_into_its_cliques) {
    enum { CLIQUES = 32, SIZE = 40 };
    shape rows = ordered_cliques(CLIQUES, SIZE);
    gg_graph *graph = ordered_load(&rows, 0);
    gg_vertex *order = ordered_by(graph, "rabbit", 0, 3);
    ck_assert_uint_eq(gg_graph_order(graph)->parts, CLIQUES);
    ck_assert_uint_eq(gg_graph_order(graph)->edge_cut, CLIQUES);
    for (uint32_t position = 0; position < rows.vertices; position++)
        ck_assert_uint_eq(order[position] % CLIQUES, order[position - position % SIZE] % CLIQUES);
    gg_graph_free(graph);
    free(order);
    free(rows.rows);
}
END_TEST

/* Rows of the grid as communities would cut half of its edges. */
START_TEST(a_grid_falls_into_patches) {
    shape rows = ordered_grid(200, 200);
    gg_graph *graph = ordered_load(&rows, 1);
    free(ordered_by(graph, "rabbit", 0, 2));
    ck_assert_uint_ge(gg_graph_order(graph)->parts, 16);
    ck_assert_uint_le(gg_graph_order(graph)->edge_cut, rows.count / 16);
    gg_graph_free(graph);
    free(rows.rows);
}
END_TEST

START_TEST(neither_threads_nor_direction_matter) {
    shape rows = shape_at(_i);
    ordered_check_same(&rows, "rabbit", 0);
    free(rows.rows);
}
END_TEST

START_TEST(it_can_be_cancelled_at_any_report) {
    shape rows = ordered_blank(70000, 70000);
    for (gg_vertex leaf = 2; leaf < rows.vertices; leaf++)
        ordered_link(&rows, leaf, leaf % 2);
    ordered_check_cancelling(&rows, "rabbit");
    free(rows.rows);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("rabbit");
    TCase *all = test_case(suite, "rabbit");
    tcase_add_loop_test(all, a_small_graph_gets_the_serial_order, 0, 7);
    tcase_add_test(all, a_ring_of_cliques_falls_into_its_cliques);
    tcase_add_test(all, a_grid_falls_into_patches);
    tcase_add_loop_test(all, neither_threads_nor_direction_matter, 0, shape_count);
    tcase_add_test(all, it_can_be_cancelled_at_any_report);
    return suite;
}
