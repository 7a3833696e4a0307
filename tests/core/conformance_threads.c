/* Graphs on several threads at once, and in a forked child. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/any.h"
#include "core/conformance.h"

typedef struct worker {
    const char *kind;
    gg_status status;
    gg_error error;
} worker;

static gg_status run_and_verify(gg_graph *graph, gg_algorithm algorithm, const gg_execution *execution,
                                gg_error *error) {
    gg_result *result = NULL;
    gg_status status = any_run(&result, graph, algorithm, NULL, execution, error);
    if (status == GG_OK)
        status = gg_result_verify(result, graph, execution, error);
    gg_result_free(result);
    return status;
}

static void *use_own_graphs(void *context) {
    worker *self = context;
    const gg_generate_options options = {sizeof options, &conformance_execution, self->kind, 11, .weights = true};
    for (int round = 0; round < 3 && self->status == GG_OK; round++) {
        gg_graph *graph = NULL;
        self->status = gg_graph_generate(&graph, &options, &self->error);
        for (int i = 0; i < ANY_ALGORITHMS && self->status == GG_OK; i++)
            self->status = run_and_verify(graph, (gg_algorithm)i, &conformance_execution, &self->error);
        gg_graph_free(graph);
    }
    return NULL;
}

START_TEST(threads_use_their_own_graphs_at_once) {
    worker workers[] = {{.kind = "kron"}, {.kind = "grid"}, {.kind = "uniform"}};
    pthread_t threads[3];
    for (size_t i = 0; i < 3; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, use_own_graphs, &workers[i]), 0);
    for (size_t i = 0; i < 3; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
    for (size_t i = 0; i < 3; i++)
        ASSERT_OK(workers[i].status, workers[i].error);
}
END_TEST

/* Returns which step failed, from 1. */
static int work_as_child(gg_graph *inherited) {
    const gg_execution automatic = {.struct_size = sizeof automatic, .threads = 5};
    const gg_generate_options options = {sizeof options, &automatic, "kron", .scale = 14};
    gg_error error;
    const gg_status status = run_and_verify(inherited, GG_ALGORITHM_PAGERANK, &conformance_execution, &error);
    if (conformance_execution.backend == GG_BACKEND_CPU ? status != GG_OK
                                                        : status != GG_ERROR_DEVICE || !strstr(error.message, "forked"))
        return 1;
    gg_graph_free(inherited);
    gg_graph *own = NULL;
    if (gg_graph_generate(&own, &options, NULL) != GG_OK)
        return 2;
    return run_and_verify(own, GG_ALGORITHM_PAGERANK, &automatic, NULL) == GG_OK ? 0 : 3;
}

START_TEST(a_forked_child_has_the_cpu_and_is_refused_the_gpu) {
    gg_graph *graph = conformance_generate("kron", 14, 0, &conformance_execution);
    gg_error error;
    ASSERT_OK(run_and_verify(graph, GG_ALGORITHM_PAGERANK, &conformance_execution, &error), error);
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGALRM, SIG_DFL);
        alarm(120);
        _exit(work_as_child(graph));
    }
    int ending = 0;
    ck_assert_int_eq(waitpid(child, &ending, 0), child);
    ck_assert_int_eq(ending, 0);
    ASSERT_OK(run_and_verify(graph, GG_ALGORITHM_BFS, &conformance_execution, &error), error);
    gg_graph_free(graph);
}
END_TEST

void conformance_add_threads(TCase *small) {
    tcase_add_test(small, threads_use_their_own_graphs_at_once);
    tcase_add_test(small, a_forked_child_has_the_cpu_and_is_refused_the_gpu);
}
