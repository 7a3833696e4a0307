/* gpugraph communities */
#include <string.h>

#include "driver.h"
#include "leaders.h"
#include "message.h"

#define METHOD "label-propagation"

static gg_status check(invocation *call) {
    const char *method = call->given.community_method;
    if (method && strcmp(method, METHOD) != 0)
        return MISUSE(&call->error, "unknown method \"%s\"; use " METHOD, method);
    return GG_OK;
}

static gg_status compute(invocation *call) {
    const gg_communities_options options = {.struct_size = sizeof options,
                                            .execution = &call->execution,
                                            .strategy = call->given.strategy,
                                            .iterations = (uint32_t)call->given.iterations.value};
    TRY(gg_communities(&call->result, call->graph, &options, &call->error));
    return find_leaders(call);
}

static answer_values values_of(const gg_result *result) {
    return (answer_values){.name = "labels", .integers = gg_communities_answer_of(result)->labels};
}

static leader_row row_of(const invocation *call, gg_vertex label) {
    const uint32_t size = gg_communities_answer_of(call->result)->sizes[label];
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    return (leader_row){{id_of(call->graph, label), count_of(size), percent_of(size, vertices)}};
}

static void show(screen *out, const invocation *call) {
    static const leader_table table = {"Largest", {{{"community"}, {"vertices"}, {"share"}}}, row_of};
    const gg_communities_answer *answer = gg_communities_answer_of(call->result);
    const phrase iterations = counted(answer->iterations, "iteration", "iterations");
    if (answer->changed > 0)
        screen_field(out, "Ran", "%s of label propagation; the last changed %s", iterations.text,
                     counted(answer->changed, "label", "labels").text);
    else
        screen_field(out, "Ran", "%s of label propagation, until no label changed", iterations.text);
    screen_field(out, "Found", "%s, of which %s", counted(answer->communities, "community", "communities").text,
                 counted(answer->singles, "is a single vertex", "are single vertices").text);
    screen_field(out, "", "a modularity of %.6f", answer->modularity);
    show_leaders(out, call, &table);
}

#ifdef GG_HAVE_JANSSON
static json_t *entry_of(const invocation *call, gg_vertex label) {
    json_t *out = json_put(json_object(), "community", json_of_vertex(call->graph, label));
    return json_put(out, "size", json_integer(gg_communities_answer_of(call->result)->sizes[label]));
}

static json_t *to_json(const invocation *call) {
    const gg_communities_answer *answer = gg_communities_answer_of(call->result);
    json_t *out = json_put(json_object(), "method", json_string(METHOD));
    out = json_put(out, "iterations", json_integer(answer->iterations));
    out = json_put(out, "changed", json_integer((json_int_t)answer->changed));
    out = json_put(out, "converged", json_boolean(answer->changed == 0));
    out = json_put(out, "communities", json_integer((json_int_t)answer->communities));
    out = json_put(out, "largest", json_integer((json_int_t)answer->largest));
    out = json_put(out, "singles", json_integer((json_int_t)answer->singles));
    out = json_put(out, "modularity", json_of_real(answer->modularity));
    return json_put(out, "top", json_of_leaders(call, entry_of));
}
#endif

const command communities_command = {
    .name = "communities",
    .operand = "GRAPH",
    .summary = "Find communities by label propagation",
    .description = "Finds communities as LDBC Graphalytics does. Each vertex begins as its own label. In an iteration, "
                   "all at once take the commonest label of their neighbours, and the first in id order of those that "
                   "tie. The output has the columns vertex and community.",
    .example = "datasets/karate.mtx --iterations 5 -o groups.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM | OPTIONS_COMMUNITIES,
    .algorithm = &(const algorithm){.id = GG_ALGORITHM_COMMUNITIES,
                                    .check = check,
                                    .compute = compute,
                                    .title = "Label propagation",
                                    .values = values_of},
    .run = run_algorithm,
    .show = show,
    .to_json = WITH_JSON(to_json),
};
