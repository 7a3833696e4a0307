/* Builds a weighted graph from arrays of edges with any ids, and prints the distances from one vertex. */
#include <gpugraph/gpugraph.h>
#include <inttypes.h>
#include <stdio.h>

int main(void) {
    const int64_t from[] = {10, 10, 20, 30, 9000000000};
    const int64_t to[] = {20, 30, 30, 9000000000, 10};
    const double minutes[] = {1.5, 7, 2, 4, 1};
    const gg_array sources = {.type = GG_INT64, .count = 5, .values = from};
    const gg_array targets = {.type = GG_INT64, .count = 5, .values = to};
    const gg_array_options building = {.struct_size = sizeof building, .weights = minutes};
    gg_vertex source = 0;
    const gg_sssp_options search = {.struct_size = sizeof search, .sources = &source, .source_count = 1};
    gg_graph *graph = NULL;
    gg_result *result = NULL;
    gg_array ids;
    gg_error error;

    gg_status status = gg_graph_from_edges(&graph, &sources, &targets, &building, &error);
    if (status == GG_OK)
        status = gg_graph_find(&source, graph, "10", &error);
    if (status == GG_OK)
        status = gg_sssp(&result, graph, &search, &error);
    if (status == GG_OK)
        status = gg_graph_ids(&ids, graph, &error);
    if (status == GG_OK) {
        /* An answer is by vertex, which is a place in id order. */
        const int64_t *id = ids.values;
        for (uint64_t v = 0; v < ids.count; v++)
            printf("%" PRId64 " is %g minutes away\n", id[v], gg_sssp_answer_of(result)->distances[v]);
    } else {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    gg_result_free(result);
    gg_graph_free(graph);
    return status != GG_OK;
}
