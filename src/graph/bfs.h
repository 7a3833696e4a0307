/* What a back end is asked for a breadth-first search. */
#ifndef GG_GRAPH_BFS_H
#define GG_GRAPH_BFS_H

#include "graph/csr.h"

typedef struct gg_bfs_task {
    int strategy;             /* an index into the back end's ladder, or GG_STRATEGY_AUTO */
    const gg_vertex *sources; /* ascending, without repeats; none only in an empty graph */
    size_t source_count;
    uint32_t max_depth; /* GG_UNREACHED for no limit */
    uint32_t repeat;
    uint32_t *distances; /* the answer, in host memory */
    gg_vertex *parents;  /* likewise, or NULL */
} gg_bfs_task;

#endif
