/* The GPU's strategies for core numbers. */
#ifndef GG_CUDA_CORES_LADDER_H
#define GG_CUDA_CORES_LADDER_H

#include <gpugraph/device.h>

enum { GG_CORES_RESIDENT };

static const gg_strategy gg_cuda_cores_ladder[] = {
    [GG_CORES_RESIDENT] = {GG_BACKEND_CUDA, "resident", "all levels and rounds in one persistent kernel"},
    {0},
};

#endif
