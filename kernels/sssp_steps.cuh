/* The steps of a search for shortest paths. sssp_plan.h says what they are for. */
#pragma once

#include "kernels/sssp_hop.cuh"

namespace gg {

template <class Offset, class Length>
struct PathMemory {
    union {
        SweepMemory sweep;
        WindowMemory<Offset, DistanceFor<Length>> window;
    };
    DistanceFor<Length> nearest[BLOCK_WARPS];
};

template <class Length>
GG_DEVICE void reset_paths(const gg_sssp_search &search) {
    const Paths<Length> paths(search);
    for (gg_vertex vertex = grid_thread(); vertex < search.out.vertices; vertex += grid_threads())
        paths.distances[vertex] = paths.unreached();
    for (unsigned word = grid_thread(); word < words_for(search.out.vertices); word += grid_threads())
        paths.pending[word] = 0;
}

template <class Length>
GG_DEVICE void seed_paths(const gg_sssp_search &search) {
    const Paths<Length> paths(search);
    for (unsigned i = grid_thread(); i < search.source_count; i += grid_threads()) {
        paths.distances[search.sources[i]] = 0;
        mark(paths.pending, search.sources[i]);
    }
}

/* Moves the pending vertices in the window to `selected`. Returns the nearest of the others that this thread saw. */
template <class Length, class Distance = DistanceFor<Length>>
GG_DEVICE Distance split_pending(const gg_sssp_search &search, const gg_sssp_cursor &cursor, TileMemory &memory) {
    const Paths<Length> paths(search);
    const Distance ceiling = paths.ceiling(search, cursor);
    Distance nearest = paths.unreached();
    for_each_tile(search.out.vertices, [&](Tile tile) {
        uint32_t bits = tile.lane_has_word() ? paths.pending[tile.lane_word()] : 0;
        if (tile.lane_has_word() && cursor.step == GG_SSSP_RESELECT)
            bits |= search.selected[tile.lane_word()];
        uint32_t near = 0;
        if (__any_sync(ALL_LANES, bits != 0)) {
            memory.marks[lane()] = 0;
            const unsigned count = list_bits(memory, bits);
            for (unsigned base = lane(); base < count; base += IN_FLIGHT * WARP) {
                unsigned places[IN_FLIGHT];
                Distance distances[IN_FLIGHT];
#pragma unroll
                for (unsigned i = 0; i < IN_FLIGHT; i++) {
                    places[i] = memory.list[min(base + i * WARP, count - 1)];
                    distances[i] = paths.distances[tile.first + places[i]];
                }
#pragma unroll
                for (unsigned i = 0; i < IN_FLIGHT; i++) {
                    if (distances[i] > ceiling)
                        nearest = min(nearest, distances[i]);
                    else if (base + i * WARP < count)
                        atomicOr(&memory.marks[places[i] / 32], 1U << places[i] % 32);
                }
            }
            __syncwarp();
            near = memory.marks[lane()];
        }
        if (tile.lane_has_word())
            search.selected[tile.lane_word()] = near;
        if (bits)
            paths.pending[tile.lane_word()] = bits & ~near;
    });
    return nearest;
}

/* A sweep gives a word to the same thread every time, so this needs no barrier after split_pending(). */
struct Selected {
    const uint32_t *selected;

    GG_DEVICE uint32_t bits(unsigned word) const {
        return selected[word];
    }

    GG_DEVICE void taken(Tile, uint32_t) const {}
};

/* It waits for no atomic. If another thread has got there with less, that one has made the vertex pending too. */
template <class Length>
struct Relax : Paths<Length> {
    DistanceFor<Length> &nearest;

    GG_DEVICE void visit(gg_vertex, gg_vertex to, typename Paths<Length>::Offer offer) const {
        if (offer.distance >= offer.held || offer.distance > this->limit)
            return;
        lower(this->distances + to, offer.distance);
        this->postpone(to, offer.distance, nearest);
    }
};

template <class Distance>
GG_DEVICE Distance least_in_warp(Distance value) {
#pragma unroll
    for (unsigned distance = WARP / 2; distance > 0; distance /= 2)
        value = min(value, __shfl_xor_sync(ALL_LANES, value, distance));
    return value;
}

template <class Offset, class Length>
GG_DEVICE void take_path_step(const gg_sssp_search &search, const gg_sssp_plan &plan, const gg_sssp_cursor &cursor,
                              gg_sssp_tally *tally, PathMemory<Offset, Length> &memory) {
    const Csr<Offset> graph(search.out);
    auto nearest = Paths<Length>::unreached();
    switch (cursor.step) {
    case GG_SSSP_RESET:
        return reset_paths<Length>(search);
    case GG_SSSP_SEED:
        return seed_paths<Length>(search);
    case GG_SSSP_RELAX:
        expand(graph, search.frontier, cursor.frontier.bins, Relax<Length>{Paths<Length>(search), nearest});
        break;
    case GG_SSSP_HOP:
        nearest = hop_window<Offset, Length>(search, plan, cursor, tally, memory.window);
        break;
    default:
        nearest = split_pending<Length>(search, cursor, memory.sweep.tiles[warp_in_block()]);
    }
    nearest = least_in_warp(nearest);
    if (lane() == 0)
        memory.nearest[warp_in_block()] = nearest;
    __syncthreads();
    if (warp_in_block() == 0) {
        nearest = least_in_warp(memory.nearest[lane() % BLOCK_WARPS]);
        if (lane() == 0 && nearest != Paths<Length>::unreached())
            raise_to(&tally->nearness, gg_nearness(nearest));
    }
    if (cursor.step == GG_SSSP_SELECT || cursor.step == GG_SSSP_RESELECT)
        compact(graph, Selected{search.selected}, search.frontier, &tally->found, memory.sweep);
}

} // namespace gg
