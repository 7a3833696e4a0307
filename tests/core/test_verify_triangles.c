/* The verifiers of triangles and clustering accept the right answer, and no answer that is changed in one place. */
#include "support/support.h"
#include "verify/verify.h"

enum { VERTICES = 5 };

/* 0 <-> 1;  0 -> 2;  1 -> 2;  2 -> 2;  3 -> 0;  3 -> 1;  and 4 alone */
static const gg_csr graph = {.vertices = VERTICES,
                             .arcs = 7,
                             .offsets = (uint32_t[]){0, 2, 4, 5, 7, 7},
                             .targets = (gg_vertex[]){1, 2, 0, 2, 2, 0, 1}};
static const gg_job job = {.threads = 1};

START_TEST(only_the_right_counts_pass) {
    uint64_t counts[VERTICES] = {2, 2, 1, 1, 0};
    gg_triangles_answer answer = {counts, 2, 8, 0.75, 4};
    gg_fault fault;
    ck_assert_int_eq(gg_verify_triangles(&fault, &graph, &answer, &job), GG_OK);
    uint64_t *const places[] = {counts,     counts + 1,        counts + 2,     counts + 3,
                                counts + 4, &answer.triangles, &answer.wedges, &answer.vertices_in_triangles};
    for (size_t i = 0; i < GG_LENGTH(places); i++) {
        *places[i] += UINT64_C(1) << 32;
        ck_assert_int_eq(gg_verify_triangles(&fault, &graph, &answer, &job), GG_ERROR_WRONG_ANSWER);
        ck_assert_uint_eq(fault.vertex, i < VERTICES ? i : 0);
        *places[i] -= UINT64_C(1) << 32;
    }
}
END_TEST

START_TEST(only_the_right_coefficients_pass) {
    double coefficients[VERTICES] = {1.0 / 3, 1.0 / 3, 1, 1, 0};
    gg_clustering_answer answer = {coefficients, 8.0 / 15, 0.5};
    gg_fault fault;
    ck_assert_int_eq(gg_verify_clustering(&fault, &graph, &answer, &job), GG_OK);
    double *const places[] = {coefficients,     coefficients + 1, coefficients + 2,    coefficients + 3,
                              coefficients + 4, &answer.average,  &answer.transitivity};
    for (size_t i = 0; i < 2 * GG_LENGTH(places); i++) {
        const double right = *places[i / 2];
        *places[i / 2] = i % 2 ? right + 1e-7 : __builtin_nan("");
        ck_assert_int_eq(gg_verify_clustering(&fault, &graph, &answer, &job), GG_ERROR_WRONG_ANSWER);
        ck_assert_uint_eq(fault.vertex, i / 2 < VERTICES ? i / 2 : 0);
        *places[i / 2] = right;
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("verify triangles");
    TCase *cases = test_case(suite, "verify triangles");
    tcase_add_test(cases, only_the_right_counts_pass);
    tcase_add_test(cases, only_the_right_coefficients_pass);
    return suite;
}
