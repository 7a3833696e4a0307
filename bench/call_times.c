/* Prints the median seconds of a whole call on a resident graph, with the freeing of its result. python_calls.py makes
 * the same calls.
 *
 * usage: call_times cpu|cuda SCALE CALLS */
#include <gpugraph/gpugraph.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_CALLS = 100000 };

static gg_error error;
static gg_execution execution = {.struct_size = sizeof execution, .threads = 1};

static gg_status bfs(gg_result **out, gg_graph *graph) {
    const gg_vertex source = 0;
    const gg_bfs_options options = {
        .struct_size = sizeof options, .execution = &execution, .sources = &source, .source_count = 1};
    return gg_bfs(out, graph, &options, &error);
}

static gg_status pagerank(gg_result **out, gg_graph *graph) {
    const gg_pagerank_options options = {.struct_size = sizeof options, .execution = &execution, .iterations = 1};
    return gg_pagerank(out, graph, &options, &error);
}

static gg_status components(gg_result **out, gg_graph *graph) {
    const gg_components_options options = {.struct_size = sizeof options, .execution = &execution};
    return gg_components(out, graph, &options, &error);
}

static double now(void) {
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int ascending(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

static bool measure(const char *name, gg_status (*call)(gg_result **, gg_graph *), gg_graph *graph, size_t calls) {
    static double seconds[MAX_CALLS];
    for (size_t i = 0; i < calls; i++) {
        gg_result *result = NULL;
        const double start = now();
        if (call(&result, graph) != GG_OK)
            return false;
        gg_result_free(result);
        seconds[i] = now() - start;
    }
    qsort(seconds, calls, sizeof *seconds, ascending);
    return printf("call %s seconds %.9f\n", name, seconds[calls / 2]) > 0;
}

int main(int argc, char **argv) {
    const size_t calls = argc == 4 ? strtoul(argv[3], NULL, 10) : 0;
    if (calls < 1 || calls > MAX_CALLS) {
        (void)fprintf(stderr, "usage: call_times cpu|cuda SCALE CALLS (1 to %d)\n", MAX_CALLS);
        return 2;
    }
    execution.backend = strcmp(argv[1], "cuda") == 0 ? GG_BACKEND_CUDA : GG_BACKEND_CPU;
    const gg_generate_options options = {.struct_size = sizeof options,
                                         .execution = &execution,
                                         .kind = "uniform",
                                         .scale = (uint32_t)strtoul(argv[2], NULL, 10),
                                         .seed = 1};
    gg_graph *graph = NULL;
    const bool done = gg_graph_generate(&graph, &options, &error) == GG_OK && measure("bfs", bfs, graph, calls) &&
                      measure("pagerank", pagerank, graph, calls) && measure("components", components, graph, calls);
    gg_graph_free(graph);
    if (!done)
        (void)fprintf(stderr, "call_times: %s\n", error.message);
    return !done;
}
