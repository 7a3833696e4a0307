/* The GPU's strategies for BFS. */
#ifndef GG_CUDA_BFS_LADDER_H
#define GG_CUDA_BFS_LADDER_H

#include <gpugraph/device.h>

enum { GG_BFS_NAIVE, GG_BFS_BINNED, GG_BFS_DIRECTION, GG_BFS_RESIDENT, GG_BFS_SPMV };

static const gg_strategy gg_cuda_bfs_ladder[] = {
    [GG_BFS_NAIVE] = {GG_BACKEND_CUDA, "naive", "a thread for a frontier vertex, an atomic for an edge"},
    [GG_BFS_BINNED] = {GG_BACKEND_CUDA, "binned", "a thread, warp or blocks by degree; scan compaction"},
    [GG_BFS_DIRECTION] = {GG_BACKEND_CUDA, "direction", "binned, and pulling when the frontier is large"},
    [GG_BFS_RESIDENT] = {GG_BACKEND_CUDA, "resident", "the whole search in one persistent kernel"},
    [GG_BFS_SPMV] = {GG_BACKEND_CUDA, "spmv", "each level as a masked boolean matrix-vector product"},
    {0},
};

#endif
