/* The launchers that turn a graph's arcs round by counting. Unlike a sort, that borrows no memory by the arc. The rows
 * come out in no order. */
#ifndef GG_KERNELS_REVERSE_H
#define GG_KERNELS_REVERSE_H

#include "kernels/launch.h"

typedef struct gg_reversal {
    gg_csr graph, reversed;
    bool one_way_only; /* it leaves out loops, and arcs whose opposite is there */
} gg_reversal;

/* Adds the length of each new row to the offset after its own. */
GG_LAUNCHER gg_launch_count_reversed(const gg_reversal *work, gg_grid grid);

/* That offset must hold the start of the row, and moves on to its end. */
GG_LAUNCHER gg_launch_deal_reversed(const gg_reversal *work, gg_grid grid);

#endif
