/* Breadth-first search. */
#ifndef GPUGRAPH_BFS_H
#define GPUGRAPH_BFS_H

#include <gpugraph/common.h>
#include <gpugraph/graph.h>
#include <gpugraph/result.h>

#define GG_UNREACHED UINT32_MAX

typedef struct gg_bfs_options {
    size_t struct_size;
    const gg_execution *execution;
    const char *strategy;     /**< A name from gg_strategy_at(); NULL means "auto". */
    const gg_vertex *sources; /**< With none, the search starts at the first vertex of the highest out-degree. */
    size_t source_count;
    bool parents;       /**< Also finds a shortest-path tree. */
    bool limit_depth;   /**< Makes a `max_depth` of 0 a limit too. */
    uint32_t max_depth; /**< If not 0, vertices more hops away stay unreached. */
} gg_bfs_options;

/** Finds the hop count from the nearest source to every vertex. O(V + E). On success the caller frees `*out` with
 *  gg_result_free(). A graph without vertices gives an empty result. Every failure, GG_ERROR_NO_SUCH_VERTEX and
 *  GG_ERROR_CANCELLED among them, leaves the graph usable. Threads: exclusive. */
GG_API gg_status gg_bfs(gg_result **out, gg_graph *graph, const gg_bfs_options *options, gg_error *error);

/** The result owns this and its arrays, and later versions add fields at the end. */
typedef struct gg_bfs_answer {
    const uint32_t *distances; /**< By vertex; GG_UNREACHED where there is no path. */
    const gg_vertex *parents;  /**< NULL unless asked for. A source is its own parent; GG_NO_VERTEX if unreached. */
    const gg_vertex *sources;  /**< Ascending, without repeats. */
    size_t source_count;
    uint64_t reached;            /**< Sources included. */
    uint32_t depth;              /**< The greatest distance. */
    const uint32_t *level_sizes; /**< Vertices at each distance from 0 to `depth`. */
} gg_bfs_answer;

/** NULL if `result` is not from gg_bfs(). Valid until the result is freed. O(1). Threads: shared. */
GG_API const gg_bfs_answer *gg_bfs_answer_of(const gg_result *result);

#endif
