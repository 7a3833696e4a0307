/* The launcher that picks the rows whose tails a step needs from the host. */
#ifndef GG_KERNELS_PICK_H
#define GG_KERNELS_PICK_H

#include "kernels/frontier.h"
#include "kernels/launch.h"

typedef enum gg_pick_rule {
    GG_PICK_LEVEL,    /* at the distance `level` */
    GG_PICK_UNMARKED, /* whose bit in `marks` is clear */
    GG_PICK_REACHED,
    GG_PICK_ORPHANED, /* reached, and without a parent */
} gg_pick_rule;

/* A rule, and those of the arrays that it reads. */
typedef struct gg_pick {
    gg_pick_rule rule;
    uint32_t level;
    const uint32_t *distances, *marks;
    const gg_vertex *parents;
} gg_pick;

/* Lists those of `rows` that meet the rule, in no order. Adds their number, and their arcs in `layout`, to the tally.
 */
GG_LAUNCHER gg_launch_pick(gg_vertex *picked, gg_tally *tally, const gg_pick *pick, const gg_vertex *rows,
                           const gg_csr *layout, gg_grid grid);

#endif
