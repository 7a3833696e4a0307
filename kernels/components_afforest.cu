/* `afforest`: lock-free union-find with sampling (Sutton, Ben-Nun and Barak, IPDPS 2018).
 *
 * It fixes wasted arcs. Two neighbours of each vertex reveal the giant component, and its vertices skip the rest of
 * their edges. Sampling is where every thread wants the same few roots, so it goes in rounds that never follow a
 * path while it grows, and never retry: a link that is lost only leaves a vertex outside the giant, and the last pass
 * unites all arcs of those exactly, balanced by degree. In a directed graph an arc out of the giant has no mirror, so
 * there the last pass tests one bit for every arc. */
#include "graph/generator.h"
#include "kernels/balance.cuh"
#include "kernels/components.h"
#include "kernels/forest.cuh"

namespace gg {

/* The bins are not in use yet, so their room holds the neighbour that each vertex links next. */
GG_DEVICE gg_vertex *samples(const gg_labelling &work) {
    return work.bins.frontier.rows;
}

template <class Offset>
GG_KERNEL link_least_kernel(gg_labelling work) {
    const Csr<Offset> graph(work.csr);
    for (gg_vertex vertex = grid_thread(); vertex < graph.vertices; vertex += grid_threads()) {
        const Row<Offset> row = graph.row(vertex);
        const gg_vertex first = row.degree() > 0 ? __ldg(graph.targets + row.begin) : vertex;
        const gg_vertex second = row.degree() > 1 ? __ldg(graph.targets + row.begin + 1) : vertex;
        count_arc(row.degree() > 0);
        work.labels[vertex] = min(first, vertex);
        if (!work.short_rows)
            samples(work)[vertex] = first > vertex ? first : second;
    }
    if (grid_thread() == 0)
        *work.bins.tally = {};
}

/* On a road or a mesh two neighbours are half of all arcs, so sampling would only add passes. */
template <class Offset>
GG_KERNEL link_short_rows_kernel(gg_labelling work) {
    const Csr<Offset> graph(work.csr);
    for (gg_vertex vertex = grid_thread(); vertex < graph.vertices; vertex += grid_threads()) {
        const Row<Offset> row = graph.row(vertex);
        const gg_vertex root = flatten(work.labels, vertex);
        for (Offset arc = row.begin + work.symmetric; arc < row.end; arc++) {
            const gg_vertex to = __ldg(graph.targets + arc);
            count_arc();
            if (work.symmetric && to >= vertex)
                break;
            if (work.labels[to] != root)
                unite(work.labels, root, to);
        }
    }
}

/* Hooks each flat tree under the least that its samples touch. Most threads see that a lesser one got there first. */
GG_KERNEL link_sample_kernel(gg_labelling work) {
    for (gg_vertex vertex = grid_thread(); vertex < work.csr.vertices; vertex += grid_threads()) {
        const gg_vertex here = work.labels[vertex];
        const gg_vertex sample = load_once(samples(work) + vertex);
        const gg_vertex there = work.labels[sample];
        count_arc(sample != vertex);
        if (here != there && min(here, there) < work.labels[max(here, there)])
            lower(&work.labels[max(here, there)], min(here, there));
    }
}

/* The commonest root among the ends of 32 arcs. No root changes meanwhile, so every block finds the same. */
GG_DEVICE gg_vertex find_giant(const gg_labelling &work) {
    gg_vertex root = work.csr.targets[__umul64hi(gg_random(0, lane()), work.csr.arcs)];
    while (work.labels[root] != root)
        root = work.labels[root];
    uint64_t best = gg_degree_rank(root, __popc(__match_any_sync(ALL_LANES, root)));
    for (unsigned distance = 1; distance < WARP; distance *= 2)
        best = max(best, __shfl_xor_sync(ALL_LANES, best, distance));
    return gg_ranked_vertex(best);
}

GG_KERNEL mark_giant_kernel(gg_labelling work) {
    __shared__ gg_vertex giant;
    if (warp_in_block() == 0) {
        const gg_vertex found = find_giant(work);
        if (lane() == 0)
            giant = found;
    }
    __syncthreads();
    for (gg_vertex vertex = grid_thread(); vertex < words_for(work.csr.vertices) * 32; vertex += grid_threads()) {
        const uint32_t bits =
            __ballot_sync(ALL_LANES, vertex < work.csr.vertices && flatten(work.labels, vertex) == giant);
        if (lane() == 0)
            work.in_giant[vertex / 32] = bits;
    }
}

struct UniteOutsideGiant {
    gg_vertex *labels;
    const uint32_t *in_giant;
    bool symmetric;

    GG_DEVICE bool wants(gg_vertex from, gg_vertex to) const {
        return symmetric ? (to < from) | has_bit(in_giant, to) : !(has_bit(in_giant, from) & has_bit(in_giant, to));
    }

    GG_DEVICE void visit(gg_vertex from, gg_vertex to, uint64_t) const {
        unite(labels, from, to);
    }
};

template <class Offset>
GG_KERNEL link_rest_kernel(gg_labelling work) {
    expand(Csr<Offset>(work.csr), work.bins.frontier, work.bins.tally->bins,
           UniteOutsideGiant{work.labels, work.in_giant, work.symmetric});
}

} // namespace gg

GG_LAUNCHER gg_launch_mark_giant(const gg_labelling *work, gg_grid grid) {
    return gg::launch(gg::mark_giant_kernel, gg::light(grid, work->csr.vertices), *work);
}

GG_LAUNCHER gg_launch_afforest(const gg_labelling *work, gg_afforest_step step, gg_grid grid) {
    using namespace gg;
    const gg_grid by_vertex = light(grid, work->csr.vertices);
    switch (step) {
    case GG_AFFOREST_LEAST:
        return launch(GG_FOR_OFFSETS(link_least_kernel, work->csr), by_vertex, *work);
    case GG_AFFOREST_SAMPLE:
        GG_LAUNCH_TRY(gg_launch_flatten(work, grid));
        return launch(link_sample_kernel, by_vertex, *work);
    case GG_AFFOREST_GIANT:
        GG_LAUNCH_TRY(gg_launch_mark_giant(work, grid));
        return gg_launch_bin_vertices(&work->bins, &work->csr, work->symmetric ? work->in_giant : nullptr, grid);
    default:
        GG_LAUNCH_TRY(work->short_rows ? launch(GG_FOR_OFFSETS(link_short_rows_kernel, work->csr), by_vertex, *work)
                                       : launch(GG_FOR_OFFSETS(link_rest_kernel, work->csr), grid, *work));
        return gg_launch_flatten(work, grid);
    }
}
