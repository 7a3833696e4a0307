/* What a back end is asked for weak or strong components. */
#ifndef GG_GRAPH_COMPONENTS_H
#define GG_GRAPH_COMPONENTS_H

#include "graph/csr.h"

typedef struct gg_components_task {
    int strategy;
    uint32_t repeat;
    gg_vertex *labels; /* the answer, in host memory */
} gg_components_task;

#endif
