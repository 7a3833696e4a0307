/* `fused`: our own pull, which does what a general SpMV may not assume.
 *
 * A step is bound by gathering outflows. Without weights there is no values array to stream past the cache. Vertices
 * are placed by degree, unless the user chose an ordering, so the hubs, which on a skewed graph are half of all
 * gathers, sit in shared memory and the rest are packed close. Warps take equal spans of arcs whatever the rows'
 * degrees, and a segmented scan cuts their sums at the row ends, which are marked in the arcs themselves
 * (row_layout.cu). Nothing is atomic, so runs agree to the bit.
 */
#include "kernels/counts.cuh"
#include "kernels/pagerank_update.cuh"
#include "kernels/row_layout.h"

namespace gg {

constexpr unsigned GATHER_BLOCK = 1024; // one for each multiprocessor, so that it holds one copy of the hubs
constexpr unsigned LANE_ARCS = 8;
constexpr unsigned WARP_ARCS = WARP * LANE_ARCS;

struct LaneArcs {
    uint4 low, high;

    GG_DEVICE LaneArcs(const gg_csr &in, uint64_t at)
        : low(at < in.arcs ? __ldcs(reinterpret_cast<const uint4 *>(in.targets + at)) : uint4{}),
          high(at + 4 < in.arcs ? __ldcs(reinterpret_cast<const uint4 *>(in.targets + at + 4)) : uint4{}) {}
};

/* Writes the sums of the rows that end in a warp's arcs. `carry` is the open row's sum, and `slot` is its slot. */
template <class Real>
GG_DEVICE void cut_rows(const Real (&values)[LANE_ARCS], unsigned ends, Real &carry, uint32_t &slot, Real *sums) {
    Real open = lane() == 0 ? carry : 0;
#pragma unroll
    for (unsigned i = 0; i < LANE_ARCS; i++)
        open = ends >> i & 1 ? 0 : open + values[i];
    const unsigned closers = __ballot_sync(ALL_LANES, ends != 0);
    const unsigned reach = __clz((closers | 1) << (WARP - 1 - lane())); // back to the lane where the open row began
#pragma unroll
    for (unsigned distance = 1; distance < WARP; distance *= 2) {
        const Real earlier = __shfl_up_sync(ALL_LANES, open, distance);
        open += distance <= reach ? earlier : 0;
    }
    Real sum = __shfl_up_sync(ALL_LANES, open, 1);
    sum = lane() == 0 ? carry : sum;
    carry = __shfl_sync(ALL_LANES, open, WARP - 1);
    if (closers == 0)
        return;
    const unsigned closed = scan_warp<unsigned>(__popc(ends));
    Real *next = sums + slot + closed - __popc(ends);
    slot += __shfl_sync(ALL_LANES, closed, WARP - 1);
#pragma unroll
    for (unsigned i = 0; i < LANE_ARCS; i++) {
        sum += values[i];
        if (ends >> i & 1) {
            *next++ = sum;
            sum = 0;
        }
    }
}

/* Arcs past the last read place 0 and end no row, so they add only to a carry that no row takes. */
template <class Real>
__global__ void __launch_bounds__(GATHER_BLOCK, 1) gather_kernel(gg_ranking work, gg_row_layout layout) {
    extern __shared__ __align__(16) char shared[];
    Real *hubs = reinterpret_cast<Real *>(shared);
    const Real *outflows = static_cast<const Real *>(work.outflows);
    const Real *shares = static_cast<const Real *>(work.shares);
#pragma unroll 8
    for (unsigned place = threadIdx.x; place < layout.hubs; place += GATHER_BLOCK)
        hubs[place] = __ldcg(outflows + place);
    __syncthreads();

    const uint64_t spans = gg_divide_up(work.in.arcs, GG_SPAN_ARCS);
    for (uint64_t span = warp_in_block() * gridDim.x + blockIdx.x; span < spans;
         span += gridDim.x * (GATHER_BLOCK / WARP)) {
        uint64_t at = span * GG_SPAN_ARCS + lane() * LANE_ARCS;
        uint32_t slot = layout.first_slots[span];
        Real carry = 0;
        LaneArcs next(work.in, at);
#pragma unroll 1
        for (unsigned left = GG_SPAN_ARCS / WARP_ARCS; left-- > 0; at += WARP_ARCS) {
            const uint32_t arcs[LANE_ARCS] = {next.low.x,  next.low.y,  next.low.z,  next.low.w,
                                              next.high.x, next.high.y, next.high.z, next.high.w};
            if (left > 0)
                next = LaneArcs(work.in, at + WARP_ARCS);
            Real values[LANE_ARCS];
            unsigned ends = 0;
#pragma unroll
            for (unsigned i = 0; i < LANE_ARCS; i++) {
                const uint32_t place = arcs[i] & ~GG_ROW_END;
                values[i] = place < layout.hubs ? hubs[place] : __ldg(outflows + place);
                count_arc(at + i < work.in.arcs);
                ends |= (arcs[i] / GG_ROW_END) << i;
            }
            if (shares) {
#pragma unroll
                for (unsigned i = 0; i < LANE_ARCS; i++)
                    values[i] *= at + i < work.in.arcs ? __ldcs(shares + at + i) : 0;
            }
            cut_rows(values, ends, carry, slot, static_cast<Real *>(work.inflows));
        }
        if (lane() == 0)
            layout.carries[span] = carry;
    }
}

template <class Real, bool CENTRALITY>
GG_UPDATE_KERNEL fused_update_kernel(gg_ranking work, gg_row_layout layout) {
    update<Real, CENTRALITY>(work, layout.places, [&](gg_vertex vertex) {
        const uint32_t slot = __ldcs(layout.slots + vertex);
        const uint64_t begin = gg_csr_offset(&work.in, vertex);
        const uint64_t end = gg_csr_offset(&work.in, vertex + 1);
        if (begin == end)
            return 0.0;
        double inflow = __ldcs(static_cast<const Real *>(work.inflows) + slot);
        const uint32_t last = static_cast<uint32_t>((end - 1) / GG_SPAN_ARCS);
        for (uint32_t span = static_cast<uint32_t>(begin / GG_SPAN_ARCS); span < last; span++)
            inflow += __ldg(layout.carries + span);
        return inflow;
    });
}

template <class Real>
cudaError_t fused_step(const gg_ranking &work, const gg_row_layout &layout, gg_grid grid) {
    gather_kernel<Real><<<layout.blocks, GATHER_BLOCK, layout.hubs * sizeof(Real), grid.stream>>>(work, layout);
    GG_LAUNCH_TRY(cudaGetLastError());
    return launch(GG_FOR_UPDATES(fused_update_kernel, work), update_grid(grid, work), work, layout);
}

} // namespace gg

GG_LAUNCHER gg_fused_allow_shared(int bytes) {
    GG_LAUNCH_TRY(cudaFuncSetAttribute(gg::gather_kernel<float>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    return cudaFuncSetAttribute(gg::gather_kernel<double>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

GG_LAUNCHER gg_launch_fused_step(const gg_ranking *work, const gg_row_layout *layout, gg_grid grid) {
    return GG_FOR_REALS(gg::fused_step, *work)(*work, *layout, grid);
}
