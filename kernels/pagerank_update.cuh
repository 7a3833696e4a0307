/* The rest of a PageRank step in one kernel: damping, teleport, the next outflows, the rank of sinks, the residual and
 * the decision to stop. Sums go by warp, by block and then through the last block to finish, always in the same order,
 * so they are the same bytes from run to run. The centralities have an update of the same shape. */
#pragma once

#include "kernels/common.cuh"
#include "kernels/pagerank.h"

namespace gg {

#if __CUDA_ARCH__ >= 800
#define GG_UPDATE_KERNEL __global__ void __launch_bounds__(GG_BLOCK_THREADS, GG_UPDATE_BLOCKS_A_MULTIPROCESSOR)
#else // Turing holds only 1,024 threads a multiprocessor
#define GG_UPDATE_KERNEL GG_KERNEL
#endif

inline gg_grid update_grid(gg_grid grid, const gg_ranking &work) {
    return light(grid, work.out.vertices, GG_UPDATE_BLOCKS_A_MULTIPROCESSOR);
}

/* A step may have been queued before the one ahead of it stopped the iteration. */
GG_DEVICE bool has_stopped(const gg_ranking &work) {
    return work.state->progress.stop != 0;
}

/* The whole block calls this, and its first thread gets the total. */
GG_DEVICE gg_rank_sums sum_block(gg_rank_sums mine) {
    __shared__ gg_rank_sums by_warp[BLOCK_WARPS];
    mine = {scan_warp(mine.residual), scan_warp(mine.mass)};
    if (lane() == WARP - 1)
        by_warp[warp_in_block()] = mine;
    __syncthreads();
    gg_rank_sums total = {};
    for (unsigned warp = 0; warp < BLOCK_WARPS && threadIdx.x == 0; warp++)
        total = {total.residual + by_warp[warp].residual, total.mass + by_warp[warp].mass};
    return total;
}

/* Returns true, with the total, in one thread of the grid, once all blocks have called it. */
GG_DEVICE bool sum_grid(gg_rank_sums &sums, const gg_ranking &work) {
    sums = sum_block(sums);
    bool last = false;
    if (threadIdx.x == 0) {
        work.block_sums[blockIdx.x] = sums;
        __threadfence();
        last = atomicInc(&work.state->finished_blocks, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    if (!__syncthreads_or(last))
        return false;
    sums = {};
    for (unsigned block = threadIdx.x; block < gridDim.x; block += BLOCK)
        sums = {sums.residual + __ldcg(&work.block_sums[block].residual),
                sums.mass + __ldcg(&work.block_sums[block].mass)};
    sums = sum_block(sums);
    return last;
}

GG_DEVICE double teleport_to(const gg_ranking &work, gg_vertex vertex, double even) {
    return work.teleport ? __ldg(work.teleport + vertex) : even;
}

/* Stores a vertex's rank and what it sends, and returns the rank if it is a sink. */
template <class Real>
GG_DEVICE double set_rank(const gg_ranking &work, const gg_vertex *places, gg_vertex vertex, double rank) {
    const double outflow = gg_outflow(&work.out, work.weighting.totals, vertex, rank);
    const bool is_read = outflow >= 0 || work.weighting.totals;
    if (is_read)
        static_cast<Real *>(work.outflows)[places ? __ldg(places + vertex) : vertex] =
            static_cast<Real>(max(outflow, 0.0));
    work.ranks[vertex] = rank;
    return outflow < 0 ? rank : 0;
}

/* `inflow(vertex)` is the product's entry for a vertex. */
template <class Real, class Inflow>
GG_DEVICE void update_ranks(const gg_ranking &work, const gg_vertex *places, Inflow inflow) {
    if (has_stopped(work))
        return;
    const double damping = work.stopping.damping;
    const double teleported = 1 - damping + damping * work.state->sink_rank;
    const double even = 1.0 / work.out.vertices;
    gg_rank_sums sums = {};
    for (gg_vertex vertex = grid_thread(); vertex < work.out.vertices; vertex += grid_threads()) {
        const double before = work.ranks[vertex];
        const double rank = teleported * teleport_to(work, vertex, even) + damping * inflow(vertex);
        sums.residual += fabs(rank - before);
        sums.mass += set_rank<Real>(work, places, vertex, rank);
    }
    if (!sum_grid(sums, work))
        return;
    gg_convergence progress = work.state->progress;
    gg_converge(&progress, &work.stopping, sums.residual);
    work.state->progress = progress;
    work.state->sink_rank = sums.mass;
    work.outcomes[(progress.iterations - 1) % GG_QUEUED_STEPS] = progress;
}

GG_DEVICE void set_centrality(const gg_ranking &work, const gg_vertex *places, gg_vertex vertex, double value) {
    if (gg_csr_degree(&work.out, vertex) > 0)
        static_cast<double *>(work.outflows)[places ? __ldg(places + vertex) : vertex] = value;
    work.ranks[vertex] = value;
}

/* The state changes only after every block has read it, in the last one to finish. */
template <class Inflow>
GG_DEVICE void update_centralities(const gg_ranking &work, const gg_vertex *places, Inflow inflow) {
    if (has_stopped(work))
        return;
    gg_rank_state *state = work.state;
    const gg_coefficients by = state->growth.next;
    gg_rank_sums sums = {};
    for (gg_vertex vertex = grid_thread(); vertex < work.out.vertices; vertex += grid_threads()) {
        const double before = work.ranks[vertex];
        const double value = gg_next_value(&by, before, inflow(vertex));
        sums.residual += gg_change_of(&by, before, value);
        sums.mass += value * value;
        set_centrality(work, places, vertex, value);
    }
    if (!sum_grid(sums, work))
        return;
    gg_grow(&state->growth, &state->progress, &work.recurrence, &work.stopping, sums.residual, sums.mass);
    work.outcomes[(state->progress.iterations - 1) % GG_QUEUED_STEPS] = state->progress;
}

template <class Real, bool CENTRALITY, class Inflow>
GG_DEVICE void update(const gg_ranking &work, const gg_vertex *places, Inflow inflow) {
    if constexpr (CENTRALITY)
        update_centralities(work, places, inflow);
    else
        update_ranks<Real>(work, places, inflow);
}

inline bool is_centrality(const gg_ranking &work) {
    return work.recurrence.algorithm != GG_ALGORITHM_PAGERANK;
}

/* The instance of a template that fits a ranking's precision, and the one that also fits its update. */
#define GG_FOR_REALS(kernel, work) ((work).single ? kernel<float> : kernel<double>)
#define GG_FOR_UPDATES(kernel, work)                                                                                   \
    (gg::is_centrality(work) ? kernel<double, true> : (work).single ? kernel<float, false> : kernel<double, false>)

} // namespace gg
