/* Finding the commonest label among each vertex's voters, in the load balancer's bins.
 *
 * A thread compares a short row in registers. A warp counts a longer one in a hash table in shared memory, and a block
 * so counts each chunk of a hub and then adds what it found to the hub's table in device memory. Every add returns the
 * count so far, so the greatest ballot that any thread saw is the winner, and no table has to be searched. Tables are
 * never more than two thirds full, which ends every probe. */
#include "kernels/communities.h"
#include "kernels/counts.cuh"

namespace gg::voting {

constexpr unsigned THREADS = 256; // a block of warps' tables fills the 48 KB that every card gives unasked
constexpr unsigned WARPS = THREADS / WARP;
constexpr unsigned BLOCKS_A_MULTIPROCESSOR = 4;
constexpr unsigned LOADS = GG_CHUNK_ARCS / THREADS;
constexpr unsigned WARP_SLOTS = GG_WARP_BIN_MAX_DEGREE * 3 / 2;
constexpr unsigned BLOCK_SLOTS = GG_CHUNK_ARCS * 2;

#define GG_VOTING_KERNEL __global__ void __launch_bounds__(THREADS, BLOCKS_A_MULTIPROCESSOR)

struct Table {
    uint32_t *labels, *counts;
    uint32_t slots;

    template <unsigned TEAM>
    GG_DEVICE void clear() const {
        for (unsigned slot = threadIdx.x % TEAM; slot < slots; slot += TEAM) {
            labels[slot] = GG_NO_VERTEX;
            counts[slot] = 0;
        }
    }

