/* The launchers of connected components. A label never exceeds its vertex, so the last is the component's first. */
#ifndef GG_KERNELS_COMPONENTS_H
#define GG_KERNELS_COMPONENTS_H

#include "kernels/bins.h"

/* Everything that a labelling reads and writes, in device memory. */
typedef struct gg_labelling {
    gg_csr csr;
    bool symmetric;
    bool short_rows; /* all would go to the thread bin */
    gg_vertex *labels;
    uint32_t *in_giant; /* a bitmap */
    uint32_t *changed;
    gg_bins bins;
} gg_labelling;

/* Makes each vertex its own label, and clears the tally. */
GG_LAUNCHER gg_launch_label_each(const gg_labelling *work, gg_grid grid);

/* One round each, which sets `*changed` if another is needed. Hooking needs all vertices in the bins. */
GG_LAUNCHER gg_launch_propagate(const gg_labelling *work, gg_grid grid);
GG_LAUNCHER gg_launch_hook(const gg_labelling *work, gg_grid grid);

/* Points every label at its root. */
GG_LAUNCHER gg_launch_flatten(const gg_labelling *work, gg_grid grid);

/* Sets `in_giant` for the component that most of a sample of the arcs lead to. There must be an arc. */
GG_LAUNCHER gg_launch_mark_giant(const gg_labelling *work, gg_grid grid);

typedef enum gg_afforest_step {
    GG_AFFOREST_LEAST,  /* starts, by linking each vertex to its least neighbour; a graph without arcs is then done */
    GG_AFFOREST_SAMPLE, /* one round; not for short rows */
    GG_AFFOREST_GIANT,  /* finds the giant component and bins the others; likewise */
    GG_AFFOREST_REST,
} gg_afforest_step;

GG_LAUNCHER gg_launch_afforest(const gg_labelling *work, gg_afforest_step step, gg_grid grid);

#endif
