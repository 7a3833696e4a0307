/* The two orderings by METIS. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/ordered.h"
#include "reorder/ordering.h"

static const char *const methods[] = {"metis", "nested-dissection"};

START_TEST(a_ring_of_cliques_is_cut_between_cliques) {
    enum { CLIQUES = 4, SIZE = 50 };
    shape rows = ordered_cliques(CLIQUES, SIZE);
    gg_graph *graph = ordered_load(&rows, _i);
    gg_vertex *order = ordered_by(graph, "metis", CLIQUES, 2);
    ck_assert_uint_eq(gg_graph_order(graph)->parts, CLIQUES);
    ck_assert_uint_eq(gg_graph_order(graph)->edge_cut, CLIQUES);
    for (uint32_t position = 0; position < rows.vertices; position++)
        ck_assert(position % SIZE == 0 || order[position] == order[position - 1] + CLIQUES);
    free(order);
    free(ordered_by(graph, "metis", 0, 2));
    ck_assert_uint_eq(gg_graph_order(graph)->parts, 2);
    gg_graph_free(graph);
    free(rows.rows);
}
END_TEST

START_TEST(a_dissection_ends_with_the_separator) {
    enum { SIDE = 15, JOINT = 2 * SIDE * SIDE };
    shape rows = ordered_blank(JOINT + 1, 3ULL * JOINT);
    shape half = ordered_grid(SIDE, SIDE);
    for (uint32_t i = 0; i < 2 * half.count; i++)
        ordered_link(&rows, 2 * half.rows[i / 2][0] + i % 2, 2 * half.rows[i / 2][1] + i % 2);
    for (gg_vertex vertex = 0; vertex < 2 * SIDE; vertex++)
        ordered_link(&rows, JOINT, vertex);
    gg_graph *graph = ordered_load(&rows, _i);
    gg_vertex *order = ordered_by(graph, "nested-dissection", 0, 2);
    ck_assert_uint_eq(order[JOINT], JOINT);
    for (uint32_t position = 0; position < JOINT; position++)
        ck_assert_uint_eq(order[position] % 2, (order[0] + position / (JOINT / 2)) % 2);
    gg_graph_free(graph);
    free(order);
    free(half.rows);
    free(rows.rows);
}
END_TEST

START_TEST(any_number_of_parts_works_in_silence) {
    shape rows = shape_at(_i);
    adjacency edges = adjacency_of(&rows);
    const uint32_t n = rows.vertices;
    const uint32_t counts[] = {1, 2, 3, n + 1, UINT32_MAX, n / 8 + 1, n / 2 + 1, n - n / 16};
    FILE *printed = fopen(test_path("printed"), "w");
    ck_assert(printed && fflush(NULL) == 0);
    const int out = dup(STDOUT_FILENO);
    ck_assert(out >= 0 && dup2(fileno(printed), STDOUT_FILENO) >= 0);
    gg_graph *graph = ordered_load(&rows, _i % 4);
    for (size_t i = 0; i < (n < 2000 ? GG_LENGTH(counts) : 5); i++) {
        free(ordered_by(graph, "metis", counts[i], 1));
        const gg_order_info *info = gg_graph_order(graph);
        ck_assert_uint_eq(info->parts, gg_min(counts[i], n));
        ck_assert(info->parts > 1 || info->edge_cut == 0);
        ck_assert(info->parts < n || info->edge_cut == edges.offsets[n] / 2);
    }
    ck_assert(fflush(stdout) == 0 && dup2(out, STDOUT_FILENO) >= 0 && fclose(printed) == 0);
    char *text = test_read(test_path("printed"));
    ck_assert_str_eq(text, "");
    free(text);
    gg_graph_free(graph);
    adjacency_free(&edges);
    free(rows.rows);
}
END_TEST

START_TEST(neither_threads_nor_direction_matter) {
    shape rows = shape_at(_i / 2);
    ordered_check_same(&rows, methods[_i % 2], 0);
    free(rows.rows);
}
END_TEST

/* With or without a grid among them. */
START_TEST(a_host_of_small_components_stays_whole) {
    enum { VERTICES = 150000 };
    shape grid = ordered_grid(100, _i ? 500 : 1);
    shape rows = ordered_blank(VERTICES, 2ULL * VERTICES);
    for (size_t i = 0; i < grid.count; i++)
        ordered_link(&rows, grid.rows[i][0], grid.rows[i][1]);
    for (gg_vertex vertex = grid.vertices; vertex < VERTICES; vertex++)
        if (vertex % 5 > 2)
            ordered_link(&rows, vertex, vertex - 1);
    ordered_shuffle(&rows, 5);
    gg_graph *graph = ordered_load(&rows, 0);
    free(ordered_by(graph, "metis", 6, 2));
    ck_assert_uint_eq(gg_graph_order(graph)->parts, 6);
    ck_assert_int_eq(gg_graph_order(graph)->edge_cut > 0, _i);
    ck_assert_uint_le(gg_graph_order(graph)->edge_cut, 150);
    free(ordered_by(graph, "nested-dissection", 0, 2));
    const gg_vertex *positions = gg_graph_order(graph)->positions;
    for (size_t i = grid.count; i < rows.count; i++)
        if (labs((long)positions[rows.rows[i][0]] - (long)positions[rows.rows[i][1]]) > 2)
            ck_abort_msg("the ends of row %zu are apart", i);
    gg_graph_free(graph);
    free(grid.rows);
    free(rows.rows);
}
END_TEST

