#include "api/graph.h"

#include <stdio.h>

#include "base/error.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"
#include "loaders/snapshot/snapshot.h"

gg_origin gg_graph_origin(const gg_graph *graph) {
    return (gg_origin){.symmetric = gg_any_store(graph)->symmetric,
                       .one_way = graph->info.looks_undirected,
                       .loops = gg_any_store(graph)->census.loops,
                       .duplicates = graph->info.duplicates,
                       .weightless_rows = graph->info.weightless_rows,
                       .merging = graph->merging};
}

gg_status gg_graph_to_host(gg_graph *graph, const gg_job *job) {
    if (graph->host || !graph->card)
        return GG_OK;
    gg_csr csr;
    GG_TRY(GG_IN_RANGE("download", gg_cuda_backend.download(&csr, graph->card, job)));
    return gg_cpu_adopt(&graph->host, &csr, graph->card->symmetric, job);
}

gg_status gg_graph_to_weighted_host(gg_graph *graph, const gg_job *job) {
    GG_TRY(gg_graph_to_host(graph, job));
    /* A file's weights are there from the start, and a generator's are made now. */
    return graph->info.weighted ? gg_cpu_weigh(graph->host, &graph->generator, job) : GG_OK;
}

gg_status gg_graph_in_id_order(gg_csr *out, gg_graph *graph, bool weights, const gg_job *job) {
    GG_TRY(weights ? gg_graph_to_weighted_host(graph, job) : gg_graph_to_host(graph, job));
    gg_csr csr = graph->host->csr;
    if (!weights)
        csr.weights = csr.minima = NULL;
    const gg_order inverse = gg_order_inverse(&graph->order);
    if (inverse.positions)
        return gg_cpu_permute(out, &csr, &inverse, job);
    *out = csr;
    out->borrowed = GG_ALL_ARRAYS;
    return GG_OK;
}

gg_arc_name gg_name_arc(const gg_graph *graph, const gg_csr *csr, uint64_t arc) {
    char from[GG_SHOWN_ID_BYTES];
    char to[GG_SHOWN_ID_BYTES];
    (void)gg_id_map_spell(graph->ids, gg_occupant_of(&graph->order, gg_csr_row_of(csr, arc)), from, sizeof from);
    (void)gg_id_map_spell(graph->ids, gg_occupant_of(&graph->order, csr->targets[arc]), to, sizeof to);
    gg_arc_name name;
    (void)snprintf(name.text, sizeof name.text, "%s to %s", from, to);
    return name;
}

static gg_status total_weights(gg_graph *graph, const gg_job *job) {
    const uint64_t negative = gg_cpu_find_negative(&graph->host->csr, job);
    if (negative != GG_NO_ARC)
        return GG_FAIL(job->error, GG_ERROR_VALUE,
                       "the edge from %s has a negative weight; make it 0 or more, or rank without weights",
                       gg_name_arc(graph, &graph->host->csr, negative).text);
    double *totals = NULL;
    GG_TRY(GG_NEW(totals, graph->info.vertices, job->error));
    const gg_vertex overflowed = gg_cpu_total_weights(totals, &graph->host->csr, job);
    if (overflowed == GG_NO_VERTEX) {
        graph->total_weights = totals;
        return GG_OK;
    }
    free(totals);
    char id[GG_SHOWN_ID_BYTES];
    (void)gg_graph_id(graph, gg_occupant_of(&graph->order, overflowed), id, sizeof id);
    return GG_FAIL(job->error, GG_ERROR_VALUE, "the weights of vertex %s add up to more than 1.8e308; scale them down",
                   id);
}

gg_status gg_graph_weighting(gg_weighting *out, gg_graph *graph, const gg_job *job) {
    if (!graph->info.weighted)
        return GG_FAIL(job->error, GG_ERROR_ARGUMENT, "the graph has no weights; set `weights` when making it");
    GG_TRY(gg_graph_to_weighted_host(graph, job));
    if (!graph->total_weights)
        GG_TRY(total_weights(graph, job));
    *out = (gg_weighting){graph->host->csr.weights, graph->total_weights};
    return GG_OK;
}

gg_status gg_graph_leave_card(gg_graph *graph, const gg_job *job) {
    GG_TRY(gg_graph_to_host(graph, job));
    if (graph->card)
        gg_cuda_backend.free(graph->card);
    graph->card = NULL;
    return GG_OK;
}

gg_status gg_graph_to_card(gg_graph *graph, int device, const gg_job *job) {
    if (graph->card && graph->device == device)
        return GG_OK;
    GG_TRY(gg_graph_leave_card(graph, job));
    graph->device = device;
    return GG_IN_RANGE("upload", gg_cuda_backend.upload(&graph->card, graph->host, device, job));
}

gg_status gg_graph_place(bool *on_card, gg_graph *graph, const gg_call *call) {
    const gg_backend asked = call->execution.backend;
    *on_card = graph->card ? asked != GG_BACKEND_CPU : asked == GG_BACKEND_CUDA && !graph->outgrew_card;
    if (asked != GG_BACKEND_CUDA || !*on_card)
        return *on_card ? GG_OK : gg_graph_to_host(graph, &call->job);
    GG_TRY(gg_cuda_start(call->execution.device, call->job.error));
    return gg_graph_to_card(graph, call->execution.device, &call->job);
}

void gg_graph_free(gg_graph *graph) {
    if (!graph)
        return;
    if (graph->host)
        gg_cpu_backend.free(graph->host);
    if (graph->card)
        gg_cuda_backend.free(graph->card);
    gg_id_map_free(graph->ids);
    gg_snapshot_free(graph->snapshot);
    gg_order_release(&graph->order);
    free(graph->total_weights);
    gg_graph_forget_lengths(graph);
    free(graph);
}

const gg_graph_info *gg_graph_describe(const gg_graph *graph) {
    return graph ? &graph->info : NULL;
}

gg_status gg_graph_find(gg_vertex *out, const gg_graph *graph, const char *id, gg_error *error) {
    GG_REQUIRE(out, error);
    GG_REQUIRE(graph, error);
    GG_REQUIRE(id, error);
    return gg_id_map_find(out, graph->ids, id, error);
}

size_t gg_graph_id(const gg_graph *graph, gg_vertex vertex, char *buffer, size_t size) {
    if (graph && vertex < graph->info.vertices)
        return gg_id_map_spell(graph->ids, vertex, buffer, size);
    if (size > 0)
        *buffer = '\0';
    return 0;
}