    GG_DEVICE uint64_t cast(gg_vertex label, uint32_t votes) const {
        for (uint32_t slot = gg_first_slot(label, slots);; slot = slot + 1 < slots ? slot + 1 : 0) {
            const gg_vertex owner = atomicCAS(&labels[slot], GG_NO_VERTEX, label);
            if (owner == GG_NO_VERTEX || owner == label)
                return gg_ballot(label, atomicAdd(&counts[slot], votes) + votes);
        }
    }
};

GG_DEVICE uint64_t cast_for_hub(uint64_t *table, uint32_t slots, gg_vertex label, uint32_t votes) {
    const uint64_t ballot = gg_ballot(label, votes);
    const uint64_t amount = uint64_t{votes} << 32;
    for (uint32_t slot = gg_first_slot(label, slots);; slot = slot + 1 < slots ? slot + 1 : 0) {
        const uint64_t there = atomicCAS(reinterpret_cast<unsigned long long *>(table + slot), 0, ballot);
        count_atomic(there != 0);
        if (there == 0)
            return ballot;
        if (gg_label_on(there) == label) {
            count_atomic();
            return add(table + slot, amount) + amount;
        }
    }
}

GG_DEVICE uint64_t greatest_in_warp(uint64_t ballot) {
#pragma unroll
    for (unsigned distance = 1; distance < WARP; distance *= 2)
        ballot = gg_max(ballot, __shfl_xor_sync(ALL_LANES, ballot, distance));
    return ballot;
}

/* A whole team counts `count` of a row's votes from `first`, and each thread gets the greatest ballot that it saw.
 * The first lane votes for all that agree with it, since in a large community they would queue for one slot. */
template <unsigned TEAM>
GG_DEVICE uint64_t count_votes(const gg_voters &row, uint32_t first, uint32_t count, const gg_vertex *labels,
                               Table table, bool all_tie) {
    uint64_t best = 0;
    for (uint32_t base = threadIdx.x % TEAM - lane(); base < count; base += LOADS * TEAM) {
        gg_vertex votes[LOADS];
#pragma unroll
        for (unsigned i = 0; i < LOADS; i++) {
            const uint32_t index = base + i * TEAM + lane();
            votes[i] = index < count ? load_once(gg_voter_at(&row, first + index)) : GG_NO_VERTEX;
            count_arc(index < count);
        }
#pragma unroll
        for (unsigned i = 0; i < LOADS; i++)
            votes[i] = votes[i] != GG_NO_VERTEX ? __ldg(labels + votes[i]) : GG_NO_VERTEX;
#pragma unroll
        for (unsigned i = 0; i < LOADS; i++) {
            if (base + i * TEAM >= count) // the same for the whole warp
                break;
            const bool agrees = votes[i] == __shfl_sync(ALL_LANES, votes[i], 0);
            const unsigned agreeing = __popc(__ballot_sync(ALL_LANES, agrees));
            if (lane() == 0 || (!agrees && votes[i] != GG_NO_VERTEX))
                best = gg_max(best, all_tie ? gg_ballot(votes[i], 1) : table.cast(votes[i], agrees ? agreeing : 1));
        }
    }
    return best;
}

GG_KERNEL first_kernel(gg_election work) {
    for (gg_vertex vertex = grid_thread(); vertex < work.turnout.vertices; vertex += grid_threads()) {
        const gg_voters row = gg_voters_of(&work.graph, vertex);
        count_arc(row.count > 0);
        if (row.count > 0)
            work.next[vertex] = __ldg(row.out);
    }
}

GG_KERNEL thread_bin_kernel(gg_election work, uint32_t rows) {
    constexpr unsigned MOST = GG_THREAD_BIN_MAX_DEGREE;
    for (uint32_t entry = grid_thread(); entry < rows; entry += grid_threads()) {
        const gg_vertex vertex = work.bins.frontier.rows[entry];
        const gg_voters row = gg_voters_of(&work.graph, vertex);
        count_row(GG_THREAD_BIN, row.count);
        gg_vertex votes[MOST];
#pragma unroll
        for (unsigned i = 0; i < MOST; i++) {
            votes[i] = i < row.count ? __ldg(gg_voter_at(&row, i)) : GG_NO_VERTEX;
            count_arc(i < row.count);
        }
#pragma unroll
        for (unsigned i = 0; i < MOST; i++)
            votes[i] = i < row.count ? __ldg(work.labels + votes[i]) : GG_NO_VERTEX;
        uint64_t best = 0;
#pragma unroll
        for (unsigned i = 0; i < MOST; i++) {
            uint32_t so_far = 1;
#pragma unroll
            for (unsigned j = 0; j < i; j++)
                so_far += votes[j] == votes[i];
            best = i < row.count ? gg_max(best, gg_ballot(votes[i], so_far)) : best;
        }
        work.next[vertex] = gg_label_on(best);
    }
}

GG_DEVICE const gg_vertex *from_lane(const gg_vertex *pointer, unsigned owner) {
    return reinterpret_cast<const gg_vertex *>(__shfl_sync(ALL_LANES, reinterpret_cast<uintptr_t>(pointer), owner));
}

/* The lanes look up 32 rows at once, so that only the first waits for its offsets. */
GG_VOTING_KERNEL warp_bin_kernel(gg_election work, uint32_t rows, bool all_tie) {
    __shared__ uint32_t labels[WARPS][WARP_SLOTS];
    __shared__ uint32_t counts[WARPS][WARP_SLOTS];
    const unsigned stride = gridDim.x * WARPS;
    for (uint32_t base = warp_in_block() * gridDim.x + blockIdx.x; base < rows; base += WARP * stride) {
        const uint32_t entry = base + lane() * stride;
        gg_vertex vertex = 0;
        gg_voters mine = {};
        if (entry < rows) {
            vertex = work.bins.frontier.rows[work.turnout.vertices - 1 - entry];
            mine = gg_voters_of(&work.graph, vertex);
            count_row(GG_WARP_BIN, mine.count);
        }
        gg_vertex winner = 0;
        for (unsigned owner = 0; owner < WARP && base + owner * stride < rows; owner++) {
            const gg_voters row = {from_lane(mine.out, owner), from_lane(mine.in, owner),
                                   __shfl_sync(ALL_LANES, mine.out_count, owner),
                                   __shfl_sync(ALL_LANES, mine.count, owner)};
            const Table table = {labels[warp_in_block()], counts[warp_in_block()],
                                 all_tie ? 0 : min(WARP_SLOTS, 3 * row.count)};
            __syncwarp(); // the last row's adds are over
            table.clear<WARP>();
            __syncwarp();
            const uint64_t best = greatest_in_warp(count_votes<WARP>(row, 0, row.count, work.labels, table, all_tie));
            winner = lane() == owner ? gg_label_on(best) : winner;
        }
        if (entry < rows)
            work.next[vertex] = winner;
    }
}

/* A block's chunk. Those of one row stand together in the bin, so a hub's place there also places its table. */
struct Share {
    gg_chunk chunk;
    uint32_t hub; // counted from the batch's start
    bool in_batch;

    GG_DEVICE Share(const gg_election &work, gg_chunk_batch batch)
        : chunk(work.bins.frontier.chunks[batch.begin + blockIdx.x]), hub(blockIdx.x - chunk.index),
          in_batch(chunk.index <= blockIdx.x && hub < batch.end - batch.begin) {}

