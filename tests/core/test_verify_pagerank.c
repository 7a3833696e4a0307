/* The PageRank verifier against ranks that were worked out by hand, with a damping of one half. */
#include <math.h>

#include "support/support.h"
#include "verify/verify.h"

/* 0 -> 1 weighs 3 and 0 -> 2 weighs 1;  1 -> 0 weighs 0;  2 is a sink */
static uint32_t offsets[] = {0, 2, 3, 3};
static gg_vertex targets[] = {1, 2, 0};
static double weights[] = {3, 1, 0};
static const gg_csr graph = {.vertices = 3, .arcs = 3, .offsets = offsets, .targets = targets, .weights = weights};
static const double to_first[] = {1, 0, 0};

static const struct {
    double ranks[3];
    const double *teleport;
    bool weighted;
    uint32_t steps; /* 0 for the fixed point */
    double residual;
} cases[] = {
    {{3 / 8.0, 5 / 16.0, 5 / 16.0}, NULL, false, 0, 0},
    {{8 / 28.0, 11 / 28.0, 9 / 28.0}, NULL, true, 0, 0},
    {{2 / 3.0, 1 / 4.0, 1 / 12.0}, to_first, true, 0, 0},
    {{14 / 36.0, 11 / 36.0, 11 / 36.0}, NULL, false, 1, 1 / 9.0},
    {{3 / 4.0, 1 / 8.0, 1 / 8.0}, to_first, false, 2, 1 / 2.0},
};

enum { CASES = sizeof cases / sizeof *cases };

static gg_status verdict(int which, const double *ranks, gg_stop stop, double residual_error) {
    stop = cases[which].steps ? GG_STOP_ITERATIONS : stop;
    const gg_pagerank_answer answer = {.ranks = ranks,
                                       .iterations = cases[which].steps ? cases[which].steps : 50,
                                       .residual =
                                           stop == GG_STOP_ITERATIONS ? cases[which].residual + residual_error : 1,
                                       .stop = stop,
                                       .damping = 0.5,
                                       .tolerance = 1e-9};
    gg_fault fault;
    return gg_verify_pagerank(&fault, &graph, &answer, cases[which].weighted, cases[which].teleport,
                              &(gg_job){.threads = 1});
}

START_TEST(only_a_case_s_own_ranks_pass) {
    for (gg_stop stop = GG_STOP_CONVERGED; stop <= GG_STOP_PRECISION; stop++) {
        for (int other = 0; other < CASES; other++)
            ck_assert_int_eq(verdict(_i, cases[other].ranks, stop, 0), other == _i ? GG_OK : GG_ERROR_WRONG_ANSWER);
        const double *r = cases[_i].ranks;
        ck_assert_int_eq(verdict(_i, (double[]){r[0] + 1e-7, r[1] - 1e-7, r[2]}, stop, 0), GG_ERROR_WRONG_ANSWER);
        ck_assert_int_eq(verdict(_i, (double[]){r[0] * 0.99, r[1] * 0.99, r[2] * 0.99}, stop, 0),
                         GG_ERROR_WRONG_ANSWER);
        ck_assert_int_eq(verdict(_i, (double[]){r[0], NAN, r[2]}, stop, 0), GG_ERROR_WRONG_ANSWER);
    }
    if (cases[_i].steps)
        ck_assert_int_eq(verdict(_i, cases[_i].ranks, GG_STOP_ITERATIONS, 1e-7), GG_ERROR_WRONG_ANSWER);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("verify pagerank");
    tcase_add_loop_test(test_case(suite, "verify pagerank"), only_a_case_s_own_ranks_pass, 0, CASES);
    return suite;
}
