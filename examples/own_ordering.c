/* Tries an ordering of your own against the built-in ones:  own_ordering karate.mtx
 *
 * This one lays the vertices out by their distance from the greatest hub. Put yours in find_positions(). */
#include <gpugraph/gpugraph.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A counting sort by distance, with the unreached last. `next` has a zero for each distance and one more. */
static void sort_by_distance(gg_vertex *positions, uint64_t count, const gg_bfs_answer *search, gg_vertex *next) {
    const uint32_t last = search->depth + 1;
    for (uint32_t level = 0; level < last; level++)
        next[level + 1] = next[level] + search->level_sizes[level];
    for (uint64_t v = 0; v < count; v++)
        positions[v] = next[search->distances[v] == GG_UNREACHED ? last : search->distances[v]]++;
}

static gg_status out_of_memory(gg_error *error) {
    (void)snprintf(error->message, sizeof error->message, "out of memory");
    return GG_ERROR_MEMORY;
}

static gg_status find_positions(gg_vertex *positions, gg_graph *graph, gg_error *error) {
    gg_result *result = NULL;
    gg_status status = gg_bfs(&result, graph, NULL, error);
    if (status != GG_OK)
        return status;
    const gg_bfs_answer *search = gg_bfs_answer_of(result);
    gg_vertex *next = calloc((size_t)search->depth + 2, sizeof *next);
    if (next)
        sort_by_distance(positions, gg_graph_describe(graph)->vertices, search, next);
    else
        status = out_of_memory(error);
    free(next);
    gg_result_free(result);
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
    gg_status status = positions ? find_positions(positions, graph, error) : out_of_memory(error);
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
