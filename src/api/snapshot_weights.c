#include "api/snapshot_weights.h"

#include <inttypes.h>

#include "base/error.h"
#include "cpu/cpu.h"
#include "loaders/snapshot/snapshot.h"

static const char *const rule_names[] = {[GG_DUPLICATES_BY_USE] = "sum and min",
                                         [GG_DUPLICATES_SUM] = "sum",
                                         [GG_DUPLICATES_MIN] = "min",
                                         [GG_DUPLICATES_MAX] = "max",
                                         [GG_DUPLICATES_FIRST] = "first"};

static bool adds(gg_duplicates rule) {
    return rule == GG_DUPLICATES_BY_USE || rule == GG_DUPLICATES_SUM;
}

static gg_status allow_ones(const gg_snapshot *snapshot, gg_duplicates rule, gg_error *error) {
    if (snapshot->origin.duplicates == 0 || !adds(rule))
        return GG_OK;
    return GG_FAIL(error, GG_ERROR_FORMAT,
                   "%s: the snapshot has no weights, and does not say which edges its duplicates (%" PRIu64
                   ") would add up on; use --duplicates first to weigh every edge 1, or use the original file",
                   snapshot->name, snapshot->origin.duplicates);
}

static gg_status refuse_negative(const gg_graph *graph, const gg_job *job) {
    const gg_snapshot *snapshot = graph->snapshot;
    const uint64_t arc = gg_cpu_find_negative(&snapshot->csr, job);
    if (arc == GG_NO_ARC)
        return GG_OK;
    return GG_FAIL(job->error, GG_ERROR_FORMAT,
                   "%s: the edge from %s has a negative weight; make it 0 or more, or drop --weighted to ignore the "
                   "weights",
                   snapshot->name, gg_name_arc(graph, &snapshot->csr, arc).text);
}

static gg_status select_by_rule(gg_csr *out, const gg_snapshot *snapshot, gg_duplicates rule, gg_error *error) {
    const gg_merging stored = snapshot->origin.merging;
    if (!stored.mattered || rule == stored.rule)
        return GG_OK;
    if (stored.rule != GG_DUPLICATES_BY_USE || (rule != GG_DUPLICATES_SUM && rule != GG_DUPLICATES_MIN))
        return GG_FAIL(error, GG_ERROR_FORMAT,
                       "%s: the snapshot keeps only the %s of repeated edges; drop --duplicates %s, or give it when "
                       "converting",
                       snapshot->name, rule_names[stored.rule], rule_names[rule]);
    out->weights = rule == GG_DUPLICATES_MIN && out->minima ? out->minima : out->weights;
    out->minima = NULL;
    return GG_OK;
}

/* Whether an arc's sum is known to be that of one row, or of zeros. */
static bool stands_for_one_row(const gg_snapshot *snapshot, uint64_t arc) {
    const gg_csr *csr = &snapshot->csr;
    return snapshot->origin.merging.rule == GG_DUPLICATES_BY_USE && csr->weights[arc] >= 0 &&
           (!csr->minima || csr->minima[arc] == csr->weights[arc]);
}

/* Two opposite arcs become one edge. Its first weight depends on the order of the rows, and its sum on which of them
 * repeat each other's weights. */
static bool can_join(const gg_snapshot *snapshot, gg_duplicates rule, uint64_t arc, uint64_t opposite) {
    if (rule == GG_DUPLICATES_FIRST)
        return snapshot->csr.weights[arc] == snapshot->csr.weights[opposite];
    return stands_for_one_row(snapshot, arc) && stands_for_one_row(snapshot, opposite);
}

static gg_status allow_mirror(const gg_graph *graph, gg_duplicates rule, const gg_job *job) {
    const gg_snapshot *snapshot = graph->snapshot;
    const gg_csr *csr = &snapshot->csr;
    if (rule != GG_DUPLICATES_FIRST && !(adds(rule) && snapshot->origin.merging.mattered))
        return GG_OK;
    uint64_t first = GG_NO_ARC;
#pragma omp parallel for num_threads(gg_job_team(job, csr->arcs, 1 << 14)) schedule(dynamic, 256) reduction(min : first)
    for (gg_vertex from = 0; from < csr->vertices; from++)
        for (uint64_t arc = gg_csr_offset(csr, from); arc < gg_csr_offset(csr, from + 1) && arc < first; arc++) {
            const gg_vertex to = csr->targets[arc];
            const uint64_t opposite = to > from ? gg_csr_find(csr, to, from) : GG_NO_ARC;
            if (opposite != GG_NO_ARC && !can_join(snapshot, rule, arc, opposite))
                first = arc;
        }
    if (first == GG_NO_ARC)
        return GG_OK;
    return GG_FAIL(job->error, GG_ERROR_FORMAT,
                   "%s: the %s of the rows from %s and back cannot be told from a directed snapshot; give "
                   "--undirected when converting the original file",
                   snapshot->name, adds(rule) ? "sum" : "first", gg_name_arc(graph, csr, first).text);
}

gg_status gg_select_snapshot_weights(gg_csr *out, gg_graph *graph, const gg_load_options *options, bool mirror,
                                     const gg_job *job) {
    const gg_snapshot *snapshot = graph->snapshot;
    const gg_merging stored = snapshot->origin.merging;
    const gg_duplicates rule = options->duplicates == GG_DUPLICATES_BY_USE ? stored.rule : options->duplicates;
    *out = snapshot->csr;
    graph->info.weighted = options->weights || (options->any_weights && out->weights);
    if (!graph->info.weighted) {
        out->weights = out->minima = NULL;
        return GG_OK;
    }
    if (!out->weights) {
        graph->merging = (gg_merging){rule, snapshot->origin.duplicates > 0};
        return allow_ones(snapshot, rule, job->error);
    }
    graph->merging = (gg_merging){rule, stored.mattered};
    GG_TRY(select_by_rule(out, snapshot, rule, job->error));
    if (options->weights)
        GG_TRY(refuse_negative(graph, job));
    return mirror ? allow_mirror(graph, rule, job) : GG_OK;
}
