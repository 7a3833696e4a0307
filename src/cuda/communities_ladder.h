/* The GPU's strategies for communities. */
#ifndef GG_CUDA_COMMUNITIES_LADDER_H
#define GG_CUDA_COMMUNITIES_LADDER_H

#include <gpugraph/device.h>

enum { GG_COMMUNITIES_HASHED };

static const gg_strategy gg_cuda_communities_ladder[] = {
    [GG_COMMUNITIES_HASHED] = {GG_BACKEND_CUDA, "hashed", "registers, or a warp's or blocks' hash tables"},
    {0},
};

#endif
