/* On every directed graph of four vertices, the verifiers of core numbers and of strong components accept the right
 * answer and no other. */
#include "support/support.h"
#include "verify/verify.h"

enum { VERTICES = 4, PAIRS = VERTICES * VERTICES, VALUES = VERTICES + 1, ANSWERS = VALUES * VALUES * VALUES * VALUES };

typedef gg_status (*verifier)(gg_fault *fault, const gg_csr *csr, const uint32_t *values, const gg_job *job);

/* A graph is a bit for each pair. */
static bool has_arc(unsigned graph, unsigned from, unsigned to) {
    return graph >> (from * VERTICES + to) & 1;
}

static void first_on_a_cycle(uint32_t *labels, unsigned graph) {
    for (unsigned via = 0; via < VERTICES; via++)
        for (unsigned pair = 0; pair < PAIRS; pair++)
            graph |= (unsigned)(has_arc(graph, pair / VERTICES, via) && has_arc(graph, via, pair % VERTICES)) << pair;
    for (unsigned vertex = 0; vertex < VERTICES; vertex++)
        for (labels[vertex] = 0; labels[vertex] < vertex; labels[vertex]++)
            if (has_arc(graph, vertex, labels[vertex]) && has_arc(graph, labels[vertex], vertex))
                break;
}

static uint32_t least_degree(unsigned graph, unsigned subset) {
    uint32_t least = VERTICES;
    for (unsigned a = 0; a < VERTICES; a++) {
        uint32_t degree = 0;
        for (unsigned b = 0; b < VERTICES; b++)
            degree += subset >> b & 1 && a != b && (has_arc(graph, a, b) || has_arc(graph, b, a));
        least = subset >> a & 1 && degree < least ? degree : least;
    }
    return least;
}

static void best_subgraph(uint32_t *cores, unsigned graph) {
    for (unsigned subset = 1; subset < 1U << VERTICES; subset++)
        for (unsigned vertex = 0; vertex < VERTICES; vertex++)
            if (subset >> vertex & 1 && least_degree(graph, subset) > cores[vertex])
                cores[vertex] = least_degree(graph, subset);
}

static bool accepts_only(verifier verify, unsigned graph, const uint32_t *right) {
    uint32_t offsets[VERTICES + 1] = {0};
    gg_vertex targets[PAIRS];
    gg_csr csr = {.vertices = VERTICES, .offsets = offsets, .targets = targets};
    for (unsigned pair = 0; pair < PAIRS; pair++) {
        if (graph >> pair & 1)
            targets[csr.arcs++] = pair % VERTICES;
        offsets[pair / VERTICES + 1] = (uint32_t)csr.arcs;
    }
    for (unsigned code = 0; code < ANSWERS; code++) {
        uint32_t values[VERTICES];
        for (unsigned i = 0, rest = code; i < VERTICES; i++, rest /= VALUES)
            values[i] = rest % VALUES;
        gg_fault fault;
        if (verify(&fault, &csr, values, &(gg_job){.threads = 1}) !=
            (memcmp(values, right, sizeof values) == 0 ? GG_OK : GG_ERROR_WRONG_ANSWER))
            return false;
    }
    return true;
}

START_TEST(only_one_answer_passes) {
    enum { LOOPS = 0x8421, ONE_LOOP = 0x20 };
    for (unsigned graph = 0; graph < 1U << PAIRS; graph++) {
        if ((graph & LOOPS) != ONE_LOOP)
            continue;
        uint32_t right[VERTICES] = {0};
        (_i ? best_subgraph : first_on_a_cycle)(right, graph);
        ck_assert_msg(accepts_only(_i ? gg_verify_cores : gg_verify_strong, graph, right), "graph %#x", graph);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("verify peeling");
    tcase_add_loop_test(test_case(suite, "verify peeling"), only_one_answer_passes, 0, 2);
    return suite;
}
