#include "kernels/pick.h"

#include <gpugraph/bfs.h>

#include "kernels/counts.cuh"

namespace gg {

GG_DEVICE bool meets(const gg_pick &pick, gg_vertex vertex) {
    switch (pick.rule) {
    case GG_PICK_LEVEL:
        return pick.distances[vertex] == pick.level;
    case GG_PICK_UNMARKED:
        return !has_bit(pick.marks, vertex);
    case GG_PICK_REACHED:
        return pick.distances[vertex] != GG_UNREACHED;
    default:
        return pick.distances[vertex] != GG_UNREACHED && pick.parents[vertex] == GG_NO_VERTEX;
    }
}

GG_KERNEL pick_kernel(gg_vertex *picked, gg_tally *tally, gg_pick pick, const gg_vertex *rows, gg_csr layout) {
    uint64_t arcs = 0;
    for (uint32_t row = grid_thread(); row < layout.vertices; row += grid_threads()) {
        if (meets(pick, rows[row])) {
            picked[take_place(&tally->vertices)] = rows[row];
            arcs += gg_csr_degree(&layout, row);
        }
    }
    arcs = scan_warp(arcs);
    if (lane() == WARP - 1 && arcs > 0)
        add(&tally->arcs, arcs);
}

} // namespace gg

GG_LAUNCHER gg_launch_pick(gg_vertex *picked, gg_tally *tally, const gg_pick *pick, const gg_vertex *rows,
                           const gg_csr *layout, gg_grid grid) {
    return gg::launch(gg::pick_kernel, gg::light(grid, layout->vertices), picked, tally, *pick, rows, *layout);
}
