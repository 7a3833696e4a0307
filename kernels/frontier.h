/* A set of vertices sorted into bins by degree, so that each gets as many threads as it has work for. */
#ifndef GG_KERNELS_FRONTIER_H
#define GG_KERNELS_FRONTIER_H

#include <gpugraph/trace.h>

#include "graph/csr.h"

enum {
    GG_THREAD_BIN_MAX_DEGREE = 8,
    GG_WARP_BIN_MAX_DEGREE = 512,
    GG_CHUNK_ARCS = 2048, /* a longer row is cut into chunks for several blocks */
};

typedef struct gg_chunk {
    gg_vertex vertex;
    uint32_t index;
} gg_chunk;

typedef struct gg_frontier {
    gg_vertex *rows;  /* a place for each vertex: the thread bin fills from the front, the warp bin from the back */
    gg_chunk *chunks; /* the block bin */
} gg_frontier;

GG_PORTABLE uint64_t gg_chunk_capacity(const gg_csr *csr) {
    return gg_min(csr->vertices, csr->arcs / GG_WARP_BIN_MAX_DEGREE) + csr->arcs / GG_CHUNK_ARCS;
}

/* What the whole grid counted in one step. Blocks add to it once each. */
typedef struct gg_tally {
    uint32_t bins[GG_BINS];
    uint32_t vertices;
    uint64_t arcs;
} gg_tally;

#endif
