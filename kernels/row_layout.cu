#include "kernels/row_layout.h"

#include "kernels/common.cuh"

namespace gg {

GG_KERNEL degree_keys_kernel(gg_keys keys, gg_csr csr) {
    for (gg_vertex vertex = grid_thread(); vertex < csr.vertices; vertex += grid_threads())
        keys.keys[vertex] = gg_arc_key(csr.vertices - gg_csr_degree(&csr, vertex), vertex, keys.bits);
}

GG_KERNEL mark_rows_kernel(gg_row_layout layout, gg_csr in) {
    for (gg_vertex vertex = grid_thread(); vertex < in.vertices; vertex += grid_threads())
        layout.slots[vertex] = gg_csr_degree(&in, vertex) > 0;
}

/* Clears the row ends, and sends each target through `map` if there is one. */
GG_KERNEL map_targets_kernel(gg_csr in, const gg_vertex *map) {
    for (uint64_t arc = grid_thread(); arc < in.arcs; arc += grid_threads()) {
        const gg_vertex target = in.targets[arc] & ~GG_ROW_END;
        in.targets[arc] = map ? __ldg(map + target) : target;
    }
}

GG_KERNEL mark_ends_kernel(gg_row_layout layout, gg_csr in) {
    for (gg_vertex vertex = grid_thread(); vertex < in.vertices; vertex += grid_threads())
        if (gg_csr_degree(&in, vertex) > 0)
            in.targets[gg_csr_offset(&in, vertex + 1) - 1] |= GG_ROW_END;
    for (uint64_t span = grid_thread(); span * GG_SPAN_ARCS < in.arcs; span += grid_threads())
        layout.first_slots[span] = layout.slots[gg_csr_row_of(&in, span * GG_SPAN_ARCS)];
}

GG_KERNEL cut_blocks_kernel(gg_row_block *blocks, size_t count, uint64_t arcs, gg_csr csr) {
    for (size_t index = grid_thread(); index <= count; index += grid_threads()) {
        const gg_vertex row =
            index == count ? csr.vertices : gg_csr_row_of(&csr, index * arcs) / GG_ROW_ALIGNMENT * GG_ROW_ALIGNMENT;
        blocks[index] = {gg_csr_offset(&csr, row), row};
    }
}

GG_KERNEL block_offsets_kernel(int32_t *offsets, gg_row_block block, uint32_t rows, gg_csr csr) {
    for (uint32_t row = grid_thread(); row <= rows; row += grid_threads())
        offsets[row] = static_cast<int32_t>(gg_csr_offset(&csr, block.first_row + row) - block.first_arc);
}

template <class Real>
GG_KERNEL fill_ones_kernel(void *reals, uint64_t count) {
    for (uint64_t i = grid_thread(); i < count; i += grid_threads())
        static_cast<Real *>(reals)[i] = 1;
}

} // namespace gg

GG_LAUNCHER gg_launch_degree_keys(const gg_keys *keys, const gg_csr *csr, gg_grid grid) {
    return gg::launch(gg::degree_keys_kernel, grid, *keys, *csr);
}

GG_LAUNCHER gg_launch_mark_rows(const gg_row_layout *layout, const gg_csr *in, gg_grid grid) {
    return gg::launch(gg::mark_rows_kernel, grid, *layout, *in);
}

GG_LAUNCHER gg_launch_encode(const gg_row_layout *layout, const gg_csr *in, gg_grid grid) {
    if (layout->places)
        GG_LAUNCH_TRY(gg::launch(gg::map_targets_kernel, grid, *in, layout->places));
    return layout->slots ? gg::launch(gg::mark_ends_kernel, grid, *layout, *in) : cudaSuccess;
}

GG_LAUNCHER gg_launch_decode(const gg_row_layout *layout, const gg_csr *in, gg_grid grid) {
    if (!layout->places && !layout->slots)
        return cudaSuccess;
    return gg::launch(gg::map_targets_kernel, grid, *in, layout->places ? layout->occupants : nullptr);
}

GG_LAUNCHER gg_launch_cut_blocks(gg_row_block *blocks, size_t count, uint64_t arcs, const gg_csr *csr, gg_grid grid) {
    return gg::launch(gg::cut_blocks_kernel, grid, blocks, count, arcs, *csr);
}

GG_LAUNCHER gg_launch_block_offsets(int32_t *offsets, gg_row_block block, uint32_t rows, const gg_csr *csr,
                                    gg_grid grid) {
    return gg::launch(gg::block_offsets_kernel, grid, offsets, block, rows, *csr);
}

GG_LAUNCHER gg_launch_fill_ones(void *reals, uint64_t count, bool single, gg_grid grid) {
    return gg::launch(single ? gg::fill_ones_kernel<float> : gg::fill_ones_kernel<double>, grid, reals, count);
}
