/* What a back end is asked for core numbers. */
#ifndef GG_GRAPH_CORES_H
#define GG_GRAPH_CORES_H

#include <stdint.h>

typedef struct gg_cores_task {
    int strategy;
    uint32_t repeat;
    uint32_t *cores; /* the answer, in host memory */
} gg_cores_task;

#endif
