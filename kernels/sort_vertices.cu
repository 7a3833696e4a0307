/* The kernels before and after a sort of the vertices. */
#include "kernels/arcs.cuh"
#include "kernels/reorder.h"

namespace gg {

GG_KERNEL tell_targets_kernel(gg_sort_rule rule) {
    uint32_t lone_arcs = 0;
    for_each_arc(rule.csr, 0, rule.csr.arcs, [&](uint64_t arc, gg_vertex from, bool is_real) {
        const gg_vertex to = rule.csr.targets[arc];
        if (!is_real || to == from)
            return;
        if (rule.key == GG_KEY_LEAST_NEIGHBOUR) {
            atomicMax(&rule.inward[to], ~from);
        } else if (gg_is_lone(&rule.csr, from, to)) {
            atomicAdd(&rule.inward[to], 1);
            lone_arcs++;
        }
    });
    const uint64_t by_warp = scan_warp<uint64_t>(lone_arcs);
    if (lane() == WARP - 1 && by_warp > 0)
        add(rule.lone_arcs, by_warp);
}

GG_KERNEL vertex_keys_kernel(gg_keys keys, gg_sort_rule rule) {
    for (gg_vertex vertex = grid_thread(); vertex < rule.csr.vertices; vertex += grid_threads())
        keys.keys[vertex] = gg_keyed_vertex(&rule, vertex);
}

GG_KERNEL place_kernel(gg_order order, gg_keys keys) {
    for (gg_vertex position = grid_thread(); position < keys.count; position += grid_threads()) {
        const gg_vertex vertex = static_cast<gg_vertex>(keys.keys[position]);
        order.occupants[position] = vertex;
        order.positions[vertex] = position;
    }
}

} // namespace gg

GG_LAUNCHER gg_launch_vertex_keys(const gg_keys *keys, const gg_sort_rule *rule, gg_grid grid) {
    if (rule->inward)
        GG_LAUNCH_TRY(gg::launch(gg::tell_targets_kernel, grid, *rule));
    return gg::launch(gg::vertex_keys_kernel, grid, *keys, *rule);
}

GG_LAUNCHER gg_launch_place(const gg_order *order, const gg_keys *keys, gg_grid grid) {
    return gg::launch(gg::place_kernel, grid, *order, *keys);
}
