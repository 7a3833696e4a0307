#include "kernels/reverse.h"

#include "kernels/arcs.cuh"

namespace gg {

GG_DEVICE uint64_t next_place(const gg_csr &csr, gg_vertex row) {
    return csr.wide ? add(static_cast<uint64_t *>(csr.offsets) + row + 1, 1)
                    : atomicAdd(static_cast<uint32_t *>(csr.offsets) + row + 1, 1U);
}

template <bool DEALS>
GG_KERNEL reverse_kernel(gg_reversal work) {
    for_each_arc(work.graph, 0, work.graph.arcs, [&](uint64_t arc, gg_vertex from, bool is_real) {
        const gg_vertex to = work.graph.targets[arc];
        if (!is_real || (work.one_way_only && gg_csr_find(&work.graph, to, from) != GG_NO_ARC))
            return;
        const uint64_t place = next_place(work.reversed, to);
        if (DEALS)
            work.reversed.targets[place] = from;
    });
}

} // namespace gg

GG_LAUNCHER gg_launch_count_reversed(const gg_reversal *work, gg_grid grid) {
    return gg::launch(gg::reverse_kernel<false>, grid, *work);
}

GG_LAUNCHER gg_launch_deal_reversed(const gg_reversal *work, gg_grid grid) {
    return gg::launch(gg::reverse_kernel<true>, grid, *work);
}
