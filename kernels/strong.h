/* The launchers of strong components, apart from the searches and the trimming. */
#ifndef GG_KERNELS_STRONG_H
#define GG_KERNELS_STRONG_H

#include "graph/colours.h"
#include "kernels/bins.h"

/* Everything that they read and write, in device memory. */
typedef struct gg_strong {
    gg_csr ways[GG_WAYS];      /* by out-arcs and by in-arcs */
    uint32_t *values[GG_WAYS]; /* by vertex: distances, counts or colours, as a stage needs */
    gg_vertex *labels;         /* of a vertex that is done, any one vertex of its component */
    uint32_t *parts;
    uint32_t *done;      /* a bitmap, set past the last vertex */
    uint32_t *changed;   /* a flag */
    uint64_t *best_rank; /* for the pivot */
    gg_vertex *pivot;
    gg_bins bins;       /* the open vertices, by out-arcs */
    uint32_t max_depth; /* of the searches */
    gg_palette palette;
} gg_strong;

typedef enum gg_strong_step {
    GG_STRONG_PIVOT,
    GG_STRONG_MEET,    /* closes what both searches reached; sets `*changed` if one was cut short, and is then wrong */
    GG_STRONG_OPEN,    /* in that case, opens all vertices in one part */
    GG_STRONG_COUNT,   /* counts the arcs within parts, into and out of each binned vertex */
    GG_STRONG_PAINT,   /* gives each open vertex its own colour, and takes the others out of their parts */
    GG_STRONG_SPREAD,  /* one sweep over the binned vertices; sets `*changed` if another is needed */
    GG_STRONG_DIVIDE,  /* closes the vertices whose two colours agree, and gives the others their next parts */
    GG_STRONG_RELABEL, /* makes each label the first vertex of its component */
} gg_strong_step;

GG_LAUNCHER gg_launch_strong(const gg_strong *work, gg_strong_step step, gg_grid grid);

#endif
