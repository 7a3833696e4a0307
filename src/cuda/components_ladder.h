/* The GPU's strategies for weak components. */
#ifndef GG_CUDA_COMPONENTS_LADDER_H
#define GG_CUDA_COMPONENTS_LADDER_H

#include <gpugraph/device.h>

enum { GG_COMPONENTS_PROPAGATE, GG_COMPONENTS_HOOK, GG_COMPONENTS_AFFOREST };

static const gg_strategy gg_cuda_components_ladder[] = {
    [GG_COMPONENTS_PROPAGATE] = {GG_BACKEND_CUDA, "propagate", "the least label spreads a hop in each round"},
    [GG_COMPONENTS_HOOK] = {GG_BACKEND_CUDA, "hook", "hooking whole trees, and pointer jumping"},
    [GG_COMPONENTS_AFFOREST] = {GG_BACKEND_CUDA, "afforest", "lock-free union-find with sampling"},
    {0},
};

#endif
