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

/* What streaming can take on top of its least: wide offsets, optional vectors, lists of all rows, and the ring. */
enum { MOST_FURTHER_VERTEX_BYTES = 40, MOST_FURTHER_BYTES = 4 << 20 };

bool gg_can_stream(gg_algorithm algorithm) {
    return appetites[algorithm].streamed_vertex_bytes > 0;
}

static uint64_t resident_bytes(const appetite *wants, const gg_extent *extent) {
    const uint64_t offset_size = extent->wide || gg_csr_needs_wide(extent->arcs) ? 8 : 4;
    const uint64_t graph = extent->arcs * sizeof(gg_vertex) + extent->vertices * offset_size;
    return graph * (wants->transposes && !extent->symmetric ? 2 : 1) + extent->vertices * wants->vertex_bytes +
           extent->arcs * (extent->weights ? wants->weighted_arc_bytes : wants->arc_bytes);
}

gg_status gg_plan_memory(bool *streams, const gg_extent *extent, const gg_call *call) {
    uint64_t room = 0;
    GG_TRY(gg_cuda_room(&room, NULL, &call->job));
    const appetite *wants = &appetites[call->execution.purpose];
    const uint64_t resident = resident_bytes(wants, extent);
    *streams = call->job.chunk_arcs || resident > room;
    if (!*streams)
        return GG_OK;
    if (call->job.chunk_arcs && !wants->streamed_vertex_bytes)
        return GG_FAIL(call->job.error, GG_ERROR_ARGUMENT,
                       "only bfs, pagerank, katz, eigenvector and weak components can stream; drop --chunk-arcs");
    if (!wants->streamed_vertex_bytes)
        return gg_refuse_room("this algorithm cannot stream, and needs at least", resident, room, &call->job);
    const uint64_t least = extent->vertices * wants->streamed_vertex_bytes;
    if (least <= room)
        return GG_OK;
    return gg_refuse_room("even with its arcs streamed, this graph needs up to",
                          least + extent->vertices * MOST_FURTHER_VERTEX_BYTES + MOST_FURTHER_BYTES, room, &call->job);
}
