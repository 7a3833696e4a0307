/* `near-far`: a launch for each step, and the host in between to choose the next. */
#include "kernels/sssp_steps.cuh"

namespace gg {

template <class Offset, class Length>
GG_KERNEL path_step_kernel(const __grid_constant__ gg_sssp_search search, const __grid_constant__ gg_sssp_plan plan,
                           const __grid_constant__ gg_sssp_cursor cursor) {
    __shared__ PathMemory<Offset, Length> memory;
    take_path_step(search, plan, cursor, search.tallies, memory);
}

} // namespace gg

GG_LAUNCHER gg_launch_sssp_step(const gg_sssp_search *search, const gg_sssp_plan *plan, const gg_sssp_cursor *cursor,
                                gg_grid grid) {
    using namespace gg;
    return launch(GG_FOR_LENGTHS(path_step_kernel, *search), grid, *search, *plan, *cursor);
}
