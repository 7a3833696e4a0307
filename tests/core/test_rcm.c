/* The rcm and bfs orderings, against a serial search. */
#include <stdlib.h>

#include "core/ordered.h"

static uint32_t degree_of(const adjacency *graph, gg_vertex vertex) {
    return graph->offsets[vertex + 1] - graph->offsets[vertex];
}

static int by_rising_degree(const void *a, const void *b, void *graph) {
    const gg_vertex u = *(const gg_vertex *)a;
    const gg_vertex v = *(const gg_vertex *)b;
    if (degree_of(graph, u) != degree_of(graph, v))
        return degree_of(graph, u) < degree_of(graph, v) ? -1 : 1;
    return u < v ? -1 : 1;
}

/* Appends the component of `start` to the queue, and returns its new length. */
static uint32_t search(gg_vertex *queue, uint32_t tail, bool *seen, adjacency *graph, gg_vertex start, bool sorts) {
    seen[start] = true;
    queue[tail] = start;
    for (uint32_t head = tail++; head < tail; head++) {
        const uint32_t first = tail;
        for (uint32_t arc = graph->offsets[queue[head]]; arc < graph->offsets[queue[head] + 1]; arc++) {
            if (!seen[graph->targets[arc]])
                queue[tail++] = graph->targets[arc];
            seen[graph->targets[arc]] = true;
        }
        if (sorts)
            qsort_r(queue + first, tail - first, sizeof *queue, by_rising_degree, graph);
    }
    return tail;
}

static void check_bfs(const gg_vertex *order, adjacency *graph) {
    gg_vertex *queue = calloc(graph->vertices, sizeof *queue);
    bool *seen = calloc(graph->vertices, sizeof *seen);
    gg_vertex hub = 0;
    for (gg_vertex vertex = 0; vertex < graph->vertices; vertex++)
        hub = degree_of(graph, vertex) > degree_of(graph, hub) ? vertex : hub;
    uint32_t tail = search(queue, 0, seen, graph, hub, false);
    for (int isolated = 0; isolated < 2; isolated++)
        for (gg_vertex vertex = 0; vertex < graph->vertices; vertex++)
            if (!seen[vertex] && (isolated || degree_of(graph, vertex) > 0))
                tail = search(queue, tail, seen, graph, vertex, false);
    ck_assert(memcmp(order, queue, graph->vertices * sizeof *queue) == 0);
    free(queue);
    free(seen);
}

/* Each component may start where it likes. */
static void check_rcm(const gg_vertex *order, adjacency *graph) {
    const uint32_t last = graph->vertices - 1;
    gg_vertex *queue = calloc(graph->vertices, sizeof *queue);
    bool *seen = calloc(graph->vertices, sizeof *seen);
    for (uint32_t position = 0, tail = 0; position <= last; position++) {
        if (position == tail)
            tail = search(queue, tail, seen, graph, order[last - position], true);
        if (queue[position] != order[last - position])
            ck_abort_msg("%u from the end is vertex %u, not %u", position, order[last - position], queue[position]);
    }
    free(queue);
    free(seen);
}

static void check_both(shape rows) {
    adjacency reference = adjacency_of(&rows);
    gg_vertex *first = NULL;
    for (int variant = 1; variant <= 2; variant++) {
        gg_graph *graph = ordered_load(&rows, variant);
        gg_vertex *order = ordered_by(graph, "bfs", 0, variant == 1 ? 3 : 2);
        check_bfs(order, &reference);
        free(order);
        order = ordered_by(graph, "rcm", 0, variant == 1 ? 1 : 5);
        check_rcm(order, &reference);
        ck_assert(!first || memcmp(first, order, rows.vertices * sizeof *order) == 0);
        free(first);
        first = order;
        gg_graph_free(graph);
    }
    free(first);
    adjacency_free(&reference);
    free(rows.rows);
}

static uint64_t bandwidth_after_rcm(shape rows) {
    ordered_shuffle(&rows, 7);
    gg_graph *graph = ordered_load(&rows, 0);
    free(ordered_by(graph, "rcm", 0, 2));
    gg_locality locality = {.struct_size = sizeof locality};
    gg_error error;
    ASSERT_OK(gg_graph_locality(&locality, graph, NULL, &error), error);
    gg_graph_free(graph);
    free(rows.rows);
    return locality.bandwidth;
}

/* Two large components, thousands of small ones and isolated vertices. */
static shape islands(void) {
    shape rows = ordered_blank(60000, 1 << 18);
    uint64_t seed = 1;
    for (gg_vertex first = 0, size = 12000; first + size < 55000; first += size) {
        size = first < 24000 ? 12000 : 1 + (uint32_t)test_random(&seed, 9);
        for (uint32_t i = 0; i < (size > 9 ? 6 * size : size); i++) {
            const uint64_t spread = 1 + test_random(&seed, i % 8 ? size : 9) % size;
            const gg_vertex from = first + (gg_vertex)test_random(&seed, spread);
            ordered_link(&rows, from, first + (gg_vertex)test_random(&seed, size));
        }
    }
    ordered_shuffle(&rows, 2);
    return rows;
}

START_TEST(awkward_shapes_get_the_serial_order) {
    check_both(shape_at(_i));
}
END_TEST

START_TEST(components_of_all_sizes_get_the_serial_order) {
    check_both(islands());
}
END_TEST

START_TEST(a_very_long_row_gets_the_serial_order) {
    shape rows = ordered_blank(280000, 300000);
    uint64_t seed = 3;
    for (gg_vertex leaf = 1; leaf < 275000; leaf++)
        ordered_link(&rows, leaf % 2 ? 0 : leaf, leaf % 2 ? leaf : 0);
    for (uint32_t i = 0; i < 20000; i++)
        ordered_link(&rows, 14 * i, (gg_vertex)test_random(&seed, rows.vertices));
    check_both(rows);
}
END_TEST

START_TEST(shuffled_bands_are_recovered) {
    ck_assert_uint_eq(bandwidth_after_rcm(ordered_grid(1, 5000)), 1);
    ck_assert_uint_le(bandwidth_after_rcm(ordered_grid(12, 300)), 13);
    ck_assert_uint_eq(bandwidth_after_rcm(ordered_grid(50, 50)), 50);

    shape paths = ordered_blank(7000, 7000);
    for (gg_vertex vertex = 1; vertex < paths.vertices; vertex++)
        if (vertex % 7 != 0)
            ordered_link(&paths, vertex - 1, vertex);
    ck_assert_uint_eq(bandwidth_after_rcm(paths), 1);
}
END_TEST

START_TEST(it_can_be_cancelled_at_any_report) {
    shape rows = islands();
    ordered_check_cancelling(&rows, _i ? "rcm" : "bfs");
    free(rows.rows);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("rcm");
    TCase *all = test_case(suite, "rcm");
    tcase_add_loop_test(all, awkward_shapes_get_the_serial_order, 0, shape_count);
    tcase_add_test(all, components_of_all_sizes_get_the_serial_order);
    tcase_add_test(all, a_very_long_row_gets_the_serial_order);
    tcase_add_test(all, shuffled_bands_are_recovered);
    tcase_add_loop_test(all, it_can_be_cancelled_at_any_report, 0, 2);
    return suite;
}
