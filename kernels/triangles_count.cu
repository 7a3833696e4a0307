/* `oriented`: for each pair of entries in a row, asks whether the later one's row holds the earlier.
 *
 * A warp takes a strip of 32 earlier entries, one a lane, and goes through the later ones together. So the lanes ask
 * one row at a time: for a bit if it is in the core, and otherwise by bisection. An earlier entry's count stays in its
 * lane and a later one's is a ballot, so a triangle costs no atomic. A short row has one thread, which merges short
 * lists. */
#include "kernels/balance.cuh"
#include "kernels/triangles.h"

namespace gg {

constexpr unsigned CORE_ROWS_AT_ONCE = 8; // both divide WARP
constexpr unsigned SEARCHES_AT_ONCE = 4;
static_assert(GG_CHUNK_ARCS / BLOCK_WARPS % WARP == 0, "a slice of a chunk must be whole strips");

/* A lane's part of a strip against 32 later entries. A corner is credited with the side that faces it. */
template <bool BY_ARCS>
struct WedgeStrip {
    uint32_t rank;  // of its earlier entry; a spare lane's is above all
    uint32_t later; // its later entry; a spare lane's has rank 0, which none is below
    uint32_t for_owner, for_earlier;
    unsigned closers; // the lanes whose earlier entries make a triangle with `later`

    GG_DEVICE uint32_t later_at(unsigned holder) const {
        return __shfl_sync(ALL_LANES, later, holder);
    }

    GG_DEVICE void credit(unsigned holder, uint32_t links) {
        const unsigned closed = __ballot_sync(ALL_LANES, links > 0);
        closers |= lane() == holder ? closed : 0;
        for_owner += links;
        if constexpr (BY_ARCS) {
            const uint32_t facing = gg_entry_links(later_at(holder));
            for_earlier += links > 0 ? facing : 0;
        } else {
            for_earlier += links;
        }
    }

    GG_DEVICE void ask_core(const uint32_t *core, uint32_t core_size, unsigned first) {
        uint32_t words[CORE_ROWS_AT_ONCE];
#pragma unroll
        for (unsigned i = 0; i < CORE_ROWS_AT_ONCE; i++) {
            const uint32_t other = gg_entry_rank(later_at(first + i));
            const bool asks = rank < other && other < core_size;
            words[i] = asks ? __ldg(core + (gg_core_row(other, BY_ARCS) + gg_core_word(rank, BY_ARCS))) : 0;
            count_arc(asks);
        }
#pragma unroll
        for (unsigned i = 0; i < CORE_ROWS_AT_ONCE; i++)
            credit(first + i, gg_core_links(words[i], rank, BY_ARCS));
    }

    /* `mine` is the row of `later`, or empty. The searches go in step, so that their loads overlap. */
    template <class Offset>
    GG_DEVICE void ask_rows(const uint32_t *entries, Row<Offset> mine, unsigned first) {
        Offset places[SEARCHES_AT_ONCE];
        uint32_t left[SEARCHES_AT_ONCE];
        uint32_t longest = 0;
#pragma unroll
        for (unsigned i = 0; i < SEARCHES_AT_ONCE; i++) {
            const uint32_t length = __shfl_sync(ALL_LANES, mine.degree(), first + i);
            places[i] = __shfl_sync(ALL_LANES, mine.begin, first + i);
            left[i] = rank < gg_entry_rank(later_at(first + i)) ? length : 0;
            longest = max(longest, length);
            count_arc(left[i] > 0);
        }
        uint32_t seen[SEARCHES_AT_ONCE];
        for (; longest > 1; longest -= longest / 2) {
#pragma unroll
            for (unsigned i = 0; i < SEARCHES_AT_ONCE; i++)
                seen[i] = left[i] > 1 ? __ldg(entries + (places[i] + left[i] / 2)) : 0;
#pragma unroll
            for (unsigned i = 0; i < SEARCHES_AT_ONCE; i++) {
                places[i] += gg_entry_rank(seen[i]) <= rank ? left[i] / 2 : 0;
                left[i] -= left[i] / 2;
            }
        }
#pragma unroll
        for (unsigned i = 0; i < SEARCHES_AT_ONCE; i++)
            seen[i] = left[i] > 0 ? __ldg(entries + places[i]) : 0;
#pragma unroll
        for (unsigned i = 0; i < SEARCHES_AT_ONCE; i++)
            credit(first + i, left[i] > 0 && gg_entry_rank(seen[i]) == rank ? gg_entry_links(seen[i]) : 0);
    }
};

template <class Offset, bool BY_ARCS>
struct CloseWedges {
    Csr<Offset> graph;
    const uint32_t *core;
    uint32_t core_size;
    uint64_t *links;

    GG_DEVICE void credit(uint32_t rank, uint64_t amount) const {
        if (amount > 0) {
            add(links + rank, amount);
            count_atomic();
        }
    }

    GG_DEVICE void by_thread(gg_vertex owner, Row<Offset> row) const {
        uint32_t for_owner = 0;
        for (Offset arc = row.begin + 1; arc < row.end; arc++) {
            const uint32_t later = __ldg(graph.targets + arc);
            const uint32_t other = gg_entry_rank(later);
            const Row<Offset> asked = other < core_size ? Row<Offset>{} : graph.row(other);
            uint32_t for_later = 0;
            uint32_t place = 0;
            for (Offset before = row.begin; before < arc; before++) {
                const uint32_t earlier = __ldg(graph.targets + before);
                const uint32_t rank = gg_entry_rank(earlier);
                const uint32_t found =
                    other < core_size
                        ? gg_core_links(__ldg(core + (gg_core_row(other, BY_ARCS) + gg_core_word(rank, BY_ARCS))), rank,
                                        BY_ARCS)
                        : gg_seek_links(graph.targets + asked.begin, asked.degree(), &place, rank);
                count_arc();
                if (found > 0) {
                    for_owner += found;
                    for_later += gg_entry_links(earlier);
                    credit(rank, gg_entry_links(later));
                }
            }
            credit(other, for_later);
        }
        credit(owner, for_owner);
    }

