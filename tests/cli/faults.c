/* Stands between the program and the library, and misbehaves in the way that GPUGRAPH_FAULT names.
 *
 * The linker's --wrap sends the program's calls to __wrap_NAME, and calls of __real_NAME to the library. */
#include <gpugraph/gpugraph.h>

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "fake_gpu.h"

extern __typeof__(gg_bfs) real_bfs __asm__("__real_gg_bfs");
extern __typeof__(gg_bfs) faulty_bfs __asm__("__wrap_gg_bfs");
extern __typeof__(gg_pagerank) real_pagerank __asm__("__real_gg_pagerank");
extern __typeof__(gg_pagerank) faulty_pagerank __asm__("__wrap_gg_pagerank");
extern __typeof__(gg_components) real_components __asm__("__real_gg_components");
extern __typeof__(gg_components) faulty_components __asm__("__wrap_gg_components");
extern __typeof__(gg_result_write) real_write __asm__("__real_gg_result_write");
extern __typeof__(gg_result_write) faulty_write __asm__("__wrap_gg_result_write");
extern __typeof__(gg_graph_write) real_graph_write __asm__("__real_gg_graph_write");
extern __typeof__(gg_graph_write) faulty_graph_write __asm__("__wrap_gg_graph_write");
extern __typeof__(gg_graph_reorder) real_reorder __asm__("__real_gg_graph_reorder");
extern __typeof__(gg_graph_reorder) faulty_reorder __asm__("__wrap_gg_graph_reorder");
extern __typeof__(gg_device_count) two_devices __asm__("__wrap_gg_device_count");
extern __typeof__(gg_device_describe) one_busy_device __asm__("__wrap_gg_device_describe");

static bool fault_is(const char *name) {
    const char *fault = getenv("GPUGRAPH_FAULT");
    return fault && strcmp(fault, name) == 0;
}

/* Tells the test that the moment has come, and then never listens again. */
static void hang(void) {
    (void)fputs("hanging\n", stderr);
    for (;;)
        (void)pause();
}

/* Reports for over a second that it is half done. */
static void dawdle(const gg_execution *execution) {
    for (int i = 0; i < 150; i++) {
        (void)execution->progress(execution->progress_user, "dawdling", 1, 2);
        (void)nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
}

/* Whether the fault is `name`, and the graph is in the one ordering that a study should then find wrong. */
static bool degree_is(const char *name, const gg_graph *graph) {
    return fault_is(name) && strcmp(gg_graph_order(graph)->method, "degree") == 0;
}

/* Reads a made-up figure from the variable KIND_ORDERING, such as pagerank_degree, or else from KIND. */
static const char *figures_for(const char *kind, const gg_graph *graph) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s_%s", kind, gg_graph_order(graph)->method);
    return getenv(name) ? getenv(name) : getenv(kind);
}

/* The figures are the least, the median and the greatest seconds, and perhaps those of translating. */
static void make_up_times(const gg_result *result, const char *kind, const gg_graph *graph) {
    const char *figures = figures_for(kind, graph);
    if (!fault_is("made-up") || !figures)
        return;
    gg_run_report *report = (gg_run_report *)gg_result_report(result);
    char *rest = NULL;
    report->compute_min_seconds = strtod(figures, &rest);
    report->compute_seconds = strtod(rest, &rest);
    report->compute_max_seconds = strtod(rest, &rest);
    report->translate_seconds = strtod(rest, NULL);
}

