/* gpugraph katz and gpugraph eigenvector */
#include <inttypes.h>

#include "driver.h"
#include "iteration.h"
#include "leaders.h"
#include "message.h"

static bool is_katz(const invocation *call) {
    return call->command->algorithm->id == GG_ALGORITHM_KATZ;
}

static gg_centrality_options options_of(const invocation *call) {
    const settings *given = &call->given;
    return (gg_centrality_options){.struct_size = sizeof(gg_centrality_options),
                                   .execution = &call->execution,
                                   .strategy = given->strategy,
                                   .alpha = given->alpha.value,
                                   .tolerance = given->tolerance.value,
                                   .max_iterations = (uint32_t)given->max_iterations.value,
                                   .iterations = (uint32_t)given->iterations.value,
                                   .weighted = given->weighted};
}

static gg_status check(invocation *call) {
    const gg_centrality_options options = options_of(call);
    TRY(check_stopping(call));
    if (call->given.alpha.given && options.alpha == 0)
        return FAIL(&call->error, GG_ERROR_VALUE, "alpha is 0; give a number above 0, or leave it out for a safe one");
    return gg_centrality_check(&options, &call->error);
}

static gg_status compute(invocation *call) {
    const gg_centrality_options options = options_of(call);
    TRY((is_katz(call) ? gg_katz : gg_eigenvector)(&call->result, call->graph, &options, &call->error));
    return find_leaders(call);
}

static answer_values values_of(const gg_result *result) {
    return (answer_values){.name = "centralities", .reals = gg_centrality_answer_of(result)->centralities};
}

static uint32_t iterations_of(const gg_result *result) {
    return gg_centrality_answer_of(result)->iterations;
}

static iteration_end end_of(const gg_centrality_answer *answer) {
    return (iteration_end){answer->iterations, answer->residual, answer->tolerance, answer->stop, GG_PRECISION_DOUBLE};
}

static void warn_of_katz(const invocation *call) {
    const gg_centrality_answer *answer = gg_centrality_answer_of(call->result);
    const iteration_end end = end_of(answer);
    const char *limit = call->given.iterations.given ? "--iterations" : "--max-iterations";
    const phrase steps = counted(answer->iterations, "iteration", "iterations");
    if (!answer->growing)
        warn_of_stop(call, &end);
    else if (answer->acyclic_levels > 0)
        complain("warning: did not converge in %s: the values are still growing along the paths of a graph without "
                 "cycles; raise %s to %" PRIu32 ", or lower --alpha",
                 steps.text, limit, answer->acyclic_levels);
    else
        complain("warning: did not converge in %s: the values are still growing, so alpha %g may be too large; lower "
                 "--alpha, or raise %s",
                 steps.text, answer->alpha, limit);
}

static void warn_of_eigenvector(const invocation *call) {
    const gg_centrality_answer *answer = gg_centrality_answer_of(call->result);
    const iteration_end end = end_of(answer);
    if (answer->acyclic_levels > 0 && gg_graph_describe(call->graph)->edges > 0) {
        complain(
            "warning: the eigenvalue is 0 in a graph without cycles, and the scores are still drifting to the ends "
            "of the longest paths; use katz or --undirected");
        return;
    }
    warn_of_stop(call, &end);
    if (answer->eigenvalue == 0 && gg_graph_describe(call->graph)->edges > 0)
        complain("warning: the eigenvalue is 0, as in a graph without cycles, so only the ends of the longest paths "
                 "score; use katz or --undirected");
}

static void show(screen *out, const invocation *call) {
    const gg_centrality_answer *answer = gg_centrality_answer_of(call->result);
    const iteration_end end = end_of(answer);
    screen_field(out, "Settings", "tolerance %.15g, %s", answer->tolerance, use_of_weights(call));
    if (is_katz(call))
        screen_field(out, "", "alpha %.6g%s", answer->alpha,
                     call->given.alpha.given ? "" : ", which always converges; --alpha sets another");
    show_stop(out, call, &end);
    if (!is_katz(call))
        screen_field(out, "Found", "%s %.7g",
                     answer->stop == GG_STOP_ITERATIONS && answer->acyclic_levels == 0 ? "an estimated eigenvalue of"
                                                                                       : "the eigenvalue",
                     answer->eigenvalue);
    show_scores(out, call, "centrality");
}

#ifdef GG_HAVE_JANSSON
static json_t *to_json(const invocation *call) {
    const gg_centrality_answer *answer = gg_centrality_answer_of(call->result);
    const iteration_end end = end_of(answer);
    json_t *out = json_of_stop(&end);
    out = is_katz(call) ? json_put(out, "alpha", json_of_real(answer->alpha))
                        : json_put(out, "eigenvalue", json_of_real(answer->eigenvalue));
    out = json_put(out, "weighted", json_boolean(call->given.weighted));
    return json_put(out, "top", json_of_scores(call, "centrality"));
}
#endif

const command katz_command = {
    .name = "katz",
    .operand = "GRAPH",
    .summary = "Rank the vertices by Katz centrality",
    .description = "Ranks each vertex by the walks that end there, of which one of k edges counts alpha to the power "
                   "of k. That diverges unless alpha is below 1 over the eigenvalue that `gpugraph eigenvector` "
                   "reports. The output has the columns vertex and centrality, and the squares sum to 1.",
    .example = "datasets/karate.mtx --alpha 0.1 -o katz.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM | OPTIONS_KATZ | OPTIONS_ITERATION,
    .algorithm = &(const algorithm){.id = GG_ALGORITHM_KATZ,
                                    .check = check,
                                    .compute = compute,
                                    .warn = warn_of_katz,
                                    .title = "Katz centrality",
                                    .values = values_of,
                                    .iterations = iterations_of,
                                    .value_bytes = sizeof(double)},
    .run = run_algorithm,
    .show = show,
    .to_json = WITH_JSON(to_json),
};

const command eigenvector_command = {
    .name = "eigenvector",
    .operand = "GRAPH",
    .summary = "Rank the vertices by eigenvector centrality",
    .description = "Ranks each vertex in proportion to the sum of those that have an edge to it. That is the "
                   "eigenvector of the largest eigenvalue. The output has the columns vertex and centrality, and the "
                   "squares sum to 1.",
    .example = "datasets/karate.mtx --top 5 -o eigenvector.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM | OPTIONS_ITERATION,
    .algorithm = &(const algorithm){.id = GG_ALGORITHM_EIGENVECTOR,
                                    .check = check,
                                    .compute = compute,
                                    .warn = warn_of_eigenvector,
                                    .title = "Eigenvector centrality",
                                    .values = values_of,
                                    .iterations = iterations_of,
                                    .value_bytes = sizeof(double)},
    .run = run_algorithm,
    .show = show,
    .to_json = WITH_JSON(to_json),
};
