/* Several levels between two barriers, for graphs such as roads that are deep and thin.
 *
 * Such a search pays for latency, not for arcs. So each block takes a slice of the frontier and follows it alone, with
 * the arcs of its next level in shared memory: two dependent trips to memory a level, and no grid barrier. Blocks drift
 * apart, so one may reach a vertex by a longer way first. atomicMin lets the shorter way win when it comes, and carry
 * on from there. When all blocks have taken the same number of levels, every distance up to there is right.
 *
 * A block whose next level does not fit says so, and rewind() takes the search back to the last level that all
 * finished. */
#pragma once

#include "kernels/bfs_push.cuh"

namespace gg {

constexpr unsigned HOP_LEAST_SLICE = 8; // fewer blocks on a small frontier get in each other's way less

template <class Offset>
struct HopMemory {
    static constexpr unsigned CAPACITY = sizeof(SweepMemory::tiles) / 2 / sizeof(Offset) - 2;
    Offset arcs[2][CAPACITY];
    unsigned counts[3]; // one being read, one being filled and one being cleared

    GG_DEVICE void append(unsigned hop, Row<Offset> row) {
        const unsigned degree = min(row.degree(), CAPACITY + 1);
        const unsigned place = atomicAdd(&counts[hop % 3], degree);
        if (place + degree <= CAPACITY)
#pragma unroll 1
            for (unsigned i = 0; i < degree; i++)
                arcs[hop % 2][place + i] = row.begin + i;
    }
};

/* Returns this thread's count of the vertices and arcs that now lie before the new frontier. */
template <class Offset>
GG_DEVICE gg_tally hop(const gg_bfs_search &search, const gg_bfs_cursor &cursor, uint32_t end, gg_bfs_tally *tally,
                       HopMemory<Offset> &memory) {
    const Csr<Offset> graph(search.out);
    const Visited visited(search, cursor);
    if (threadIdx.x < 3)
        memory.counts[threadIdx.x] = 0;
    __syncthreads();

    const unsigned short_rows = cursor.frontier.bins[GG_THREAD_BIN];
    const unsigned rows = short_rows + cursor.frontier.bins[GG_WARP_BIN];
    const unsigned slice = max((rows + gridDim.x - 1) / gridDim.x, HOP_LEAST_SLICE);
    for (unsigned i = blockIdx.x * slice + threadIdx.x; i < min(rows, (blockIdx.x + 1) * slice); i += BLOCK)
        memory.append(0, graph.row(search.frontier.rows[i < short_rows ? i : graph.vertices - rows + i]));

    gg_tally passed = {};
    for (uint32_t hop = 0, level = cursor.level; level < end; hop++, level++) {
        __syncthreads();
        const unsigned count = memory.counts[hop % 3];
        if (count > memory.CAPACITY && threadIdx.x == 0)
            atomicMax(&tally->unfinished_levels, end - level);
        if (count > memory.CAPACITY || count == 0)
            break;
        if (threadIdx.x == 0)
            memory.counts[(hop + 2) % 3] = 0;
        for (unsigned i = threadIdx.x; i < count; i += BLOCK) {
            const gg_vertex to = __ldg(graph.targets + memory.arcs[hop % 2][i]);
            const Row<Offset> row = graph.row(to); // needed only by the winner, but this way it overlaps the atomic
            const uint32_t before = lower(&search.distances[to], level + 1);
            count_arc();
            const bool goes_on = before > level + 1 && level + 1 < end;
            const uint32_t degree = goes_on ? row.degree() : 0;
            if (degree > 0)
                memory.append(hop + 1, row);
            if (before == GG_UNREACHED)
                mark(visited.newer, to);
            if (goes_on && before >= end) { // what stays only in the newer bitmap is the new frontier
                mark(visited.older, to);
                passed.vertices++;
                passed.arcs += degree;
            }
        }
    }
    return passed;
}

/* Rebuilds the bitmaps from the distances up to the cursor's level, and forgets the rest. Counts as hop() does. */
template <class Offset>
GG_DEVICE gg_tally rewind(const gg_bfs_search &search, const gg_bfs_cursor &cursor) {
    const Csr<Offset> graph(search.out);
    const Visited visited(search, cursor);
    gg_tally passed = {};
    for (gg_vertex vertex = grid_thread(); vertex < words_for(graph.vertices) * 32; vertex += grid_threads()) {
        const uint32_t distance = search.distances[vertex];
        if (distance < cursor.level) {
            passed.vertices++;
            passed.arcs += graph.row(vertex).degree();
        } else if (distance > cursor.level && distance != GG_UNREACHED) {
            search.distances[vertex] = GG_UNREACHED;
        }
        const uint32_t older = __ballot_sync(ALL_LANES, distance < cursor.level);
        const uint32_t newer = __ballot_sync(ALL_LANES, distance <= cursor.level);
        if (lane() == 0) {
            visited.older[vertex / 32] = older;
            visited.newer[vertex / 32] = newer;
        }
    }
    return passed;
}

} // namespace gg
