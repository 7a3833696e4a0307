/* The GPU's strategies. They are listed even in a build without CUDA, so that asking for one gets the real reason. */
#ifndef GG_CUDA_LADDERS_H
#define GG_CUDA_LADDERS_H

#include "graph/backend.h"

enum { GG_BETWEENNESS_RESIDENT };
enum { GG_BFS_NAIVE, GG_BFS_BINNED, GG_BFS_DIRECTION, GG_BFS_RESIDENT, GG_BFS_SPMV };
enum { GG_SSSP_NEAR_FAR, GG_SSSP_RESIDENT };
enum { GG_PAGERANK_PUSH, GG_PAGERANK_CUSPARSE, GG_PAGERANK_FUSED };
enum { GG_COMMUNITIES_HASHED };
enum { GG_COMPONENTS_PROPAGATE, GG_COMPONENTS_HOOK, GG_COMPONENTS_AFFOREST };
enum { GG_STRONG_COLOUR };
enum { GG_CORES_RESIDENT };

extern const gg_strategy *const gg_cuda_ladders[GG_ALGORITHMS];

#endif
