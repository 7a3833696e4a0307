/* Each call of the CUDA runtime and of cuSPARSE, each launch, and each host allocation between them fails in turn. */
#include <cuda_runtime_api.h>
#include <stdio.h>

#include "base/arithmetic.h"
#include "core/any.h"
#include "faults/trial.h"
#include "faults/wrap_cusparse.h"
#include "support/support.h"

enum { SCALE = 5, PASSES_SCALE = 12, PASSES_MEMORY = 700 << 10, CHUNK_ARCS = 100, PAST_THE_RING = 1100000 };

#define CUDA .before = {.backend = GG_BACKEND_CUDA}, .during = {.backend = GG_BACKEND_CUDA}

static void *anchors[2];

/* While some is held, the driver keeps the pages that small allocations come from, and a case is much quicker. */
static void hold_memory(void) {
    gg_error error;
    ASSERT_OK(wrap_cusparse(&error), error);
    ck_assert_int_eq(cudaMalloc(&anchors[0], 1), cudaSuccess);
    ck_assert_int_eq(cudaMallocHost(&anchors[1], 1), cudaSuccess);
}

static void free_memory(void) {
    (void)cudaFree(anchors[0]);
    (void)cudaFreeHost(anchors[1]);
}

/* `auto` stays on a GPU that holds the graph, and makes one there if enough runs are announced. */
static void sweep_cuda_and_auto(trial plan) {
    sweep(&plan);
    plan.during.backend = GG_BACKEND_AUTO;
    plan.during.repeat = plan.steps[1] ? 0 : UINT32_MAX;
    plan.recovers = plan.sampled = true;
    sweep(&plan);
}

START_TEST(making_graphs) {
    (void)test_file("g.el", "a b 1\nb c 2\nb c 3\n");
    sweep_cuda_and_auto((trial){.name = "loading", .steps = {load_file}, CUDA, .input = "g.el", .load.weights = true});
    sweep_cuda_and_auto(
        (trial){.name = "from edges", .steps = {from_edges}, CUDA, .scale = SCALE, .load.wide_index = true});
    sweep_cuda_and_auto((trial){.name = "generating", .steps = {generate}, CUDA, .generator = "kron", .scale = SCALE});
    perform(&(trial){.steps = {from_edges, write_graph}, .scale = SCALE, .output = "g.ggr"});
    sweep_cuda_and_auto((trial){.name = "uploading", .steps = {load_file}, CUDA, .input = "g.ggr"});
    sweep(&(trial){.name = "describing the GPU", .steps = {from_edges, describe_device}, .scale = SCALE});
    ck_assert(sweeps_passed("making graphs"));
}
END_TEST

START_TEST(building_in_passes) {
    trial plan = {.name = "in passes",
                  .steps = {from_edges},
                  CUDA,
                  .phase = "in passes",
                  .sampled = true,
                  .scale = PASSES_SCALE,
                  .load.direction = GG_UNDIRECTED};
    plan.during.device_memory = PASSES_MEMORY;
    sweep_cuda_and_auto(plan);
    plan.steps[0] = generate;
    plan.generator = "uniform";
    plan.scale--;
    sweep(&plan);
    ck_assert(sweeps_passed("passes"));
}
END_TEST

START_TEST(reordering) {
    sweep_orderings(
        (trial){.name = "reordering", .steps = {from_edges, reorder}, CUDA, .sampled = true, .scale = SCALE});
    trial plan = {.name = "reordering again",
                  .steps = {generate, reorder, reorder},
                  CUDA,
                  .generator = "kron",
                  .scale = SCALE,
                  .load.weights = true,
                  .ordering = "degree"};
    sweep_cuda_and_auto(plan);
    sweep_cuda_and_auto((trial){
        .name = "reordering by slabs", .steps = {from_edges, reorder}, CUDA, .scale = SCALE, .load.wide_index = true});
    sweep(&(trial){.name = "measuring", .steps = {from_edges, measure}, CUDA, .scale = SCALE});
    ck_assert(sweeps_passed("orderings"));
}
END_TEST

