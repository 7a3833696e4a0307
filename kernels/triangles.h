/* The launchers of triangles and clustering. graph/triangles.h describes the oriented graph that they make and use. */
#ifndef GG_KERNELS_TRIANGLES_H
#define GG_KERNELS_TRIANGLES_H

#include "graph/triangles.h"
#include "kernels/bins.h"

/* Everything that a count reads and writes, in device memory. */
typedef struct gg_triangle_count {
    gg_csr csr;
    gg_csr oriented; /* by rank; its targets are entries, and its `arcs` is only the room for them */
    bool symmetric, by_arcs, clustering;
    const uint64_t *keys;  /* by rank, as gg_keyed_vertex() makes them for falling degree */
    const uint32_t *ranks; /* by vertex */
    uint32_t *core;
    uint32_t core_size;
    uint64_t *links;  /* by rank */
    uint64_t *values; /* the answer by vertex, which may be doubles; until then, a uint32_t for each row's fill */
    gg_closure *closure;
    gg_bins bins;
} gg_triangle_count;

typedef enum gg_orient_step {
    GG_ORIENT_MEASURE, /* adds each row's length to its zeroed offset; the bins hold `csr` */
    GG_ORIENT_FILL,    /* fills the rows and the zeroed core, given zeroed fills; likewise */
    GG_ORIENT_SORT,    /* the bins hold `oriented` */
} gg_orient_step;

GG_LAUNCHER gg_launch_orient(const gg_triangle_count *work, gg_orient_step step, gg_grid grid);

/* Bins one of `rounds` even shares of the oriented rows, and adds their triangles to the links. The tally must be 0. */
GG_LAUNCHER gg_launch_close_wedges(const gg_triangle_count *work, uint32_t round, uint32_t rounds, gg_grid grid);

/* Writes the values, and adds to the zeroed closure. */
GG_LAUNCHER gg_launch_write_links(const gg_triangle_count *work, gg_grid grid);

#endif
