/* The launchers of peeling: a vertex leaves when one of its counts falls to the level, and that lowers its neighbours'.
 * Core numbers and the trimming of strong components are both this. */
#ifndef GG_KERNELS_PEEL_H
#define GG_KERNELS_PEEL_H

#include "kernels/launch.h"
#include "kernels/peel_plan.h"

/* Everything that a peeling reads and writes, in device memory. */
typedef struct gg_peeling {
    gg_csr sides[GG_PEEL_SIDES]; /* a vertex that leaves lowers the counts along these; the second may have no arcs */
    gg_frontier frontiers[GG_PEEL_SIDES];
    uint32_t *counts[GG_PEEL_SIDES]; /* by side and vertex; for core numbers both are one array */
    uint32_t *parts;                 /* NULL for core numbers; in trimming only the arcs within a part count */
    uint32_t *marks;                 /* by vertex, the level at which it left, or in trimming the vertex itself */
    uint32_t *gone;                  /* a bitmap of those that no scan need look at, set past the last vertex */
    gg_peel_tally *tallies;
    gg_peel_limits limits;
} gg_peeling;

/* Starts core numbers: the counts are the degrees on both sides, less loops, and nothing is gone. */
GG_LAUNCHER gg_launch_count_degrees(const gg_peeling *work, bool has_loops, gg_grid grid);

/* How many blocks of the kernel one multiprocessor holds at once. */
GG_LAUNCHER gg_peel_occupancy(int *blocks, const gg_peeling *work);

/* Takes every step. All of the grid's blocks must fit on the card at once. */
GG_LAUNCHER gg_launch_peel(const gg_peeling *work, gg_signal *signal, gg_grid grid);

#endif
