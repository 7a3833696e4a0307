/* `propagate`: a thread for each vertex passes the lesser label along each arc, until nothing changes.
 *
 * It fixes nothing. A hub keeps one thread busy, every round reads every arc, and a label may move only a hop a round,
 * so a deep graph takes as many rounds as it has levels. */
#include "kernels/components.h"
#include "kernels/counts.cuh"

namespace gg {

GG_KERNEL label_each_kernel(gg_labelling work) {
    for (gg_vertex vertex = grid_thread(); vertex < work.csr.vertices; vertex += grid_threads())
        work.labels[vertex] = vertex;
    if (grid_thread() == 0)
        *work.bins.tally = {};
}

template <class Offset>
GG_KERNEL propagate_kernel(gg_labelling work) {
    const Csr<Offset> graph(work.csr);
    for (gg_vertex from = grid_thread(); from < graph.vertices; from += grid_threads()) {
        const Row<Offset> row = graph.row(from);
        count_row(GG_THREAD_BIN, row.degree(), row.degree() > 0);
        for (Offset arc = row.begin; arc < row.end; arc++) {
            const gg_vertex to = graph.targets[arc];
            const gg_vertex here = work.labels[from];
            const gg_vertex there = work.labels[to];
            count_arc();
            if (here == there)
                continue;
            lower(&work.labels[here < there ? to : from], min(here, there));
            *work.changed = 1;
        }
    }
}

} // namespace gg

GG_LAUNCHER gg_launch_label_each(const gg_labelling *work, gg_grid grid) {
    return gg::launch(gg::label_each_kernel, grid, *work);
}

GG_LAUNCHER gg_launch_propagate(const gg_labelling *work, gg_grid grid) {
    return gg::launch(GG_FOR_OFFSETS(gg::propagate_kernel, work->csr), grid, *work);
}
