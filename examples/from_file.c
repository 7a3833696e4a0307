/* Reads a graph in any format and prints a shortest path between two ids:  from_file karate.mtx 17 27 */
#include <gpugraph/gpugraph.h>
#include <stdio.h>

/* Searches from the end, so that the parents lead from the start to it. */
static gg_status print_path(gg_graph *graph, gg_vertex start, gg_vertex end, gg_error *error) {
    const gg_bfs_options options = {.struct_size = sizeof options, .sources = &end, .source_count = 1, .parents = true};
    gg_result *result = NULL;
    const gg_status status = gg_bfs(&result, graph, &options, error);
    if (status != GG_OK)
        return status;
    const gg_bfs_answer *answer = gg_bfs_answer_of(result);
    if (answer->distances[start] == GG_UNREACHED) {
        puts("no path");
    } else {
        printf("%u hops:", answer->distances[start]);
        gg_vertex v = start;
        for (uint32_t hop = 0; hop <= answer->distances[start]; hop++, v = answer->parents[v]) {
            char id[64];
            gg_graph_id(graph, v, id, sizeof id);
            printf(" %s", id);
        }
        puts("");
    }
    gg_result_free(result);
    return GG_OK;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        (void)fputs("usage: from_file GRAPH FROM TO\n", stderr);
        return 2;
    }
    const gg_load_options backwards = {.struct_size = sizeof backwards, .reverse = true};
    gg_graph *graph = NULL;
    gg_vertex start = 0;
    gg_vertex end = 0;
    gg_error error;
    gg_status status = gg_graph_load(&graph, argv[1], &backwards, &error);
    if (status == GG_OK)
        status = gg_graph_find(&start, graph, argv[2], &error);
    if (status == GG_OK)
        status = gg_graph_find(&end, graph, argv[3], &error);
    if (status == GG_OK)
        status = print_path(graph, start, end, &error);
    if (status != GG_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    gg_graph_free(graph);
    return status != GG_OK;
}
