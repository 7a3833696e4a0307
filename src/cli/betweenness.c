/* gpugraph betweenness */
#include <stdlib.h>

#include "driver.h"
#include "input.h"
#include "leaders.h"
#include "message.h"
#include "progress.h"
#include "search.h"

#define LONG_RUN_ARCS 2e10 /* sources times arcs */
#define SETTLING_SECONDS 1.0

static gg_status check(invocation *call) {
    if (call->given.samples.given && call->given.sources.count > 0)
        return MISUSE(&call->error, "--samples draws the sources, so it cannot go with --source; give one of them");
    return GG_OK;
}

static void announce_long_run(const invocation *call) {
    const settings *given = &call->given;
    const gg_graph_info *graph = gg_graph_describe(call->graph);
    const uint64_t asked = given->samples.given ? given->samples.value : given->sources.count;
    const bool exact = asked == 0 || (given->samples.given && asked >= graph->vertices);
    const uint64_t sources = exact ? graph->vertices : asked;
    if (given->quiet || (double)sources * (double)graph->arcs < LONG_RUN_ARCS)
        return;
    const char *sooner = exact                  ? "--samples 256 gives an estimate"
                         : given->samples.given ? "fewer --samples give an estimate"
                                                : "fewer sources finish";
    complain("%s searches %s edges from each of %s vertices, which can take long; %s sooner",
             exact ? "an exact run" : "this run", count_of(graph->edges).text, count_of(sources).text, sooner);
}

/* Sources take about equally long, so the progress line can tell what is left. */
typedef struct forecast {
    const gg_execution *inner;
    double start;
} forecast;

static phrase roughly(double seconds) {
    if (seconds < 120)
        return phrase_of("%.0f s", seconds);
    if (seconds < 2 * 3600)
        return phrase_of("%.0f min", seconds / 60);
    return seconds < 48 * 3600 ? phrase_of("%.0f h", seconds / 3600) : phrase_of("%.0f days", seconds / (24 * 3600));
}

static bool report_with_forecast(void *user, const char *phase, uint64_t done, uint64_t total) {
    forecast *watch = user;
    const gg_execution *inner = watch->inner;
    if (done == 0)
        watch->start = now();
    const double spent = now() - watch->start;
    if (done == 0 || done >= total || spent < SETTLING_SECONDS)
        return inner->progress(inner->progress_user, phase, done, total);
    const phrase left = roughly(spent * (double)(total - done) / (double)done);
    return inner->progress(inner->progress_user, phrase_of("%s, %s left", phase, left.text).text, done, total);
}

static gg_status compute(invocation *call) {
    const settings *given = &call->given;
    gg_vertex *sources = NULL;
    TRY(find_endpoints(&sources, call));
    announce_long_run(call);
    forecast watch = {&call->execution, now()};
    gg_execution execution = call->execution;
    execution.progress = execution.progress ? report_with_forecast : NULL;
    execution.progress_user = &watch;
    const gg_betweenness_options options = {.struct_size = sizeof options,
                                            .execution = &execution,
                                            .strategy = given->strategy,
                                            .sources = sources,
                                            .source_count = given->sources.count,
                                            .samples = given->samples.value,
                                            .seed = seed_of(given),
                                            .normalize = given->normalize};
    const gg_status status = gg_betweenness(&call->result, call->graph, &options, &call->error);
    free(sources);
    return status == GG_OK ? find_leaders(call) : status;
}

static answer_values values_of(const gg_result *result) {
    return (answer_values){.name = "scores", .reals = gg_betweenness_answer_of(result)->scores};
}

static bool is_exact(const invocation *call) {
    return gg_betweenness_answer_of(call->result)->source_count == gg_graph_describe(call->graph)->vertices;
}

static leader_row row_of(const invocation *call, gg_vertex vertex) {
    const gg_betweenness_answer *answer = gg_betweenness_answer_of(call->result);
    const double score = answer->scores[vertex];
    const bool plain = !answer->normalized && answer->scores[call->leaders[0]] < 1e9;
    return (leader_row){{id_of(call->graph, vertex), plain ? phrase_of("%.3f", score) : phrase_of("%.5e", score)}};
}

static void show(screen *out, const invocation *call) {
    static const leader_table table = {"Top", {{{"vertex"}, {"betweenness"}}}, row_of};
    const gg_betweenness_answer *answer = gg_betweenness_answer_of(call->result);
    const gg_graph_info *graph = gg_graph_describe(call->graph);
    const phrase count = count_of(answer->source_count);
    if (is_exact(call))
        screen_field(out, "Sources", "all %s, so the scores are exact", count.text);
    else if (answer->sampled)
        screen_field(out, "Sources", "%s at random (%s), so the scores are estimates", count.text,
                     percent_of(answer->source_count, graph->vertices).text);
    else
        show_sources(out, call, answer->sources, answer->source_count);
    screen_field(out, "Scores", "%s %s pairs%s", answer->normalized ? "shares of all" : "sums over",
                 graph->directed ? "ordered" : "unordered",
                 is_exact(call) || answer->sampled ? "" : ", counting only paths from there");
    screen_field(out, "", "0 for %s (%s), on none of the paths", counted(answer->zeros, "vertex", "vertices").text,
                 percent_of(answer->zeros, graph->vertices).text);
    show_leaders(out, call, &table);
}

#ifdef GG_HAVE_JANSSON
static json_t *to_json(const invocation *call) {
    const gg_betweenness_answer *answer = gg_betweenness_answer_of(call->result);
    json_t *sources = is_exact(call) ? json_null() : json_array();
    for (size_t i = 0; !is_exact(call) && i < answer->source_count && sources; i++)
        sources = json_push(sources, json_of_vertex(call->graph, answer->sources[i]));
    json_t *out = json_object();
    out = json_put(out, "exact", json_boolean(is_exact(call)));
    out = json_put(out, "sampled", json_boolean(answer->sampled));
    out = json_put(out, "normalized", json_boolean(answer->normalized));
    out = json_put(out, "source_count", json_integer((json_int_t)answer->source_count));
    out = json_put(out, "sources", sources);
    out = json_put(out, "batch", json_integer((json_int_t)answer->batch));
    out = json_put(out, "zeros", json_integer((json_int_t)answer->zeros));
    return json_put(out, "top", json_of_scores(call, "betweenness"));
}
#endif

const command betweenness_command = {
    .name = "betweenness",
    .operand = "GRAPH",
    .summary = "Score the vertices by the shortest paths through them",
    .description = "Scores each vertex by the shortest paths between other vertices that pass through it. Paths count "
                   "hops, and those of one pair share a single point. An exact run searches from every vertex, so use "
                   "--samples on a large graph. The output has the columns vertex and betweenness.",
    .example = "datasets/karate.mtx --normalize -o betweenness.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM | OPTIONS_BETWEENNESS,
    .algorithm = &(const algorithm){.id = GG_ALGORITHM_BETWEENNESS,
                                    .check = check,
                                    .compute = compute,
                                    .title = "Betweenness",
                                    .from_source = true,
                                    .values = values_of,
                                    .value_bytes = sizeof(double)},
    .run = run_algorithm,
    .show = show,
    .to_json = WITH_JSON(to_json),
};
