/* What the CPU's searches share. */
#ifndef GG_CPU_BFS_H
#define GG_CPU_BFS_H

#include "cpu/store.h"

typedef struct gg_cpu_search {
    const gg_cpu_store *store;
    const gg_csr *in; /* the graph by in-arcs, or NULL if the search may not pull */
    const gg_bfs_task *task;
    const gg_job *job;
} gg_cpu_search;

/* Starts a level's row of a trace. The test is inline because a chain has a level for each vertex. */
static inline void gg_trace_level(const gg_job *job, const char *kind, uint32_t level, uint64_t frontier) {
    if (job->trace)
        gg_trace_step(job, kind, level, frontier);
}

/* Each takes a gg_cpu_search, resets the answer and runs to the end. */
gg_status gg_cpu_bfs_serial(void *context);
gg_status gg_cpu_bfs_parallel(void *context);

#endif
