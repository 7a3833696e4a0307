/* The twins of the algorithms' launchers, whose kernels count what they do. */
#ifndef GG_KERNELS_COUNTED_H
#define GG_KERNELS_COUNTED_H

#include "kernels/frontier.h"
#include "kernels/launch.h"

/* The fields are as in gg_trace_row. */
typedef struct gg_counts {
    uint64_t bin_vertices[GG_BINS], bin_arcs[GG_BINS];
    uint64_t arcs, atomics, atomics_lost, lanes;
} gg_counts;

enum { GG_COUNT_SLOTS = 64 }; /* so that not all blocks contend for one */

/* Copies the slots to the host and zeroes them. There is one set for each device, whoever counts. */
GG_LAUNCHER gg_launch_take_counts(gg_counts *slots, gg_grid grid);

/* Declares the twin of a launcher, in C. */
#define GG_DECLARE_TWIN(launcher) __typeof__(launcher) launcher##_counted

/* A launcher or, in a pass that counts, its twin. */
#define GG_TWIN_IF(counting, launcher) ((counting) ? launcher##_counted : (launcher))

#endif
