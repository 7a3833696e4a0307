/* For each of a tile's vertices, finds one neighbour that a probe accepts, and looks no further.
 *
 * Most rows end at their first arcs and a few go on for thousands, so a thread for each row would leave 31 lanes
 * waiting for the slowest. Here the warp works in rounds. After each it packs the rows that are still open and gives
 * them twice the lanes. Rows that outlast that are handed to the load balancer's block bin.
 *
 * A probe is a step as expand() takes one, but is not told the number of the arc. */
#pragma once

#include "kernels/balance.cuh"

namespace gg {

constexpr unsigned QUADS_BEFORE_HANDING_OVER = 256; // a quad is four arcs at a 16-byte boundary

template <class Offset>
struct RowSearch {
    Csr<Offset> graph;
    const gg_vertex *hints; // by vertex, the neighbour to try first; may be null
    gg_chunk *long_rows;    // for expand_chunks() to finish
    uint32_t *long_row_count;
    TileMemory &memory;
    uint64_t missed_arcs = 0; // this lane's share of the degrees of the rows that had no match

    /* Each lane gives its word of rows to search, none of them empty, and gets the word of those that matched. */
    template <class Probe>
    GG_DEVICE uint32_t run(Tile tile, uint32_t rows, Probe probe) {
        if (!__any_sync(ALL_LANES, rows != 0))
            return 0;
        memory.marks[lane()] = 0; // marks the misses, which are fewer than the matches
        unsigned open = list_bits(memory, rows);
        if (hints)
            open = try_hints(tile.first, open, probe);
        for (unsigned done = 0; open > 0 && done < QUADS_BEFORE_HANDING_OVER;) {
            const unsigned width = min(max(done, 1U), WARP);
            open = try_quads(tile.first, open, done, width, probe);
            done += width;
        }
        for (unsigned slot = lane(); slot < open; slot += WARP) {
            const gg_vertex vertex = tile.first + memory.list[slot];
            const uint32_t degree = graph.row(vertex).degree();
            write_chunks(long_rows + atomicAdd(long_row_count, chunks_in(degree)), vertex, degree);
            count_atomic();
            miss(memory.list[slot], degree);
        }
        __syncwarp();
        return rows & ~memory.marks[lane()];
    }

    GG_DEVICE void miss(unsigned entry, uint32_t degree) {
        set_bit(memory.marks, entry);
        missed_arcs += degree;
    }

    GG_DEVICE void keep_if(bool open, unsigned entry, unsigned &kept) {
        const unsigned place = place_in_warp(open, kept);
        if (open)
            memory.list[place] = static_cast<uint16_t>(entry);
    }

    /* A hint is a coalesced load where a row is a scattered one, and on a skewed graph it settles most vertices. */
    template <class Probe>
    GG_DEVICE unsigned try_hints(gg_vertex first, unsigned open, Probe probe) {
        unsigned kept = 0;
        for (unsigned base = 0; base < open; base += IN_FLIGHT * WARP) {
            unsigned entries[IN_FLIGHT];
            gg_vertex neighbours[IN_FLIGHT];
            bool matched[IN_FLIGHT];
#pragma unroll
            for (unsigned i = 0; i < IN_FLIGHT; i++) {
                entries[i] = memory.list[min(base + i * WARP + lane(), open - 1)];
                neighbours[i] = load_once(hints + first + entries[i]);
            }
#pragma unroll
            for (unsigned i = 0; i < IN_FLIGHT; i++)
                matched[i] = probe.wants(first + entries[i], neighbours[i]);
            __syncwarp(); // every lane has read the slots that are about to be reused
#pragma unroll
            for (unsigned i = 0; i < IN_FLIGHT; i++) {
                const bool real = base + i * WARP + lane() < open;
                count_arc(real);
                if (real && matched[i])
                    probe.visit(first + entries[i], neighbours[i], GG_NO_ARC);
                keep_if(real && !matched[i], entries[i], kept);
            }
        }
        __syncwarp();
        return kept;
    }

    template <class Probe>
    GG_DEVICE gg_vertex match_in_quad(gg_vertex vertex, Row<Offset> row, Offset at, Probe probe) const {
        if (at >= row.end)
            return GG_NO_VERTEX;
        const uint4 quad = load_four_once(graph.targets + at);
        const gg_vertex neighbours[4] = {quad.x, quad.y, quad.z, quad.w};
        gg_vertex match = GG_NO_VERTEX;
#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            const bool inside = at + i >= row.begin && at + i < row.end;
            count_arc(inside);
            if (inside & probe.wants(vertex, inside ? neighbours[i] : vertex))
                match = neighbours[i];
        }
        return match;
    }

    /* `width` lanes try the next `width` quads of each open row. */
    template <class Probe>
    GG_DEVICE unsigned try_quads(gg_vertex first, unsigned open, unsigned done, unsigned width, Probe probe) {
        const unsigned shift = __ffs(width) - 1;
        const unsigned rank = lane() & (width - 1);
        const unsigned team = (ALL_LANES >> (WARP - width)) << (lane() - rank);
        unsigned kept = 0;
        for (unsigned base = 0; base < open; base += WARP >> shift) {
            const unsigned slot = base + (lane() >> shift);
            const unsigned entry = memory.list[min(slot, open - 1)];
            const Row<Offset> row = slot < open ? graph.row(first + entry) : Row<Offset>{};
            const bool hint_was_all = hints && row.degree() == 1;
            const Offset at = hint_was_all ? row.end : (row.begin & ~Offset{3}) + 4 * (done + rank);
            const gg_vertex match = match_in_quad(first + entry, row, at, probe);
            if (match != GG_NO_VERTEX)
                probe.visit(first + entry, match, GG_NO_ARC);
            __syncwarp();
            const bool matched = __ballot_sync(ALL_LANES, match != GG_NO_VERTEX) & team;
            const bool unsettled = rank == 0 && slot < open && !matched;
            const bool ended = at + 4 * width >= row.end;
            if (unsettled && ended)
                miss(entry, row.degree());
            keep_if(unsettled && !ended, entry, kept);
        }
        __syncwarp();
        return kept;
    }
};

} // namespace gg
