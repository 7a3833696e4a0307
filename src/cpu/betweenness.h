/* One search of Brandes's algorithm on the CPU, by one thread or by all. */
#ifndef GG_CPU_BETWEENNESS_H
#define GG_CPU_BETWEENNESS_H

#include "cpu/store.h"

enum { GG_PATHS_ARCS_FOR_TEAM = 2048 }; /* a level with fewer stays on one thread */

/* A level's place in the queue. */
typedef struct gg_queue_span {
    uint32_t begin, end;
} gg_queue_span;

/* Between searches every level is GG_UNREACHED and every scale is 0. */
typedef struct gg_path_search {
    gg_csr out;
    gg_csr in;   /* only for a team */
    int threads; /* that share a level */
    const gg_job *job;
    uint32_t finished, source_count; /* for reports of progress */

    uint32_t *levels;
    double *values; /* on the way out a path count, and on the way back (1 + dependency) / count */
    uint32_t *scales;
    gg_vertex *queue;
    gg_queue_span *shared_levels; /* only for a team: room for arcs / GG_PATHS_ARCS_FOR_TEAM */
    double *sums;
} gg_path_search;

/* Adds each vertex's dependency on `source` to its sum. Fails only when cancelled. */
gg_status gg_cpu_add_dependencies(const gg_path_search *search, gg_vertex source);

#endif
