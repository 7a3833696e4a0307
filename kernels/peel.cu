/* Peeling in one persistent kernel (levels and rounds as in ParK; Dasari, Ranjan and Zubair, IEEE BigData 2014).
 *
 * There are thousands of rounds and most are small, so a round costs one grid barrier and no sweep: the thread whose
 * atomic takes a count to the level puts that vertex into the balancer's bins itself. Every arc lowers a count exactly
 * once, even one that is past the level, so no count wraps and no load has to come before the atomic. */
#include <cooperative_groups.h>

#include "kernels/balance.cuh"
#include "kernels/peel.h"

namespace gg {

constexpr unsigned PEEL_STEPS_A_POLL = 256; // a poll crosses the bus to the host

template <class Offset>
GG_KERNEL count_degrees_kernel(gg_peeling work, bool has_loops) {
    const Csr<Offset> graph(work.sides[0]);
    for (gg_vertex vertex = grid_thread(); vertex < graph.vertices; vertex += grid_threads()) {
        const uint32_t loops = has_loops && gg_csr_has_loop(&work.sides[0], vertex);
        const uint32_t lacking = work.sides[1].arcs > 0 ? Csr<Offset>(work.sides[1]).row(vertex).degree() : 0;
        work.counts[0][vertex] = graph.row(vertex).degree() - loops + lacking;
    }
    for (unsigned word = grid_thread(); word < words_for(graph.vertices); word += grid_threads())
        work.gone[word] = word < graph.vertices / 32 ? 0 : ~0U << graph.vertices % 32;
}

struct PeelMemory {
    TileMemory tiles[BLOCK_WARPS];
    gg_peel_cursor cursor;
    uint32_t least;
};

template <class Offset, bool TRIMS>
struct Peeler {
    const gg_peeling &work;
    const gg_peel_cursor &cursor;
    gg_peel_tally *tally;

    GG_DEVICE void list_on(unsigned side, gg_vertex vertex) const {
        enlist(Csr<Offset>(work.sides[side]), work.frontiers[side], tally->listed[side], vertex,
               [&](unsigned bin) { return cursor.passed[side][bin] + cursor.listed[side][bin]; });
    }

    /* A vertex leaves because of its count on `side`. In trimming it then has arcs to open vertices only on that side:
     * one that no in-arc holds any longer has only its out-arcs to give up. */
    GG_DEVICE void leave(unsigned side, gg_vertex vertex, bool has_arcs) const {
        work.marks[vertex] = TRIMS ? vertex : cursor.level;
        if (has_arcs)
            list_on(TRIMS ? side : 0, vertex);
        if (has_arcs && !TRIMS && work.sides[1].arcs > 0)
            list_on(1, vertex);
    }

    /* A count below the level is that of a vertex that left in a round. */
    GG_DEVICE void scan(PeelMemory &memory) const {
        TileMemory &mine = memory.tiles[warp_in_block()];
        uint32_t least = UINT32_MAX;
        for_each_tile(work.sides[0].vertices, [&](Tile tile) {
            const uint32_t open = tile.lane_has_word() ? ~work.gone[tile.lane_word()] : 0;
            mine.marks[lane()] = 0;
            const unsigned length = list_bits(mine, open);
            for (unsigned base = 0; base < length; base += WARP) {
                if (base + lane() < length) {
                    const unsigned entry = mine.list[base + lane()];
                    const gg_vertex vertex = tile.first + entry;
                    const uint32_t first = work.counts[0][vertex];
                    const uint32_t second = TRIMS ? work.counts[1][vertex] : first;
                    const uint32_t count = min(first, second);
                    if (count > cursor.level)
                        least = min(least, count);
                    else
                        set_bit(mine.marks, entry);
                    if (count == cursor.level)
                        leave(second<first, vertex, max(first, second)> 0);
                }
                __syncwarp();
            }
            if (mine.marks[lane()])
                work.gone[tile.lane_word()] = ~open | mine.marks[lane()];
        });
        for (unsigned distance = 1; distance < WARP; distance *= 2)
            least = min(least, __shfl_xor_sync(ALL_LANES, least, distance));
        if (lane() == 0)
            atomicMin(&memory.least, least);
        __syncthreads();
        if (threadIdx.x == 0 && memory.least != UINT32_MAX)
            atomicMax(&tally->least_flipped, ~memory.least);
    }

