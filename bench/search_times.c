/* Times searches from the same seeded random sources, and prints a line for each source. searches.py reads them.
 *
 * usage: search_times bfs|sssp|betweenness GRAPH BACKEND:STRATEGY:SOURCES...
 * for example: search_times bfs kron:22 cuda:auto:16 cpu:serial:2 */
#include <gpugraph/gpugraph.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SOURCES = 64, MAX_DRAWS = 10000, RUNS = 3, SEED = 1 };

typedef struct rung {
    gg_execution execution;
    const char *strategy;
    size_t sources;
} rung;

/* What a peer has to agree with. Betweenness has only a total. */
typedef struct finding {
    gg_result *result;
    uint64_t reached, digest;
    double depth, total;
} finding;

typedef finding searcher(gg_graph *graph, const rung *which, gg_vertex source);

static gg_error error;

static void check(gg_status status) {
    if (status == GG_OK)
        return;
    (void)fprintf(stderr, "search_times: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static _Noreturn void usage(void) {
    (void)fprintf(stderr, "usage: search_times bfs|sssp|betweenness GRAPH BACKEND:STRATEGY:SOURCES (1 to %d)...\n",
                  MAX_SOURCES);
    exit(2);
}

static rung parse_rung(char *text) {
    const char *backend = strsep(&text, ":");
    const char *strategy = strsep(&text, ":");
    const size_t sources = text ? strtoul(text, NULL, 10) : 0;
    const bool cuda = strcmp(backend, "cuda") == 0;
    if (sources < 1 || sources > MAX_SOURCES || (!cuda && strcmp(backend, "cpu") != 0))
        usage();
    const gg_execution execution = {
        .struct_size = sizeof execution, .backend = cuda ? GG_BACKEND_CUDA : GG_BACKEND_CPU, .repeat = RUNS};
    return (rung){execution, strategy, sources};
}

static gg_graph *open_graph(char *name, const gg_execution *execution, bool weights) {
    gg_graph *graph = NULL;
    char *colon = strchr(name, ':');
    if (!colon) {
        const gg_load_options reading = {sizeof reading, .execution = execution, .weights = weights};
        check(gg_graph_load(&graph, name, &reading, &error));
        return graph;
    }
    *colon = '\0';
    const gg_generate_options options = {.struct_size = sizeof options,
                                         .execution = execution,
                                         .kind = name,
                                         .scale = (uint32_t)strtoul(colon + 1, NULL, 10),
                                         .seed = SEED,
                                         .weights = weights};
    check(gg_graph_generate(&graph, &options, &error));
    return graph;
}

static finding run_bfs(gg_graph *graph, const rung *which, gg_vertex source) {
    const gg_bfs_options options = {sizeof options, &which->execution, which->strategy, &source, .source_count = 1};
    finding found = {0};
    check(gg_bfs(&found.result, graph, &options, &error));
    const gg_bfs_answer *answer = gg_bfs_answer_of(found.result);
    found.reached = answer->reached;
    found.depth = answer->depth;
    for (uint64_t vertex = 0, count = gg_graph_describe(graph)->vertices; vertex < count; vertex++)
        found.digest += (2 * vertex + 1) * answer->distances[vertex];
    return found;
}

static finding run_sssp(gg_graph *graph, const rung *which, gg_vertex source) {
    const gg_sssp_options options = {sizeof options, &which->execution, which->strategy, &source, .source_count = 1};
    finding found = {0};
    check(gg_sssp(&found.result, graph, &options, &error));
    const gg_sssp_answer *answer = gg_sssp_answer_of(found.result);
    found.reached = answer->reached;
    found.depth = answer->distances[answer->farthest];
    for (uint64_t vertex = 0, count = gg_graph_describe(graph)->vertices; vertex < count; vertex++)
        found.total += isfinite(answer->distances[vertex]) ? answer->distances[vertex] : 0;
    return found;
}

static finding run_betweenness(gg_graph *graph, const rung *which, gg_vertex source) {
    const gg_betweenness_options options = {sizeof options, &which->execution, which->strategy, &source,
                                            .source_count = 1};
    finding found = {0};
    check(gg_betweenness(&found.result, graph, &options, &error));
    const double *scores = gg_betweenness_answer_of(found.result)->scores;
    double greatest = 0;
    for (uint64_t vertex = 0, count = gg_graph_describe(graph)->vertices; vertex < count; vertex++) {
        found.total += scores[vertex];
        greatest = scores[vertex] > greatest ? scores[vertex] : greatest;
    }
    found.total = greatest > 0 ? found.total / greatest : 0; /* peers scale their scores in various ways */
    return found;
}

static void print_finding(const gg_graph *graph, const rung *which, gg_vertex source, const finding *found) {
    const gg_graph_info *info = gg_graph_describe(graph);
    const gg_run_report *report = gg_result_report(found->result);
    char id[64];
    (void)gg_graph_id(graph, source, id, sizeof id);
    printf("source %s seconds %.9f reached %" PRIu64 " depth %.17g digest %" PRIu64
           " total %.17g rung %s:%s device_bytes %" PRIu64 " vertices %" PRIu64 " arcs %" PRIu64 "\n",
           id, report->compute_seconds, found->reached, found->depth, found->digest, found->total,
           gg_backend_name(report->backend), which->strategy, report->device_bytes, info->vertices, info->arcs);
}

/* Draws sources until enough have led somewhere. The first answer of the first rung is verified in full. */
static void time_rung(searcher *search, gg_graph *graph, const rung *which, bool verify) {
    const uint64_t vertices = gg_graph_describe(graph)->vertices;
    uint64_t state = SEED;
    for (size_t timed = 0, draws = 0; timed < which->sources && draws < MAX_DRAWS && vertices > 0; draws++) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        const gg_vertex source = (gg_vertex)((state >> 32) % vertices);
        const finding found = search(graph, which, source);
        if (found.reached > 1 || found.total > 0) {
            if (timed++ == 0 && verify)
                check(gg_result_verify(found.result, graph, NULL, &error));
            print_finding(graph, which, source, &found);
        }
        gg_result_free(found.result);
    }
}

static searcher *searcher_named(const char *name) {
    if (strcmp(name, "bfs") == 0)
        return run_bfs;
    if (strcmp(name, "sssp") == 0)
        return run_sssp;
    if (strcmp(name, "betweenness") != 0)
        usage();
    return run_betweenness;
}

int main(int argc, char **argv) {
    enum { FIRST_RUNG = 3 };
    if (argc <= FIRST_RUNG)
        usage();
    searcher *search = searcher_named(argv[1]);
    gg_graph *graph = NULL;
    for (int i = FIRST_RUNG; i < argc; i++) {
        const rung which = parse_rung(argv[i]);
        graph = graph ? graph : open_graph(argv[2], &which.execution, search == run_sssp);
        time_rung(search, graph, &which, i == FIRST_RUNG);
    }
    gg_graph_free(graph);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
