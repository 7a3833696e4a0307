/* Sweeping a bitmap of vertices.
 *
 * A thread for each vertex would leave most lanes idle wherever few bits are set. So a warp takes a tile of up to 32
 * words, one a lane, and lists the set bits in shared memory. Its lanes then work through a dense list, and since the
 * list is in order, their loads by vertex still coalesce. */
#pragma once

#include "kernels/counts.cuh"

namespace gg {

constexpr unsigned TILE_WORDS = 32;

struct TileMemory {
    uint16_t list[TILE_WORDS * 32]; // vertices, counted from the tile's first
    uint32_t marks[WARP];           // a bit for each vertex of the tile
};

struct SweepMemory {
    TileMemory tiles[BLOCK_WARPS];
    gg_tally sums[BLOCK_WARPS];
};

struct Tile {
    gg_vertex first;
    unsigned words;

    GG_DEVICE bool lane_has_word() const {
        return lane() < words;
    }

    GG_DEVICE unsigned lane_word() const {
        return first / 32 + lane();
    }
};

/* Calls `work(tile)` with whole warps. Tiles shrink so that every warp gets the same number of them. */
template <class Work>
GG_DEVICE void for_each_tile(uint32_t vertices, Work work) {
    const unsigned words = words_for(vertices);
    const unsigned share = (words + grid_warps() - 1) / grid_warps();
    const unsigned rounds = (share + TILE_WORDS - 1) / TILE_WORDS;
    const unsigned size = rounds > 1 ? (share + rounds - 1) / rounds : share;
    for (unsigned word = grid_thread() / WARP * size; word < words; word += grid_warps() * size)
        work(Tile{word * 32, min(size, words - word)});
}

/* Each lane gives its word of a tile. Returns the length of the list. */
GG_DEVICE unsigned list_bits(TileMemory &memory, uint32_t bits) {
    const unsigned end = scan_warp<unsigned>(__popc(bits));
    __syncwarp(); // the last tile's list may still be being read
    for (unsigned place = end; bits;) {
        const unsigned bit = 31 - __clz(bits);
        memory.list[--place] = static_cast<uint16_t>(lane() * 32 + bit);
        bits ^= 1U << bit;
    }
    __syncwarp();
    return __shfl_sync(ALL_LANES, end, WARP - 1);
}

/* Stores `value` for each vertex whose bit is set, a word at a time so that the stores coalesce. */
GG_DEVICE void fill_where(uint32_t *values, Tile tile, uint32_t bits, uint32_t value) {
    for (unsigned words = __ballot_sync(ALL_LANES, bits != 0); words; words &= words - 1) {
        const unsigned word = __ffs(words) - 1;
        if (__shfl_sync(ALL_LANES, bits, word) >> lane() & 1)
            values[tile.first + word * 32 + lane()] = value;
    }
}

/* The whole block calls this to add its threads' counts to `*total`: a scan in each warp, a scan of the warps' sums,
 * and then one atomic a field for the block. The bins of the result are where this thread's entries begin. Each bin has
 * a warp of its own: cub::BlockScan on the whole struct is slow enough to show in every level. */
GG_DEVICE gg_tally add_to_tally(gg_tally *total, const gg_tally &mine, SweepMemory &memory) {
    gg_tally through = {};
    if (__any_sync(ALL_LANES, mine.vertices != 0 || mine.arcs != 0))
        through = {{scan_warp(mine.bins[0]), scan_warp(mine.bins[1]), scan_warp(mine.bins[2])},
                   scan_warp(mine.vertices),
                   scan_warp(mine.arcs)};
    const unsigned warp = warp_in_block();
    const bool last = lane() == WARP - 1;
    if (last)
        memory.sums[warp] = through;
    __syncthreads();

    const bool has_sum = lane() < BLOCK_WARPS;
    if (warp < GG_BINS) {
        const uint32_t count = has_sum ? memory.sums[lane()].bins[warp] : 0;
        const uint32_t end = scan_warp(count);
        const uint32_t base = __shfl_sync(ALL_LANES, last && end ? atomicAdd(&total->bins[warp], end) : 0, WARP - 1);
        if (last && end)
            count_atomic();
        if (has_sum)
            memory.sums[lane()].bins[warp] = base + end - count;
    } else if (warp == GG_BINS) {
        const uint32_t vertices = scan_warp(has_sum ? memory.sums[lane()].vertices : 0);
        const uint64_t arcs = scan_warp(has_sum ? memory.sums[lane()].arcs : 0);
        if (last && vertices) {
            atomicAdd(&total->vertices, vertices);
            count_atomic();
        }
        if (last && arcs) {
            add(&total->arcs, arcs);
            count_atomic();
        }
    }
    __syncthreads();

#pragma unroll
    for (unsigned bin = 0; bin < GG_BINS; bin++)
        through.bins[bin] += memory.sums[warp].bins[bin] - mine.bins[bin];
    return through;
}

} // namespace gg
