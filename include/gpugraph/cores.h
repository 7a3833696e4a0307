/* Core numbers. */
#ifndef GPUGRAPH_CORES_H
#define GPUGRAPH_CORES_H

#include <gpugraph/common.h>
#include <gpugraph/graph.h>
#include <gpugraph/result.h>

typedef struct gg_cores_options {
    size_t struct_size;
    const gg_execution *execution;
    const char *strategy; /**< A name from gg_strategy_at(); NULL means "auto". */
} gg_cores_options;

/** Finds each vertex's core number: the greatest k for which it is in a subgraph where all have k neighbours or more.
 *  Directions and loops are ignored, and two opposite arcs are one edge. O(V + E). On success the caller frees `*out`
 *  with gg_result_free(). Fails only as any call can. Threads: exclusive. */
GG_API gg_status gg_cores(gg_result **out, gg_graph *graph, const gg_cores_options *options, gg_error *error);

/** The result owns this and its arrays, and later versions add fields at the end. */
typedef struct gg_cores_answer {
    const uint32_t *cores;       /**< By vertex. */
    const uint32_t *shell_sizes; /**< How many vertices have each core number from 0 to `degeneracy`. */
    uint32_t degeneracy;         /**< The greatest core number; 0 without vertices. */
} gg_cores_answer;

/** NULL if `result` is not from gg_cores(). Valid until the result is freed. O(1). Threads: shared. */
GG_API const gg_cores_answer *gg_cores_answer_of(const gg_result *result);

#endif
