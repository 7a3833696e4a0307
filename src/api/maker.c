#include "api/maker.h"

#include <string.h>

#include "api/backends.h"
#include "api/method.h"
#include "api/plan.h"
#include "base/error.h"
#include "base/processors.h"
#include "cuda/gpu.h"

gg_status gg_maker_begin(gg_maker *work, const gg_execution *execution, gg_direction direction, gg_error *error) {
    GG_TRY(gg_call_begin(&work->call, execution, error));
    if ((unsigned)direction > GG_UNDIRECTED)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "there is no direction %d", (int)direction);
    GG_TRY(GG_NEW_ZEROED(work->graph, 1, error));
    work->graph->order_info.method = work->graph->order_method;
    work->graph->device = work->recipe.device = work->call.execution.device;
    return GG_OK;
}

gg_status gg_maker_end(gg_graph **out, gg_maker *work, gg_status status) {
    double mark = gg_now();
    (void)gg_starter_wait(&work->starter, NULL);
    (void)gg_starter_wait(&work->libraries, NULL); /* a failure shows again where the library is needed */
    work->graph->info.start_seconds += work->graph->card ? gg_lap(&mark) : 0;
    if (status == GG_OK)
        *out = work->graph;
    else
        gg_graph_free(work->graph);
    return status;
}

static bool needs_cusparse(const gg_execution *execution) {
    const gg_method *method = gg_method_of(execution->purpose);
    const int rung = gg_strategy_index(method, GG_BACKEND_CUDA, execution->purpose_strategy);
    if (execution->chunk_arcs)
        return false;
    return rung == GG_STRATEGY_AUTO ? method->cost.opens_cusparse
                                    : strcmp(method->cuda_ladder[rung].name, "cusparse") == 0;
}

void gg_maker_choose(gg_maker *work, gg_load load) {
    gg_choose_by_cost(&work->graph->choice, &work->call, load);
    if (work->graph->choice.backend != GG_BACKEND_CUDA)
        return;
    const gg_execution *execution = &work->call.execution;
    gg_starter_begin(&work->starter, gg_cuda_start, execution->device);
    if (work->call.job.threads >= gg_usable_cores()) /* the start takes a tenth longer if it has to share a core */
        work->call.job.core_lent = &work->starter.busy;
    if (needs_cusparse(execution))
        gg_starter_begin(&work->libraries, gg_cuda_open_cusparse, execution->device);
}

static gg_extent extent_of(const gg_maker *work) {
    const gg_graph *graph = work->graph;
    if (graph->host)
        return gg_extent_of(graph->host, graph->info.weighted);
    const uint64_t rows = work->edges ? gg_edge_list_count(work->edges) : graph->generator.expected_edges;
    return (gg_extent){.vertices = work->edges ? work->edges->vertices : 1U << graph->generator.scale,
                       .arcs = rows * (work->recipe.mirror ? 2 : 1),
                       .wide = work->recipe.wide,
                       .symmetric = work->recipe.mirror,
                       .weights = graph->info.weighted};
}

static gg_status build_on(gg_maker *work, gg_backend backend) {
    gg_graph *graph = work->graph;
    const gg_job *job = &work->call.job;
    const bool on_card = backend == GG_BACKEND_CUDA;
    double mark = gg_now();
    if (graph->host) {
        const gg_status status = on_card ? gg_graph_to_card(graph, graph->device, job) : GG_OK;
        graph->info.upload_seconds += on_card ? gg_lap(&mark) : 0;
        return status;
    }
    const gg_backend_table *table = gg_backend_table_of(backend);
    gg_store **store = on_card ? &graph->card : &graph->host;
    double upload = 0;
    gg_range_begin("build");
    const gg_status status = work->edges ? table->build(store, work->edges, &work->recipe, &upload, job)
                                         : table->generate(store, &graph->generator, &work->recipe, job);
    graph->info.upload_seconds += upload;
    graph->info.build_seconds += gg_lap(&mark) - upload;
    return gg_range_end(status);
}

/* A graph that is to be streamed is built on the host, and so is one for whose building the card has no room.
 * Weights that the card declines are merged on the host, and their graph is uploaded. */
static gg_status build_as_chosen(gg_maker *work) {
    gg_graph *graph = work->graph;
    const gg_job *job = &work->call.job;
    if (graph->choice.backend != GG_BACKEND_CUDA)
        return build_on(work, GG_BACKEND_CPU);
    double mark = gg_now();
    const gg_status started = GG_IN_RANGE("start", gg_starter_wait(&work->starter, job->error));
    graph->info.start_seconds = gg_lap(&mark);
    GG_TRY(started);
    const gg_extent extent = extent_of(work);
    bool streams = false;
    GG_TRY(gg_plan_memory(&streams, &extent, &work->call));
    gg_status status = streams ? GG_ERROR_DEVICE_MEMORY : build_on(work, GG_BACKEND_CUDA);
    if (status == GG_ERROR_DEVICE_MEMORY && !streams && !graph->host && work->edges && work->recipe.merging) {
        GG_TRY(build_on(work, GG_BACKEND_CPU));
        status = build_on(work, GG_BACKEND_CUDA);
    }
    if (status != GG_ERROR_DEVICE_MEMORY)
        return status;
    graph->outgrew_card = true;
    gg_choose(&graph->choice, GG_BACKEND_CPU, "the GPU has no room to hold the graph and work on it");
    return build_on(work, GG_BACKEND_CPU);
}

gg_status gg_maker_build(gg_maker *work) {
    gg_graph *graph = work->graph;
    gg_status status = build_as_chosen(work);
    if (gg_fall_back(&graph->choice, &work->call, status))
        status = build_as_chosen(work);
    GG_TRY(status);
    gg_maker_describe(work);
    return GG_OK;
}

void gg_maker_describe(const gg_maker *work) {
    gg_graph *graph = work->graph;
    const gg_store *store = gg_any_store(graph);
    gg_graph_info *info = &graph->info;
    info->vertices = store->csr.vertices;
    info->edges = gg_edges_in(store, info->directed);
    info->arcs = store->csr.arcs;
    info->loops = store->census.loops;
    info->index_bits = store->csr.wide ? 64 : 32;
    info->max_degree = store->census.max_degree;
    info->max_degree_vertex = store->census.max_degree_vertex;
    for (size_t i = 0; i < GG_DEGREE_CLASSES; i++)
        info->degree_classes[i] = store->census.classes[i];
    info->backend = graph->choice.backend;
    info->backend_reason = graph->choice.reason;
    info->warning = graph->warning.message;
    info->text_ids = gg_id_map_is_text(graph->ids);
    info->packing = graph->detected.packing;
    info->encoding = graph->detected.encoding ? graph->detected.encoding : "";
    info->delimiter = graph->detected.delimiter ? graph->detected.delimiter : "";
    info->header = graph->detected.header;
    info->columns = graph->detected.columns;
    info->notes = graph->detected.notes;
    info->fell_back = graph->choice.fell_back;
    info->largest_share = graph->shares ? gg_shares_most_arcs(graph->shares) : 0;
}
