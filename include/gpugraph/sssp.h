/* Shortest paths by the weights of the edges. */
#ifndef GPUGRAPH_SSSP_H
#define GPUGRAPH_SSSP_H

#include <gpugraph/common.h>
#include <gpugraph/graph.h>
#include <gpugraph/result.h>

typedef struct gg_sssp_options {
    size_t struct_size;
    const gg_execution *execution;
    const char *strategy;     /**< A name from gg_strategy_at(); NULL means "auto". */
    const gg_vertex *sources; /**< With none, the search starts at the first vertex of the highest out-degree. */
    size_t source_count;
    bool parents;        /**< Also finds a shortest-path tree. */
    bool limit_distance; /**< Makes a `max_distance` of 0 a limit too. */
    double max_distance; /**< If not 0, vertices farther away stay unreached. */
} gg_sssp_options;

/** Finds the distance from the nearest source to every vertex. An edge's length is its weight, the least one if it was
 *  repeated, and 1 in a graph that was made without weights. About O(V + E), and O(V E) at worst but for "serial". On
 *  success the caller frees `*out` with gg_result_free(). A graph without vertices gives an empty result. Fails with
 *  GG_ERROR_VALUE for a negative weight or a distance that no double holds, and names the edge. Every failure leaves
 *  the graph usable. Threads: exclusive. */
GG_API gg_status gg_sssp(gg_result **out, gg_graph *graph, const gg_sssp_options *options, gg_error *error);

/** The result owns this and its arrays, and later versions add fields at the end. */
typedef struct gg_sssp_answer {
    const double *distances;  /**< By vertex; infinity where there is no path. The same bits from every strategy. */
    const gg_vertex *parents; /**< NULL unless asked for. A source is its own parent; GG_NO_VERTEX if unreached. */
    const gg_vertex *sources; /**< Ascending, without repeats. */
    size_t source_count;
    uint64_t reached;    /**< Sources included. */
    gg_vertex farthest;  /**< The first vertex at the greatest distance; GG_NO_VERTEX in an empty graph. */
    bool whole;          /**< Whether every length is a whole number. */
    bool exact_integers; /**< Whether also every distance is below 2^53, so that no sum was rounded. */
} gg_sssp_answer;

/** NULL if `result` is not from gg_sssp(). Valid until the result is freed. O(1). Threads: shared. */
GG_API const gg_sssp_answer *gg_sssp_answer_of(const gg_result *result);

#endif
