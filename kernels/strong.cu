/* The steps of strong components: what follows a forward-backward search (Fleischer, Hendrickson and Pinar, 2000),
 * what comes before trimming, and colouring by the rules of graph/colours.h. One pass over the out-arcs serves both
 * ways, so only one set of bins is needed. */
#include <gpugraph/bfs.h>

#include "kernels/balance.cuh"
#include "kernels/strong.h"

namespace gg {

GG_KERNEL rank_pivots_kernel(gg_strong work) {
    uint64_t best = 0;
    for (gg_vertex vertex = grid_thread(); vertex < work.ways[GG_FORWARD].vertices; vertex += grid_threads())
        best = max(best, gg_pivot_rank(&work.ways[GG_FORWARD], &work.ways[GG_BACKWARD], vertex));
    for (unsigned distance = 1; distance < WARP; distance *= 2)
        best = max(best, __shfl_xor_sync(ALL_LANES, best, distance));
    if (lane() == 0)
        raise_to(work.best_rank, best);
}

GG_KERNEL name_pivot_kernel(gg_strong work) {
    if (grid_thread() == 0)
        *work.pivot = gg_ranked_vertex(*work.best_rank);
}

/* Asks `closes(vertex)` of the open vertices, or of all if AFRESH, and notes the answers. A word has one warp. */
template <bool AFRESH, class Closes>
GG_DEVICE void close_where(const gg_strong &work, Closes closes) {
    const uint32_t vertices = work.ways[GG_FORWARD].vertices;
    for (gg_vertex vertex = grid_thread(); vertex < words_for(vertices) * 32; vertex += grid_threads()) {
        const bool was_done = vertex >= vertices || (!AFRESH && has_bit(work.done, vertex));
        const uint32_t bits = __ballot_sync(ALL_LANES, was_done || closes(vertex));
        if (lane() == 0)
            work.done[vertex / 32] = bits;
    }
}

/* It and the next two leave zeroes to count on. */
GG_KERNEL meet_kernel(gg_strong work) {
    close_where<true>(work, [&](gg_vertex vertex) {
        const uint32_t after = work.values[GG_FORWARD][vertex];
        const uint32_t before = work.values[GG_BACKWARD][vertex];
        if (after == work.max_depth || before == work.max_depth)
            *work.changed = 1;
        const unsigned part = 2 * (after != GG_UNREACHED) + (before != GG_UNREACHED);
        work.parts[vertex] = part == 3 ? GG_NO_PART : part;
        work.labels[vertex] = *work.pivot;
        work.values[GG_FORWARD][vertex] = work.values[GG_BACKWARD][vertex] = 0;
        return part == 3;
    });
}

GG_KERNEL open_kernel(gg_strong work) {
    close_where<true>(work, [&](gg_vertex vertex) {
        work.parts[vertex] = work.values[GG_FORWARD][vertex] = work.values[GG_BACKWARD][vertex] = 0;
        return false;
    });
}

GG_KERNEL divide_kernel(gg_strong work) {
    close_where<false>(work, [&](gg_vertex vertex) {
        const uint32_t forward = work.values[GG_FORWARD][vertex];
        const uint32_t backward = work.values[GG_BACKWARD][vertex];
        work.parts[vertex] = forward == backward ? GG_NO_PART : gg_part_of(forward, backward);
        if (forward == backward)
            work.labels[vertex] = gg_owner_of(work.palette, forward);
        work.values[GG_FORWARD][vertex] = work.values[GG_BACKWARD][vertex] = 0;
        return forward == backward;
    });
}

struct WithinParts {
    const uint32_t *parts;
    uint32_t *forward, *backward;

    GG_DEVICE explicit WithinParts(const gg_strong &work)
        : parts(work.parts), forward(work.values[GG_FORWARD]), backward(work.values[GG_BACKWARD]) {}

    GG_DEVICE bool wants(gg_vertex from, gg_vertex to) const {
        return (to != from) & (__ldg(parts + to) == __ldg(parts + from));
    }
};

struct CountArcs : WithinParts {
    using WithinParts::WithinParts;

    GG_DEVICE void visit(gg_vertex from, gg_vertex to, uint64_t) const {
        atomicAdd(&forward[to], 1U);
        count_atomic();
        take_place(&backward[from]);
    }
};

template <class Offset>
GG_KERNEL count_arcs_kernel(gg_strong work) {
    expand(Csr<Offset>(work.ways[GG_FORWARD]), work.bins.frontier, work.bins.tally->bins, CountArcs(work));
}

GG_KERNEL paint_kernel(gg_strong work) {
    for (gg_vertex vertex = grid_thread(); vertex < work.ways[GG_FORWARD].vertices; vertex += grid_threads()) {
        if (has_bit(work.done, vertex))
            work.parts[vertex] = GG_NO_PART;
        else
            work.values[GG_FORWARD][vertex] = work.values[GG_BACKWARD][vertex] = gg_colour_of(work.palette, vertex);
    }
}

/* A stale colour is only a greater one. A sweep in which no thread sees a difference has written nothing, and so has
 * read nothing stale. */
struct SpreadColours : WithinParts {
    bool &changed;

