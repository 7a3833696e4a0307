/* The launchers that sift a graph's arcs by the vertex that they leave, to build a CSR a range of rows at a time. */
#ifndef GG_KERNELS_SIEVE_H
#define GG_KERNELS_SIEVE_H

#include "kernels/build.h"

enum { GG_BUCKET_BITS = 13, GG_BUCKETS = 1 << GG_BUCKET_BITS };

/* With `sizes` it adds up the arcs of each bucket of vertices. Otherwise it lists those of a range, in any order. */
typedef struct gg_sieve {
    bool mirror, reverse; /* as in gg_recipe */
    uint64_t *sizes;
    unsigned shift; /* from a vertex to its bucket */
    gg_vertex first, end;
    gg_keys keys;
    uint64_t *listed; /* where the next key goes */
} gg_sieve;

GG_LAUNCHER gg_launch_sift_generated(const gg_sieve *sieve, const gg_generator *generator, gg_grid grid);
GG_LAUNCHER gg_launch_sift_edges(const gg_sieve *sieve, const gg_edge *edges, uint64_t count, gg_grid grid);

/* The arcs of a CSR, turned round. The sieve neither mirrors nor reverses. */
GG_LAUNCHER gg_launch_sift_reversed(const gg_sieve *sieve, const gg_csr *csr, gg_grid grid);

/* The widths may differ. */
GG_LAUNCHER gg_launch_copy_offsets(const gg_csr *to, const gg_csr *from, gg_grid grid);

#endif
