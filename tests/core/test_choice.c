/* The cost model behind `auto`, against the crossovers that docs/performance.md gives for 16 cores. */
#include "support/support.h"

#include "api/choice.h"
#include "base/arithmetic.h"

enum { FIRST_SCALE = 10, LAST_SCALE = 24, NEVER = LAST_SCALE + 1, THREADS = 16, KRON_DEGREE = 32, GRID_DEGREE = 4 };

static const struct {
    gg_algorithm algorithm;
    unsigned kron, grid;
} crossovers[] = {{GG_ALGORITHM_BFS, 21, 23}, {GG_ALGORITHM_PAGERANK, 20, 23}, {GG_ALGORITHM_COMPONENTS, 21, NEVER}};

static bool takes_gpu(gg_algorithm algorithm, gg_load load) {
    const gg_call call = {.execution = {.backend = GG_BACKEND_AUTO, .purpose = algorithm}, .job = {.threads = THREADS}};
    gg_choice choice;
    gg_choose_by_cost(&choice, &call, load);
    return choice.backend == GG_BACKEND_CUDA;
}

START_TEST(auto_takes_the_gpu_from_the_measured_crossover) {
    for (unsigned scale = FIRST_SCALE; scale <= LAST_SCALE; scale++) {
        const uint64_t vertices = UINT64_C(1) << scale;
        const gg_load kron = {.work = GG_WORK_GENERATE, .arcs = KRON_DEGREE * vertices};
        const gg_load grid = {
            .work = GG_WORK_GENERATE_LATTICE, .arcs = GRID_DEGREE * vertices, .deep_vertices = vertices};
        ck_assert_msg(takes_gpu(crossovers[_i].algorithm, kron) == (scale >= crossovers[_i].kron), "kron:%u", scale);
        ck_assert_msg(takes_gpu(crossovers[_i].algorithm, grid) == (scale >= crossovers[_i].grid), "grid:%u", scale);
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("choice");
    tcase_add_loop_test(test_case(suite, "crossovers"), auto_takes_the_gpu_from_the_measured_crossover, 0,
                        (int)GG_LENGTH(crossovers));
    return suite;
}