    GG_DEVICE SpreadColours(const gg_strong &work, bool &flag) : WithinParts(work), changed(flag) {}

    GG_DEVICE void visit(gg_vertex from, gg_vertex to, uint64_t) const {
        const uint32_t down = forward[from];
        const uint32_t up = backward[to];
        const bool goes_down = down < forward[to];
        const bool goes_up = up < backward[from];
        if (goes_down)
            lower(&forward[to], down);
        if (goes_up)
            lower(&backward[from], up);
        changed |= goes_down | goes_up;
    }
};

template <class Offset>
GG_KERNEL spread_kernel(gg_strong work) {
    bool changed = false;
    expand(Csr<Offset>(work.ways[GG_FORWARD]), work.bins.frontier, work.bins.tally->bins, SpreadColours(work, changed));
    if (__syncthreads_or(changed) && threadIdx.x == 0)
        *work.changed = 1;
}

GG_DEVICE void take_owners_colour(uint32_t *colours, gg_palette palette, gg_vertex vertex) {
    const uint32_t own = colours[vertex];
    const uint32_t owners = colours[gg_owner_of(palette, own)];
    if (owners < own)
        colours[vertex] = owners;
}

GG_KERNEL jump_kernel(gg_strong work) {
    for (gg_vertex vertex = grid_thread(); vertex < work.ways[GG_FORWARD].vertices; vertex += grid_threads()) {
        if (has_bit(work.done, vertex))
            continue;
        take_owners_colour(work.values[GG_FORWARD], work.palette, vertex);
        take_owners_colour(work.values[GG_BACKWARD], work.palette, vertex);
    }
}

/* The entry of the vertex that is a label collects the least of its component. Of a warp's lanes with one label, only
 * the first tries, and it looks past the L1 cache first, so a giant component is not millions of atomics on one word.
 */
GG_KERNEL collect_firsts_kernel(gg_strong work) {
    const uint32_t vertices = work.ways[GG_FORWARD].vertices;
    for (gg_vertex vertex = grid_thread(); vertex < words_for(vertices) * 32; vertex += grid_threads()) {
        const gg_vertex label = vertex < vertices ? work.labels[vertex] : 0;
        const unsigned peers = __match_any_sync(ALL_LANES, vertex < label ? label : 0);
        if (vertex < label && lane() + 1 == static_cast<unsigned>(__ffs(peers)) && vertex < __ldcg(work.labels + label))
            lower(&work.labels[label], vertex);
    }
}

GG_KERNEL take_firsts_kernel(gg_strong work) {
    for (gg_vertex vertex = grid_thread(); vertex < work.ways[GG_FORWARD].vertices; vertex += grid_threads()) {
        const gg_vertex label = work.labels[vertex];
        const gg_vertex first = work.labels[label];
        if (first < label)
            work.labels[vertex] = first;
    }
}

} // namespace gg

GG_LAUNCHER gg_launch_strong(const gg_strong *work, gg_strong_step step, gg_grid grid) {
    using namespace gg;
    const gg_csr &csr = work->ways[GG_FORWARD];
    const gg_grid by_vertex = light(grid, csr.vertices);
    switch (step) {
    case GG_STRONG_PIVOT:
        GG_LAUNCH_TRY(cudaMemsetAsync(work->best_rank, 0, sizeof *work->best_rank, grid.stream));
        GG_LAUNCH_TRY(launch(rank_pivots_kernel, by_vertex, *work));
        return launch(name_pivot_kernel, light(grid, 1), *work);
    case GG_STRONG_MEET:
        GG_LAUNCH_TRY(cudaMemsetAsync(work->changed, 0, sizeof *work->changed, grid.stream));
        return launch(meet_kernel, by_vertex, *work);
    case GG_STRONG_OPEN:
        return launch(open_kernel, by_vertex, *work);
    case GG_STRONG_COUNT:
        return launch(GG_FOR_OFFSETS(count_arcs_kernel, csr), grid, *work);
    case GG_STRONG_PAINT:
        return launch(paint_kernel, by_vertex, *work);
    case GG_STRONG_SPREAD:
        GG_LAUNCH_TRY(cudaMemsetAsync(work->changed, 0, sizeof *work->changed, grid.stream));
        GG_LAUNCH_TRY(launch(GG_FOR_OFFSETS(spread_kernel, csr), grid, *work));
        return launch(jump_kernel, by_vertex, *work);
    case GG_STRONG_DIVIDE:
        return launch(divide_kernel, by_vertex, *work);
    default:
        GG_LAUNCH_TRY(launch(collect_firsts_kernel, by_vertex, *work));
        return launch(take_firsts_kernel, by_vertex, *work);
    }
}
