/* Many rounds of relaxing between two barriers, for graphs such as roads that are deep and thin.
 *
 * Each block takes a slice of the frontier and follows it alone to the end of the window, with the vertices of its next
 * round in shared memory: two dependent trips to memory a round. The order of relaxing changes only the work, so
 * whatever is too far, has too long a row or does not fit is simply left pending. */
#pragma once

#include "kernels/sssp_paths.cuh"

namespace gg {

constexpr unsigned WINDOW_LEAST_SLICE = 4;

template <class Offset, class Distance>
struct WindowMemory {
    struct Entry {
        Offset begin;
        Distance distance;
        gg_vertex vertex;
        uint32_t degree;
    };
    static constexpr unsigned CAPACITY = GG_SSSP_HOP_LANES / GG_SSSP_HOP_LEAST_LANES;

    Entry entries[2][CAPACITY];
    unsigned counts[3]; // one being read, one being filled and one being cleared
};

/* The frontier has no hubs, and at most the plan's `thin_vertices`, so a slice fits. Returns the thread's nearest. */
template <class Offset, class Length, class Distance = DistanceFor<Length>>
GG_DEVICE Distance hop_window(const gg_sssp_search &search, const gg_sssp_plan &plan, const gg_sssp_cursor &cursor,
                              gg_sssp_tally *tally, WindowMemory<Offset, Distance> &memory) {
    const Csr<Offset> graph(search.out);
    const Paths<Length> paths(search);
    const Distance ceiling = paths.ceiling(search, cursor);
    const unsigned lanes = 1U << plan.lane_bits;

    const unsigned short_rows = cursor.frontier.bins[GG_THREAD_BIN];
    const unsigned rows = short_rows + cursor.frontier.bins[GG_WARP_BIN];
    const unsigned slice = max((rows + gridDim.x - 1) / gridDim.x, WINDOW_LEAST_SLICE);
    const unsigned first = min(blockIdx.x * slice, rows);
    const unsigned last = min(first + slice, rows);
    for (unsigned i = first + threadIdx.x; i < last; i += BLOCK) {
        const gg_vertex vertex = search.frontier.rows[i < short_rows ? i : graph.vertices - rows + i];
        const Row<Offset> row = graph.row(vertex);
        memory.entries[0][i - first] = {row.begin, paths.distances[vertex], vertex, row.degree()};
    }
    if (threadIdx.x < 3)
        memory.counts[threadIdx.x] = threadIdx.x == 0 ? last - first : 0;

    Distance nearest = paths.unreached();
    unsigned round = 0;
    for (unsigned relaxed = 0;; round++) {
        __syncthreads();
        const auto *entries = memory.entries[round % 2];
        const unsigned count = memory.counts[round % 3];
        const bool stops = round == GG_SSSP_HOP_ROUNDS || count > GG_SSSP_HOP_LANES / lanes;
        if (stops)
            for (unsigned i = threadIdx.x; i < min(count, memory.CAPACITY); i += BLOCK)
                paths.postpone(entries[i].vertex, entries[i].distance, nearest);
        if (stops || count == 0) {
            if (threadIdx.x == 0 && relaxed > 0) {
                atomicMax(&tally->rounds, stops ? static_cast<unsigned>(GG_SSSP_HOP_ROUNDS) : round);
                atomicAdd(&tally->found.vertices, relaxed);
            }
            return nearest;
        }
        relaxed += count;
        if (threadIdx.x == 0)
            memory.counts[(round + 2) % 3] = 0;
        for (unsigned i = threadIdx.x; i < count * lanes; i += BLOCK) {
            const auto from = entries[i >> plan.lane_bits];
            const Distance held = __ldcg(paths.distances + from.vertex); // if that is less, its finder carries on
            for (unsigned place = i & (lanes - 1); place < from.degree; place += lanes) {
                const gg_vertex to = __ldg(graph.targets + from.begin + place);
                const Distance distance = from.distance + __ldg(paths.lengths + from.begin + place);
                const Row<Offset> row = graph.row(to); // needed only by a winner, but this way it overlaps the atomic
                const bool tries = (held >= from.distance) & (distance <= paths.limit);
                const Distance before = tries ? lower(paths.distances + to, distance) : 0;
                count_arc();
                if ((before <= distance) | (row.degree() == 0))
                    continue;
                const bool follows = distance <= ceiling && row.degree() <= GG_SSSP_HOP_ARCS_A_LANE * lanes;
                const unsigned entry = follows ? atomicAdd(&memory.counts[(round + 1) % 3], 1) : memory.CAPACITY;
                if (entry < memory.CAPACITY)
                    memory.entries[(round + 1) % 2][entry] = {row.begin, distance, to, row.degree()};
                else
                    paths.postpone(to, distance, nearest);
            }
        }
    }
}

} // namespace gg
