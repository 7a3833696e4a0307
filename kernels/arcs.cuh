/* Visiting arcs in order with a thread for each, whatever the degrees.
 *
 * A thread has to find its arc's row. A warp searches the offsets once for both ends of a span of arcs, and each lane
 * then searches only the few rows between them. */
#pragma once

#include "kernels/common.cuh"

namespace gg {

/* Calls `work(arc, row, is_real)` with whole warps, on 32 consecutive arcs from `begin` plus a multiple of 32.
 * A lane past `end` gets the last arc, and false. */
template <class Work>
GG_DEVICE void for_each_arc(const gg_csr &csr, uint64_t begin, uint64_t end, Work work) {
    constexpr unsigned SPAN = 16 * WARP;
    for (uint64_t base = begin + uint64_t{grid_thread() / WARP} * SPAN; base < end;
         base += uint64_t{grid_warps()} * SPAN) {
        const uint64_t last = gg_min(base + SPAN, end) - 1;
        const gg_vertex border = gg_csr_row_of(&csr, lane() == 0 ? base : last);
        const gg_vertex low = __shfl_sync(ALL_LANES, border, 0);
        const gg_vertex high = __shfl_sync(ALL_LANES, border, 1) + 1;
#pragma unroll 4
        for (uint64_t first = base; first <= last; first += WARP) {
            const uint64_t arc = gg_min(first + lane(), last);
            work(arc, gg_csr_row_between(&csr, arc, low, high), arc == first + lane());
        }
    }
}

} // namespace gg
