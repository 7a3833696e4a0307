/* A graph oriented by degree, in host memory, as graph/triangles.h describes it. */
#ifndef GG_CPU_ORIENTED_H
#define GG_CPU_ORIENTED_H

#include "graph/backend.h"

enum { GG_OWN_HUBS = 1 << 14, GG_RANK_CLASSES = 1024, GG_FILTER_SLOTS = 1 << 14 };

typedef struct gg_oriented_row {
    uint32_t *entries;
    uint32_t length;
    uint32_t neighbours; /* in the whole simple graph */
} gg_oriented_row;

/* What one thread keeps to itself. */
typedef struct gg_triangle_worker {
    uint64_t hub_links[GG_OWN_HUBS]; /* by rank, for the counters that all threads would contend for */
    uint32_t places[GG_RANK_CLASSES];
    uint8_t filter[GG_FILTER_SLOTS]; /* by rank modulo its size, whether the row at hand may hold it */
} gg_triangle_worker;

/* The store keeps it for its memory. Each run fills it anew. */
typedef struct gg_oriented {
    gg_csr out, in; /* borrowed */
    bool symmetric, has_loops, by_arcs;
    uint32_t core_size;
    uint32_t longest;      /* that a row can be */
    int threads;           /* that there is room for */
    uint32_t *ranks;       /* by vertex */
    gg_oriented_row *rows; /* by rank */
    uint64_t *links;       /* by rank */
    uint32_t *entries, *core;
    gg_triangle_worker *workers;
    uint32_t *scratch; /* `longest` for each thread */
} gg_oriented;

/* `in` is the store's transpose. Release `*graph` even on failure. */
gg_status gg_oriented_reserve(gg_oriented *graph, const gg_store *store, const gg_csr *in, const gg_job *job);
void gg_oriented_release(gg_oriented *graph);

/* These follow each other. The first also clears the links. */
gg_status gg_oriented_rank(gg_oriented *graph, const gg_job *job);
gg_status gg_oriented_fill(gg_oriented *graph, const gg_job *job);

#endif
