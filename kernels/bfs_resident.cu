/* `resident`: the whole search in one persistent kernel.
 *
 * It fixes latency. The steps of `direction` run with a grid barrier between them, about a microsecond, in place of a
 * launch and a trip to the host, about fifteen. Every block reads the same tally and so takes the same next step. On
 * deep graphs bfs_hop.cuh removes most of the barriers too. */
#include <cooperative_groups.h>

#include "kernels/bfs_steps.cuh"

namespace gg {

constexpr unsigned TALLIES_A_POLL = 64; // a poll crosses the bus to the host

/* One thread notes when a step begins, by the card's own clock. */
GG_DEVICE void stamp(const gg_bfs_search &search, uint32_t &count, const gg_bfs_cursor &cursor) {
    if (!gg_bfs_starts_row(cursor.step))
        return;
    uint64_t nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
    search.stamps[min(count++, GG_MAX_TRACE_ROWS)] = {nanoseconds, cursor.step, cursor.level};
}

template <class Offset, bool STAMPS = false>
GG_KERNEL resident_kernel(const __grid_constant__ gg_bfs_search search, const __grid_constant__ gg_bfs_plan plan,
                          gg_bfs_cursor start, gg_signal *signal) {
    __shared__ ResidentMemory<Offset> memory;
    __shared__ gg_bfs_cursor cursor;
    uint32_t stamped = 0;
    if (threadIdx.x == 0)
        cursor = start;
    if (STAMPS && grid_thread() == 0)
        stamp(search, stamped, start);
    __syncthreads();
    // Three tallies take turns: while one is added to, slow blocks may still read the last, and the next is cleared.
    for (unsigned turn = 0, tallied = 0; cursor.step != GG_BFS_DONE; turn = (turn + 1) % GG_BFS_TALLIES) {
        gg_bfs_tally *tally = &search.tallies[turn];
        const bool tallies = gg_bfs_step_tallies(cursor.step);
        if (grid_thread() == grid_threads() - 1) {
            search.tallies[(turn + 1) % GG_BFS_TALLIES] = {};
            if (tallies && ++tallied % TALLIES_A_POLL == 0) {
                signal->done = cursor.passed_vertices;
                tally->cancelled = signal->cancel;
            }
        }
        take_step(search, plan, cursor, tally, memory);
        cooperative_groups::this_grid().sync();
        if (threadIdx.x == 0) {
            const gg_bfs_tally total = tallies ? *tally : gg_bfs_tally{};
            gg_bfs_cursor next = cursor;
            gg_bfs_advance(&next, &plan, &total);
            if (total.cancelled)
                next.step = GG_BFS_DONE;
            cursor = next;
            if (STAMPS && blockIdx.x == 0)
                stamp(search, stamped, next);
        }
        __syncthreads();
    }
}

} // namespace gg

GG_LAUNCHER gg_bfs_resident_occupancy(int *blocks, const gg_csr *csr) {
    using namespace gg;
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, GG_FOR_OFFSETS(resident_kernel, *csr), BLOCK, 0);
}

GG_LAUNCHER gg_launch_bfs_resident(const gg_bfs_search *search, const gg_bfs_plan *plan, const gg_bfs_cursor *start,
                                   gg_signal *signal, gg_grid grid) {
    using namespace gg;
    const void *arguments[] = {search, plan, start, &signal};
    const auto stamping = search->out.wide ? resident_kernel<uint64_t, true> : resident_kernel<uint32_t, true>;
    return cudaLaunchCooperativeKernel(search->stamps ? stamping : GG_FOR_OFFSETS(resident_kernel, search->out),
                                       grid.blocks, BLOCK, const_cast<void **>(arguments), 0, grid.stream);
}
