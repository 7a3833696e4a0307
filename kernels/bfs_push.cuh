/* The steps of a top-down search: reset, push and settle. */
#pragma once

#include "kernels/balance.cuh"
#include "kernels/bfs.h"

namespace gg {

struct Visited {
    uint32_t *older, *newer;

    GG_DEVICE Visited(const gg_bfs_search &search, const gg_bfs_cursor &cursor)
        : older(cursor.newer ? search.visited[0] : search.visited[1]),
          newer(cursor.newer ? search.visited[1] : search.visited[0]) {}
};

/* Looking the sources up, rather than marking them afterwards, spares a barrier. */
GG_DEVICE uint32_t sources_in_word(const gg_bfs_search &search, unsigned word) {
    unsigned low = 0;
    for (unsigned high = search.source_count; low < high;) {
        const unsigned middle = (low + high) / 2;
        if (search.sources[middle] / 32 < word)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t bits = 0;
    for (; low < search.source_count && search.sources[low] / 32 == word; low++)
        bits |= 1U << search.sources[low] % 32;
    return bits;
}

GG_DEVICE void reset(const gg_bfs_search &search, const gg_bfs_cursor &cursor) {
    const Visited visited(search, cursor);
    const unsigned words = words_for(search.out.vertices);
    for (unsigned quad = grid_thread(); quad < words * 8; quad += grid_threads())
        reinterpret_cast<uint4 *>(search.distances)[quad] = {GG_UNREACHED, GG_UNREACHED, GG_UNREACHED, GG_UNREACHED};
    for (unsigned word = grid_thread(); word < words; word += grid_threads()) {
        visited.older[word] = 0;
        visited.newer[word] = sources_in_word(search, word);
    }
}

/* Most arcs lead to a vertex that is marked already. A plain read of the bitmap, which fits in the caches, keeps those
 * from the atomic. A stale read only costs one that changes nothing. */
struct MarkUnvisited {
    uint32_t *marks;

    GG_DEVICE bool wants(gg_vertex, gg_vertex to) const {
        return !has_bit(marks, to);
    }

    GG_DEVICE void visit(gg_vertex, gg_vertex to, uint64_t) const {
        mark(marks, to);
    }
};

template <class Offset>
GG_DEVICE void push(const gg_bfs_search &search, const gg_bfs_cursor &cursor) {
    expand(Csr<Offset>(search.out), search.frontier, cursor.frontier.bins,
           MarkUnvisited{Visited(search, cursor).newer});
}

struct NewlyMarked {
    Visited visited;
    uint32_t *distances;
    uint32_t level;

    GG_DEVICE uint32_t bits(unsigned word) const {
        return visited.newer[word] & ~visited.older[word];
    }

    GG_DEVICE void taken(Tile tile, uint32_t bits) const {
        if (bits)
            visited.older[tile.lane_word()] = visited.newer[tile.lane_word()];
        fill_where(distances, tile, bits, level);
    }
};

template <class Offset>
GG_DEVICE void settle(const gg_bfs_search &search, const gg_bfs_cursor &cursor, gg_bfs_tally *tally,
                      SweepMemory &memory) {
    compact(Csr<Offset>(search.out), NewlyMarked{Visited(search, cursor), search.distances, cursor.level},
            search.frontier, &tally->found, memory);
}

} // namespace gg