gg_status faulty_reorder(gg_graph *graph, const gg_reorder_options *options, gg_error *error) {
    const bool degree = options->method && strcmp(options->method, "degree") == 0;
    if (degree && fault_is("endless-degree")) {
        while (options->execution->progress(options->execution->progress_user, "dawdling", 1, 2))
            (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        return GG_ERROR_CANCELLED;
    }
    if (degree && fault_is("refused-degree")) {
        (void)snprintf(error->message, sizeof error->message, "the graph is <too> large");
        return GG_ERROR_LIMIT;
    }
    const gg_status status = real_reorder(graph, options, error);
    const char *cost = figures_for("cost", graph);
    if (status == GG_OK && fault_is("made-up") && cost) {
        gg_order_info *order = (gg_order_info *)gg_graph_order(graph);
        order->find_seconds = order->apply_seconds = strtod(cost, NULL) / 2;
        order->restore_seconds = 1000;
    }
    return status;
}

/* For a benchmark, one rung goes wrong: in its whole command, in its repeated runs in memory, or in both. */
static bool is_wrong_rung(const gg_result *result, const gg_execution *execution) {
    const char *rung = getenv("WRONG_RUNG");
    if (!rung || strcmp(rung, gg_result_report(result)->strategy) != 0)
        return false;
    return fault_is("wrong-rung") || (fault_is("wrong-whole") && getenv("GPUGRAPH_RECEIPT")) ||
           (fault_is("wrong-repeats") && execution->repeat > 0);
}

static void upset_rung(const gg_execution *execution) {
    if (fault_is("endless-rung") || (fault_is("endless-repeats") && execution->repeat > 0))
        hang();
    if (fault_is("killed-rung") || (fault_is("killed-repeats") && execution->repeat > 0))
        (void)raise(SIGKILL);
}

gg_status faulty_bfs(gg_result **out, gg_graph *graph, const gg_bfs_options *options, gg_error *error) {
    if (fault_is("hang-searching"))
        hang();
    if (fault_is("slow"))
        dawdle(options->execution);
    if (options->strategy && strcmp(options->strategy, "top-down") == 0)
        upset_rung(options->execution);
    gg_execution execution;
    gg_bfs_options moved = *options;
    move_off_gpu(&moved.execution, &moved.strategy, &execution);
    const gg_status status = real_bfs(out, graph, &moved, error);
    if (status == GG_OK)
        pretend_gpu(*out, GG_ALGORITHM_BFS, options->execution, options->strategy);
    if (status == GG_OK && is_wrong_rung(*out, options->execution))
        ((uint32_t *)gg_bfs_answer_of(*out)->distances)[2]++;
    if (status == GG_OK && (fault_is("wrong-distance") || degree_is("wrong-degree-bfs", graph)))
        ((uint32_t *)gg_bfs_answer_of(*out)->distances)[2]++;
    if (status == GG_OK && fault_is("parent-cycle"))
        ((gg_vertex *)gg_bfs_answer_of(*out)->parents)[1] = 2;
    if (status == GG_OK)
        make_up_times(*out, "bfs", graph);
    return status;
}

gg_status faulty_pagerank(gg_result **out, gg_graph *graph, const gg_pagerank_options *options, gg_error *error) {
    gg_execution execution;
    gg_pagerank_options moved = *options;
    move_off_gpu(&moved.execution, &moved.strategy, &execution);
    const gg_status status = real_pagerank(out, graph, &moved, error);
    if (status != GG_OK)
        return status;
    pretend_gpu(*out, GG_ALGORITHM_PAGERANK, options->execution, options->strategy);
    double *ranks = (double *)gg_pagerank_answer_of(*out)->ranks;
    make_up_times(*out, "pagerank", graph);
    if (fault_is("wrong-rank") || is_wrong_rung(*out, options->execution) ||
        degree_is("wrong-degree-pagerank", graph)) {
        ranks[0] += 0.01;
        ranks[1] -= 0.01;
    }
    if (fault_is("moved-edge") && gg_graph_order(graph)->positions)
        ranks[1] *= 1.001;
    if (fault_is("nan-rank"))
        ranks[0] = NAN;
    if (fault_is("no-cusparse"))
        ((gg_run_report *)gg_result_report(*out))->warning = "cuSPARSE is missing";
    return GG_OK;
}

gg_status faulty_components(gg_result **out, gg_graph *graph, const gg_components_options *options, gg_error *error) {
    gg_execution execution;
    gg_components_options moved = *options;
    move_off_gpu(&moved.execution, &moved.strategy, &execution);
    const gg_status status = real_components(out, graph, &moved, error);
    if (status == GG_OK)
        pretend_gpu(*out, GG_ALGORITHM_COMPONENTS, options->execution, options->strategy);
    if (status == GG_OK && fault_is("wrong-label"))
        ((gg_vertex *)gg_components_answer_of(*out)->labels)[2] = 0;
    if (status == GG_OK && degree_is("wrong-degree-components", graph))
        ((gg_vertex *)gg_components_answer_of(*out)->labels)[2]++;
    if (status == GG_OK)
        make_up_times(*out, "components", graph);
    return status;
}

static bool interrupt_then_report(void *user, const char *phase, uint64_t done, uint64_t total) {
    const gg_execution *execution = user;
    (void)raise(SIGINT);
    return execution->progress(execution->progress_user, phase, done, total);
}

static gg_write_options faulty_options(gg_execution *execution, const gg_write_options *options) {
    if (fault_is("hang-writing"))
        hang();
    *execution = *options->execution;
    gg_write_options changed = *options;
    changed.execution = execution;
    if (fault_is("interrupt-writing")) {
        execution->progress = interrupt_then_report;
        execution->progress_user = (void *)options->execution;
    }
    return changed;
}

gg_status faulty_write(const gg_result *result, const gg_graph *graph, const char *path,
                       const gg_write_options *options, gg_error *error) {
    gg_execution execution;
    const gg_write_options changed = faulty_options(&execution, options);
    return real_write(result, graph, path, &changed, error);
}

gg_status faulty_graph_write(gg_graph *graph, const char *path, const gg_write_options *options, gg_error *error) {
    gg_execution execution;
    const gg_write_options changed = faulty_options(&execution, options);
    return real_graph_write(graph, path, &changed, error);
}

gg_status two_devices(int *count, gg_error *error) {
    (void)error;
    *count = 2;
    return GG_OK;
}

gg_status one_busy_device(gg_device_info *info, int device, gg_error *error) {
    if (device == 1) {
        (void)snprintf(error->message, sizeof error->message, "it is busy");
        return GG_ERROR_DEVICE;
    }
    *info = (gg_device_info){.struct_size = sizeof *info,
                             .name = "Test Card",
                             .capability_major = 9,
                             .multiprocessors = 132,
                             .driver_version = 13010,
                             .runtime_version = 12080,
                             .memory_bytes = 80ULL << 30,
                             .free_bytes = 3ULL << 29,
                             .cache_bytes = 50ULL << 20};
    return GG_OK;
}
