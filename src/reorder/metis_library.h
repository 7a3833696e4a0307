/* The METIS library, which is optional and opened at first need. */
#ifndef GG_REORDER_METIS_LIBRARY_H
#define GG_REORDER_METIS_LIBRARY_H

#include "reorder/pattern.h"

/* A gg_orderer's `admit`, which has to pass before the others are called. Fails with GG_ERROR_IO without a library
 * that fits the build, and with GG_ERROR_LIMIT past its index width. */
gg_status gg_metis_admit(const gg_store *graph, gg_error *error);

/* Whole components of a pattern, numbered from 0 in id order. */
typedef struct gg_subgraph {
    const gg_pattern *pattern;
    uint32_t vertices;
    const gg_vertex *ranks; /* by vertex, its number or GG_NO_VERTEX; NULL for the whole pattern */
} gg_subgraph;

static inline gg_vertex gg_rank_of(const gg_subgraph *graph, gg_vertex vertex) {
    return graph->ranks ? graph->ranks[vertex] : vertex;
}

/* Labels each vertex of a subgraph that has an edge: with its part, of `parts` which is at least 2, or for 0 parts with
 * its position in a nested dissection. `labels` is by vertex of the pattern. */
gg_status gg_metis_call(uint32_t *labels, const gg_subgraph *graph, uint32_t parts, uint64_t seed, const gg_job *job);

/* Likewise for any pattern and from 1 part. It keeps from METIS what that cannot do, or only very slowly. */
gg_status gg_metis_label(uint32_t *labels, const gg_pattern *pattern, uint32_t parts, uint64_t seed, const gg_job *job);

#endif
