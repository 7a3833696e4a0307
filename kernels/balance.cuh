/* The load balancer (after Merrill, Garland and Grimshaw, PPoPP 2012).
 *
 * compact() turns a bitmap into a frontier, binned by degree. expand() runs a step on every arc of that frontier: a
 * thread for a short row, a warp for a longer one, and a block for each chunk of a hub. A step marks what it finds in
 * a bitmap, which also merges duplicates, so neither function needs a contended atomic for each vertex.
 *
 * A graph is a Csr, or a view that has its `row()`, `targets` and `vertices`. */
#pragma once

#include <type_traits>

#include "kernels/tiles.cuh"

namespace gg {

constexpr unsigned IN_FLIGHT = 4; // loads that a thread issues before it waits for the first

GG_DEVICE unsigned chunks_in(uint32_t degree) {
    return (degree + GG_CHUNK_ARCS - 1) / GG_CHUNK_ARCS;
}

GG_DEVICE void write_chunks(gg_chunk *chunks, gg_vertex vertex, uint32_t degree) {
    for (unsigned index = 0; index < chunks_in(degree); index++)
        chunks[index] = {vertex, index};
}

/* Calls `work(vertex, degree)` with the whole warp for a tile's set bits. Spare lanes get a degree of 0. */
template <class Graph, class Work>
GG_DEVICE void for_each_degree(Graph graph, Tile tile, uint32_t bits, TileMemory &memory, Work work) {
    const unsigned count = list_bits(memory, bits);
    for (unsigned base = 0; base < count; base += IN_FLIGHT * WARP) {
        gg_vertex vertices[IN_FLIGHT];
        uint32_t degrees[IN_FLIGHT];
#pragma unroll
        for (unsigned i = 0; i < IN_FLIGHT; i++) {
            vertices[i] = tile.first + memory.list[min(base + i * WARP + lane(), count - 1)];
            degrees[i] = graph.row(vertices[i]).degree();
        }
#pragma unroll
        for (unsigned i = 0; i < IN_FLIGHT; i++)
            if (base + i * WARP < count)
                work(vertices[i], base + i * WARP + lane() < count ? degrees[i] : 0);
    }
}

GG_DEVICE bool in_thread_bin(uint32_t degree) {
    return degree > 0 && degree <= GG_THREAD_BIN_MAX_DEGREE;
}

GG_DEVICE bool in_warp_bin(uint32_t degree) {
    return degree > GG_THREAD_BIN_MAX_DEGREE && degree <= GG_WARP_BIN_MAX_DEGREE;
}

/* Makes a frontier of the vertices in `members.bits(word)`, and adds its size to `*tally`. One sweep counts, a scan
 * gives each warp its places, and a second sweep fills them and calls `members.taken(tile, bits)`. */
template <class Graph, class Members>
GG_DEVICE void compact(Graph graph, Members members, gg_frontier frontier, gg_tally *tally, SweepMemory &memory) {
    const auto sweep = [&](auto work) {
        for_each_tile(graph.vertices, [&](Tile tile) {
            const uint32_t bits = tile.lane_has_word() ? members.bits(tile.lane_word()) : 0;
            if (__any_sync(ALL_LANES, bits != 0))
                work(tile, bits, memory.tiles[warp_in_block()]);
        });
    };
    gg_tally mine = {};
    sweep([&](Tile tile, uint32_t bits, TileMemory &list) {
        mine.vertices += __popc(bits);
        for_each_degree(graph, tile, bits, list, [&](gg_vertex, uint32_t degree) {
            mine.bins[GG_THREAD_BIN] += in_thread_bin(degree);
            mine.bins[GG_WARP_BIN] += in_warp_bin(degree);
            mine.bins[GG_BLOCK_BIN] += degree > GG_WARP_BIN_MAX_DEGREE ? chunks_in(degree) : 0;
            mine.arcs += degree;
        });
    });

    const gg_tally places = add_to_tally(tally, mine, memory);
    if (!__any_sync(ALL_LANES, mine.vertices != 0))
        return;
    unsigned next_short = __shfl_sync(ALL_LANES, places.bins[GG_THREAD_BIN], 0);
    unsigned next_long = __shfl_sync(ALL_LANES, places.bins[GG_WARP_BIN], 0);
    unsigned next_chunk = places.bins[GG_BLOCK_BIN];
    sweep([&](Tile tile, uint32_t bits, TileMemory &list) {
        for_each_degree(graph, tile, bits, list, [&](gg_vertex vertex, uint32_t degree) {
            const unsigned short_place = place_in_warp(in_thread_bin(degree), next_short);
            const unsigned long_place = graph.vertices - 1 - place_in_warp(in_warp_bin(degree), next_long);
            if (degree > GG_WARP_BIN_MAX_DEGREE) {
                write_chunks(frontier.chunks + next_chunk, vertex, degree);
                next_chunk += chunks_in(degree);
            } else if (degree > 0) {
                frontier.rows[in_thread_bin(degree) ? short_place : long_place] = vertex;
            }
        });
        members.taken(tile, bits);
    });
}

/* Adds one vertex to a frontier, for rounds too small to repay a sweep. Any thread may call it. `counts` has what was
 * added to each bin, behind the `earlier(bin)` entries that it had. */
template <class Graph, class Earlier>
GG_DEVICE void enlist(Graph graph, gg_frontier frontier, uint32_t *counts, gg_vertex vertex, Earlier earlier) {
    const uint32_t degree = graph.row(vertex).degree();
    if (degree > GG_WARP_BIN_MAX_DEGREE) {
        const unsigned place = earlier(GG_BLOCK_BIN) + atomicAdd(&counts[GG_BLOCK_BIN], chunks_in(degree));
        write_chunks(frontier.chunks + place, vertex, degree);
    } else if (degree > 0) {
        const unsigned bin = in_thread_bin(degree) ? GG_THREAD_BIN : GG_WARP_BIN;
        const unsigned place = earlier(bin) + take_place(&counts[bin]);
        frontier.rows[bin == GG_THREAD_BIN ? place : graph.vertices - 1 - place] = vertex;
    }
}

/* Loads every STRIDE-th target from the start of `rest`. Those past its end are not real, and are `spare`. */
template <unsigned STRIDE, class Offset>
GG_DEVICE void load_targets(gg_vertex *to, bool *real, const gg_vertex *targets, Row<Offset> rest, gg_vertex spare) {
#pragma unroll
    for (unsigned i = 0; i < IN_FLIGHT; i++) {
        const gg_vertex *target = targets + rest.begin + i * STRIDE;
        real[i] = rest.begin + i * STRIDE < rest.end;
        to[i] = !real[i] ? spare : STRIDE == 1 ? __ldg(target) : load_once(target);
        count_arc(real[i]);
    }
}

template <class Step, class = void>
constexpr bool makes_offers = false;
template <class Step>
constexpr bool makes_offers<Step, std::void_t<typename Step::Offer>> = true;

/* Runs a step on every STRIDE-th arc of a row. `step.wants(from, to)` does not branch, so that several can be in
 * flight, and `step.visit(from, to, arc)` follows where it holds. Past the row's end it is asked about a loop.
 * A step that has to read by arc names a type `Offer` instead, returns one from `step.offer(from, to, arc)` and gets it
 * back in `step.visit(from, to, offer)`. */
template <unsigned STRIDE, class Offset, class Step>
GG_DEVICE void walk(const gg_vertex *targets, gg_vertex from, Row<Offset> row, Step step) {
    for (Offset arc = row.begin; arc < row.end; arc += IN_FLIGHT * STRIDE) {
        gg_vertex to[IN_FLIGHT];
        bool wanted[IN_FLIGHT];
        load_targets<STRIDE>(to, wanted, targets, Row<Offset>{arc, row.end}, from);
        if constexpr (makes_offers<Step>) {
            typename Step::Offer offers[IN_FLIGHT];
#pragma unroll
            for (unsigned i = 0; i < IN_FLIGHT; i++)
                offers[i] = step.offer(from, to[i], wanted[i] ? arc + i * STRIDE : arc);
#pragma unroll
            for (unsigned i = 0; i < IN_FLIGHT; i++)
                if (wanted[i])
                    step.visit(from, to[i], offers[i]);
        } else {
#pragma unroll
            for (unsigned i = 0; i < IN_FLIGHT; i++)
                wanted[i] &= step.wants(from, to[i]);
#pragma unroll
            for (unsigned i = 0; i < IN_FLIGHT; i++)
                if (wanted[i])
                    step.visit(from, to[i], arc + i * STRIDE);
        }
    }
}

/* Wraps a step that carries state along a row, such as a sum. `open(from)` makes that state, `read(state, to)` only
 * reads, and `visit(state, to, what was read, real)` follows. Then the thread, or the whole warp, calls
 * `close<LANES>(state, from)`. A hub's row is opened and closed in many pieces. */
template <class Step>
struct ByRow {
    Step step;
};

template <unsigned STRIDE, class Offset, class Step>
GG_DEVICE void walk(const gg_vertex *targets, gg_vertex from, Row<Offset> row, ByRow<Step> rows) {
    auto state = rows.step.open(from);
    for (; row.begin < row.end; row.begin += IN_FLIGHT * STRIDE) {
        gg_vertex to[IN_FLIGHT];
        bool real[IN_FLIGHT];
        decltype(rows.step.read(state, 0)) seen[IN_FLIGHT];
        load_targets<STRIDE>(to, real, targets, row, 0);
#pragma unroll
        for (unsigned i = 0; i < IN_FLIGHT; i++)
            seen[i] = rows.step.read(state, to[i]);
#pragma unroll
        for (unsigned i = 0; i < IN_FLIGHT; i++)
            rows.step.visit(state, to[i], seen[i], real[i]);
    }
    rows.step.template close<STRIDE>(state, from);
}

/* A step for work that is not arc by arc. A short row goes whole to `work.by_thread(from, row)`. A whole warp calls
 * `work.by_warp(from, share)` for a longer row, or for a slice of a hub's. */
template <class Work>
struct ByShare {
    Work work;
};

template <unsigned STRIDE, class Offset, class Work>
GG_DEVICE void walk(const gg_vertex *, gg_vertex from, Row<Offset> row, ByShare<Work> step) {
    if constexpr (STRIDE == 1)
        step.work.by_thread(from, row);
    else
        step.work.by_warp(from, Row<Offset>{row.begin - lane(), row.end});
}

/* A warp walks entries `first`, `first + stride` and so on. Its lanes look up 32 of them at once with
 * `look_up(entry, vertex)`, so that only the first row waits for its offsets. */
template <class Offset, class LookUp, class Step>
GG_DEVICE void walk_by_warp(const gg_vertex *targets, unsigned first, unsigned stride, unsigned count, LookUp look_up,
                            Step step) {
    for (unsigned base = first; base < count; base += WARP * stride) {
        gg_vertex vertex = 0;
        Row<Offset> row = {};
        if (base + lane() * stride < count)
            row = look_up(base + lane() * stride, vertex);
        for (unsigned rows = __ballot_sync(ALL_LANES, row.begin < row.end); rows; rows &= rows - 1) {
            const unsigned owner = __ffs(rows) - 1;
            const Row<Offset> share = {__shfl_sync(ALL_LANES, row.begin, owner) + lane(),
                                       __shfl_sync(ALL_LANES, row.end, owner)};
            walk<WARP>(targets, __shfl_sync(ALL_LANES, vertex, owner), share, step);
        }
    }
}

/* The block bin alone. Warps take turns at a chunk's first slice, since a row's last chunk has no work for all. */
template <template <class> class Graph, class Offset, class Step>
GG_DEVICE void expand_chunks(Graph<Offset> graph, const gg_chunk *chunks, unsigned count, Step step) {
    constexpr unsigned SLICE = GG_CHUNK_ARCS / BLOCK_WARPS;
    const auto look_up = [&](unsigned entry, gg_vertex &vertex) {
        const gg_chunk chunk = chunks[entry];
        const Row<Offset> row = graph.row(vertex = chunk.vertex);
        const unsigned slice = (warp_in_block() + 5 * lane()) % BLOCK_WARPS;
        count_row(GG_BLOCK_BIN, row.degree(), chunk.index == 0 && slice == 0);
        const Offset begin = row.begin + chunk.index * GG_CHUNK_ARCS + slice * SLICE;
        return Row<Offset>{begin, min(row.end, begin + SLICE)};
    };
    walk_by_warp<Offset>(graph.targets, (blockIdx.x + gridDim.x / 2) % gridDim.x, gridDim.x, count, look_up, step);
}

/* Each bin starts at another end of the grid, and goes round the blocks before it doubles up in one. That way a small
 * frontier is spread over the card, and no warp has to serve two bins in turn. */
template <template <class> class Graph, class Offset, class Step>
GG_DEVICE void expand(Graph<Offset> graph, gg_frontier frontier, const uint32_t *bins, Step step) {
    const unsigned warp = warp_in_block() * gridDim.x + blockIdx.x;
    expand_chunks(graph, frontier.chunks, bins[GG_BLOCK_BIN], step);

    const auto look_up = [&](unsigned entry, gg_vertex &vertex) {
        const Row<Offset> row = graph.row(vertex = frontier.rows[graph.vertices - 1 - entry]);
        count_row(GG_WARP_BIN, row.degree());
        return row;
    };
    walk_by_warp<Offset>(graph.targets, warp, grid_warps(), bins[GG_WARP_BIN], look_up, step);

    const unsigned short_rows = bins[GG_THREAD_BIN];
    for (unsigned entry = (grid_warps() - 1 - warp) * WARP + lane(); entry < short_rows; entry += grid_threads()) {
        const gg_vertex vertex = frontier.rows[entry];
        const Row<Offset> row = graph.row(vertex);
        count_row(GG_THREAD_BIN, row.degree());
        walk<1>(graph.targets, vertex, row, step);
    }
}

/* expand() on the entries that follow the first `passed` of each bin. */
template <class Graph, class Step>
GG_DEVICE void expand_span(Graph graph, gg_frontier frontier, const uint32_t *passed, const uint32_t *bins, Step step) {
    graph.vertices -= passed[GG_THREAD_BIN] + passed[GG_WARP_BIN]; // which only tells where the rows' room ends
    expand(graph, {frontier.rows + passed[GG_THREAD_BIN], frontier.chunks + passed[GG_BLOCK_BIN]}, bins, step);
}

} // namespace gg
