/* Parents from finished distances: any nearer vertex will do whose arc is just as long as the difference. */
#include "kernels/bins.h"
#include "kernels/sssp_paths.cuh"

namespace gg {

template <class Length>
struct Adopt : Paths<Length> {
    gg_vertex *parents;

    GG_DEVICE void visit(gg_vertex from, gg_vertex to, typename Paths<Length>::Offer offer) const {
        if (offer.distance == offer.held && offer.held <= this->limit && this->distances[from] < offer.held)
            parents[to] = from;
    }
};

template <class Offset, class Length>
GG_KERNEL path_parents_kernel(gg_sssp_search search) {
    expand(Csr<Offset>(search.out), search.frontier, search.tallies->found.bins,
           Adopt<Length>{Paths<Length>(search), search.parents});
}

} // namespace gg

GG_LAUNCHER gg_launch_sssp_parents(const gg_sssp_search *search, gg_grid grid) {
    using namespace gg;
    const gg_bins bins = {search->frontier, &search->tallies->found};
    GG_LAUNCH_TRY(cudaMemsetAsync(bins.tally, 0, sizeof *bins.tally, grid.stream));
    GG_LAUNCH_TRY(cudaMemsetAsync(search->parents, 0xff, search->out.vertices * sizeof(gg_vertex), grid.stream));
    GG_LAUNCH_TRY(gg_launch_bin_vertices(&bins, &search->out, nullptr, grid));
    return launch(GG_FOR_LENGTHS(path_parents_kernel, *search), grid, *search);
}