    /* The strip is the start of the row's last `left` entries. Returns the lane's part of the owner's links. */
    GG_DEVICE uint32_t close_strip(Offset end, uint32_t left) const {
        const uint32_t earlier = lane() < left ? __ldg(graph.targets + (end - left + lane())) : ~0U;
        WedgeStrip<BY_ARCS> strip = {gg_entry_rank(earlier)};
        const unsigned twice = BY_ARCS ? __ballot_sync(ALL_LANES, gg_entry_links(earlier) > 1) : 0;
        for (; left > 0; left -= min(left, WARP)) {
            const bool is_real = lane() < left;
            strip.later = is_real ? __ldg(graph.targets + (end - left + lane())) : 0;
            strip.closers = 0;
            const uint32_t other = gg_entry_rank(strip.later);
            const Row<Offset> asked = is_real && other >= core_size ? graph.row(other) : Row<Offset>{};
            const unsigned in_core = __popc(__ballot_sync(ALL_LANES, is_real && other < core_size));
            const unsigned count = min(left, WARP);
            for (unsigned first = 0; first < in_core; first += CORE_ROWS_AT_ONCE)
                strip.ask_core(core, core_size, first);
            if (in_core < count)
                for (unsigned first = in_core - in_core % SEARCHES_AT_ONCE; first < count; first += SEARCHES_AT_ONCE)
                    strip.ask_rows(graph.targets, asked, first);
            credit(other, __popc(strip.closers) + __popc(strip.closers & twice));
        }
        credit(strip.rank, strip.for_earlier);
        return strip.for_owner;
    }

    /* A share is whole strips, unless it ends the row. */
    GG_DEVICE void by_warp(gg_vertex owner, Row<Offset> share) const {
        const Offset end = graph.row(owner).end;
        uint64_t for_owner = 0;
        const uint32_t beyond = static_cast<uint32_t>(end - share.end);
        for (uint32_t left = static_cast<uint32_t>(end - share.begin); left > beyond; left -= min(left, WARP))
            for_owner += close_strip(end, left);
        for_owner = scan_warp(for_owner);
        credit(owner, lane() == WARP - 1 ? for_owner : 0);
    }
};

/* Every so many words of vertices. Ranks go by degree, so each round gets its share of long rows. */
struct RoundOfRanks {
    uint32_t vertices, round, rounds;

    GG_DEVICE uint32_t bits(unsigned word) const {
        if (word % rounds != round)
            return 0;
        return word < vertices / 32 ? ~0U : (1U << vertices % 32) - 1;
    }

    GG_DEVICE void taken(Tile, uint32_t) const {}
};

template <class Offset>
GG_KERNEL bin_round_kernel(gg_triangle_count work, uint32_t round, uint32_t rounds) {
    __shared__ SweepMemory memory;
    compact(Csr<Offset>(work.oriented), RoundOfRanks{work.oriented.vertices, round, rounds}, work.bins.frontier,
            work.bins.tally, memory);
}

template <class Offset, bool BY_ARCS>
GG_KERNEL close_wedges_kernel(gg_triangle_count work) {
    const Csr<Offset> graph(work.oriented);
    expand(graph, work.bins.frontier, work.bins.tally->bins,
           ByShare<CloseWedges<Offset, BY_ARCS>>{{graph, work.core, work.core_size, work.links}});
}

template <class Offset>
cudaError_t close_wedges(const gg_triangle_count &work, uint32_t round, uint32_t rounds, gg_grid grid) {
    GG_LAUNCH_TRY(launch(bin_round_kernel<Offset>, grid, work, round, rounds));
    return launch(work.by_arcs ? close_wedges_kernel<Offset, true> : close_wedges_kernel<Offset, false>, grid, work);
}

GG_KERNEL write_links_kernel(gg_triangle_count work) {
    const uint32_t vertices = work.csr.vertices;
    gg_closure mine = {};
    for (uint32_t rank = grid_thread(); rank < vertices; rank += grid_threads()) {
        const uint64_t key = work.keys[rank];
        const uint64_t links = work.links[rank];
        const uint64_t possible = gg_possible_links(vertices - 1 - static_cast<uint32_t>(key >> 32), work.by_arcs);
        work.values[static_cast<gg_vertex>(key)] =
            work.clustering ? __double_as_longlong(gg_link_share(links, possible)) : links;
        mine.links += links;
        mine.possible += possible;
    }
    mine = {scan_warp(mine.links), scan_warp(mine.possible)};
    if (lane() == WARP - 1 && mine.possible > 0) {
        add(&work.closure->links, mine.links);
        add(&work.closure->possible, mine.possible);
    }
}

} // namespace gg

GG_LAUNCHER gg_launch_close_wedges(const gg_triangle_count *work, uint32_t round, uint32_t rounds, gg_grid grid) {
    return GG_FOR_OFFSETS(gg::close_wedges, work->csr)(*work, round, rounds, grid);
}

GG_LAUNCHER gg_launch_write_links(const gg_triangle_count *work, gg_grid grid) {
    return gg::launch(gg::write_links_kernel, grid, *work);
}
