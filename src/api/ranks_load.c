/* Making a graph handle whose rows are on the ranks. Rank 0 keeps the ids and any ordering. */
#include "api/load_snapshot.h"
#include "api/load_steps.h"
#include "api/ranks.h"
#include "api/snapshot_weights.h"
#include "base/error.h"
#include "base/text.h"
#include "cpu/cpu.h"

gg_status gg_maker_open_shares(gg_maker *work) {
    gg_execution *execution = &work->call.execution;
    execution->backend = GG_BACKEND_CPU;
    gg_choose(&work->graph->choice, GG_BACKEND_CPU, "each rank builds its share on its CPU");
    GG_TRY(gg_shares_open(&work->graph->shares, execution->ranks, &work->call.job));
    gg_shares_set_terms(work->graph->shares, &(gg_terms){.threads = execution->threads});
    return GG_OK;
}

static gg_status build_rows(gg_maker *work) {
    gg_graph *graph = work->graph;
    gg_blueprint plan = {.recipe = work->recipe,
                         .weights = graph->info.weighted ? GG_WEIGHTS_READ : GG_WEIGHTS_NONE,
                         .merging = graph->merging};
    GG_TRY(gg_shares_build(graph->shares, &plan, &work->call.job));
    gg_maker_describe(work);
    graph->merging = plan.merging;
    gg_count_duplicates(work, plan.rows);
    return GG_OK;
}

/* Negative weights are left for the owners to find, since no weight has been read yet. */
static gg_status select_weights(gg_weight_source *out, gg_graph *graph, gg_load_options options, const gg_job *job) {
    const gg_csr *stored = &graph->snapshot->csr;
    options.any_weights |= options.weights;
    options.weights &= !stored->weights;
    gg_csr chosen;
    GG_TRY(gg_select_snapshot_weights(&chosen, graph, &options, false, job));
    if (!chosen.weights)
        *out = graph->info.weighted ? GG_WEIGHTS_ONES : GG_WEIGHTS_NONE;
    else if (chosen.weights != stored->weights)
        *out = GG_WEIGHTS_MINIMA;
    else
        *out = chosen.minima ? GG_WEIGHTS_READ : GG_WEIGHTS_FIRST_ARRAY;
    return GG_OK;
}

static gg_status refuse_negative(gg_graph *graph, const gg_job *job) {
    gg_weight_faults faults;
    GG_TRY(gg_shares_weigh(&(gg_weighting){0}, &faults, graph->shares, job));
    if (faults.negative.from == GG_NO_VERTEX)
        return GG_OK;
    return GG_FAIL(job->error, GG_ERROR_FORMAT,
                   "%s: the edge from %s has a negative weight; make it 0 or more, or drop --weighted to ignore the "
                   "weights",
                   graph->snapshot->name, gg_name_edge(graph, faults.negative).text);
}

static gg_status build_snapshot(gg_maker *work, const gg_load_options *options) {
    gg_graph *graph = work->graph;
    const gg_job *job = &work->call.job;
    const gg_snapshot *snapshot = graph->snapshot;
    gg_blueprint plan = {.recipe = work->recipe, .rebuild = gg_snapshot_needs_rebuilding(snapshot, options)};
    plan.recipe.wide |= snapshot->csr.wide && !gg_csr_needs_wide(snapshot->csr.arcs);
    GG_TRY(select_weights(&plan.weights, graph, *options, job));
    GG_TRY(gg_shares_build(graph->shares, &plan, job));
    gg_take_snapshot_order(graph);
    gg_maker_describe(work);
    gg_describe_snapshot(graph, options, plan.weights == GG_WEIGHTS_ONES);
    gg_find_first_hub(graph, &snapshot->csr, job);
    return options->weights && snapshot->csr.weights ? refuse_negative(graph, job) : GG_OK;
}

/* The rules for its weights look at opposite arcs, which lie in other shares. */
static const char *obstacle_in(const gg_snapshot *snapshot, const gg_load_options *options) {
    const bool weighted = options->weights || (options->any_weights && snapshot->csr.weights);
    if (!gg_snapshot_needs_rebuilding(snapshot, options) || !(weighted || snapshot->method.name))
        return NULL;
    return "it has weights or an ordering, and its direction is to change";
}

gg_status gg_load_shares(const char **obstacle, gg_maker *work, const char *path, const gg_load_options *options) {
    gg_graph *graph = work->graph;
    const gg_read_request request = gg_request_for_load(path, options);
    gg_reading *reading = NULL;
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("read", gg_shares_read(&reading, obstacle, graph->shares, &request, &work->call.job)));
    graph->info.read_seconds = gg_lap(&mark);
    if (!*obstacle && reading->snapshot)
        *obstacle = obstacle_in(reading->snapshot, options);
    if (*obstacle)
        return GG_OK;
    gg_adopt_reading(work, reading, options);
    reading->snapshot = graph->snapshot; /* lent back, for the rows to be checked */
    const gg_status status = GG_IN_RANGE("build", graph->snapshot ? build_snapshot(work, options) : build_rows(work));
    reading->snapshot = NULL;
    const bool only_checked = graph->snapshot && !gg_snapshot_needs_rebuilding(graph->snapshot, options);
    *(only_checked ? &graph->info.read_seconds : &graph->info.build_seconds) += gg_lap(&mark);
    return status;
}

gg_status gg_scatter_graph(gg_maker *work, const char *obstacle) {
    gg_graph *graph = work->graph;
    const gg_vertex hub = graph->info.max_degree_vertex; /* by vertex, where the census goes by position */
    double mark = gg_now();
    GG_TRY(gg_maker_open_shares(work));
    GG_TRY(gg_shares_scatter(graph->shares, graph->host, &work->call.job));
    gg_cpu_backend.free(graph->host);
    graph->host = NULL;
    if (graph->snapshot)
        gg_snapshot_drop_rows(graph->snapshot);
    gg_maker_describe(work);
    graph->info.max_degree_vertex = hub;
    graph->info.build_seconds += gg_lap(&mark);
    gg_error note;
    gg_explain(&note,
               "one rank had to read it whole, as %s; convert it to a .ggr snapshot, and each reads only its share",
               obstacle);
    gg_append(graph->detected.notes, sizeof graph->detected.notes, "\n", note.message);
    return GG_OK;
}