/* With a callback METIS runs in a child, and without one in this process. */
START_TEST(it_can_be_cancelled_at_any_report) {
    shape rows = ordered_grid(80, 80);
    ordered_check_cancelling(&rows, methods[_i]);
    free(rows.rows);
}
END_TEST

static void ignore(int signal_number) {
    (void)signal_number;
}

/* NOLINTBEGIN(cert-msc30-c,cert-msc32-c,cert-msc50-cpp,cert-msc51-cpp): the sequence is what is tested */
START_TEST(the_program_keeps_its_handlers_and_random_numbers) {
    shape rows = ordered_grid(20, 20);
    gg_graph *graph = ordered_load(&rows, 1);
    struct sigaction action = {.sa_handler = ignore, .sa_flags = SA_ONSTACK};
    ck_assert_int_eq(sigaction(SIGTERM, &action, NULL), 0);
    srand(9);
    const int expected = rand();
    srand(9);
    free(ordered_by(graph, methods[_i], 0, 1));
    ck_assert_int_eq(rand(), expected);
    ck_assert_int_eq(sigaction(SIGTERM, NULL, &action), 0);
    ck_assert(action.sa_handler == ignore && action.sa_flags & SA_ONSTACK);
    gg_graph_free(graph);
    free(rows.rows);
}
END_TEST
/* NOLINTEND(cert-msc30-c,cert-msc32-c,cert-msc50-cpp,cert-msc51-cpp) */

START_TEST(a_graph_past_the_index_width_is_refused) {
    const gg_orderer *orderer = NULL;
    gg_error error;
    ASSERT_OK(gg_orderer_find(&orderer, methods[_i], &error), error);
    gg_store graph = {.csr = {.vertices = 1 << 20, .arcs = 1ULL << 31}, .census.loops = 2};
    ASSERT_OK(orderer->admit(&graph, &error), error);
    graph.csr.arcs = UINT64_MAX;
    ck_assert_int_eq(orderer->admit(&graph, &error), GG_ERROR_LIMIT);
    ASSERT_HAS(error.message, "rcm, rabbit");
    ck_assert_ptr_null(strstr(error.message, methods[_i]));
}
END_TEST

Suite *test_suite(void) {
    const gg_reorder_options options = {sizeof options, .method = "metis"};
    gg_error error;
    const gg_status status = gg_reorder_check(&options, &error);
    if (status != GG_OK) {
        printf("%s\n", error.message);
        exit(status == GG_ERROR_IO && strstr(error.message, "libmetis-dev") ? 77 : EXIT_FAILURE);
    }
    Suite *suite = suite_create("metis");
    TCase *all = test_case(suite, "metis");
    tcase_add_loop_test(all, a_ring_of_cliques_is_cut_between_cliques, 0, 4);
    tcase_add_loop_test(all, a_dissection_ends_with_the_separator, 0, 4);
    tcase_add_loop_test(all, any_number_of_parts_works_in_silence, 0, shape_count);
    tcase_add_loop_test(all, neither_threads_nor_direction_matter, 0, 2 * shape_count);
    tcase_add_loop_test(all, a_host_of_small_components_stays_whole, 0, 2);
    tcase_add_loop_test(all, it_can_be_cancelled_at_any_report, 0, 2);
    tcase_add_loop_test(all, the_program_keeps_its_handlers_and_random_numbers, 0, 2);
    tcase_add_loop_test(all, a_graph_past_the_index_width_is_refused, 0, 2);
    return suite;
}
