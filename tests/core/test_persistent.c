/* A persistent kernel waits at its barriers for all of its blocks, so it hangs unless all are on the card at once. Each
 * runs here on smaller cards, and while another process runs the same kernels. */
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "core/any.h"
#include "core/shapes.h"
#include "support/support.h"

#define RIVAL_VARIABLE "GG_TEST_IS_RIVAL"

enum { HANG_SECONDS = 300, SHARED_ROUNDS = 12, VARIANTS = 6, RIVAL_PIPE = 100 };

static const char *const card_sizes[] = {"1", "2", "3", "7", "40", "0"};

static const struct {
    gg_algorithm algorithm;
    const char *strategy;
} kernels[] = {{GG_ALGORITHM_BFS, "resident"},
               {GG_ALGORITHM_SSSP, "resident"},
               {GG_ALGORITHM_BETWEENNESS, "resident"},
               {GG_ALGORITHM_CORES, "resident"},
               {GG_ALGORITHM_STRONG_COMPONENTS, "colour"}};

static const gg_execution on_gpu = {.struct_size = sizeof on_gpu, .backend = GG_BACKEND_CUDA, .threads = 1};
static gg_error error;

/* The kernels are compiled for each offset width, and for lengths that are bytes, words or doubles. */
static gg_graph *make_variant(const shape *rows, int variant, gg_direction direction) {
    static const double units[] = {1, 1000, 0.3};
    double *weights = calloc(rows->count, sizeof *weights);
    for (size_t i = 0; i < rows->count; i++)
        weights[i] = (double)(1 + i % 11) * units[variant / 2];
    const gg_array_options options = {
        .execution = &on_gpu, .direction = direction, .weights = weights, .wide_index = variant % 2};
    gg_graph *graph = NULL;
    ASSERT_OK(shape_build(&graph, rows, options, &error), error);
    free(weights);
    return graph;
}

/* A trace runs the kernels that count, and those that read the clock. */
static void run_kernels(gg_graph *graph, bool trace, uint32_t repeat) {
    gg_execution execution = on_gpu;
    execution.trace = trace;
    execution.repeat = repeat;
    for (size_t i = 0; i < GG_LENGTH(kernels); i++) {
        gg_result *result = NULL;
        (void)alarm(HANG_SECONDS); /* Check has no timeouts where it does not fork */
        ASSERT_OK(any_run(&result, graph, kernels[i].algorithm, kernels[i].strategy, &execution, &error), error);
        ck_assert_str_eq(gg_result_report(result)->strategy, kernels[i].strategy);
        ASSERT_OK(gg_result_verify(result, graph, &on_gpu, &error), error);
        gg_result_free(result);
    }
}

/* A deep graph takes many barriers, and a skewed one fills every bin. */
static void run_round(int round, bool trace, uint32_t repeat) {
    shape rows = shape_named(round / VARIANTS % 2 ? "skewed" : "ragged mesh");
    for (gg_direction direction = GG_DIRECTED; direction <= GG_UNDIRECTED; direction++) {
        gg_graph *graph = make_variant(&rows, round % VARIANTS, direction);
        run_kernels(graph, trace, repeat);
        gg_graph_free(graph);
    }
    free(rows.rows);
}

START_TEST(ends_on_a_smaller_card) {
    ck_assert_int_eq(setenv("GPUGRAPH_MULTIPROCESSORS", card_sizes[_i / (2 * VARIANTS)], 1), 0);
    run_round(_i, true, 0);
}
END_TEST

/* The second process writes a byte for each round, until nobody listens. */
START_TEST(competes) {
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
    (void)signal(SIGPIPE, SIG_IGN);
    int round = 0;
    do
        run_round(round++, false, 10);
    while (write(RIVAL_PIPE, "", 1) == 1);
}
END_TEST

static pid_t start_rival(int *listener) {
    int ends[2];
    pid_t rival = 0;
    posix_spawn_file_actions_t actions;
    ck_assert_int_eq(pipe2(ends, O_CLOEXEC), 0);
    ck_assert_int_eq(posix_spawn_file_actions_init(&actions), 0);
    ck_assert_int_eq(posix_spawn_file_actions_adddup2(&actions, ends[1], RIVAL_PIPE), 0);
    ck_assert_int_eq(setenv(RIVAL_VARIABLE, "1", 1), 0);
    ck_assert_int_eq(posix_spawn(&rival, "/proc/self/exe", &actions, NULL, (char *[]){"rival", NULL}, environ), 0);
    (void)posix_spawn_file_actions_destroy(&actions);
    (void)close(ends[1]);
    *listener = ends[0];
    return rival;
}

/* Both ask for the whole card. This one begins once the other is running, and neither stops before the other has had
 * its rounds. */
START_TEST(ends_on_a_shared_card) {
    char bytes[SHARED_ROUNDS];
    int listener = 0;
    int status = 0;
    ck_assert_int_eq(unsetenv("GPUGRAPH_MULTIPROCESSORS"), 0);
    (void)alarm(HANG_SECONDS);
    const pid_t rival = start_rival(&listener);
    ck_assert_msg(read(listener, bytes, 1) == 1, "the second process ended early");
    ck_assert_int_eq(fcntl(listener, F_SETFL, O_NONBLOCK), 0);
    for (ssize_t round = 0, theirs = 0; round < SHARED_ROUNDS || theirs < SHARED_ROUNDS; round++) {
        run_round((int)round, false, 10);
        const ssize_t count = read(listener, bytes, sizeof bytes);
        ck_assert_msg(count != 0, "the second process ended early");
        theirs += count > 0 ? count : 0;
    }
    (void)close(listener);
    ck_assert_int_eq(waitpid(rival, &status, 0), rival);
    ck_assert_int_eq(status, 0);
}
END_TEST

Suite *test_suite(void) {
    test_need_gpu();
    Suite *suite = suite_create("persistent kernels");
    if (getenv(RIVAL_VARIABLE)) {
        tcase_add_test(test_case(suite, "shared"), competes);
        return suite;
    }
    tcase_add_loop_test(test_case(suite, "smaller"), ends_on_a_smaller_card, 0, GG_LENGTH(card_sizes) * 2 * VARIANTS);
    tcase_add_test(test_case(suite, "shared"), ends_on_a_shared_card);
    return suite;
}
