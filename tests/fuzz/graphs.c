/* What loads can be searched, comes back alike from each writer, and is the same within a budget. */
#include "api/graph.h"
#include "fuzz.h"

static const char *const outputs[] = {"out.ggr", "out.mtx",   "out.el", "out.csv",
                                      "out.tsv", "out.graph", "out.gr", "out.adj"};

#define EXPECT_OK(call, error) FUZZ_EXPECT((call) == GG_OK, "FINDING: %s: %s", #call, (error).message)

/* Within `bounds`, unless that is NULL. */
static gg_status load(gg_graph **out, const fuzz_case *input, const gg_bounded_options *bounds, gg_error *error) {
    const gg_read_request request = fuzz_request(input, input->piped);
    gg_load_options options = input->options;
    options.vertices = request.vertices;
    return bounds ? gg_graph_load_bounded(out, request.path, &options, bounds, error)
                  : gg_graph_load(out, request.path, &options, error);
}

static void search(gg_graph *graph, const gg_execution *execution) {
    gg_error error = {0};
    gg_result *result = NULL;
    const gg_bfs_options options = {.struct_size = sizeof options, .execution = execution, .parents = true};
    EXPECT_OK(gg_bfs(&result, graph, &options, &error), error);
    EXPECT_OK(gg_result_verify(result, graph, execution, &error), error);
    gg_result_free(result);
}

/* A snapshot can hold ids in an order that text would not give them, and so can sides that are written as a part of
 * ids. */
static bool is_sorted_anew(const gg_graph *graph, const gg_graph *copy) {
    bool anew = false;
    for (int side = 0; side < 2; side++)
        anew |= !gg_id_map_side(graph->ids, side)->text != !gg_id_map_side(copy->ids, side)->text;
    return anew && (graph->snapshot || (graph->info.bipartite && graph->info.directed));
}

static void read_back(const gg_graph *graph, const char *path, const gg_write_report *report,
                      const gg_execution *execution) {
    const gg_load_options options = {.struct_size = sizeof options,
                                     .execution = execution,
                                     .format = report->load_format,
                                     .bipartite = report->load_bipartite,
                                     .any_weights = true,
                                     .vertices = *report->vertices ? report->vertices : NULL};
    gg_error error = {0};
    gg_graph *copy = NULL;
    EXPECT_OK(gg_graph_load(&copy, path, &options, &error), error);
    FUZZ_EXPECT(graph->info.vertices == copy->info.vertices && graph->info.edges == copy->info.edges,
                "FINDING: %s has another size", path);
    if (*report->id_map || !is_sorted_anew(graph, copy)) {
        fuzz_text expected;
        fuzz_text found;
        fuzz_print_graph(fuzz_begin(&expected), graph, !*report->id_map, report->weights);
        fuzz_print_graph(fuzz_begin(&found), copy, !*report->id_map, report->weights);
        fuzz_expect_same(&expected, &found);
    }
    gg_graph_free(copy);
}

void fuzz_round_trip(const fuzz_case *input) {
    const gg_execution *execution = input->options.execution;
    gg_error error = {0};
    gg_graph *graph = NULL;
    if (!fuzz_check_status(load(&graph, input, NULL, &error), &error))
        return;
    search(graph, execution);
    gg_write_report report = {.struct_size = sizeof report};
    const gg_write_options options = {.struct_size = sizeof options, .execution = execution, .report = &report};
    const char *path = fuzz_path(outputs[input->number % GG_LENGTH(outputs)]);
    const gg_status status = gg_graph_write(graph, path, &options, &error);
    FUZZ_EXPECT(status == GG_OK || status == GG_ERROR_FORMAT, "FINDING: %s", error.message);
    if (status == GG_OK)
        read_back(graph, path, &report, execution);
    gg_graph_free(graph);
}

static gg_status print_load(FILE *out, const fuzz_case *input, const gg_bounded_options *bounds, gg_error *error) {
    gg_graph *graph = NULL;
    const gg_status status = load(&graph, input, bounds, error);
    if (fuzz_print_status(out, status, error))
        fuzz_print_graph(out, graph, true, true);
    gg_graph_free(graph);
    return status;
}

void fuzz_bounded(const fuzz_case *input) {
    const gg_bounded_options bounds = {.struct_size = sizeof bounds, .memory = 32 << 20, .folder = fuzz_path("")};
    gg_error error = {0};
    fuzz_text expected;
    fuzz_text found;
    if (print_load(fuzz_begin(&found), input, &bounds, &error) == GG_ERROR_MEMORY ||
        strstr(error.message, "within a budget")) {
        fuzz_drop(&found);
        return;
    }
    (void)print_load(fuzz_begin(&expected), input, NULL, &error);
    fuzz_expect_same(&expected, &found);
}
