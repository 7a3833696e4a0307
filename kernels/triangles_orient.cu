/* Orienting a graph by degree, with no more memory than the result takes.
 *
 * One pass over the arcs measures the rows and one fills them, in any order. Each row is then sorted where it lies, by
 * a bitonic network (Batcher, 1968) if it is long. A directed graph is not transposed: an arc looks for its reverse. */
#include "kernels/balance.cuh"
#include "kernels/triangles.h"

namespace gg {

template <class Offset, bool FILLS>
struct OrientArc {
    const gg_triangle_count &work;

    GG_DEVICE bool wants(gg_vertex from, gg_vertex to) const {
        return work.symmetric ? __ldg(work.ranks + to) < __ldg(work.ranks + from) : to != from;
    }

    /* Of two arcs between the same vertices, the one towards the lower rank stands for both. */
    GG_DEVICE void visit(gg_vertex from, gg_vertex to, Offset) const {
        const uint32_t from_rank = __ldg(work.ranks + from);
        const uint32_t to_rank = __ldg(work.ranks + to);
        const bool climbs = to_rank > from_rank;
        const bool mutual = (climbs || (FILLS && work.by_arcs)) && gg_csr_find(&work.csr, to, from) != GG_NO_ARC;
        if (climbs && mutual)
            return;
        const uint32_t owner = max(from_rank, to_rank);
        Offset *offset = static_cast<Offset *>(work.oriented.offsets) + owner;
        count_atomic();
        if constexpr (FILLS)
            place(owner, *offset, gg_entry(min(from_rank, to_rank), mutual));
        else if constexpr (sizeof(Offset) == sizeof(uint64_t))
            add(offset, 1);
        else
            atomicAdd(offset, 1U);
    }

    GG_DEVICE void place(uint32_t owner, Offset begin, uint32_t entry) const {
        work.oriented.targets[begin + atomicAdd(reinterpret_cast<uint32_t *>(work.values) + owner, 1U)] = entry;
        if (owner >= work.core_size)
            return;
        const uint32_t rank = gg_entry_rank(entry);
        atomicOr(work.core + gg_core_row(owner, work.by_arcs) + gg_core_word(rank, work.by_arcs),
                 gg_entry_links(entry) << gg_core_shift(rank, work.by_arcs));
        count_atomic();
    }
};

template <class Offset>
GG_KERNEL measure_oriented_kernel(const __grid_constant__ gg_triangle_count work) {
    expand(Csr<Offset>(work.csr), work.bins.frontier, work.bins.tally->bins, OrientArc<Offset, false>{work});
}

template <class Offset>
GG_KERNEL fill_oriented_kernel(const __grid_constant__ gg_triangle_count work) {
    expand(Csr<Offset>(work.csr), work.bins.frontier, work.bins.tally->bins, OrientArc<Offset, true>{work});
}

/* The whole warp calls this. Every comparison puts the lesser first, so those past the end can be left out. */
GG_DEVICE void sort_entries_by_warp(uint32_t *entries, uint32_t length) {
    for (uint32_t half = 1; half < length; half *= 2) {
        for (uint32_t stride = half; stride > 0; stride /= 2) {
            const uint32_t flip = stride == half ? 2 * half - 1 : stride;
            for (uint32_t pair = lane();; pair += WARP) {
                const uint32_t low = 2 * pair - (pair & (stride - 1));
                if (low >= length)
                    break;
                const uint32_t high = low ^ flip;
                if (high >= length)
                    continue;
                const uint32_t first = entries[low];
                const uint32_t second = entries[high];
                if (first > second) {
                    entries[low] = second;
                    entries[high] = first;
                }
            }
            __syncwarp();
        }
    }
}

template <class Offset>
struct SortEntries {
    Csr<Offset> graph;
    uint32_t *entries;
    uint32_t *staged; // the warp's shared memory

    GG_DEVICE void by_thread(gg_vertex, Row<Offset> row) const {
        gg_sort_few_entries(entries + row.begin, row.degree());
    }

    /* The warp that has a row's first share sorts all of it. */
    GG_DEVICE void by_warp(gg_vertex rank, Row<Offset> share) const {
        const Row<Offset> row = graph.row(rank);
        const uint32_t length = row.degree();
        if (share.begin != row.begin)
            return;
        if (length > GG_WARP_BIN_MAX_DEGREE) {
            sort_entries_by_warp(entries + row.begin, length);
            return;
        }
        for (uint32_t place = lane(); place < length; place += WARP)
            staged[place] = entries[row.begin + place];
        __syncwarp();
        sort_entries_by_warp(staged, length);
        for (uint32_t place = lane(); place < length; place += WARP)
            entries[row.begin + place] = staged[place];
        __syncwarp();
    }
};

template <class Offset>
GG_KERNEL sort_oriented_kernel(gg_triangle_count work) {
    __shared__ uint32_t staged[BLOCK_WARPS][GG_WARP_BIN_MAX_DEGREE];
    const Csr<Offset> graph(work.oriented);
    expand(graph, work.bins.frontier, work.bins.tally->bins,
           ByShare<SortEntries<Offset>>{{graph, work.oriented.targets, staged[warp_in_block()]}});
}

} // namespace gg

GG_LAUNCHER gg_launch_orient(const gg_triangle_count *work, gg_orient_step step, gg_grid grid) {
    if (step == GG_ORIENT_MEASURE)
        return gg::launch(GG_FOR_OFFSETS(gg::measure_oriented_kernel, work->csr), grid, *work);
    if (step == GG_ORIENT_FILL)
        return gg::launch(GG_FOR_OFFSETS(gg::fill_oriented_kernel, work->csr), grid, *work);
    return gg::launch(GG_FOR_OFFSETS(gg::sort_oriented_kernel, work->csr), grid, *work);
}
