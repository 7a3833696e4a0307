#include "api/plan.h"

#include "api/method.h"
#include "base/error.h"
#include "base/text.h"
#include "cuda/gpu.h"
#include "graph/room.h"

enum {
    STREAMED_FURTHER_VERTEX_BYTES = 40, /* at most, for wide offsets, optional vectors and lists of all rows */
    MOST_VERTEX_BYTES = 64,             /* of any algorithm, beside a second copy of the graph */
    FIXED_BYTES = 8 << 20,              /* a ring, or the tables of hubs */
    MOST_ROUNDING_BYTES = 48 << 20,     /* of all allocations to whole pages */
    SLOW_BUILD_ARCS = 1 << 27,          /* a smaller graph is built first, since its degrees give the exact need */
};

static uint64_t graph_bytes(const gg_extent *extent) {
    const uint64_t offset_size = extent->wide || gg_csr_needs_wide(extent->arcs) ? 8 : 4;
    return extent->arcs * sizeof(gg_vertex) + extent->vertices * offset_size;
}

static uint64_t resident_bytes(const gg_appetite *wants, const gg_extent *extent) {
    return graph_bytes(extent) * (wants->transposes && !extent->symmetric ? 2 : 1) +
           extent->vertices * wants->vertex_bytes +
           extent->arcs * (extent->weights ? wants->weighted_arc_bytes : wants->arc_bytes);
}

gg_status gg_refuse_resident(const gg_extent *extent, uint64_t room, const gg_job *job) {
    const uint64_t most = 2 * graph_bytes(extent) + extent->vertices * MOST_VERTEX_BYTES +
                          (extent->weights ? extent->arcs * sizeof(float) : 0);
    return gg_refuse_room("this algorithm cannot stream, and needs up to",
                          most + gg_min(most, MOST_ROUNDING_BYTES) + FIXED_BYTES, room, job);
}

static gg_status refuse_chunks(gg_error *error) {
    char names[GG_MESSAGE_SIZE / 2] = "";
    const gg_method *method = NULL;
    for (gg_algorithm algorithm = 0; (method = gg_method_of(algorithm)); algorithm++)
        if (gg_can_stream(method))
            gg_append(names, sizeof names, ", ", method->name);
    return GG_FAIL(error, GG_ERROR_ARGUMENT, "only these can stream: %s; drop --chunk-arcs", names);
}

gg_status gg_plan_memory(bool *streams, const gg_extent *extent, const gg_call *call) {
    const gg_appetite *wants = &gg_method_of(call->execution.purpose)->appetite;
    uint64_t room = 0;
    GG_TRY(gg_cuda_room(&room, NULL, &call->job));
    *streams = call->job.chunk_arcs || resident_bytes(wants, extent) > room;
    if (!*streams)
        return GG_OK;
    if (call->job.chunk_arcs && !wants->streamed_vertex_bytes)
        return refuse_chunks(call->job.error);
    if (!wants->streamed_vertex_bytes)
        return gg_refuse_resident(extent, room, &call->job);
    const uint64_t least = extent->vertices * wants->streamed_vertex_bytes;
    if (least <= room || extent->is_built || extent->arcs < SLOW_BUILD_ARCS)
        return GG_OK;
    return gg_refuse_room("even with its arcs streamed, this graph needs up to",
                          least + extent->vertices * STREAMED_FURTHER_VERTEX_BYTES + FIXED_BYTES, room, &call->job);
}
