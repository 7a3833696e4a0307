/* gpugraph sssp */
#include <math.h>
#include <stdlib.h>

#include "driver.h"
#include "histogram.h"
#include "message.h"
#include "search.h"
#include "text.h"

enum { MOST_BINS = 1000 };

static gg_status check(invocation *call) {
    const settings *given = &call->given;
    if (!(given->max_distance.value >= 0))
        return FAIL(&call->error, GG_ERROR_VALUE, "--max-distance cannot be %g; give a number from 0",
                    given->max_distance.value);
    if (given->no_weights && (given->weights || given->weighted || given->duplicates))
        return MISUSE(&call->error, "--no-weights contradicts --%s; keep one",
                      given->weights    ? "weights"
                      : given->weighted ? "weighted"
                                        : "duplicates");
    return GG_OK;
}

static gg_status compute(invocation *call) {
    const settings *given = &call->given;
    gg_vertex *sources = NULL;
    TRY(find_endpoints(&sources, call));
    const gg_sssp_options options = {.struct_size = sizeof options,
                                     .execution = &call->execution,
                                     .strategy = given->strategy,
                                     .sources = sources,
                                     .source_count = given->sources.count,
                                     .parents = given->parents || given->target,
                                     .limit_distance = given->max_distance.given,
                                     .max_distance = given->max_distance.value};
    const gg_status status = gg_sssp(&call->result, call->graph, &options, &call->error);
    free(sources);
    return status;
}

static void warn(const invocation *call) {
    const gg_sssp_answer *answer = gg_sssp_answer_of(call->result);
    if (answer->whole && !answer->exact_integers)
        complain("warning: distances from 2^53 are rounded; scale the weights down if the last digits matter");
}

static answer_values values_of(const gg_result *result) {
    return (answer_values){.name = "distances", .reals = gg_sssp_answer_of(result)->distances};
}

static double distance_to(const gg_sssp_answer *answer, gg_vertex vertex) {
    return vertex == GG_NO_VERTEX ? INFINITY : answer->distances[vertex];
}

static bool is_count(double distance) {
    return distance >= 0 && distance < 0x1p53 && distance == floor(distance);
}

static phrase distance_of(double distance) {
    return is_count(distance) ? count_of((uint64_t)distance) : phrase_of("%.10g", distance);
}

/* Vertices by distance, in bins whose width is a power of ten. */
typedef struct spread {
    uint64_t step; /* the width if distances are exact, and otherwise 1 */
    uint64_t counts[MOST_BINS];
} spread;

static histogram_bin bin_at(const void *context, size_t bin) {
    const spread *bins = context;
    return (histogram_bin){bin * bins->step, (bin + 1) * bins->step - 1, bins->counts[bin]};
}

static void show_distances(screen *out, const invocation *call) {
    const gg_sssp_answer *answer = gg_sssp_answer_of(call->result);
    const double greatest = distance_to(answer, answer->farthest);
    if (!out->stream || !isnormal(greatest / MOST_BINS))
        return;
    const double width = fmax(pow(10, floor(log10(greatest / MOST_BINS)) + 1), answer->exact_integers ? 1 : 0);
    const size_t last = (size_t)fmin(greatest / width, MOST_BINS - 1);
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    spread bins = {.step = answer->exact_integers ? (uint64_t)width : 1};
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        const double bin = answer->distances[vertex] / width;
        if (bin >= 0 && bin < INFINITY)
            bins.counts[bin < (double)last ? (size_t)bin : last]++;
    }
    show_histogram_of_reals(out, &(histogram){"Spread", "distance", last + 1, bin_at, &bins},
                            answer->exact_integers ? 0 : width, call->given.top);
}

static phrase weights_of(const invocation *call) {
    const gg_graph_info *info = gg_graph_describe(call->graph);
    if (!info->weighted)
        return phrase_of("none, so every edge counts 1%s", call->generated ? "; --weights makes some" : "");
    return phrase_of("%s",
                     gg_sssp_answer_of(call->result)->whole ? "whole numbers" : "real numbers, summed as doubles");
}

static void show(screen *out, const invocation *call) {
    const gg_sssp_answer *answer = gg_sssp_answer_of(call->result);
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    const real limit = call->given.max_distance;
    const phrase within = limit.given ? phrase_of(" within %s", distance_of(limit.value).text) : (phrase){""};
    show_sources(out, call, answer->sources, answer->source_count);
    screen_field(out, "Weights", "%s", weights_of(call).text);
    screen_field(out, "Reached", "%s (%s)%s", counted(answer->reached, "vertex", "vertices").text,
                 percent_of(answer->reached, vertices).text, within.text);
    const gg_vertex target = target_of(call);
    if (has_path(call, answer->parents, target)) {
        screen_field(out, "Target", "%s is at distance %s", id_of(call->graph, target).text,
                     distance_of(answer->distances[target]).text);
        show_path(out, call->graph, answer->parents, target);
    } else if (target != GG_NO_VERTEX) {
        show_no_path(out, call, within.text);
    } else if (answer->farthest != GG_NO_VERTEX) {
        screen_field(out, "Farthest", "%s, at distance %s", id_of(call->graph, answer->farthest).text,
                     distance_of(answer->distances[answer->farthest]).text);
    }
    show_distances(out, call);
}

#ifdef GG_HAVE_JANSSON
static json_t *json_of_distance(const gg_sssp_answer *answer, gg_vertex vertex) {
    const double distance = distance_to(answer, vertex);
    return answer->exact_integers && is_count(distance) ? json_integer((json_int_t)distance) : json_of_real(distance);
}

static json_t *to_json(const invocation *call) {
    const gg_sssp_answer *answer = gg_sssp_answer_of(call->result);
    json_t *out = json_of_search(call, answer->sources, answer->source_count, answer->parents);
    out = json_put(out, "target_distance", json_of_distance(answer, target_of(call)));
    out = json_put(out, "reached", json_integer((json_int_t)answer->reached));
    out = json_put(out, "farthest", json_of_vertex(call->graph, answer->farthest));
    out = json_put(out, "farthest_distance", json_of_distance(answer, answer->farthest));
    out = json_put(out, "weighted", json_boolean(gg_graph_describe(call->graph)->weighted));
    return json_put(out, "exact_integers", json_boolean(answer->exact_integers));
}
#endif

const command sssp_command = {
    .name = "sssp",
    .operand = "GRAPH",
    .summary = "Find the shortest paths by weight from a source",
    .description = "Finds the least sum of weights from the nearest source to every vertex. A missing weight is 1, a "
                   "repeated edge has its least weight, and a negative one is refused. The output has the columns "
                   "vertex, distance and, with --parents, parent. An unreached vertex has an empty distance.",
    .example = "grid:10 --weights --source 1 --target 100 -o distances.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM | OPTIONS_SEARCH | OPTIONS_SSSP,
    .keeps_weights = true,
    .algorithm = &(const algorithm){.id = GG_ALGORITHM_SSSP,
                                    .check = check,
                                    .compute = compute,
                                    .warn = warn,
                                    .title = "Shortest paths",
                                    .from_source = true,
                                    .values = values_of},
    .run = run_algorithm,
    .show = show,
    .to_json = WITH_JSON(to_json),
};
