/* The GPU's strategies for strong components. */
#ifndef GG_CUDA_STRONG_LADDER_H
#define GG_CUDA_STRONG_LADDER_H

#include <gpugraph/device.h>

enum { GG_STRONG_COLOUR };

static const gg_strategy gg_cuda_strong_ladder[] = {
    [GG_STRONG_COLOUR] = {GG_BACKEND_CUDA, "colour", "forward-backward search, then trimming and colouring"},
    {0},
};

#endif
