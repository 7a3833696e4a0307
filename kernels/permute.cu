/* The kernels around the sort that moves a CSR to another ordering.
 *
 * Arcs are gathered by their new rows, so only each row's targets are out of order. A symmetric graph is its own
 * transpose, so its arcs can be turned round instead: a stable sort by new target alone then leaves both ends in
 * order, in half the passes. */
#include "kernels/arcs.cuh"
#include "kernels/reorder.h"

namespace gg {

GG_KERNEL plan_rows_kernel(gg_move move) {
    for (gg_vertex vertex = grid_thread(); vertex < move.old.vertices; vertex += grid_threads()) {
        const gg_vertex position = move.order.positions[vertex];
        move.order.occupants[position] = vertex;
        gg_csr_set_offset(&move.plan, position, gg_csr_degree(&move.old, vertex));
    }
    if (grid_thread() == 0)
        gg_csr_set_offset(&move.plan, move.plan.vertices, 0);
}

GG_KERNEL pack_moved_kernel(gg_keys keys, gg_move move, uint64_t first_arc, bool turned) {
    for_each_arc(move.plan, first_arc, first_arc + keys.count, [&](uint64_t arc, gg_vertex row, bool is_real) {
        const uint64_t old_arc =
            gg_csr_offset(&move.old, __ldg(move.order.occupants + row)) + arc - gg_csr_offset(&move.plan, row);
        const gg_vertex to = __ldg(move.order.positions + load_once(move.old.targets + old_arc));
        if (is_real)
            keys.keys[arc - first_arc] = turned ? gg_arc_key(to, row, keys.bits) : gg_arc_key(row, to, keys.bits);
    });
}

GG_KERNEL unpack_targets_kernel(gg_vertex *targets, gg_keys keys) {
    const gg_vertex mask = (1U << keys.bits) - 1;
    for (uint64_t arc = grid_thread(); arc < keys.count + GG_TARGET_PADDING; arc += grid_threads())
        targets[arc] = arc < keys.count ? static_cast<gg_vertex>(keys.keys[arc]) & mask : 0;
}

GG_KERNEL adopt_plan_kernel(gg_move move) {
    for (gg_vertex row = grid_thread(); row <= move.plan.vertices; row += grid_threads())
        gg_csr_set_offset(&move.old, row, gg_csr_offset(&move.plan, row));
}

} // namespace gg

GG_LAUNCHER gg_launch_plan_rows(const gg_move *move, gg_grid grid) {
    return gg::launch(gg::plan_rows_kernel, grid, *move);
}

GG_LAUNCHER gg_launch_pack_moved(const gg_keys *keys, const gg_move *move, uint64_t first_arc, bool turned,
                                 gg_grid grid) {
    return gg::launch(gg::pack_moved_kernel, gg::light(grid, keys->count), *keys, *move, first_arc, turned);
}

GG_LAUNCHER gg_launch_unpack_targets(gg_vertex *targets, const gg_keys *keys, gg_grid grid) {
    return gg::launch(gg::unpack_targets_kernel, gg::light(grid, keys->count), targets, *keys);
}

GG_LAUNCHER gg_launch_adopt_plan(const gg_move *move, gg_grid grid) {
    return gg::launch(gg::adopt_plan_kernel, grid, *move);
}
