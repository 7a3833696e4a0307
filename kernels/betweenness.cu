/* `resident`: Brandes's algorithm (Journal of Mathematical Sociology 2001) on a batch of sources, in one persistent
 * kernel with a grid barrier between steps. Every block reads the same tally and so takes the same next step. */
#include <cooperative_groups.h>

#include "kernels/betweenness_steps.cuh"

namespace gg {

constexpr unsigned STEPS_A_POLL = 64; // a poll crosses the bus to the host

/* Three tallies take turns: while one is added to, slow blocks may still read the last, and the next is prepared. */
GG_DEVICE void keep_books(const gg_path_batch &batch, const gg_paths_cursor &cursor, unsigned turn) {
    gg_paths_tally next = {};
#pragma unroll
    for (unsigned bin = 0; bin < GG_BINS; bin++)
        next.found.bins[bin] = cursor.step == GG_PATHS_PUSH ? cursor.end.bins[bin] : 0;
    batch.tallies[(turn + 1) % GG_PATHS_TALLIES] = next;
    if (cursor.step == GG_PATHS_PUSH || cursor.step == GG_PATHS_APPEND)
        batch.starts[cursor.level] = cursor.begin;
}

template <class Offset>
GG_KERNEL betweenness_kernel(const __grid_constant__ gg_path_batch batch, gg_signal *signal) {
    __shared__ SweepMemory memory;
    __shared__ gg_paths_cursor cursor;
    __shared__ unsigned turn; // wraps at a multiple of both periods
    if (threadIdx.x == 0) {
        cursor = {GG_PATHS_RESET};
        turn = 1;
    }
    __syncthreads();
    while (cursor.step != GG_PATHS_DONE) {
        gg_paths_tally *tally = &batch.tallies[turn % GG_PATHS_TALLIES];
        if (grid_thread() == grid_threads() - 1) {
            keep_books(batch, cursor, turn);
            if (turn % STEPS_A_POLL == 0)
                tally->cancelled = signal->cancel;
        }
        take_paths_step<Offset>(batch, cursor, tally, memory);
        cooperative_groups::this_grid().sync();
        if (threadIdx.x == 0) {
            const gg_paths_tally total =
                cursor.step == GG_PATHS_RESET ? gg_paths_tally{} : batch.tallies[turn % GG_PATHS_TALLIES];
            gg_paths_cursor next = cursor;
            gg_paths_advance(&next, &total, batch.starts, batch.cell_count);
            cursor = next;
            turn = (turn + 1) % (GG_PATHS_TALLIES * STEPS_A_POLL);
        }
        __syncthreads();
    }
}

} // namespace gg

GG_LAUNCHER gg_betweenness_occupancy(int *blocks, const gg_csr *csr) {
    using namespace gg;
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, GG_FOR_OFFSETS(betweenness_kernel, *csr), BLOCK, 0);
}

GG_LAUNCHER gg_launch_betweenness(const gg_path_batch *batch, gg_signal *signal, gg_grid grid) {
    using namespace gg;
    const void *arguments[] = {batch, &signal};
    return cudaLaunchCooperativeKernel(GG_FOR_OFFSETS(betweenness_kernel, batch->graph), grid.blocks, BLOCK,
                                       const_cast<void **>(arguments), 0, grid.stream);
}
