/* Builds a graph from compressed sparse rows, and prints its PageRank. */
#include <gpugraph/gpugraph.h>
#include <stdio.h>

int main(void) {
    /* 0 -> 1, 0 -> 2, 1 -> 2, 2 -> 0 and 3 -> 2 */
    const int32_t row_starts[] = {0, 2, 3, 4, 5};
    const int32_t columns[] = {1, 2, 2, 0, 2};
    const gg_array offsets = {.type = GG_INT32, .count = 5, .values = row_starts};
    const gg_array targets = {.type = GG_INT32, .count = 5, .values = columns};
    gg_graph *graph = NULL;
    gg_result *result = NULL;
    gg_error error;

    gg_status status = gg_graph_from_csr(&graph, &offsets, &targets, NULL, &error);
    if (status == GG_OK)
        status = gg_pagerank(&result, graph, NULL, &error);
    if (status == GG_OK) {
        for (gg_vertex v = 0; v < gg_graph_describe(graph)->vertices; v++)
            printf("%u has rank %.4f\n", v, gg_pagerank_answer_of(result)->ranks[v]);
    } else {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    gg_result_free(result);
    gg_graph_free(graph);
    return status != GG_OK;
}
