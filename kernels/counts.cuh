/* The marks by which kernels count their work for a trace. They are empty, except where counted.cu compiles a kernel a
 * second time. There the lanes that reach a mark together add to their block's counters as one. */
#pragma once

#include "kernels/common.cuh"
#include "kernels/counted.h"

namespace gg {

#ifdef GG_COUNTING

__device__ gg_counts counts[GG_COUNT_SLOTS];

GG_DEVICE gg_counts &my_counts() {
    return counts[blockIdx.x % GG_COUNT_SLOTS];
}

/* Adds the number of lanes for which `holds` does, and returns true in one of them. */
GG_DEVICE bool count_lanes(uint64_t *counter, bool holds) {
    const unsigned lanes = __ballot_sync(__activemask(), holds);
    const bool leads = lane() + 1 == static_cast<unsigned>(__ffs(lanes));
    if (leads)
        add(counter, __popc(lanes));
    return leads;
}

GG_DEVICE void count_arc(bool examines = true) {
    if (count_lanes(&my_counts().arcs, examines))
        add(&my_counts().lanes, WARP);
}

GG_DEVICE void count_atomic(bool lost = false) {
    count_lanes(&my_counts().atomics, true);
    count_lanes(&my_counts().atomics_lost, lost);
}

GG_DEVICE void count_row(unsigned bin, uint32_t degree, bool counts_it = true) {
    count_lanes(&my_counts().bin_vertices[bin], counts_it);
    if (counts_it)
        add(&my_counts().bin_arcs[bin], degree);
}

#else

GG_DEVICE void count_arc(bool = true) {}
GG_DEVICE void count_atomic(bool = false) {}
GG_DEVICE void count_row(unsigned, uint32_t, bool = true) {}

#endif

/* atomicMin, counted. It is lost if the value there was no greater. */
GG_DEVICE uint32_t lower(uint32_t *place, uint32_t value) {
    const uint32_t before = atomicMin(place, value);
    count_atomic(before <= value);
    return before;
}

/* Adds 1 to a counter and returns what it was. Lanes that come together with the same counter share one atomic. */
GG_DEVICE uint32_t take_place(uint32_t *counter) {
    const unsigned peers = __match_any_sync(__activemask(), reinterpret_cast<uint64_t>(counter));
    const unsigned rank = __popc(peers & ((1U << lane()) - 1));
    uint32_t first = 0;
    if (rank == 0) {
        first = atomicAdd(counter, static_cast<uint32_t>(__popc(peers)));
        count_atomic();
    }
    return __shfl_sync(peers, first, __ffs(peers) - 1) + rank;
}

/* set_bit(), counted. */
GG_DEVICE void mark(uint32_t *bitmap, gg_vertex vertex) {
    count_atomic(set_bit(bitmap, vertex));
}

} // namespace gg
