/* gpugraph pagerank */
#include <stdlib.h>
#include <string.h>

#include "driver.h"
#include "input.h"
#include "iteration.h"
#include "leaders.h"
#include "message.h"

static const char *const precision_names[] = {[GG_PRECISION_DOUBLE] = "double", [GG_PRECISION_SINGLE] = "single"};

static gg_status find_precision(gg_precision *out, const char *name, gg_error *error) {
    *out = name && strcmp(name, precision_names[GG_PRECISION_SINGLE]) == 0 ? GG_PRECISION_SINGLE : GG_PRECISION_DOUBLE;
    if (name && strcmp(name, precision_names[*out]) != 0)
        return MISUSE(error, "unknown precision \"%s\"; use double or single", name);
    return GG_OK;
}

/* Sets all but the personalization, which needs the graph. */
static gg_status choose_options(gg_pagerank_options *out, invocation *call) {
    const settings *given = &call->given;
    *out = (gg_pagerank_options){.struct_size = sizeof *out,
                                 .execution = &call->execution,
                                 .strategy = given->strategy,
                                 .set_damping = given->damping.given,
                                 .damping = given->damping.value,
                                 .tolerance = given->tolerance.value,
                                 .max_iterations = (uint32_t)given->max_iterations.value,
                                 .iterations = (uint32_t)given->iterations.value,
                                 .weighted = given->weighted};
    return find_precision(&out->precision, given->precision, &call->error);
}

static gg_status check(invocation *call) {
    gg_pagerank_options options;
    TRY(choose_options(&options, call));
    TRY(check_stopping(call));
    TRY(gg_pagerank_check(&options, &call->error));
    return call->given.personalize ? check_second_input(call, call->given.personalize) : GG_OK;
}

static gg_status rank_personalized(invocation *call, gg_pagerank_options options) {
    double *weights = calloc(gg_graph_describe(call->graph)->vertices + 1, sizeof *weights);
    if (!weights)
        return OUT_OF_MEMORY(&call->error);
    options.personalization = weights;
    gg_status status =
        gg_graph_read_vertex_weights(weights, call->graph, call->given.personalize, &call->execution, &call->error);
    if (status == GG_OK)
        status = gg_pagerank(&call->result, call->graph, &options, &call->error);
    free(weights);
    return status;
}

static gg_status compute(invocation *call) {
    gg_pagerank_options options;
    TRY(choose_options(&options, call));
    TRY(call->given.personalize ? rank_personalized(call, options)
                                : gg_pagerank(&call->result, call->graph, &options, &call->error));
    return find_leaders(call);
}

static answer_values values_of(const gg_result *result) {
    return (answer_values){.name = "ranks", .reals = gg_pagerank_answer_of(result)->ranks};
}

static uint32_t iterations_of(const gg_result *result) {
    return gg_pagerank_answer_of(result)->iterations;
}

static iteration_end end_of(const gg_pagerank_answer *answer) {
    return (iteration_end){answer->iterations, answer->residual, answer->tolerance, answer->stop, answer->precision};
}

static void warn(const invocation *call) {
    const iteration_end end = end_of(gg_pagerank_answer_of(call->result));
    warn_of_stop(call, &end);
}

static void show(screen *out, const invocation *call) {
    const gg_pagerank_answer *answer = gg_pagerank_answer_of(call->result);
    const iteration_end end = end_of(answer);
    screen_field(out, "Settings", "damping %.15g, tolerance %.15g, %s precision", answer->damping, answer->tolerance,
                 precision_names[answer->precision]);
    screen_field(out, "", "%s, %s", call->given.personalize ? "personalized teleport" : "even teleport",
                 use_of_weights(call));
    show_stop(out, call, &end);
    show_scores(out, call, "rank");
}

#ifdef GG_HAVE_JANSSON
static json_t *to_json(const invocation *call) {
    const gg_pagerank_answer *answer = gg_pagerank_answer_of(call->result);
    const iteration_end end = end_of(answer);
    json_t *out = json_of_stop(&end);
    out = json_put(out, "damping", json_of_real(answer->damping));
    out = json_put(out, "precision", json_string(precision_names[answer->precision]));
    out = json_put(out, "weighted", json_boolean(call->given.weighted));
    out = json_put(out, "personalized", json_boolean(call->given.personalize));
    return json_put(out, "top", json_of_scores(call, "rank"));
}
#endif

const command pagerank_command = {
    .name = "pagerank",
    .operand = "GRAPH",
    .summary = "Rank the vertices by PageRank",
    .description = "Ranks each vertex by the share of its time that a random walk spends there. The walk follows an "
                   "edge with the chance of the damping, and otherwise, or from a vertex without out-edges, teleports. "
                   "The output has the columns vertex and rank, and the ranks sum to 1.",
    .example = "datasets/karate.mtx --top 5 -o ranks.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM | OPTIONS_PAGERANK | OPTIONS_ITERATION,
    .algorithm = &(const algorithm){.id = GG_ALGORITHM_PAGERANK,
                                    .check = check,
                                    .compute = compute,
                                    .warn = warn,
                                    .title = "PageRank",
                                    .values = values_of,
                                    .iterations = iterations_of,
                                    .value_bytes = sizeof(double)},
    .run = run_algorithm,
    .show = show,
    .to_json = WITH_JSON(to_json),
};
