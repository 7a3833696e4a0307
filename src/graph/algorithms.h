/* The table of algorithms. A row `own(ID, NAME, TASK)` makes the field NAME of gg_backend_table, and declares and lists
 * these, which the algorithm's own files define:
 *
 *     gg_NAME_method                      src/api/NAME.c
 *     gg_cpu_NAME, gg_cpu_NAME_ladder     src/cpu/NAME.c
 *     gg_cuda_NAME                        src/cuda/NAME.c
 *
 * A `variant` has only the first, and runs on the functions of the row above it. */
#ifndef GG_GRAPH_ALGORITHMS_H
#define GG_GRAPH_ALGORITHMS_H

#include "graph/betweenness.h"
#include "graph/bfs.h"
#include "graph/communities.h"
#include "graph/components.h"
#include "graph/cores.h"
#include "graph/pagerank.h"
#include "graph/paths.h"
#include "graph/triangles.h"

/* clang-format off */
#define GG_EACH_ALGORITHM(own, variant)                                                                                \
    own(GG_ALGORITHM_BFS, bfs, gg_bfs_task)                                                                            \
    own(GG_ALGORITHM_SSSP, sssp, gg_sssp_task)                                                                         \
    own(GG_ALGORITHM_PAGERANK, pagerank, gg_pagerank_task)                                                             \
    variant(GG_ALGORITHM_KATZ, katz)                                                                                   \
    variant(GG_ALGORITHM_EIGENVECTOR, eigenvector)                                                                     \
    own(GG_ALGORITHM_BETWEENNESS, betweenness, gg_betweenness_task)                                                    \
    own(GG_ALGORITHM_COMMUNITIES, communities, gg_communities_task)                                                    \
    own(GG_ALGORITHM_COMPONENTS, components, gg_components_task)                                                       \
    own(GG_ALGORITHM_STRONG_COMPONENTS, strong, gg_components_task)                                                    \
    own(GG_ALGORITHM_CORES, cores, gg_cores_task)                                                                      \
    own(GG_ALGORITHM_TRIANGLES, triangles, gg_triangles_task)                                                          \
    variant(GG_ALGORITHM_CLUSTERING, clustering)
/* clang-format on */

#define GG_SKIP(...)

#endif
