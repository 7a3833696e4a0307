/* `hook`: hooking and pointer jumping (after Shiloach and Vishkin, 1982).
 *
 * It fixes the number of rounds, and the imbalance. An arc hooks one whole tree under another, and jumping flattens the
 * trees again, so a few rounds serve even a deep graph. Each round still reads every arc. */
#include "kernels/balance.cuh"
#include "kernels/components.h"
#include "kernels/forest.cuh"

namespace gg {

struct Hook {
    gg_vertex *labels;
    bool symmetric;
    bool &changed;

    GG_DEVICE bool wants(gg_vertex from, gg_vertex to) const {
        return labels[from] != labels[symmetric && to > from ? from : to];
    }

    /* A hook that a smaller one replaces is not lost: its arc still has two labels in the next round. */
    GG_DEVICE void visit(gg_vertex from, gg_vertex to, uint64_t) const {
        const gg_vertex high = max(labels[from], labels[to]);
        const gg_vertex low = min(labels[from], labels[to]);
        if (low < labels[high])
            lower(&labels[high], low);
        changed = true;
    }
};

template <class Offset>
GG_KERNEL hook_kernel(gg_labelling work) {
    bool changed = false;
    expand(Csr<Offset>(work.csr), work.bins.frontier, work.bins.tally->bins,
           Hook{work.labels, work.symmetric, changed});
    if (__syncthreads_or(changed) && threadIdx.x == 0)
        *work.changed = 1;
}

GG_KERNEL flatten_kernel(gg_labelling work) {
    for (gg_vertex vertex = grid_thread(); vertex < work.csr.vertices; vertex += grid_threads())
        flatten(work.labels, vertex);
}

} // namespace gg

GG_LAUNCHER gg_launch_flatten(const gg_labelling *work, gg_grid grid) {
    return gg::launch(gg::flatten_kernel, gg::light(grid, work->csr.vertices), *work);
}

GG_LAUNCHER gg_launch_hook(const gg_labelling *work, gg_grid grid) {
    GG_LAUNCH_TRY(gg::launch(GG_FOR_OFFSETS(gg::hook_kernel, work->csr), grid, *work));
    return gg_launch_flatten(work, grid);
}
