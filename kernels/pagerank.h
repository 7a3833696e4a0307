/* The launchers of PageRank. A step is a product, which each rung makes in its own way, and one update that all share.
 * Katz and eigenvector centrality take the same products, and have an update of their own. */
#ifndef GG_KERNELS_PAGERANK_H
#define GG_KERNELS_PAGERANK_H

#include "graph/centrality.h"
#include "kernels/bins.h"

typedef struct gg_rank_state {
    gg_convergence progress;
    double sink_rank;
    uint32_t finished_blocks;
    gg_growth growth;
} gg_rank_state;

typedef struct gg_rank_sums {
    double residual;
    double mass; /* the rank of sinks, or the sum of the centralities' squares */
} gg_rank_sums;

enum { GG_UPDATE_BLOCKS_A_MULTIPROCESSOR = 3, GG_QUEUED_STEPS = 2 };

/* Everything that a ranking reads and writes, in device memory. A "real" is a float or a double, by `single`. */
typedef struct gg_ranking {
    gg_csr out, in;
    bool single;
    gg_stopping stopping;
    gg_weighting weighting;
    const double *teleport; /* NULL for an even one */
    void *shares;           /* reals by in-arc, or for pushing by out-arc; NULL without weights */
    double *ranks;
    void *outflows; /* reals: the vector of the product */
    void *inflows;  /* its result: reals, or for pushing doubles */
    gg_rank_state *state;
    gg_rank_sums *block_sums;
    gg_convergence *outcomes; /* on the host: one for each step that can be queued, taken in turn */
    gg_recurrence recurrence;
} gg_ranking;

/* Where a pull keeps each vertex's outflow and, if there are slots, how `fused` cuts the in-arcs into spans. */
typedef struct gg_row_layout {
    gg_vertex *places;     /* by vertex, in order of out-degree; NULL leaves vertices where they are */
    gg_vertex *occupants;  /* by place */
    uint32_t *slots;       /* by vertex: how many rows before it have arcs */
    uint32_t *first_slots; /* by span: the slot of the row that it starts in */
    double *carries;       /* by span: what it adds to a row that goes on past its end */
    uint32_t hubs;         /* this many of the first places are copied to shared memory */
    unsigned blocks;
} gg_row_layout;

enum { GG_SPAN_ARCS = 2048 };

GG_LAUNCHER gg_launch_shares(const gg_ranking *work, bool by_in_arc, gg_grid grid);

/* Sets the ranks to the teleport's distribution, or centralities to 1. `places` may be NULL. */
GG_LAUNCHER gg_launch_rank_start(const gg_ranking *work, const gg_vertex *places, gg_grid grid);

/* The update after a product that has left its result in `inflows`. */
GG_LAUNCHER gg_launch_rank_update(const gg_ranking *work, const gg_vertex *places, gg_grid grid);

/* Likewise where the inflows are doubles that were added up in place. It leaves them zeroed. */
GG_LAUNCHER gg_launch_summed_update(const gg_ranking *work, gg_grid grid);

/* Scales the centralities after the last step. */
GG_LAUNCHER gg_launch_normalise(const gg_ranking *work, gg_grid grid);

/* Whole steps. Pushing needs zeroed inflows and all vertices in the bins, and `fused` needs encoded in-arcs. */
GG_LAUNCHER gg_launch_push_step(const gg_ranking *work, const gg_bins *bins, gg_grid grid);
GG_LAUNCHER gg_launch_fused_step(const gg_ranking *work, const gg_row_layout *layout, gg_grid grid);

/* Lets the fused kernel have this much shared memory on the current device. */
GG_LAUNCHER gg_fused_allow_shared(int bytes);

#endif
