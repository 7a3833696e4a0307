/* A piece is a run of arcs, so a thread for each arc is balanced without any bins. */
#include "kernels/pieces.h"

#include <gpugraph/bfs.h>

#include "kernels/arcs.cuh"
#include "kernels/forest.cuh"

namespace gg {

/* Calls `work(vertex, place, is_real)` with whole warps. The place is that of the arc in the piece's arrays. */
template <class Work>
GG_DEVICE void for_each_arc(const gg_piece &piece, Work work) {
    for_each_arc(piece.csr, piece.begin, piece.end, [&](uint64_t arc, gg_vertex row, bool is_real) {
        work(piece.rows ? __ldg(piece.rows + row) : row, arc - piece.begin, is_real);
    });
}

GG_KERNEL piece_push_kernel(gg_piece piece, uint32_t *marks) {
    for (uint64_t place = grid_thread(); place < piece.end - piece.begin; place += grid_threads()) {
        const gg_vertex to = load_once(piece.csr.targets + place);
        count_arc();
        if (!has_bit(marks, to))
            mark(marks, to);
    }
}

GG_KERNEL piece_pull_kernel(gg_piece piece, const uint32_t *visited, uint32_t *marks) {
    for_each_arc(piece, [&](gg_vertex vertex, uint64_t place, bool is_real) {
        const bool waits = is_real && !has_bit(marks, vertex);
        count_arc(waits);
        const bool found = waits && has_bit(visited, load_once(piece.csr.targets + place));
        const gg_vertex before = __shfl_up_sync(ALL_LANES, found ? vertex : GG_NO_VERTEX, 1);
        if (found && (lane() == 0 || before != vertex))
            mark(marks, vertex);
    });
}

GG_KERNEL first_parents_kernel(gg_vertex *parents, const uint32_t *distances, uint32_t vertices) {
    for (gg_vertex vertex = grid_thread(); vertex < vertices; vertex += grid_threads())
        parents[vertex] = distances[vertex] == 0 ? vertex : GG_NO_VERTEX;
}

GG_KERNEL piece_parents_kernel(gg_piece piece, const uint32_t *distances, gg_vertex *parents, bool symmetric) {
    for_each_arc(piece, [&](gg_vertex vertex, uint64_t place, bool) {
        const gg_vertex target = load_once(piece.csr.targets + place);
        const gg_vertex child = symmetric ? vertex : target;
        const gg_vertex parent = symmetric ? target : vertex;
        const uint32_t distance = __ldg(distances + child);
        if (distance != GG_UNREACHED && __ldg(distances + parent) < distance)
            parents[child] = parent;
    });
}

GG_KERNEL piece_unite_kernel(gg_piece piece, gg_vertex *labels) {
    for_each_arc(piece, [&](gg_vertex vertex, uint64_t place, bool is_real) {
        const gg_vertex target = load_once(piece.csr.targets + place);
        count_arc(is_real);
        if (is_real && labels[vertex] != labels[target])
            unite(labels, vertex, target);
    });
}

/* The whole warp calls this, with each vertex's lanes together. It takes one atomic for each vertex. */
GG_DEVICE void add_by_vertex(double *sums, gg_vertex vertex, double value) {
    const gg_vertex next = __shfl_down_sync(ALL_LANES, vertex, 1);
    const bool ends = lane() == WARP - 1 || next != vertex;
    const unsigned starts = __ballot_sync(ALL_LANES, ends) << 1 | 1;
    const unsigned reach = __clz(starts << (WARP - 1 - lane())); // back to the vertex's first lane
#pragma unroll
    for (unsigned distance = 1; distance < WARP; distance *= 2) {
        const double earlier = __shfl_up_sync(ALL_LANES, value, distance);
        value += distance <= reach ? earlier : 0;
    }
    if (ends) {
        atomicAdd(sums + vertex, value);
        count_atomic();
    }
}

template <class Real>
GG_KERNEL piece_ranks_kernel(gg_piece piece, gg_ranking work, bool symmetric) {
    const gg_weighting weighting = {piece.csr.weights, work.weighting.totals};
    double *inflows = static_cast<double *>(work.inflows);
    for_each_arc(piece, [&](gg_vertex vertex, uint64_t place, bool is_real) {
        const gg_vertex target = load_once(piece.csr.targets + place);
        const gg_vertex from = symmetric ? target : vertex;
        const double outflow = __ldg(static_cast<const Real *>(work.outflows) + from);
        const double carried = weighting.weights ? outflow * gg_share(&weighting, from, place) : outflow;
        count_arc(is_real);
        if (symmetric) {
            add_by_vertex(inflows, vertex, is_real ? carried : 0);
        } else if (is_real) {
            atomicAdd(inflows + target, carried);
            count_atomic();
        }
    });
}

template <class... Parameters, class... Arguments>
cudaError_t launch_on(void (*kernel)(gg_piece, Parameters...), const gg_piece &piece, gg_grid grid,
                      const Arguments &...arguments) {
    return piece.begin < piece.end ? launch(kernel, light(grid, piece.end - piece.begin), piece, arguments...)
                                   : cudaSuccess;
}

} // namespace gg

GG_LAUNCHER gg_launch_piece_push(const gg_piece *piece, uint32_t *marks, gg_grid grid) {
    return gg::launch_on(gg::piece_push_kernel, *piece, grid, marks);
}

GG_LAUNCHER gg_launch_piece_pull(const gg_piece *piece, const uint32_t *visited, uint32_t *marks, gg_grid grid) {
    return gg::launch_on(gg::piece_pull_kernel, *piece, grid, visited, marks);
}

GG_LAUNCHER gg_launch_first_parents(gg_vertex *parents, const uint32_t *distances, uint32_t vertices, gg_grid grid) {
    return gg::launch(gg::first_parents_kernel, gg::light(grid, vertices), parents, distances, vertices);
}

GG_LAUNCHER gg_launch_piece_parents(const gg_piece *piece, const uint32_t *distances, gg_vertex *parents,
                                    bool symmetric, gg_grid grid) {
    return gg::launch_on(gg::piece_parents_kernel, *piece, grid, distances, parents, symmetric);
}

GG_LAUNCHER gg_launch_piece_unite(const gg_piece *piece, gg_vertex *labels, gg_grid grid) {
    return gg::launch_on(gg::piece_unite_kernel, *piece, grid, labels);
}

GG_LAUNCHER gg_launch_piece_ranks(const gg_piece *piece, const gg_ranking *work, bool symmetric, gg_grid grid) {
    const auto kernel = work->single ? gg::piece_ranks_kernel<float> : gg::piece_ranks_kernel<double>;
    return gg::launch_on(kernel, *piece, grid, *work, symmetric);
}
