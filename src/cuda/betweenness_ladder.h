/* The GPU's strategies for betweenness. */
#ifndef GG_CUDA_BETWEENNESS_LADDER_H
#define GG_CUDA_BETWEENNESS_LADDER_H

#include <gpugraph/device.h>

enum { GG_BETWEENNESS_RESIDENT };

static const gg_strategy gg_cuda_betweenness_ladder[] = {
    [GG_BETWEENNESS_RESIDENT] = {GG_BACKEND_CUDA, "resident", "a batch of sources in one persistent kernel"},
    {0},
};

#endif