START_TEST(running_resident) {
    for (gg_algorithm algorithm = 0; algorithm < (gg_algorithm)ANY_ALGORITHMS; algorithm++) {
        trial plan = {.name = "running", .steps = {from_edges, run}, CUDA, .scale = SCALE, .algorithm = algorithm};
        plan.load.weights = algorithm == GG_ALGORITHM_SSSP || algorithm == GG_ALGORITHM_KATZ;
        plan.sampled =
            algorithm == GG_ALGORITHM_EIGENVECTOR || algorithm == GG_ALGORITHM_CLUSTERING; /* as Katz and triangles */
        sweep_strategies(plan, GG_BACKEND_CUDA);
    }
    ck_assert(sweeps_passed("strategies"));
}
END_TEST

START_TEST(falling_back) {
    for (gg_algorithm algorithm = 0; algorithm < (gg_algorithm)ANY_ALGORITHMS; algorithm++)
        sweep(&(trial){.name = "falling back",
                       .steps = {generate, run},
                       .before.backend = GG_BACKEND_CUDA,
                       .recovers = true,
                       .sampled = true,
                       .generator = "kron",
                       .scale = SCALE,
                       .algorithm = algorithm});
    ck_assert(sweeps_passed("auto"));
}
END_TEST

START_TEST(tracing) {
    const gg_algorithm algorithms[] = {GG_ALGORITHM_BFS, GG_ALGORITHM_PAGERANK, GG_ALGORITHM_COMPONENTS};
    for (size_t i = 0; i < GG_LENGTH(algorithms); i++) {
        trial plan = {.name = "tracing",
                      .steps = {generate, run},
                      CUDA,
                      .sampled = true,
                      .generator = "kron",
                      .scale = SCALE,
                      .algorithm = algorithms[i]};
        plan.during.trace = true;
        sweep(&plan);
    }
    ck_assert(sweeps_passed("traces"));
}
END_TEST

START_TEST(streaming) {
    const gg_algorithm algorithms[] = {GG_ALGORITHM_BFS, GG_ALGORITHM_PAGERANK, GG_ALGORITHM_COMPONENTS,
                                       GG_ALGORITHM_KATZ};
    for (size_t i = 0; i < GG_LENGTH(algorithms); i++) {
        trial plan = {.name = "streaming",
                      .steps = {from_edges, run},
                      CUDA,
                      .phase = "streaming",
                      .scale = SCALE,
                      .algorithm = algorithms[i]};
        plan.during.chunk_arcs = CHUNK_ARCS;
        plan.sampled = plan.load.weights = algorithms[i] == GG_ALGORITHM_KATZ;
        sweep(&plan);
    }
    ck_assert(sweeps_passed("streaming"));
}
END_TEST

START_TEST(copying_and_writing) {
    sweep(&(trial){.name = "writing",
                   .steps = {generate, write_graph},
                   CUDA,
                   .generator = "kron",
                   .scale = SCALE,
                   .output = "out/g.mtx"});
    sweep(&(trial){.name = "verifying", .steps = {from_edges, run, verify}, CUDA, .scale = SCALE});
    sweep(&(trial){.name = "large copies",
                   .steps = {from_edges, run},
                   .before.backend = GG_BACKEND_CPU,
                   .during.backend = GG_BACKEND_CUDA,
                   .phase = "downloading",
                   .sampled = true,
                   .scale = SCALE,
                   .isolated = PAST_THE_RING});
    ck_assert(sweeps_passed("copies"));
}
END_TEST

Suite *test_suite(void) {
    test_need_gpu();
    Suite *suite = suite_create("CUDA faults");
    const struct {
        const char *name;
        const TTest *test;
    } cases[] = {{"make", making_graphs},   {"reorder", reordering},        {"auto", falling_back},
                 {"stream", streaming},     {"passes", building_in_passes}, {"trace", tracing},
                 {"run", running_resident}, {"copy", copying_and_writing}};
    for (size_t i = 0; i < GG_LENGTH(cases); i++) {
        TCase *tests = test_case(suite, cases[i].name);
        tcase_add_checked_fixture(tests, hold_memory, free_memory);
        tcase_add_test(tests, cases[i].test);
    }
    return suite;
}
