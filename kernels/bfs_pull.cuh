/* The steps of a bottom-up search. An unvisited vertex's visited in-neighbours can only be in the frontier, so the
 * bitmap of visited vertices stands for the frontier, and changing direction converts nothing. */
#pragma once

#include "kernels/bfs_push.cuh"
#include "kernels/row_search.cuh"

namespace gg {

struct FromVisited {
    const uint32_t *visited;

    GG_DEVICE bool wants(gg_vertex, gg_vertex neighbour) const {
        return has_bit(visited, neighbour);
    }

    GG_DEVICE void visit(gg_vertex, gg_vertex, uint64_t) const {}
};

/* Each word has one writer, so no vertex needs an atomic. The next level goes into the older bitmap. */
template <class Offset>
GG_DEVICE void pull(const gg_bfs_search &search, const gg_bfs_cursor &cursor, gg_bfs_tally *tally,
                    SweepMemory &memory) {
    const Visited visited(search, cursor);
    RowSearch<Offset> rows{Csr<Offset>(search.in), search.hints, search.frontier.chunks,
                           &tally->found.bins[GG_BLOCK_BIN], memory.tiles[warp_in_block()]};
    uint32_t found_count = 0;
    for_each_tile(search.in.vertices, [&](Tile tile) {
        const uint32_t before = tile.lane_has_word() ? visited.newer[tile.lane_word()] : 0;
        const uint32_t waiting = tile.lane_has_word() ? search.has_in_arcs[tile.lane_word()] & ~before : 0;
        const uint32_t found = rows.run(tile, waiting, FromVisited{visited.newer});
        if (tile.lane_has_word())
            visited.older[tile.lane_word()] = before | found;
        fill_where(search.distances, tile, found, cursor.level + 1);
        found_count += __popc(found);
    });
    add_to_tally(&tally->found, gg_tally{{}, found_count, rows.missed_arcs}, memory);
}

struct MarkFromVisited {
    Visited visited;

    GG_DEVICE bool wants(gg_vertex vertex, gg_vertex neighbour) const {
        return has_bit(visited.older, neighbour) & !has_bit(visited.newer, vertex);
    }

    GG_DEVICE void visit(gg_vertex vertex, gg_vertex, uint64_t) const {
        mark(visited.newer, vertex);
    }
};

template <class Offset>
GG_DEVICE void pull_long(const gg_bfs_search &search, const gg_bfs_cursor &cursor, unsigned chunks) {
    expand_chunks(Csr<Offset>(search.in), search.frontier.chunks, chunks, MarkFromVisited{Visited(search, cursor)});
}

} // namespace gg
