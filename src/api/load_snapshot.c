/* A snapshot's arrays become the host's store as they lie. Only a directed one that is to be reversed or made
 * undirected is built again, from its arcs as if they were rows. */
#include "api/load_snapshot.h"

#include "api/snapshot_weights.h"
#include "base/error.h"
#include "base/text.h"
#include "cpu/cpu.h"
#include "cpu/weights.h"

static bool needs_mirror(const gg_snapshot *snapshot, const gg_load_options *options) {
    return !snapshot->origin.symmetric && options->direction == GG_UNDIRECTED;
}

bool gg_snapshot_needs_rebuilding(const gg_snapshot *snapshot, const gg_load_options *options) {
    return needs_mirror(snapshot, options) || (!snapshot->origin.symmetric && options->reverse);
}

void gg_expect_snapshot(gg_maker *work, const gg_snapshot *snapshot, const gg_load_options *options) {
    gg_maker_choose(
        work, (gg_load){.work = gg_snapshot_needs_rebuilding(snapshot, options) ? GG_WORK_REBUILD : GG_WORK_UPLOAD,
                        .arcs = snapshot->csr.arcs * (needs_mirror(snapshot, options) ? 2 : 1)});
}

static gg_status widen(gg_csr *csr, const gg_job *job) {
    const uint32_t *narrow = csr->offsets;
    uint64_t *wide = NULL;
    GG_TRY(GG_NEW(wide, (uint64_t)csr->vertices + 1, job->error));
#pragma omp parallel for num_threads(gg_job_team(job, csr->vertices, 1 << 16))
    for (uint64_t vertex = 0; vertex <= csr->vertices; vertex++)
        wide[vertex] = narrow[vertex];
    csr->offsets = wide;
    csr->wide = true;
    csr->borrowed &= ~(unsigned)GG_OFFSETS;
    return GG_OK;
}

static gg_status adopt(gg_maker *work, gg_csr csr) {
    gg_graph *graph = work->graph;
    const gg_origin *origin = &graph->snapshot->origin;
    double mark = gg_now();
    if (!csr.wide && (work->recipe.wide || gg_csr_needs_wide(csr.arcs)))
        GG_TRY(widen(&csr, &work->call.job));
    GG_TRY(gg_cpu_adopt_counted(&graph->host, &csr, origin->symmetric, origin->loops, &work->call.job));
    graph->info.read_seconds += gg_lap(&mark);
    return gg_maker_build(work);
}

/* Builds from the stored arcs with one of their arrays of weights. */
static gg_status merge(gg_csr *out, gg_merging *merging, const gg_csr *stored, double *weights, const gg_maker *work) {
    gg_edge_list arcs = {0};
    gg_status status = gg_cpu_list_arcs(&arcs, stored, &work->call.job);
    for (size_t i = 0; i < arcs.block_count; weights += arcs.blocks[i++].count)
        arcs.blocks[i].weights = weights;
    if (status == GG_OK)
        status = gg_cpu_build_weighted(out, merging, &arcs, &work->recipe, &work->call.job);
    gg_edge_list_release(&arcs);
    return status;
}

static gg_status rebuild_weighted(gg_maker *work, const gg_csr *stored) {
    gg_graph *graph = work->graph;
    gg_csr csr;
    gg_merging sums = {.rule = GG_DUPLICATES_SUM};
    GG_TRY(merge(&csr, stored->minima ? &sums : &graph->merging, stored, stored->weights, work));
    GG_TRY(gg_cpu_adopt(&graph->host, &csr, work->recipe.mirror, &work->call.job));
    if (!stored->minima)
        return GG_OK;
    gg_csr least;
    GG_TRY(merge(&least, &(gg_merging){.rule = GG_DUPLICATES_MIN}, stored, stored->minima, work));
    graph->host->csr.minima = least.weights;
    least.weights = NULL;
    gg_csr_release(&least);
    return GG_OK;
}

static gg_status rebuild_from(gg_maker *work, gg_edge_list *arcs, const gg_csr *stored) {
    double mark = gg_now();
    work->edges = arcs;
    work->recipe.wide |= stored->wide;
    GG_TRY(stored->weights ? rebuild_weighted(work, stored) : gg_cpu_list_arcs(arcs, stored, &work->call.job));
    work->graph->info.build_seconds += gg_lap(&mark);
    return gg_maker_build(work);
}

