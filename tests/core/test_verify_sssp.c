/* The verifier of shortest paths accepts the right answer and nothing else. */
#include <math.h>

#include "support/support.h"
#include "verify/verify.h"

#define NONE GG_NO_VERTEX

enum { VERTICES = 7 };

/* 0 -> 1, 2;  1 -> 2;  2 -> 3;  3 and 4 are a cycle of length 0, and so are 5 and 6, which nothing leads to. */
static uint32_t offsets[] = {0, 2, 3, 4, 5, 6, 7, 8};
static gg_vertex targets[] = {1, 2, 2, 3, 4, 3, 6, 5};
static double sums[] = {9, 9, 9, 9, 9, 9, 9, 9};
static double minima[] = {0.5, 2, 1, 1, 0, 0, 0, 0};
static const gg_csr graph = {
    .vertices = VERTICES, .arcs = 8, .offsets = offsets, .targets = targets, .weights = sums, .minima = minima};

static double distances[VERTICES] = {0, 0.5, 1.5, 2.5, 2.5, INFINITY, INFINITY};
static gg_vertex parents[VERTICES] = {0, 0, 1, 2, 3, NONE, NONE};

static gg_status verdict(const gg_vertex *tree, double max_distance) {
    const gg_sssp_answer answer = {
        .distances = distances, .parents = tree, .sources = &(gg_vertex){0}, .source_count = 1};
    gg_fault fault;
    return gg_verify_sssp(&fault, &graph, &answer, max_distance, &(gg_job){.threads = 1});
}

START_TEST(any_other_distance_is_caught) {
    const double right = distances[_i];
    const double values[] = {-1, 0, 0.5, 1, 1.5, 2, 2.5, nextafter(right, 0), nextafter(right, 9), INFINITY, NAN};
    for (size_t i = 0; i < GG_LENGTH(values); i++) {
        distances[_i] = values[i];
        ck_assert_int_eq(verdict(NULL, INFINITY), values[i] == right ? GG_OK : GG_ERROR_WRONG_ANSWER);
    }
    distances[_i] = right;
}
END_TEST

START_TEST(any_other_parent_is_caught) {
    const gg_vertex right = parents[_i];
    for (gg_vertex value = NONE; value != VERTICES + 1; value++) {
        parents[_i] = value;
        ck_assert_int_eq(verdict(parents, INFINITY), value == right ? GG_OK : GG_ERROR_WRONG_ANSWER);
    }
    parents[_i] = right;
}
END_TEST

START_TEST(a_cycle_of_length_0_does_not_vouch_for_itself) {
    distances[3] = distances[4] = 2;
    ck_assert_int_eq(verdict(NULL, INFINITY), GG_ERROR_WRONG_ANSWER);
    distances[3] = distances[4] = 2.5;
    distances[5] = distances[6] = 7;
    ck_assert_int_eq(verdict(NULL, INFINITY), GG_ERROR_WRONG_ANSWER);
    distances[5] = distances[6] = INFINITY;
}
END_TEST

START_TEST(the_limit_holds_both_ways) {
    ck_assert_int_eq(verdict(NULL, 2.5), GG_OK);
    ck_assert_int_eq(verdict(NULL, 2.4), GG_ERROR_WRONG_ANSWER);
    distances[3] = distances[4] = INFINITY;
    ck_assert_int_eq(verdict(NULL, 2.4), GG_OK);
    ck_assert_int_eq(verdict(NULL, 2.5), GG_ERROR_WRONG_ANSWER);
    distances[3] = distances[4] = 2.5;
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("verify sssp");
    TCase *tests = test_case(suite, "verify sssp");
    tcase_add_loop_test(tests, any_other_distance_is_caught, 0, VERTICES);
    tcase_add_loop_test(tests, any_other_parent_is_caught, 0, VERTICES);
    tcase_add_test(tests, a_cycle_of_length_0_does_not_vouch_for_itself);
    tcase_add_test(tests, the_limit_holds_both_ways);
    return suite;
}
