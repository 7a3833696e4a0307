/* Making a graph handle on the back end that should answer soonest: what files, snapshots and generators share. */
#ifndef GG_API_MAKER_H
#define GG_API_MAKER_H

#include "api/graph.h"
#include "api/starter.h"

typedef struct gg_maker {
    gg_call call;
    gg_graph *graph;
    gg_starter starter, libraries;
    gg_recipe recipe;
    gg_edge_list *edges; /* NULL to generate, or to upload `graph->host` if there is one */
} gg_maker;

/* Takes a zeroed struct. After a success, call gg_maker_end(). */
gg_status gg_maker_begin(gg_maker *work, const gg_execution *execution, gg_direction direction, gg_error *error);

/* Chooses the back end, and starts a GPU in the background if it is that. */
void gg_maker_choose(gg_maker *work, gg_load load);

/* Makes the store, on the CPU if `auto` cannot have the GPU, and describes it in the graph's info. */
gg_status gg_maker_build(gg_maker *work);

/* The second half of that, for a store that was made otherwise. */
void gg_maker_describe(const gg_maker *work);

/* Hands over the graph if `status` is GG_OK, and otherwise frees it. */
gg_status gg_maker_end(gg_graph **out, gg_maker *work, gg_status status);

static inline uint64_t gg_edges_in(const gg_store *store, bool directed) {
    return directed ? store->csr.arcs : (store->csr.arcs + store->census.loops) / 2;
}

#endif
