/* The memory plan: whether a graph and an algorithm's work fit on a card, decided before anything is put there. */
#ifndef GG_API_PLAN_H
#define GG_API_PLAN_H

#include "api/call.h"
#include "graph/backend.h"

/* As much as decides the memory of a run. Before a graph is built, `arcs` still counts the duplicates. */
typedef struct gg_extent {
    uint64_t vertices, arcs;
    bool wide, symmetric, weights, is_built;
} gg_extent;

static inline gg_extent gg_extent_of(const gg_store *store, bool weights) {
    return (gg_extent){store->csr.vertices, store->csr.arcs, store->csr.wide, store->symmetric, weights, true};
}

/* Sets whether the call's purpose has to stream on its device, which has been started. Fails with
 * GG_ERROR_DEVICE_MEMORY if that would not help, and with GG_ERROR_ARGUMENT if it is told to stream and cannot. */
gg_status gg_plan_memory(bool *streams, const gg_extent *extent, const gg_call *call);

/* Fails with GG_ERROR_DEVICE_MEMORY, and names an amount that suffices for any algorithm that cannot stream. */
gg_status gg_refuse_resident(const gg_extent *extent, uint64_t room, const gg_job *job);

#endif
