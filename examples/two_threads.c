/* Two threads work at once, each on a graph of its own. That needs no lock. */
#include <gpugraph/gpugraph.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

typedef struct task {
    uint32_t scale;
    uint64_t reached;
    uint32_t depth;
    gg_status status;
    gg_error error;
} task;

static void *search_grid(void *argument) {
    task *work = argument;
    /* Each would otherwise take every core. */
    const gg_execution execution = {.struct_size = sizeof execution, .threads = (gg_default_threads() + 1) / 2};
    const gg_generate_options grid = {
        .struct_size = sizeof grid, .execution = &execution, .kind = "grid", .scale = work->scale};
    const gg_vertex corner = 0;
    const gg_bfs_options search = {
        .struct_size = sizeof search, .execution = &execution, .sources = &corner, .source_count = 1};
    gg_graph *graph = NULL;
    gg_result *result = NULL;
    work->status = gg_graph_generate(&graph, &grid, &work->error);
    if (work->status == GG_OK)
        work->status = gg_bfs(&result, graph, &search, &work->error);
    if (work->status == GG_OK) {
        work->reached = gg_bfs_answer_of(result)->reached;
        work->depth = gg_bfs_answer_of(result)->depth;
    }
    gg_result_free(result);
    gg_graph_free(graph);
    return NULL;
}

int main(void) {
    task tasks[] = {{.scale = 14}, {.scale = 16}};
    pthread_t other;
    if (pthread_create(&other, NULL, search_grid, &tasks[0]) != 0) {
        (void)fputs("cannot start a thread\n", stderr);
        return 1;
    }
    search_grid(&tasks[1]);
    pthread_join(other, NULL);
    for (int i = 0; i < 2; i++) {
        if (tasks[i].status != GG_OK) {
            (void)fprintf(stderr, "%s\n", tasks[i].error.message);
            return 1;
        }
        printf("a grid of %" PRIu64 " vertices is %u hops across\n", tasks[i].reached, tasks[i].depth);
    }
    return 0;
}
