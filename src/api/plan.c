/* The figures are those of each algorithm's default strategy. A run that needs more, such as for a transpose that it
 * could do without, finds out from its first allocation that fails, and streams then. */
#include "api/plan.h"

#include "base/error.h"
#include "cuda/gpu.h"
#include "graph/room.h"

typedef struct appetite {
    uint8_t vertex_bytes;
    uint8_t arc_bytes, weighted_arc_bytes; /* beside the graph's own */
    bool transposes;                       /* a directed graph */
    uint8_t streamed_vertex_bytes;         /* 0 if it cannot stream */
} appetite;

static const appetite appetites[GG_ALGORITHMS] = {
    [GG_ALGORITHM_BFS] = {13, 0, 0, false, 12},       [GG_ALGORITHM_PAGERANK] = {40, 0, 16, true, 32},
    [GG_ALGORITHM_KATZ] = {36, 0, 16, true, 32},      [GG_ALGORITHM_EIGENVECTOR] = {36, 0, 16, true, 32},
    [GG_ALGORITHM_COMPONENTS] = {9, 0, 0, false, 12}, [GG_ALGORITHM_STRONG_COMPONENTS] = {28, 0, 0, true, 0},
    [GG_ALGORITHM_SSSP] = {9, 1, 1, false, 0},        [GG_ALGORITHM_BETWEENNESS] = {52, 0, 0, false, 0},
    [GG_ALGORITHM_TRIANGLES] = {40, 2, 2, false, 0},  [GG_ALGORITHM_CLUSTERING] = {40, 2, 2, false, 0},
    [GG_ALGORITHM_CORES] = {12, 0, 0, false, 0},      [GG_ALGORITHM_COMMUNITIES] = {20, 0, 0, true, 0},
};

enum {
    STREAMED_FURTHER_VERTEX_BYTES = 40, /* at most, for wide offsets, optional vectors and lists of all rows */
    MOST_VERTEX_BYTES = 64,             /* of any algorithm, beside a second copy of the graph */
    FIXED_BYTES = 8 << 20,              /* a ring, or the tables of hubs */
    MOST_ROUNDING_BYTES = 48 << 20,     /* of all allocations to whole pages */
    SLOW_BUILD_ARCS = 1 << 27,          /* a smaller graph is built first, since its degrees give the exact need */
};

bool gg_can_stream(gg_algorithm algorithm) {
    return appetites[algorithm].streamed_vertex_bytes > 0;
}

static uint64_t graph_bytes(const gg_extent *extent) {
    const uint64_t offset_size = extent->wide || gg_csr_needs_wide(extent->arcs) ? 8 : 4;
    return extent->arcs * sizeof(gg_vertex) + extent->vertices * offset_size;
}

static uint64_t resident_bytes(const appetite *wants, const gg_extent *extent) {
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

gg_status gg_plan_memory(bool *streams, const gg_extent *extent, const gg_call *call) {
    const appetite *wants = &appetites[call->execution.purpose];
    uint64_t room = 0;
    GG_TRY(gg_cuda_room(&room, NULL, &call->job));
    *streams = call->job.chunk_arcs || resident_bytes(wants, extent) > room;
    if (!*streams)
        return GG_OK;
    if (call->job.chunk_arcs && !wants->streamed_vertex_bytes)
        return GG_FAIL(call->job.error, GG_ERROR_ARGUMENT,
                       "only bfs, pagerank, katz, eigenvector and weak components can stream; drop --chunk-arcs");
    if (!wants->streamed_vertex_bytes)
        return gg_refuse_resident(extent, room, &call->job);
    const uint64_t least = extent->vertices * wants->streamed_vertex_bytes;
    if (least <= room || extent->is_built || extent->arcs < SLOW_BUILD_ARCS)
        return GG_OK;
    return gg_refuse_room("even with its arcs streamed, this graph needs up to",
                          least + extent->vertices * STREAMED_FURTHER_VERTEX_BYTES + FIXED_BYTES, room, &call->job);
}
