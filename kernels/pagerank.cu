/* What the rungs of PageRank share, and the update that follows cuSPARSE's product. */
#include "kernels/pagerank_update.cuh"

namespace gg {

template <class Real>
GG_KERNEL shares_kernel(gg_ranking work, bool by_in_arc) {
    for (uint64_t arc = grid_thread(); arc < work.out.arcs; arc += grid_threads()) {
        const double share = by_in_arc
                                 ? gg_in_share(&work.out, &work.in, &work.weighting, gg_csr_row_of(&work.in, arc), arc)
                                 : gg_share(&work.weighting, gg_csr_row_of(&work.out, arc), arc);
        static_cast<Real *>(work.shares)[arc] = static_cast<Real>(share);
    }
}

template <class Real>
GG_KERNEL rank_start_kernel(gg_ranking work, const gg_vertex *places) {
    const double even = 1.0 / work.out.vertices;
    gg_rank_sums sums = {};
    for (gg_vertex vertex = grid_thread(); vertex < work.out.vertices; vertex += grid_threads())
        sums.mass += set_rank<Real>(work, places, vertex, teleport_to(work, vertex, even));
    if (sum_grid(sums, work)) {
        work.state->progress = {};
        work.state->sink_rank = sums.mass;
    }
}

GG_KERNEL centrality_start_kernel(gg_ranking work, const gg_vertex *places) {
    for (gg_vertex vertex = grid_thread(); vertex < work.out.vertices; vertex += grid_threads())
        set_centrality(work, places, vertex, 1);
    if (grid_thread() == 0) {
        work.state->progress = {};
        gg_begin_growth(&work.state->growth, &work.recurrence, work.out.vertices);
    }
}

GG_KERNEL normalise_kernel(gg_ranking work) {
    const double norm = work.state->growth.norm;
    for (gg_vertex vertex = grid_thread(); vertex < work.out.vertices; vertex += grid_threads())
        work.ranks[vertex] /= norm;
}

template <class Real, bool CENTRALITY>
GG_UPDATE_KERNEL rank_update_kernel(gg_ranking work, const gg_vertex *places) {
    update<Real, CENTRALITY>(
        work, places, [&](gg_vertex vertex) { return __ldcs(static_cast<const Real *>(work.inflows) + vertex); });
}

template <class Real, bool CENTRALITY>
GG_UPDATE_KERNEL summed_update_kernel(gg_ranking work) {
    update<Real, CENTRALITY>(work, nullptr, [&](gg_vertex vertex) {
        double &sum = static_cast<double *>(work.inflows)[vertex];
        const double inflow = sum;
        sum = 0;
        return inflow;
    });
}

} // namespace gg

GG_LAUNCHER gg_launch_shares(const gg_ranking *work, bool by_in_arc, gg_grid grid) {
    return gg::launch(GG_FOR_REALS(gg::shares_kernel, *work), grid, *work, by_in_arc);
}

GG_LAUNCHER gg_launch_rank_start(const gg_ranking *work, const gg_vertex *places, gg_grid grid) {
    const auto kernel =
        gg::is_centrality(*work) ? gg::centrality_start_kernel : GG_FOR_REALS(gg::rank_start_kernel, *work);
    return gg::launch(kernel, gg::update_grid(grid, *work), *work, places);
}

GG_LAUNCHER gg_launch_summed_update(const gg_ranking *work, gg_grid grid) {
    return gg::launch(GG_FOR_UPDATES(gg::summed_update_kernel, *work), gg::update_grid(grid, *work), *work);
}

GG_LAUNCHER gg_launch_normalise(const gg_ranking *work, gg_grid grid) {
    return gg::launch(gg::normalise_kernel, gg::light(grid, work->out.vertices), *work);
}

GG_LAUNCHER gg_launch_rank_update(const gg_ranking *work, const gg_vertex *places, gg_grid grid) {
    return gg::launch(GG_FOR_UPDATES(gg::rank_update_kernel, *work), gg::update_grid(grid, *work), *work, places);
}
