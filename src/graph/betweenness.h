/* The task of betweenness, and path counts that cannot overflow. It compiles as C and as CUDA.
 *
 * A grid of 520 by 520 has more shortest paths than a double can count, and one level holds both that count and a 1. So
 * each vertex has a scale of its own, and its count is value * GG_COUNT_STEP^scale with a value of at least 1. */
#ifndef GG_GRAPH_BETWEENNESS_H
#define GG_GRAPH_BETWEENNESS_H

#include <gpugraph/common.h>

#include "base/arithmetic.h"

#define GG_COUNT_STEP 0x1p256
#define GG_BETWEENNESS_PHASE "counting paths"

typedef struct gg_betweenness_task {
    int strategy;
    uint32_t repeat;
    const gg_vertex *sources; /* without repeats */
    uint32_t source_count;
    double *sums;    /* the answer, in host memory: each vertex's dependencies, summed over the sources */
    uint64_t *batch; /* gets how many were searched at once */
} gg_betweenness_task;

/* A value at a scale that is `steps` higher. Two steps take it far below the last digit of any sum there. */
GG_PORTABLE double gg_rescaled(double value, uint32_t steps) {
    if (steps == 0)
        return value;
    return steps == 1 ? value * (1 / GG_COUNT_STEP) : 0;
}

/* Whether a graph is likely to be a road or a mesh, whose levels each have too little work to share out. */
GG_PORTABLE bool gg_has_thin_levels(uint32_t max_degree) {
    return max_degree <= 16;
}

#endif