    struct Lower {
        Peeler peeler;
        unsigned side;
        uint32_t last; // the count that an arc takes to the level

        GG_DEVICE bool wants(gg_vertex from, gg_vertex to) const {
            const gg_peeling &work = peeler.work;
            const bool counts =
                TRIMS ? (to != from) & (__ldg(work.parts + to) == __ldg(work.parts + from)) : to != from;
            return decrement_if(counts, work.counts[side] + to) == last;
        }

        /* In trimming, both of its counts may get there. */
        GG_DEVICE void visit(gg_vertex, gg_vertex to, uint64_t) const {
            if (!TRIMS || !set_bit(peeler.work.gone, to))
                peeler.leave(side, to, true);
        }
    };

    GG_DEVICE void round() const {
#pragma unroll 1
        for (unsigned side = 0; side < GG_PEEL_SIDES; side++)
            if (work.sides[side].arcs > 0)
                expand_span(Csr<Offset>(work.sides[side]), work.frontiers[side], cursor.passed[side],
                            cursor.listed[side], Lower{*this, side, cursor.level + 1});
    }
};

template <class Offset, bool TRIMS>
GG_KERNEL peel_kernel(const __grid_constant__ gg_peeling work, gg_signal *signal) {
    __shared__ PeelMemory memory;
    if (threadIdx.x == 0) {
        memory.cursor = {GG_PEEL_SCAN};
        memory.least = UINT32_MAX;
    }
    __syncthreads();
    const gg_peel_cursor &cursor = memory.cursor;
    // Three tallies take turns: while one is added to, slow blocks may still read the last, and the next is cleared.
    for (unsigned turn = 0, steps = 1; cursor.step != GG_PEEL_DONE; turn = (turn + 1) % GG_PEEL_TALLIES, steps++) {
        const Peeler<Offset, TRIMS> peeler = {work, cursor, &work.tallies[turn]};
        if (grid_thread() == grid_threads() - 1) {
            work.tallies[(turn + 1) % GG_PEEL_TALLIES] = {};
            if (steps % PEEL_STEPS_A_POLL == 0) {
                signal->done = cursor.passed[0][GG_THREAD_BIN] + cursor.passed[0][GG_WARP_BIN];
                peeler.tally->cancelled = signal->cancel;
            }
        }
        __syncwarp();
        if (cursor.step == GG_PEEL_SCAN)
            peeler.scan(memory);
        else
            peeler.round();
        cooperative_groups::this_grid().sync();
        if (threadIdx.x == 0) {
            const gg_peel_tally total = *peeler.tally;
            gg_peel_advance(&memory.cursor, work.limits, &total);
            memory.least = UINT32_MAX;
        }
        __syncthreads();
    }
}

static auto peel_kernel_for(const gg_peeling *work) {
    if (work->parts)
        return work->sides[0].wide ? peel_kernel<uint64_t, true> : peel_kernel<uint32_t, true>;
    return work->sides[0].wide ? peel_kernel<uint64_t, false> : peel_kernel<uint32_t, false>;
}

} // namespace gg

GG_LAUNCHER gg_launch_count_degrees(const gg_peeling *work, bool has_loops, gg_grid grid) {
    using namespace gg;
    return launch(GG_FOR_OFFSETS(count_degrees_kernel, work->sides[0]), light(grid, work->sides[0].vertices), *work,
                  has_loops);
}

GG_LAUNCHER gg_peel_occupancy(int *blocks, const gg_peeling *work) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, gg::peel_kernel_for(work), gg::BLOCK, 0);
}

GG_LAUNCHER gg_launch_peel(const gg_peeling *work, gg_signal *signal, gg_grid grid) {
    const void *arguments[] = {work, &signal};
    GG_LAUNCH_TRY(cudaMemsetAsync(work->tallies, 0, sizeof *work->tallies, grid.stream));
    return cudaLaunchCooperativeKernel(gg::peel_kernel_for(work), grid.blocks, gg::BLOCK,
                                       const_cast<void **>(arguments), 0, grid.stream);
}
