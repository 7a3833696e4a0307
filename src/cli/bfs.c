/* gpugraph bfs */
#include <stdlib.h>

#include "driver.h"
#include "histogram.h"
#include "message.h"
#include "search.h"
#include "text.h"

static gg_status compute(invocation *call) {
    const settings *given = &call->given;
    gg_vertex *sources = NULL;
    TRY(find_endpoints(&sources, call));
    const gg_bfs_options options = {.struct_size = sizeof options,
                                    .execution = &call->execution,
                                    .strategy = given->strategy,
                                    .sources = sources,
                                    .source_count = given->sources.count,
                                    .parents = given->parents || given->target,
                                    .limit_depth = given->max_depth.given,
                                    .max_depth = (uint32_t)given->max_depth.value};
    const gg_status status = gg_bfs(&call->result, call->graph, &options, &call->error);
    free(sources);
    return status;
}

static answer_values values_of(const gg_result *result) {
    return (answer_values){.name = "distances", .integers = gg_bfs_answer_of(result)->distances};
}

static size_t levels_of(const gg_bfs_answer *answer) {
    return answer->reached ? (size_t)answer->depth + 1 : 0;
}

static histogram_bin level_at(const void *answer, size_t level) {
    return (histogram_bin){level, level, ((const gg_bfs_answer *)answer)->level_sizes[level]};
}

static void show(screen *out, const invocation *call) {
    const gg_bfs_answer *answer = gg_bfs_answer_of(call->result);
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    const number limit = call->given.max_depth;
    const bool stopped = limit.given && limit.value == answer->depth && answer->reached < vertices;
    show_sources(out, call, answer->sources, answer->source_count);
    screen_field(out, "Reached", "%s (%s) within %s%s", counted(answer->reached, "vertex", "vertices").text,
                 percent_of(answer->reached, vertices).text, counted(answer->depth, "hop", "hops").text,
                 stopped ? ", the --max-depth" : "");
    const gg_vertex target = target_of(call);
    if (has_path(call, answer->parents, target)) {
        screen_field(out, "Target", "%s is %s away", id_of(call->graph, target).text,
                     counted(answer->distances[target], "hop", "hops").text);
        show_path(out, call->graph, answer->parents, target);
    } else if (target != GG_NO_VERTEX) {
        show_no_path(out, call, stopped ? " that short" : "");
    }
    show_histogram(out, &(histogram){"Levels", "distance", levels_of(answer), level_at, answer}, call->given.top);
}

#ifdef GG_HAVE_JANSSON
static json_t *to_json(const invocation *call) {
    const gg_bfs_answer *answer = gg_bfs_answer_of(call->result);
    json_t *sizes = json_array();
    for (size_t level = 0; level < levels_of(answer) && sizes; level++)
        sizes = json_push(sizes, json_integer(answer->level_sizes[level]));
    json_t *out = json_of_search(call, answer->sources, answer->source_count, answer->parents);
    const gg_vertex target = target_of(call);
    out = json_put(out, "target_distance",
                   has_path(call, answer->parents, target) ? json_integer(answer->distances[target]) : json_null());
    out = json_put(out, "reached", json_integer((json_int_t)answer->reached));
    out = json_put(out, "depth", json_integer(answer->depth));
    return json_put(out, "level_sizes", sizes);
}
#endif

const command bfs_command = {
    .name = "bfs",
    .operand = "GRAPH",
    .summary = "Count the hops from a source to every vertex",
    .description = "Searches breadth first, and finds the hops from the nearest source to every vertex. The output has "
                   "the columns vertex, distance and, with --parents, parent. Ids are spelled as in the file, and an "
                   "unreached vertex has an empty distance.",
    .example = "datasets/karate.mtx --source 1 --target 27 -o distances.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM | OPTIONS_SEARCH | OPTIONS_BFS,
    .algorithm =
        &(const algorithm){
            .id = GG_ALGORITHM_BFS, .compute = compute, .title = "BFS", .from_source = true, .values = values_of},
    .run = run_algorithm,
    .show = show,
    .to_json = WITH_JSON(to_json),
};
