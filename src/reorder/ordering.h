/* What an ordering is: a file that defines a gg_orderer, and a line in orderings.c. */
#ifndef GG_REORDER_ORDERING_H
#define GG_REORDER_ORDERING_H

#include <gpugraph/reorder.h>

#include "graph/backend.h"

typedef struct gg_order_task {
    const gg_store *graph; /* in host memory and in id order, with at least one vertex */
    uint32_t parts;        /* as asked for, or 0 */
    uint64_t cache_bytes;  /* the cache next to a core or a multiprocessor of the back end that will run */
    uint64_t seed;
} gg_order_task;

typedef struct gg_order_outcome {
    gg_vertex *occupants; /* room for each position, all to be filled in */
    uint32_t parts;       /* these two stay 0 if the method makes no parts */
    uint64_t edge_cut;
} gg_order_outcome;

/* With neither a key nor `find`, it leaves the vertices in id order. */
typedef struct gg_orderer {
    gg_ordering about;
    gg_sort_key key; /* by which the graph's own back end sorts */
    gg_status (*find)(gg_order_outcome *out, const gg_order_task *task, const gg_job *job);
    /* Refuses what cannot work, before the graph is copied to the host. `graph` is NULL before there is one, and
     * otherwise only its sizes and census can be read. It may be NULL itself. */
    gg_status (*admit)(const gg_store *graph, gg_error *error);
} gg_orderer;

/* NULL past the last. */
const gg_orderer *gg_orderer_at(size_t index);

/* Fails with GG_ERROR_ARGUMENT and the valid names. */
gg_status gg_orderer_find(const gg_orderer **out, const char *name, gg_error *error);

#endif
