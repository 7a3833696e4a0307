/* gpugraph triangles and gpugraph clustering */
#include "driver.h"
#include "leaders.h"
#include "message.h"

static gg_status count(invocation *call) {
    const gg_triangles_options options = {
        .struct_size = sizeof options, .execution = &call->execution, .strategy = call->given.strategy};
    TRY(gg_triangles(&call->result, call->graph, &options, &call->error));
    return find_leaders(call);
}

static answer_values counts_of(const gg_result *result) {
    return (answer_values){.name = "triangles", .counts = gg_triangles_answer_of(result)->counts};
}

static leader_row count_row(const invocation *call, gg_vertex vertex) {
    const gg_triangles_answer *answer = gg_triangles_answer_of(call->result);
    const uint64_t triangles = answer->counts[vertex];
    return (leader_row){{id_of(call->graph, vertex), count_of(triangles), percent_of(triangles, answer->triangles)}};
}

static void show_counts(screen *out, const invocation *call) {
    static const leader_table table = {"Top", {{{"vertex"}, {"triangles"}, {"share"}}}, count_row};
    const gg_triangles_answer *answer = gg_triangles_answer_of(call->result);
    const gg_graph_info *info = gg_graph_describe(call->graph);
    screen_field(out, "Found", "%s%s, at %s of %s", counted(answer->triangles, "triangle", "triangles").text,
                 info->directed ? " (ignoring direction)" : "", count_of(answer->vertices_in_triangles).text,
                 counted(info->vertices, "vertex", "vertices").text);
    screen_field(out, "Closed", "%s of %s of two edges (transitivity %.4g)", count_of(3 * answer->triangles).text,
                 counted(answer->wedges, "path", "paths").text, answer->transitivity);
    show_leaders(out, call, &table);
}

static gg_status cluster(invocation *call) {
    const gg_clustering_options options = {
        .struct_size = sizeof options, .execution = &call->execution, .strategy = call->given.strategy};
    TRY(gg_clustering(&call->result, call->graph, &options, &call->error));
    return find_leaders(call);
}

static answer_values coefficients_of(const gg_result *result) {
    return (answer_values){.name = "coefficients", .reals = gg_clustering_answer_of(result)->coefficients};
}

/* The vertices by their coefficient. */
typedef struct spread {
    uint64_t zeros, below_half, from_half, ones;
} spread;

static spread spread_of(const invocation *call) {
    const double *coefficients = gg_clustering_answer_of(call->result)->coefficients;
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    spread found = {0};
    for (uint64_t vertex = 0; vertex < vertices; vertex++) {
        found.zeros += coefficients[vertex] == 0;
        found.below_half += coefficients[vertex] > 0 && coefficients[vertex] < 0.5;
        found.ones += coefficients[vertex] == 1;
    }
    found.from_half = vertices - found.zeros - found.below_half - found.ones;
    return found;
}

static leader_row coefficient_row(const invocation *call, gg_vertex vertex) {
    const double coefficient = gg_clustering_answer_of(call->result)->coefficients[vertex];
    return (leader_row){{id_of(call->graph, vertex), phrase_of("%.6f", coefficient)}};
}

static void show_coefficients(screen *out, const invocation *call) {
    static const leader_table table = {"Top", {{{"vertex"}, {"clustering"}}}, coefficient_row};
    const gg_clustering_answer *answer = gg_clustering_answer_of(call->result);
    const gg_graph_info *info = gg_graph_describe(call->graph);
    const spread found = spread_of(call);
    screen_field(out, "Average", "%.4g by vertex, %.4g by pair of neighbours%s", answer->average, answer->transitivity,
                 info->directed ? ", counting arcs" : "");
    if (info->vertices > 0)
        screen_field(out, "Spread", "%s at 0, %s below 0.5, %s below 1, %s at 1",
                     percent_of(found.zeros, info->vertices).text, percent_of(found.below_half, info->vertices).text,
                     percent_of(found.from_half, info->vertices).text, percent_of(found.ones, info->vertices).text);
    show_leaders(out, call, &table);
}

#ifdef GG_HAVE_JANSSON
static json_t *count_entry(const invocation *call, gg_vertex vertex) {
    json_t *out = json_put(json_object(), "vertex", json_of_vertex(call->graph, vertex));
    return json_put(out, "triangles", json_integer((json_int_t)gg_triangles_answer_of(call->result)->counts[vertex]));
}

static json_t *counts_to_json(const invocation *call) {
    const gg_triangles_answer *answer = gg_triangles_answer_of(call->result);
    json_t *out = json_object();
    out = json_put(out, "triangles", json_integer((json_int_t)answer->triangles));
    out = json_put(out, "wedges", json_integer((json_int_t)answer->wedges));
    out = json_put(out, "transitivity", json_of_real(answer->transitivity));
    out = json_put(out, "vertices_in_triangles", json_integer((json_int_t)answer->vertices_in_triangles));
    return json_put(out, "top", json_of_leaders(call, count_entry));
}

static json_t *coefficients_to_json(const invocation *call) {
    const gg_clustering_answer *answer = gg_clustering_answer_of(call->result);
    const spread found = spread_of(call);
    json_t *out = json_object();
    out = json_put(out, "average", json_of_real(answer->average));
    out = json_put(out, "transitivity", json_of_real(answer->transitivity));
    out = json_put(out, "zeros", json_integer((json_int_t)found.zeros));
    out = json_put(out, "ones", json_integer((json_int_t)found.ones));
    return json_put(out, "top", json_of_scores(call, "clustering"));
}
#endif

const command triangles_command = {
    .name = "triangles",
    .operand = "GRAPH",
    .summary = "Count the triangles, at each vertex and in all",
    .description = "Counts the triangles, ignoring direction, loops and repeated edges. The output has the columns "
                   "vertex and triangles, so each triangle is counted there at its three corners.",
    .example = "datasets/karate.mtx -o triangles.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM,
    .algorithm = &(const algorithm){.id = GG_ALGORITHM_TRIANGLES,
                                    .compute = count,
                                    .title = "Triangles",
                                    .values = counts_of,
                                    .value_bytes = sizeof(uint64_t)},
    .run = run_algorithm,
    .show = show_counts,
    .to_json = WITH_JSON(counts_to_json),
};

const command clustering_command = {
    .name = "clustering",
    .operand = "GRAPH",
    .summary = "Find each vertex's local clustering coefficient",
    .description = "Finds the share of possible edges among each vertex's neighbours, as LDBC Graphalytics defines it. "
                   "In a directed graph the neighbours are those of either direction, and each pair of them can have "
                   "two arcs. The output has the columns vertex and clustering.",
    .example = "datasets/karate.mtx -o clustering.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM,
    .algorithm = &(const algorithm){.id = GG_ALGORITHM_CLUSTERING,
                                    .compute = cluster,
                                    .title = "Clustering",
                                    .values = coefficients_of,
                                    .value_bytes = sizeof(double)},
    .run = run_algorithm,
    .show = show_coefficients,
    .to_json = WITH_JSON(coefficients_to_json),
};
