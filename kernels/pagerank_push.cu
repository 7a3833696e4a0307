/* `push`: each vertex adds its outflow to every neighbour, with an atomic add for each edge.
 *
 * It needs no transpose and is balanced like the other rungs, so what it loses to them is the price of contention: all
 * who point at a hub queue for one address. The order of those adds varies, and so do the last bits of the answer. Sums
 * are doubles in both precisions, since a float stops growing after 2^24 equal terms. */
#include "kernels/balance.cuh"
#include "kernels/pagerank_update.cuh"

namespace gg {

template <class Real>
struct AddOutflow {
    const Real *outflows, *shares;
    double *inflows;

    GG_DEVICE bool wants(gg_vertex, gg_vertex) const {
        return true;
    }

    GG_DEVICE void visit(gg_vertex from, gg_vertex to, uint64_t arc) const {
        atomicAdd(&inflows[to], __ldg(outflows + from) * (shares ? __ldg(shares + arc) : Real{1}));
        count_atomic();
    }
};

template <class Real, class Offset>
GG_KERNEL push_ranks_kernel(gg_ranking work, gg_bins bins) {
    if (has_stopped(work))
        return;
    const AddOutflow<Real> step = {static_cast<const Real *>(work.outflows), static_cast<const Real *>(work.shares),
                                   static_cast<double *>(work.inflows)};
    expand(Csr<Offset>(work.out), bins.frontier, bins.tally->bins, step);
}

template <class Real>
cudaError_t push_step(const gg_ranking &work, const gg_bins &bins, gg_grid grid) {
    GG_LAUNCH_TRY(launch(work.out.wide ? push_ranks_kernel<Real, uint64_t> : push_ranks_kernel<Real, uint32_t>, grid,
                         work, bins));
    return gg_launch_summed_update(&work, grid);
}

} // namespace gg

GG_LAUNCHER gg_launch_push_step(const gg_ranking *work, const gg_bins *bins, gg_grid grid) {
    return GG_FOR_REALS(gg::push_step, *work)(*work, *bins, grid);
}
