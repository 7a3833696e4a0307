/* The steps of Brandes's algorithm on a batch of sources.
 *
 * Both ways follow out-arcs, so a directed graph needs no transpose. With c = (1 + dependency) / count, a vertex's c is
 * 1 / count plus the c of its successors, and its dependency is its count times the latter. Both are plain sums, so
 * the pieces of a hub's row add to them independently and nothing has to wait for the last. */
#pragma once

#include <gpugraph/bfs.h>

#include "kernels/balance.cuh"
#include "kernels/betweenness.h"

namespace gg {

/* The copies of the graph, as the load balancer sees them. */
template <class Offset>
struct Copies {
    Csr<Offset> original;
    const gg_vertex *targets;
    uint32_t vertices;

    GG_DEVICE explicit Copies(const gg_path_batch &batch)
        : original(batch.graph), targets(batch.graph.targets), vertices(batch.cell_count) {}

    GG_DEVICE Row<Offset> row(gg_vertex cell) const {
        return original.row(cell % original.vertices);
    }
};

template <class Offset, class Step>
GG_DEVICE void expand_level(const gg_path_batch &batch, const gg_paths_cursor &cursor, Step step) {
    uint32_t bins[GG_BINS];
#pragma unroll
    for (unsigned bin = 0; bin < GG_BINS; bin++)
        bins[bin] = cursor.end.bins[bin] - cursor.begin.bins[bin];
    expand_span(Copies<Offset>(batch), batch.levels, cursor.begin.bins, bins, ByRow<Step>{step});
}

template <class Offset>
GG_DEVICE void append(const gg_path_batch &batch, const gg_paths_cursor &cursor, gg_vertex cell,
                      gg_paths_tally *tally) {
    enlist(Copies<Offset>(batch), batch.levels, tally->found.bins, cell,
           [&](unsigned bin) { return cursor.end.bins[bin]; });
}

/* The compiler would split a struct of mixed fields into two scattered loads. */
GG_DEVICE gg_path_cell load_cell(const gg_path_batch &batch, gg_vertex cell) {
    const int4 words = reinterpret_cast<const int4 *>(batch.cells)[cell];
    return {__hiloint2double(words.y, words.x), static_cast<uint32_t>(words.z), static_cast<uint32_t>(words.w)};
}

GG_DEVICE void reset_cells(const gg_path_batch &batch) {
    for (gg_vertex cell = grid_thread(); cell < batch.cell_count; cell += grid_threads())
        reinterpret_cast<uint4 *>(batch.cells)[cell] = {0, 0, GG_UNREACHED, 0};
    for (unsigned word = grid_thread(); word < words_for(batch.cell_count); word += grid_threads())
        batch.marks[word] = 0;
}

template <class Offset>
GG_DEVICE void start_sources(const gg_path_batch &batch, const gg_paths_cursor &cursor, gg_paths_tally *tally) {
    for (unsigned copy = grid_thread(); copy < batch.source_count; copy += grid_threads()) {
        const gg_vertex cell = copy * batch.graph.vertices + batch.sources[copy];
        batch.cells[cell] = {1, 0, 0};
        append<Offset>(batch, cursor, cell, tally);
    }
}

/* On the way out. A stale level can only be GG_UNREACHED in place of the next, which costs a needless claim. */
template <class Offset, gg_paths_step STEP>
struct Spread {
    const gg_path_batch &batch;
    const gg_paths_cursor &cursor;
    gg_paths_tally *tally;

    struct From {
        gg_vertex first; // the first cell of its copy
        gg_path_cell cell;
    };

    GG_DEVICE From open(gg_vertex from) const {
        return {from - from % batch.graph.vertices, load_cell(batch, from)};
    }

    GG_DEVICE uint2 read(const From &from, gg_vertex to) const {
        return *reinterpret_cast<const uint2 *>(&batch.cells[from.first + to].level);
    }

