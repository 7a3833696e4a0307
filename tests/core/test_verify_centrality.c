/* The centralities' verifier accepts right answers, and finds each kind of wrong one. */
#include <math.h>

#include "support/support.h"
#include "verify/centrality.h"

enum { VERTICES = 5 };

/* A triangle, and apart from it an edge. */
static gg_status judge(gg_algorithm algorithm, const gg_centrality_answer *answer) {
    const gg_csr graph = {.vertices = VERTICES,
                          .arcs = 8,
                          .offsets = (uint32_t[]){0, 2, 4, 6, 7, 8},
                          .targets = (gg_vertex[]){1, 2, 0, 2, 0, 1, 4, 3}};
    gg_fault fault;
    return gg_verify_centrality(&fault, &graph, algorithm, answer, &(gg_job){.threads = 1});
}

static void fill(double *values, double triangle, double edge) {
    for (size_t vertex = 0; vertex < VERTICES; vertex++)
        values[vertex] = (vertex < 3 ? triangle : edge) / sqrt(3 * triangle * triangle + 2 * edge * edge);
}

START_TEST(judges_katz) {
    double values[VERTICES];
    gg_centrality_answer answer = {values, .iterations = 60, .stop = GG_STOP_CONVERGED, .alpha = 0.25,
                                   .tolerance = 1e-9};
    fill(values, 2, 4.0 / 3);
    ck_assert_int_eq(judge(GG_ALGORITHM_KATZ, &answer), GG_OK);
    values[4] += 1e-8;
    ck_assert_int_eq(judge(GG_ALGORITHM_KATZ, &answer), GG_ERROR_WRONG_ANSWER);
    values[4] = NAN;
    ck_assert_int_eq(judge(GG_ALGORITHM_KATZ, &answer), GG_ERROR_WRONG_ANSWER);

    fill(values, 1.5, 1.25);
    answer.iterations = 1;
    ck_assert_int_eq(judge(GG_ALGORITHM_KATZ, &answer), GG_ERROR_WRONG_ANSWER);
    answer.stop = GG_STOP_ITERATIONS;
    ck_assert_int_eq(judge(GG_ALGORITHM_KATZ, &answer), GG_OK);
}
END_TEST

START_TEST(judges_eigenvectors) {
    double values[VERTICES];
    gg_centrality_answer answer = {values, .iterations = 90, .stop = GG_STOP_CONVERGED, .tolerance = 1e-9,
                                   .eigenvalue = 2};
    fill(values, 1, 0);
    ck_assert_int_eq(judge(GG_ALGORITHM_EIGENVECTOR, &answer), GG_OK);
    answer.eigenvalue = 1;
    ck_assert_int_eq(judge(GG_ALGORITHM_EIGENVECTOR, &answer), GG_ERROR_WRONG_ANSWER);
    answer.stop = GG_STOP_ITERATIONS;
    ck_assert_int_eq(judge(GG_ALGORITHM_EIGENVECTOR, &answer), GG_ERROR_WRONG_ANSWER);
    fill(values, 0, 1); /* an eigenvector, but of the lesser eigenvalue */
    ck_assert_int_eq(judge(GG_ALGORITHM_EIGENVECTOR, &answer), GG_ERROR_WRONG_ANSWER);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("verify centrality");
    TCase *cases = test_case(suite, "verify centrality");
    tcase_add_test(cases, judges_katz);
    tcase_add_test(cases, judges_eigenvectors);
    return suite;
}
