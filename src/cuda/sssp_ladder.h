/* The GPU's strategies for shortest paths. */
#ifndef GG_CUDA_SSSP_LADDER_H
#define GG_CUDA_SSSP_LADDER_H

#include <gpugraph/device.h>

enum { GG_SSSP_NEAR_FAR, GG_SSSP_RESIDENT };

static const gg_strategy gg_cuda_sssp_ladder[] = {
    [GG_SSSP_NEAR_FAR] = {GG_BACKEND_CUDA, "near-far", "a sliding window of distances, a launch for each step"},
    [GG_SSSP_RESIDENT] = {GG_BACKEND_CUDA, "resident", "the same steps in one persistent kernel"},
    {0},
};

#endif
