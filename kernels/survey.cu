/* Measuring locality. A warp holds the very 32 arcs whose sectors it counts. */
#include "kernels/arcs.cuh"
#include "kernels/reorder.h"

namespace gg {

/* The whole warp calls this. The first of the lanes that share a value gets their number, and the others get 0. */
GG_DEVICE unsigned count_alike(uint32_t value) {
    const unsigned alike = __match_any_sync(ALL_LANES, value);
    return lane() + 1 == static_cast<unsigned>(__ffs(alike)) ? __popc(alike) : 0;
}

GG_KERNEL survey_kernel(gg_survey *sums, gg_density density, gg_csr csr) {
    gg_survey mine = {};
    for_each_arc(csr, 0, csr.arcs, [&](uint64_t arc, gg_vertex row, bool is_real) {
        const gg_vertex to = csr.targets[arc];
        const gg_vertex previous = arc == gg_csr_offset(&csr, row) ? row : csr.targets[arc - 1];
        mine.bandwidth = gg_max(mine.bandwidth, gg_distance(row, to));
        mine.log_gaps += is_real ? gg_log_gap(gg_distance(previous, to)) : 0;
        mine.sectors += count_alike(to / GG_SECTOR_VERTICES) > 0;
        if (!density.cells)
            return;
        const uint32_t cell =
            gg_cell_of(row, csr.vertices, density.side) * density.side + gg_cell_of(to, csr.vertices, density.side);
        const unsigned count = count_alike(is_real ? cell : UINT32_MAX);
        if (is_real && count > 0)
            add(&density.cells[cell], count);
    });
    for (unsigned distance = WARP / 2; distance > 0; distance /= 2)
        mine.bandwidth = gg_max(mine.bandwidth, __shfl_xor_sync(ALL_LANES, mine.bandwidth, distance));
    mine.log_gaps = scan_warp(mine.log_gaps);
    mine.sectors = scan_warp(mine.sectors);
    if (lane() == WARP - 1) {
        raise_to(&sums->bandwidth, mine.bandwidth);
        add(&sums->log_gaps, mine.log_gaps);
        add(&sums->sectors, mine.sectors);
    }
}

} // namespace gg

GG_LAUNCHER gg_launch_survey(gg_survey *sums, const gg_density *density, const gg_csr *csr, gg_grid grid) {
    return gg::launch(gg::survey_kernel, grid, sums, *density, *csr);
}
