/* Loads a graph once, onto the GPU if there is one, and searches it from many vertices:  many_questions karate.mtx */
#include <gpugraph/gpugraph.h>
#include <stdio.h>

enum { MOST_SEARCHES = 1000 };

static gg_status ask(gg_graph *graph, const gg_execution *execution, gg_error *error) {
    gg_vertex source = 0;
    const gg_bfs_options options = {
        .struct_size = sizeof options, .execution = execution, .sources = &source, .source_count = 1};
    uint32_t deepest = 0;
    double seconds = 0;
    for (; source < gg_graph_describe(graph)->vertices && source < MOST_SEARCHES; source++) {
        gg_result *result = NULL;
        const gg_status status = gg_bfs(&result, graph, &options, error);
        if (status != GG_OK)
            return status;
        if (gg_bfs_answer_of(result)->depth > deepest)
            deepest = gg_bfs_answer_of(result)->depth;
        seconds += gg_result_report(result)->compute_seconds;
        gg_result_free(result);
    }
    printf("%u searches went at most %u hops deep\n", source, deepest);
    printf("they took %.3f ms in all (%s)\n", 1e3 * seconds, gg_backend_name(execution->backend));
    return GG_OK;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: many_questions GRAPH\n", stderr);
        return 2;
    }
    /* GG_BACKEND_AUTO weighs the GPU's start against one question. Against many, the start is soon repaid. */
    int gpus = 0;
    const gg_execution execution = {.struct_size = sizeof execution,
                                    .backend =
                                        gg_device_count(&gpus, NULL) == GG_OK ? GG_BACKEND_CUDA : GG_BACKEND_CPU};
    const gg_load_options options = {.struct_size = sizeof options, .execution = &execution};
    gg_graph *graph = NULL;
    gg_error error;
    gg_status status = gg_graph_load(&graph, argv[1], &options, &error);
    if (status == GG_OK)
        status = ask(graph, &execution, &error);
    if (status != GG_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    gg_graph_free(graph);
    return status != GG_OK;
}
