/* The verifier of label propagation accepts the right labels and modularity, and no others. */
#include "graph/communities.h"
#include "support/support.h"
#include "verify/communities.h"

enum { VERTICES = 5 };

START_TEST(only_one_answer_passes) {
    /* 0 -> 1;  0 -> 3;  1 <-> 2;  and 4 alone. Vertex 1 hears twice from 2, and 0 has a tie. */
    const gg_csr graph = {.vertices = VERTICES,
                          .arcs = 4,
                          .offsets = (uint32_t[]){0, 2, 3, 4, 4, 4},
                          .targets = (gg_vertex[]){1, 3, 2, 1}};
    static const gg_vertex right[VERTICES] = {1, 2, 1, 0, 4};
    for (unsigned code = 0; code < 2 * 5 * 5 * 5 * 5 * 5; code++) {
        gg_vertex labels[VERTICES];
        for (unsigned i = 0, rest = code / 2; i < VERTICES; i++, rest /= 5)
            labels[i] = rest % 5;
        const gg_communities_answer answer = {.labels = labels, .modularity = code % 2 ? 0 : -5.0 / 16};
        gg_fault fault;
        ck_assert_int_eq(gg_verify_communities(&fault, &graph, true, 1, &answer, &(gg_job){.threads = 1}),
                         memcmp(labels, right, sizeof right) == 0 && code % 2 == 0 ? GG_OK : GG_ERROR_WRONG_ANSWER);
    }
}
END_TEST

START_TEST(volumes_multiply_past_64_bits) {
    gg_modularity_sums sums = {0};
    gg_add_volumes(&sums, ((uint64_t)3 << 32) + 5, ((uint64_t)7 << 32) + UINT32_MAX);
    ck_assert_uint_eq(sums.low, UINT32_MAX - 4);
    ck_assert_uint_eq(sums.high, ((uint64_t)24 << 32) + 36);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("verify communities");
    TCase *cases = test_case(suite, "verify communities");
    tcase_add_test(cases, only_one_answer_passes);
    tcase_add_test(cases, volumes_multiply_past_64_bits);
    return suite;
}