    GG_DEVICE void visit(const From &from, gg_vertex to, uint2 seen, bool real) const {
        const uint32_t level = seen.x;
        const uint32_t scale = seen.y;
        if (!real | (level <= from.cell.level))
            return;
        gg_path_cell &cell = batch.cells[from.first + to];
        if (STEP == GG_PATHS_SCALE) {
            const uint32_t least = from.cell.scale + (from.cell.value > GG_COUNT_STEP);
            if (least > scale)
                atomicMax(&cell.scale, least);
            return;
        }
        atomicAdd(&cell.value, gg_rescaled(from.cell.value, scale - from.cell.scale));
        if (level != GG_UNREACHED)
            return;
        if (STEP == GG_PATHS_PUSH) {
            cell.level = from.cell.level + 1;
            mark(batch.marks, from.first + to);
        } else if (lower(&cell.level, from.cell.level + 1) == GG_UNREACHED) {
            append<Offset>(batch, cursor, from.first + to, tally);
        }
    }

    template <unsigned LANES>
    GG_DEVICE void close(const From &from, gg_vertex) const {
        if (STEP != GG_PATHS_SCALE && from.cell.value > GG_COUNT_STEP && !cursor.scaled)
            tally->large = 1;
    }
};

struct Marked {
    uint32_t *marks;

    GG_DEVICE uint32_t bits(unsigned word) const {
        return marks[word];
    }

    GG_DEVICE void taken(Tile tile, uint32_t bits) const {
        if (bits)
            marks[tile.lane_word()] = 0;
    }
};

GG_DEVICE void turn_back(const gg_path_batch &batch) {
    for (gg_vertex cell = grid_thread(); cell < batch.cell_count; cell += grid_threads()) {
        const double count = batch.cells[cell].value;
        batch.counts[cell] = count;
        if (count > 0)
            batch.cells[cell].value = 1 / count;
    }
}

/* On the way back. It changes the values of one level and uses those of the next. */
struct Depend {
    const gg_path_batch &batch;
    uint32_t next_level;

    struct From {
        gg_vertex first;
        uint32_t scale;
        double count, sum;
    };

    GG_DEVICE From open(gg_vertex from) const {
        return {from - from % batch.graph.vertices, batch.cells[from].scale, batch.counts[from], 0};
    }

    GG_DEVICE gg_path_cell read(const From &from, gg_vertex to) const {
        return load_cell(batch, from.first + to);
    }

    GG_DEVICE void visit(From &from, gg_vertex, gg_path_cell seen, bool real) const {
        const double share = gg_rescaled(seen.value, seen.scale - from.scale);
        from.sum += real & (seen.level == next_level) ? share : 0;
    }

    template <unsigned LANES>
    GG_DEVICE void close(const From &from, gg_vertex cell) const {
        const double sum = LANES == 1 ? from.sum : scan_warp(from.sum);
        if (sum > 0 && (LANES == 1 || lane() == WARP - 1)) {
            atomicAdd(&batch.cells[cell].value, sum);
            atomicAdd(&batch.sums[cell - from.first], from.count * sum);
        }
    }
};

template <class Offset>
GG_DEVICE void take_paths_step(const gg_path_batch &batch, const gg_paths_cursor &cursor, gg_paths_tally *tally,
                               SweepMemory &memory) {
    switch (cursor.step) {
    case GG_PATHS_RESET:
        return reset_cells(batch);
    case GG_PATHS_START:
        return start_sources<Offset>(batch, cursor, tally);
    case GG_PATHS_SCALE:
        return expand_level<Offset>(batch, cursor, Spread<Offset, GG_PATHS_SCALE>{batch, cursor, tally});
    case GG_PATHS_APPEND:
        return expand_level<Offset>(batch, cursor, Spread<Offset, GG_PATHS_APPEND>{batch, cursor, tally});
    case GG_PATHS_PUSH:
        return expand_level<Offset>(batch, cursor, Spread<Offset, GG_PATHS_PUSH>{batch, cursor, tally});
    case GG_PATHS_SETTLE:
        return compact(Copies<Offset>(batch), Marked{batch.marks}, batch.levels, &tally->found, memory);
    case GG_PATHS_TURN:
        return turn_back(batch);
    default:
        return expand_level<Offset>(batch, cursor, Depend{batch, cursor.level + 1});
    }
}

} // namespace gg
