/* gg_result_verify() finds any figure of a summary that is off by one. */
#include <stdlib.h>

#include "core/any.h"
#include "core/shapes.h"
#include "support/support.h"
#include "verify/summary.h"

static gg_graph *graph;
static gg_result *result;
static gg_error error;

static void find(gg_algorithm algorithm) {
    const gg_execution on_cpu = {.struct_size = sizeof on_cpu, .backend = GG_BACKEND_CPU};
    ASSERT_OK(any_run(&result, graph, algorithm, NULL, &on_cpu, &error), error);
    ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
}

static void make_graph(void) {
    shape rows = shape_named("sparse, a tile and one");
    ASSERT_OK(shape_build(&graph, &rows, (gg_array_options){0}, &error), error);
    free(rows.rows);
}

static void free_all(void) {
    gg_result_free(result);
    gg_graph_free(graph);
}

/* A figure's lowest byte comes first. */
static void assert_caught(const void *figure) {
    uint8_t *lowest = (uint8_t *)figure;
    *lowest ^= 1;
    ck_assert_int_eq(gg_result_verify(result, graph, NULL, &error), GG_ERROR_WRONG_ANSWER);
    *lowest ^= 1;
}

START_TEST(checks_levels) {
    find(GG_ALGORITHM_BFS);
    const gg_bfs_answer *answer = gg_bfs_answer_of(result);
    assert_caught(&answer->reached);
    assert_caught(&answer->depth);
    assert_caught(&answer->level_sizes[answer->depth]);
}
END_TEST

START_TEST(checks_the_farthest) {
    find(GG_ALGORITHM_SSSP);
    assert_caught(&gg_sssp_answer_of(result)->reached);
    assert_caught(&gg_sssp_answer_of(result)->farthest);
}
END_TEST

START_TEST(checks_shells) {
    find(GG_ALGORITHM_CORES);
    const gg_cores_answer *answer = gg_cores_answer_of(result);
    ck_assert_uint_eq(answer->degeneracy, 3); /* which falls, so that no shell past the last is read */
    assert_caught(&answer->degeneracy);
    assert_caught(&answer->shell_sizes[0]);
}
END_TEST

START_TEST(checks_components) {
    find(_i ? GG_ALGORITHM_STRONG_COMPONENTS : GG_ALGORITHM_COMPONENTS);
    const gg_components_answer *answer = gg_components_answer_of(result);
    assert_caught(&answer->components);
    assert_caught(&answer->largest);
    assert_caught(&answer->singles);
    assert_caught(&answer->sizes[1024]);
}
END_TEST

START_TEST(checks_communities) {
    find(GG_ALGORITHM_COMMUNITIES);
    const gg_communities_answer *answer = gg_communities_answer_of(result);
    assert_caught(&answer->communities);
    assert_caught(&answer->largest);
    assert_caught(&answer->singles);
    assert_caught(&answer->sizes[0]);
}
END_TEST

START_TEST(only_a_settled_run_ends_early) {
    gg_fault fault;
    for (gg_stop stop = GG_STOP_CONVERGED; stop <= GG_STOP_PRECISION; stop++) {
        ck_assert_int_eq(gg_verify_steps(&fault, stop, 5, 5, _i), GG_OK);
        ck_assert_int_eq(gg_verify_steps(&fault, stop, 6, 5, _i), GG_ERROR_WRONG_ANSWER);
        ck_assert_int_eq(gg_verify_steps(&fault, stop, 4, 5, _i),
                         _i || stop == GG_STOP_ITERATIONS ? GG_ERROR_WRONG_ANSWER : GG_OK);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("verify summary");
    TCase *figures = test_case(suite, "figures");
    tcase_add_checked_fixture(figures, make_graph, free_all);
    tcase_add_test(figures, checks_levels);
    tcase_add_test(figures, checks_the_farthest);
    tcase_add_test(figures, checks_shells);
    tcase_add_loop_test(figures, checks_components, 0, 2);
    tcase_add_test(figures, checks_communities);
    tcase_add_loop_test(test_case(suite, "steps"), only_a_settled_run_ends_early, 0, 2);
    return suite;
}
