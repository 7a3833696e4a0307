/* The betweenness verifier accepts the right scores and no others. */
#include <math.h>

#include "support/support.h"
#include "verify/verify.h"

enum { VERTICES = 5 };

static gg_status verify(const gg_betweenness_answer *answer, bool directed, gg_vertex *wrong) {
    /* 0 -> 1 -> 3,  0 -> 2 -> 3  and  3 -> 4 */
    const gg_csr graph = {.vertices = VERTICES,
                          .arcs = 5,
                          .offsets = (uint32_t[]){0, 2, 3, 4, 5, 5},
                          .targets = (gg_vertex[]){1, 2, 3, 3, 4}};
    gg_fault fault = {0};
    const gg_status status = gg_verify_betweenness(&fault, &graph, answer, directed, &(gg_job){.threads = 1});
    *wrong = fault.vertex;
    return status;
}

START_TEST(only_the_right_scores_pass) {
    static const gg_vertex all[VERTICES] = {0, 1, 2, 3, 4};
    static const struct {
        size_t sources;
        bool sampled, normalized;
        double scores[VERTICES];
    } cases[] = {{5, false, false, {0, 1, 1, 3, 0}},
                 {5, false, true, {0, 1.0 / 12, 1.0 / 12, 0.25, 0}},
                 {2, false, false, {0, 1, 1, 2, 0}},
                 {2, true, false, {0, 4, 2, 4, 0}}};
    double scores[VERTICES];
    const gg_betweenness_answer answer = {.scores = scores,
                                          .sources = all,
                                          .source_count = cases[_i].sources,
                                          .sampled = cases[_i].sampled,
                                          .normalized = cases[_i].normalized};
    gg_vertex wrong = 0;
    memcpy(scores, cases[_i].scores, sizeof scores);
    ck_assert_int_eq(verify(&answer, true, &wrong), GG_OK);
    ck_assert_int_eq(verify(&answer, false, &wrong), answer.normalized ? GG_OK : GG_ERROR_WRONG_ANSWER);
    const double slips[] = {1e-7, -1e-7, NAN, INFINITY};
    for (gg_vertex vertex = 0; vertex < VERTICES; vertex++)
        for (size_t i = 0; i < GG_LENGTH(slips); i++) {
            memcpy(scores, cases[_i].scores, sizeof scores);
            scores[vertex] += slips[i];
            ck_assert_int_eq(verify(&answer, true, &wrong), GG_ERROR_WRONG_ANSWER);
            ck_assert_uint_eq(wrong, vertex);
        }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("verify betweenness");
    tcase_add_loop_test(test_case(suite, "verify betweenness"), only_the_right_scores_pass, 0, 4);
    return suite;
}
