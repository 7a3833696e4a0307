/* The GPU's strategies for PageRank and the centralities. */
#ifndef GG_CUDA_PAGERANK_LADDER_H
#define GG_CUDA_PAGERANK_LADDER_H

#include <gpugraph/device.h>

enum { GG_PAGERANK_PUSH, GG_PAGERANK_CUSPARSE, GG_PAGERANK_FUSED };

static const gg_strategy gg_cuda_pagerank_ladder[] = {
    [GG_PAGERANK_PUSH] = {GG_BACKEND_CUDA, "push", "an atomic add for each edge"},
    [GG_PAGERANK_CUSPARSE] = {GG_BACKEND_CUDA, "cusparse", "cuSPARSE's SpMV on the transpose"},
    [GG_PAGERANK_FUSED] = {GG_BACKEND_CUDA, "fused", "balanced by arcs, with hubs in shared memory"},
    {0},
};

#endif
