/* A breadth-first search over shares, which components use as well. */
#ifndef GG_MPI_SEARCH_H
#define GG_MPI_SEARCH_H

#include "mpi/run.h"

typedef struct gg_search {
    gg_run run;
    const gg_vertex *sources;
    size_t source_count;
    uint32_t max_depth;
    uint32_t *distances; /* set for this rank's rows; may be NULL */

    uint64_t *settled; /* exact for this rank's rows */
    uint64_t *visited; /* those, and whichever others this rank knows of */
    uint64_t *next;
    gg_vertex *frontier; /* its part among this rank's rows */
    size_t frontier_count;
    gg_vertex *found; /* by a thin level */
    uint64_t thin_arcs;
    uint64_t *outbox, *inbox;
    uint64_t *counts;     /* by rank: the size of its frontier */
    uint64_t passed_arcs; /* of all vertices that were reached */
} gg_search;

/* For a gg_run. Release the search even if allocating fails. */
gg_status gg_search_allocate(gg_run *run);
gg_status gg_search_prepare(gg_run *run);
gg_status gg_search_compute(gg_run *run);
void gg_search_release(gg_search *search);

/* Makes `visited` exact on every rank, after a search. */
void gg_search_spread_visited(gg_search *search);

#endif
