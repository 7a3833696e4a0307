#include "cuda/ladders.h"

#include "cuda/gpu.h"

static const gg_strategy betweenness[] = {
    [GG_BETWEENNESS_RESIDENT] = {GG_BACKEND_CUDA, "resident", "a batch of sources in one persistent kernel"},
    {0},
};

static const gg_strategy bfs[] = {
    [GG_BFS_NAIVE] = {GG_BACKEND_CUDA, "naive", "a thread for a frontier vertex, an atomic for an edge"},
    [GG_BFS_BINNED] = {GG_BACKEND_CUDA, "binned", "a thread, warp or blocks by degree; scan compaction"},
    [GG_BFS_DIRECTION] = {GG_BACKEND_CUDA, "direction", "binned, and pulling when the frontier is large"},
    [GG_BFS_RESIDENT] = {GG_BACKEND_CUDA, "resident", "the whole search in one persistent kernel"},
    [GG_BFS_SPMV] = {GG_BACKEND_CUDA, "spmv", "each level as a masked boolean matrix-vector product"},
    {0},
};

static const gg_strategy sssp[] = {
    [GG_SSSP_NEAR_FAR] = {GG_BACKEND_CUDA, "near-far", "a sliding window of distances, a launch for each step"},
    [GG_SSSP_RESIDENT] = {GG_BACKEND_CUDA, "resident", "the same steps in one persistent kernel"},
    {0},
};

static const gg_strategy pagerank[] = {
    [GG_PAGERANK_PUSH] = {GG_BACKEND_CUDA, "push", "an atomic add for each edge"},
    [GG_PAGERANK_CUSPARSE] = {GG_BACKEND_CUDA, "cusparse", "cuSPARSE's SpMV on the transpose"},
    [GG_PAGERANK_FUSED] = {GG_BACKEND_CUDA, "fused", "balanced by arcs, with hubs in shared memory"},
    {0},
};

static const gg_strategy communities[] = {
    [GG_COMMUNITIES_HASHED] = {GG_BACKEND_CUDA, "hashed", "registers, or a warp's or blocks' hash tables"},
    {0},
};

static const gg_strategy components[] = {
    [GG_COMPONENTS_PROPAGATE] = {GG_BACKEND_CUDA, "propagate", "the least label spreads a hop in each round"},
    [GG_COMPONENTS_HOOK] = {GG_BACKEND_CUDA, "hook", "hooking whole trees, and pointer jumping"},
    [GG_COMPONENTS_AFFOREST] = {GG_BACKEND_CUDA, "afforest", "lock-free union-find with sampling"},
    {0},
};

static const gg_strategy strong[] = {
    [GG_STRONG_COLOUR] = {GG_BACKEND_CUDA, "colour", "forward-backward search, then trimming and colouring"},
    {0},
};

static const gg_strategy cores[] = {
    [GG_CORES_RESIDENT] = {GG_BACKEND_CUDA, "resident", "all levels and rounds in one persistent kernel"},
    {0},
};

static const gg_strategy triangles[] = {
    {GG_BACKEND_CUDA, "oriented", "a bit matrix, a search or a merge, by the lists' lengths"},
    {0},
};

const gg_strategy *const gg_cuda_ladders[GG_ALGORITHMS] = {
    [GG_ALGORITHM_BETWEENNESS] = betweenness,
    [GG_ALGORITHM_BFS] = bfs,
    [GG_ALGORITHM_SSSP] = sssp,
    [GG_ALGORITHM_PAGERANK] = pagerank,
    [GG_ALGORITHM_KATZ] = pagerank,
    [GG_ALGORITHM_EIGENVECTOR] = pagerank,
    [GG_ALGORITHM_COMMUNITIES] = communities,
    [GG_ALGORITHM_COMPONENTS] = components,
    [GG_ALGORITHM_STRONG_COMPONENTS] = strong,
    [GG_ALGORITHM_CORES] = cores,
    [GG_ALGORITHM_TRIANGLES] = triangles,
    [GG_ALGORITHM_CLUSTERING] = triangles,
};

bool gg_cuda_uses_cusparse(gg_algorithm algorithm, int strategy) {
    return strategy == GG_STRATEGY_AUTO ? algorithm == GG_ALGORITHM_PAGERANK
                                        : gg_cuda_ladders[algorithm] == pagerank && strategy == GG_PAGERANK_CUSPARSE;
}
