/* The GPU's strategies for triangles and clustering. */
#ifndef GG_CUDA_TRIANGLES_LADDER_H
#define GG_CUDA_TRIANGLES_LADDER_H

#include <gpugraph/device.h>

enum { GG_TRIANGLES_ORIENTED };

static const gg_strategy gg_cuda_triangles_ladder[] = {
    [GG_TRIANGLES_ORIENTED] = {GG_BACKEND_CUDA, "oriented", "a bit matrix, a search or a merge, by the lists' lengths"},
    {0},
};

#endif
