/* The launchers that lay a CSR's rows out for a product: spans for `fused`, and row blocks for cuSPARSE. */
#ifndef GG_KERNELS_ROW_LAYOUT_H
#define GG_KERNELS_ROW_LAYOUT_H

#include "kernels/build.h"
#include "kernels/pagerank.h"

/* Set in the last target of each row while a CSR is encoded. No vertex has this bit. */
#define GG_ROW_END 0x80000000U

/* Makes a key for each vertex, whose high halves sort by falling out-degree. */
GG_LAUNCHER gg_launch_degree_keys(const gg_keys *keys, const gg_csr *csr, gg_grid grid);

/* Sets `slots` to 1 for a row with arcs and to 0 otherwise, for a prefix sum to finish. */
GG_LAUNCHER gg_launch_mark_rows(const gg_row_layout *layout, const gg_csr *in, gg_grid grid);

/* Rewrites the targets, in place, as places if the layout has them. With slots, it marks the row ends and fills in
 * `first_slots`. A copy would double the graph's memory. No other kernel can read the CSR until it is decoded. */
GG_LAUNCHER gg_launch_encode(const gg_row_layout *layout, const gg_csr *in, gg_grid grid);
GG_LAUNCHER gg_launch_decode(const gg_row_layout *layout, const gg_csr *in, gg_grid grid);

/* Rows from `first_row` on that begin at arc `first_arc`. */
typedef struct gg_row_block {
    uint64_t first_arc;
    gg_vertex first_row;
} gg_row_block;

/* A block starts at a multiple of this many rows, since cuSPARSE can fault on a vector that is not aligned to 16 bytes.
 */
enum { GG_ROW_ALIGNMENT = 4 };

/* Fills in `count` + 1 entries: block i starts at or just before the row that holds arc i * `arcs`, and the last marks
 * the end. */
GG_LAUNCHER gg_launch_cut_blocks(gg_row_block *blocks, size_t count, uint64_t arcs, const gg_csr *csr, gg_grid grid);

/* Writes the offsets of `rows` rows and their end, counted from the block's first arc. */
GG_LAUNCHER gg_launch_block_offsets(int32_t *offsets, gg_row_block block, uint32_t rows, const gg_csr *csr,
                                    gg_grid grid);

GG_LAUNCHER gg_launch_fill_ones(void *reals, uint64_t count, bool single, gg_grid grid);

#endif