static gg_status rebuild(gg_maker *work, const gg_csr *stored) {
    const double bytes = (double)stored->arcs * (work->recipe.mirror ? 24 : 16);
    const bool on_card = work->graph->choice.backend == GG_BACKEND_CUDA; /* which needs only the list here */
    if (gg_require_memory(on_card ? (double)stored->arcs * sizeof(gg_edge) : bytes, "", NULL) != GG_OK)
        return GG_FAIL(
            work->call.job.error, GG_ERROR_MEMORY,
            "%s: building it again for --%s needs up to %.1f GB of memory and this machine has %.1f GB; give "
            "that option when converting the original file",
            work->graph->snapshot->name, work->recipe.mirror ? "undirected" : "reverse", bytes / 1e9,
            gg_memory_limit() / 1e9);
    gg_edge_list arcs = {0};
    const gg_status status = rebuild_from(work, &arcs, stored);
    work->edges = NULL;
    gg_edge_list_release(&arcs);
    return status;
}

static gg_status weigh_ones(gg_graph *graph, const gg_job *job) {
    GG_TRY(gg_graph_to_host(graph, job));
    gg_csr *csr = &graph->host->csr;
    GG_TRY(gg_require_memory((double)csr->arcs * sizeof(double), "this graph with its weights", job->error));
    GG_TRY(GG_NEW(csr->weights, csr->arcs, job->error));
    csr->borrowed &= ~(unsigned)GG_WEIGHTS;
#pragma omp parallel for num_threads(gg_job_team(job, csr->arcs, 1 << 16))
    for (uint64_t arc = 0; arc < csr->arcs; arc++)
        csr->weights[arc] = 1;
    return GG_OK;
}

void gg_take_snapshot_order(gg_graph *graph) {
    gg_snapshot *snapshot = graph->snapshot;
    if (!snapshot->method.name)
        return;
    graph->order = snapshot->order;
    snapshot->order = (gg_order){0};
    gg_append(graph->order_method, sizeof graph->order_method, "", snapshot->method.name);
    graph->order_info = (gg_order_info){.method = graph->order_method,
                                        .positions = graph->order.positions,
                                        .parts = snapshot->method.parts,
                                        .edge_cut = snapshot->method.edge_cut,
                                        .backend = GG_BACKEND_AUTO};
}

void gg_describe_snapshot(gg_graph *graph, const gg_load_options *options, bool weighs_ones) {
    const gg_snapshot *snapshot = graph->snapshot;
    const gg_store *store = gg_any_store(graph);
    gg_graph_info *info = &graph->info;
    info->duplicates = snapshot->origin.duplicates;
    if (gg_snapshot_needs_rebuilding(snapshot, options))
        info->duplicates += snapshot->csr.arcs - info->edges;
    if (info->weighted)
        info->weightless_rows =
            weighs_ones ? gg_edges_in(store, !store->symmetric) + info->duplicates : snapshot->origin.weightless_rows;
    info->looks_undirected = snapshot->origin.one_way && info->directed && options->direction == GG_DIRECTION_FROM_FILE;
}

void gg_find_first_hub(gg_graph *graph, const gg_csr *csr, const gg_job *job) {
    if (!graph->order.positions)
        return;
    gg_vertex first = GG_NO_VERTEX;
#pragma omp parallel for num_threads(gg_job_team(job, csr->vertices, 1 << 16)) reduction(min : first)
    for (gg_vertex position = 0; position < csr->vertices; position++)
        if (gg_csr_degree(csr, position) == graph->info.max_degree && graph->order.occupants[position] < first)
            first = graph->order.occupants[position];
    graph->info.max_degree_vertex = first;
}

gg_status gg_build_snapshot(gg_maker *work, const gg_load_options *options) {
    gg_graph *graph = work->graph;
    const gg_job *job = &work->call.job;
    const gg_snapshot *snapshot = graph->snapshot;
    gg_csr stored;
    gg_take_snapshot_order(graph);
    double mark = gg_now();
    GG_TRY(gg_select_snapshot_weights(&stored, graph, options, needs_mirror(snapshot, options), job));
    graph->info.read_seconds += gg_lap(&mark);
    GG_TRY(gg_snapshot_needs_rebuilding(snapshot, options) ? rebuild(work, &stored) : adopt(work, stored));
    const bool weighs_ones = graph->info.weighted && !stored.weights;
    gg_describe_snapshot(graph, options, weighs_ones);
    if (graph->order.positions) {
        mark = gg_now();
        GG_TRY(gg_graph_to_host(graph, job));
        gg_find_first_hub(graph, &graph->host->csr, job);
        graph->info.read_seconds += gg_lap(&mark);
    }
    return weighs_ones ? weigh_ones(graph, job) : GG_OK;
}
