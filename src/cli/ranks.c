#include "ranks.h"

#include <string.h>

#include "account.h"
#include "json.h"
#include "message.h"
#include "text.h"

/* The command or option that only one process can serve, or NULL. */
static const char *obstacle_to_ranks(const invocation *call) {
    const settings *given = &call->given;
    const algorithm *chosen = call->command->algorithm;
    if (!chosen || !gg_ranks_can_run(chosen->id))
        return given->strong ? "--strong" : call->command->name;
    if (given->strategy && strcmp(given->strategy, "auto") != 0)
        return "--strategy";
    if (given->chunk_arcs.given)
        return "--chunk-arcs";
    return given->reorder ? "--reorder" : given->trace ? "--trace" : NULL;
}

gg_status settle_ranks(invocation *call) {
    const char *name = call->command->name;
    call->rank_count = gg_ranks_count(call->ranks);
    if (call->rank_count > 1 && (strcmp(name, "bench") == 0 || strcmp(name, "study") == 0))
        return MISUSE(&call->error, "%s times one process, and cannot run on %d ranks; start it without mpirun", name,
                      call->rank_count);
    if (obstacle_to_ranks(call))
        dismiss_ranks(call);
    return GG_OK;
}

void dismiss_ranks(invocation *call) {
    gg_ranks_free(call->ranks);
    call->ranks = call->execution.ranks = NULL;
}

void warn_of_idle_ranks(const invocation *call) {
    if (call->rank_count > 1 && obstacle_to_ranks(call))
        complain("warning: one of the %d ranks did all the work, since %s cannot run on several; mpirun is not needed",
                 call->rank_count, obstacle_to_ranks(call));
}

void show_ranks(screen *out, const invocation *call) {
    const gg_run_report *run = gg_result_report(call->result);
    const gg_graph_info *graph = gg_graph_describe(call->graph);
    screen_field(out, "Mode", "distributed: %d ranks with up to %s of the arcs exchanged %s", run->ranks,
                 percent_of(graph->largest_share, graph->arcs).text, bytes_of(run->exchanged_bytes).text);
}

#ifdef GG_HAVE_JANSSON
json_t *ranks_to_json(const invocation *call) {
    const gg_run_report *run = call->result ? gg_result_report(call->result) : NULL;
    if (!run || !is_distributed(run))
        return json_null();
    json_t *out = json_put(json_object(), "ranks", json_integer(run->ranks));
    out = json_put(out, "gpu_ranks", json_integer(run->gpu_ranks));
    out = json_put(out, "largest_share", json_integer((json_int_t)gg_graph_describe(call->graph)->largest_share));
    out = json_put(out, "exchanged_bytes", json_integer((json_int_t)run->exchanged_bytes));
    return json_put(out, "exchanges", json_integer((json_int_t)run->exchanges));
}
#endif
