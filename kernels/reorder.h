/* The launchers that sort vertices, move a CSR to another ordering and measure its locality. */
#ifndef GG_KERNELS_REORDER_H
#define GG_KERNELS_REORDER_H

#include "graph/order.h"
#include "graph/sort_rule.h"
#include "graph/survey.h"
#include "kernels/build.h"

/* Makes a keyed vertex for each vertex. If the rule has `inward` and `lone_arcs`, they must be zeroed. */
GG_LAUNCHER gg_launch_vertex_keys(const gg_keys *keys, const gg_sort_rule *rule, gg_grid grid);

/* Fills in an order, in device memory, from sorted keys whose low halves are vertices. */
GG_LAUNCHER gg_launch_place(const gg_order *order, const gg_keys *keys, gg_grid grid);

/* A CSR on its way to another ordering. All of it is in device memory. */
typedef struct gg_move {
    gg_csr old;
    gg_order order;
    gg_csr plan; /* the new rows' offsets, always wide, and no targets */
} gg_move;

/* Fills in the occupants from the positions, and sets the plan's offsets to the degrees, for a prefix sum to finish. */
GG_LAUNCHER gg_launch_plan_rows(const gg_move *move, gg_grid grid);

/* Makes keys of the new arcs from `first_arc` on, in order of their rows. With `turned` a key is its arc turned round.
 */
GG_LAUNCHER gg_launch_pack_moved(const gg_keys *keys, const gg_move *move, uint64_t first_arc, bool turned,
                                 gg_grid grid);

/* Writes the low halves of the keys, and zeroes the padding behind them. */
GG_LAUNCHER gg_launch_unpack_targets(gg_vertex *targets, const gg_keys *keys, gg_grid grid);

/* Replaces the old offsets by the plan's. */
GG_LAUNCHER gg_launch_adopt_plan(const gg_move *move, gg_grid grid);

/* Adds to zeroed sums and cells. */
GG_LAUNCHER gg_launch_survey(gg_survey *sums, const gg_density *density, const gg_csr *csr, gg_grid grid);

#endif
