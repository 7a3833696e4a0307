/* `resident`: the steps of `near-far` in one persistent kernel, with a grid barrier in place of each trip to the host.
 * Every block reads the same tally and so takes the same next step. */
#include <cooperative_groups.h>

#include "kernels/sssp_steps.cuh"

namespace gg {

constexpr unsigned PATH_STEPS_A_POLL = 32; // a poll crosses the bus to the host

template <class Offset, class Length>
GG_KERNEL resident_paths_kernel(const __grid_constant__ gg_sssp_search search,
                                const __grid_constant__ gg_sssp_plan plan, gg_signal *signal) {
    __shared__ PathMemory<Offset, Length> memory;
    __shared__ gg_sssp_cursor cursor;
    if (threadIdx.x == 0)
        cursor = {};
    __syncthreads();
    // Three tallies take turns: while one is added to, slow blocks may still read the last, and the next is cleared.
    for (unsigned turn = 0; cursor.step != GG_SSSP_DONE; turn = (turn + 1) % (GG_SSSP_TALLIES * PATH_STEPS_A_POLL)) {
        gg_sssp_tally *tally = &search.tallies[turn % GG_SSSP_TALLIES];
        if (grid_thread() == grid_threads() - 1) {
            search.tallies[(turn + 1) % GG_SSSP_TALLIES] = {};
            if ((turn + 1) % PATH_STEPS_A_POLL == 0) {
                signal->done = static_cast<uint32_t>(gg_min(cursor.relaxed, search.out.vertices));
                tally->cancelled = signal->cancel;
            }
        }
        take_path_step(search, plan, cursor, tally, memory);
        cooperative_groups::this_grid().sync();
        if (threadIdx.x == 0) {
            const gg_sssp_tally total = gg_sssp_step_tallies(cursor.step) ? *tally : gg_sssp_tally{};
            gg_sssp_cursor next = cursor;
            gg_sssp_advance(&next, &plan, &total);
            if (total.cancelled)
                next.step = GG_SSSP_DONE;
            cursor = next;
        }
        __syncthreads();
    }
}

} // namespace gg

GG_LAUNCHER gg_sssp_resident_occupancy(int *blocks, const gg_sssp_search *search) {
    using namespace gg;
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, GG_FOR_LENGTHS(resident_paths_kernel, *search), BLOCK,
                                                         0);
}

GG_LAUNCHER gg_launch_sssp_resident(const gg_sssp_search *search, const gg_sssp_plan *plan, gg_signal *signal,
                                    gg_grid grid) {
    using namespace gg;
    const void *arguments[] = {search, plan, &signal};
    return cudaLaunchCooperativeKernel(GG_FOR_LENGTHS(resident_paths_kernel, *search), grid.blocks, BLOCK,
                                       const_cast<void **>(arguments), 0, grid.stream);
}
