/* `naive`: a thread for each frontier vertex, and an atomic for each edge.
 *
 * This is the queue of the textbook, run in parallel. It fixes nothing, and shows what the other rungs fix: one hub
 * keeps a single thread busy while the card waits, neighbouring lanes read unrelated rows, every arc is an atomic on a
 * scattered distance, and every discovery contends for the queue's tail. */
#include "kernels/bfs.h"
#include "kernels/counts.cuh"

namespace gg {

GG_KERNEL naive_start_kernel(gg_bfs_search search) {
    for (unsigned i = grid_thread(); i < search.source_count; i += grid_threads()) {
        search.distances[search.sources[i]] = 0;
        search.frontier.rows[i] = search.sources[i];
    }
    if (grid_thread() == 0)
        search.tallies->found.vertices = search.source_count;
}

template <class Offset>
GG_KERNEL naive_push_kernel(gg_bfs_search search, gg_bfs_cursor cursor) {
    const Csr<Offset> graph(search.out);
    const gg_vertex *frontier = search.frontier.rows + cursor.passed_vertices;
    gg_vertex *next = search.frontier.rows + cursor.passed_vertices + cursor.frontier.vertices;
    for (unsigned i = grid_thread(); i < cursor.frontier.vertices; i += grid_threads()) {
        const Row<Offset> row = graph.row(frontier[i]);
        count_row(GG_THREAD_BIN, row.degree(), row.degree() > 0);
        for (Offset arc = row.begin; arc < row.end; arc++) {
            const gg_vertex to = graph.targets[arc];
            const bool won = atomicCAS(&search.distances[to], GG_UNREACHED, cursor.level + 1) == GG_UNREACHED;
            count_arc();
            count_atomic(!won);
            if (won) {
                next[atomicAdd(&search.tallies->found.vertices, 1)] = to;
                count_atomic();
            }
        }
    }
}

} // namespace gg

GG_LAUNCHER gg_launch_bfs_naive(const gg_bfs_search *search, const gg_bfs_cursor *cursor, gg_grid grid) {
    using namespace gg;
    if (cursor->step == GG_BFS_SETTLE) // the push has made the queue already
        return cudaSuccess;
    if (cursor->step == GG_BFS_PUSH)
        return launch(GG_FOR_OFFSETS(naive_push_kernel, search->out), grid, *search, *cursor);
    GG_LAUNCH_TRY(cudaMemsetAsync(search->distances, 0xff, search->out.vertices * sizeof(uint32_t), grid.stream));
    return launch(naive_start_kernel, grid, *search);
}