    GG_DEVICE uint64_t *table(const gg_election &work) const {
        return work.hub_tables + uint64_t{hub} * GG_CHUNK_SLOTS;
    }
};

GG_VOTING_KERNEL chunk_kernel(gg_election work, gg_chunk_batch batch, bool all_tie) {
    __shared__ uint32_t labels[BLOCK_SLOTS];
    __shared__ uint32_t counts[BLOCK_SLOTS];
    __shared__ uint64_t by_warp[WARPS];
    const Share share(work, batch);
    if (!share.in_batch)
        return;
    const gg_voters row = gg_voters_of(&work.graph, share.chunk.vertex);
    const uint32_t first = share.chunk.index * GG_CHUNK_ARCS;
    const uint32_t count = min(row.count - first, uint32_t{GG_CHUNK_ARCS});
    const bool is_hub = row.count > GG_CHUNK_ARCS;
    const Table table = {labels, counts, all_tie ? 0 : 2 * count};
    count_row(GG_BLOCK_BIN, row.count, first == 0 && threadIdx.x == 0);
    table.clear<THREADS>();
    __syncthreads();
    uint64_t best = count_votes<THREADS>(row, first, count, work.labels, table, all_tie);
    __syncthreads();

    const uint32_t hub_slots = gg_hub_slots(row.count, work.turnout.vertices);
    for (unsigned slot = threadIdx.x; is_hub && slot < table.slots; slot += THREADS)
        if (labels[slot] != GG_NO_VERTEX)
            best = gg_max(best, cast_for_hub(share.table(work), hub_slots, labels[slot], counts[slot]));
    best = greatest_in_warp(best);
    if (lane() == 0)
        by_warp[warp_in_block()] = best;
    __syncthreads();
    if (threadIdx.x != 0)
        return;
    for (unsigned warp = 1; warp < WARPS; warp++)
        best = gg_max(best, by_warp[warp]);
    if (is_hub) {
        raise_to(work.hub_winners + share.hub, best);
        count_atomic();
    } else {
        work.next[share.chunk.vertex] = gg_label_on(best);
    }
}

/* Takes the hubs' winners, and leaves zeros for the next batch. */
GG_VOTING_KERNEL finish_hubs_kernel(gg_election work, gg_chunk_batch batch) {
    const Share share(work, batch);
    const uint32_t votes = gg_csr_degree(&work.turnout, share.chunk.vertex);
    if (!share.in_batch || votes <= GG_CHUNK_ARCS)
        return;
    const uint64_t first = uint64_t{share.chunk.index} * GG_CHUNK_SLOTS;
    const uint64_t end = gg_min(first + GG_CHUNK_SLOTS, gg_hub_slots(votes, work.turnout.vertices));
    for (uint64_t slot = first + threadIdx.x; slot < end; slot += THREADS)
        share.table(work)[slot] = 0;
    if (first == 0 && threadIdx.x == 0) {
        work.next[share.chunk.vertex] = gg_label_on(work.hub_winners[share.hub]);
        work.hub_winners[share.hub] = 0;
    }
}

} // namespace gg::voting

GG_LAUNCHER gg_launch_vote_first(const gg_election *work, gg_grid grid) {
    return gg::launch(gg::voting::first_kernel, gg::light(grid, work->turnout.vertices), *work);
}

GG_LAUNCHER gg_launch_vote_rows(const gg_election *work, const gg_tally *binned, bool all_tie, gg_grid grid) {
    using namespace gg::voting;
    const uint32_t short_rows = binned->bins[GG_THREAD_BIN];
    const uint32_t long_rows = binned->bins[GG_WARP_BIN];
    if (short_rows > 0)
        GG_LAUNCH_TRY(gg::launch(thread_bin_kernel, gg::light(grid, short_rows), *work, short_rows));
    if (long_rows == 0)
        return cudaSuccess;
    const unsigned blocks = grid.blocks / GG_BLOCKS_A_MULTIPROCESSOR * BLOCKS_A_MULTIPROCESSOR;
    warp_bin_kernel<<<blocks, THREADS, 0, grid.stream>>>(*work, long_rows, all_tie);
    return cudaGetLastError();
}

GG_LAUNCHER gg_launch_vote_chunks(const gg_election *work, gg_chunk_batch batch, bool all_tie, gg_grid grid) {
    using namespace gg::voting;
    chunk_kernel<<<batch.reach - batch.begin, THREADS, 0, grid.stream>>>(*work, batch, all_tie);
    if (work->hub_winners)
        finish_hubs_kernel<<<batch.reach - batch.begin, THREADS, 0, grid.stream>>>(*work, batch);
    return cudaGetLastError();
}
