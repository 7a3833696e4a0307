/* Tries an ordering of your own against the built-in ones:  own_ordering karate.mtx
 *
 * This one lays the vertices out as breadth-first searches meet them. Put yours in find_positions(). */
#include <gpugraph/gpugraph.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Vertex v has the targets from offsets[v] up to offsets[v + 1]. An undirected edge is in the rows of both ends. */
typedef struct rows {
    gg_vertex count;
    uint64_t *offsets;
    gg_vertex *targets;
} rows;

/* Gives each vertex one of the positions from 0 to count - 1. `queue` has a place for each. */
static void find_positions(gg_vertex *positions, const rows *graph, gg_vertex *queue) {
    for (gg_vertex v = 0; v < graph->count; v++)
        positions[v] = GG_NO_VERTEX;
    gg_vertex placed = 0;
    for (gg_vertex root = 0; root < graph->count; root++) {
        if (positions[root] != GG_NO_VERTEX)
            continue;
        queue[placed] = root;
        positions[root] = placed++;
        for (gg_vertex at = positions[root]; at < placed; at++)
            for (uint64_t arc = graph->offsets[queue[at]]; arc < graph->offsets[queue[at] + 1]; arc++) {
                const gg_vertex target = graph->targets[arc];
                if (positions[target] == GG_NO_VERTEX) {
                    queue[placed] = target;
                    positions[target] = placed++;
                }
            }
    }
}

static gg_status out_of_memory(gg_error *error) {
    (void)snprintf(error->message, sizeof error->message, "out of memory");
    return GG_ERROR_MEMORY;
}

/* Copies the arcs out of the library, and orders the vertices by them. */
static gg_status order(gg_vertex *positions, gg_graph *graph, gg_error *error) {
    const gg_graph_info *info = gg_graph_describe(graph);
    const rows copy = {.count = (gg_vertex)info->vertices,
                       .offsets = calloc(info->vertices + 1, sizeof *copy.offsets),
                       .targets = calloc(info->arcs + 1, sizeof *copy.targets)};
    gg_vertex *queue = calloc(info->vertices + 1, sizeof *queue);
    const gg_status status = copy.offsets && copy.targets && queue
                                 ? gg_graph_to_csr(copy.offsets, copy.targets, NULL, graph, NULL, error)
                                 : out_of_memory(error);
    if (status == GG_OK)
        find_positions(positions, &copy, queue);
    free(queue);
    free(copy.targets);
    free(copy.offsets);
    return status;
}

/* Applies a method or positions, and prints the locality and PageRank's time. Answers stay the same. */
static gg_status judge(gg_graph *graph, const char *method, const gg_vertex *positions, gg_error *error) {
    const gg_reorder_options ordering = {.struct_size = sizeof ordering, .method = method, .positions = positions};
    const gg_execution five_runs = {.struct_size = sizeof five_runs, .repeat = 5};
    const gg_pagerank_options ranking = {.struct_size = sizeof ranking, .execution = &five_runs};
    gg_locality locality = {.struct_size = sizeof locality};
    gg_result *result = NULL;
    gg_status status = gg_graph_reorder(graph, &ordering, error);
    if (status == GG_OK)
        status = gg_graph_locality(&locality, graph, NULL, error);
    if (status == GG_OK)
        status = gg_pagerank(&result, graph, &ranking, error);
    if (status == GG_OK)
        status = gg_result_verify(result, graph, NULL, error);
    if (status == GG_OK)
        printf("%s: bandwidth %" PRIu64 ", mean log gap %.2f, PageRank in %.3f ms\n", method ? method : "own",
               locality.bandwidth, locality.mean_log_gap, 1e3 * gg_result_report(result)->compute_seconds);
    gg_result_free(result);
    return status;
}

static gg_status compare(gg_graph *graph, gg_error *error) {
    gg_vertex *positions = calloc(gg_graph_describe(graph)->vertices + 1, sizeof *positions);
    gg_status status = positions ? order(positions, graph, error) : out_of_memory(error);
    if (status == GG_OK)
        status = judge(graph, "identity", NULL, error);
    if (status == GG_OK)
        status = judge(graph, "rcm", NULL, error);
    if (status == GG_OK)
        status = judge(graph, NULL, positions, error);
    free(positions);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: own_ordering GRAPH\n", stderr);
        return 2;
    }
    gg_graph *graph = NULL;
    gg_error error;
    gg_status status = gg_graph_load(&graph, argv[1], NULL, &error);
    if (status == GG_OK)
        status = compare(graph, &error);
    if (status != GG_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    gg_graph_free(graph);
    return status != GG_OK;
}
