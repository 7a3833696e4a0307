/* Connected components. */
#ifndef GPUGRAPH_COMPONENTS_H
#define GPUGRAPH_COMPONENTS_H

#include <gpugraph/common.h>
#include <gpugraph/graph.h>
#include <gpugraph/result.h>

typedef struct gg_components_options {
    size_t struct_size;
    const gg_execution *execution;
    const char *strategy; /**< A name from gg_strategy_at(); NULL means "auto". */
} gg_components_options;

/** Finds the connected components, which in a directed graph are the weak ones. Nearly O(V + E). On success the caller
 *  frees `*out` with gg_result_free(). Fails only as any call can. Threads: exclusive. */
GG_API gg_status gg_components(gg_result **out, gg_graph *graph, const gg_components_options *options, gg_error *error);

/** Finds the strong components, in which each vertex has a path to every other. Its strategies are those of
 *  GG_ALGORITHM_STRONG_COMPONENTS. The CPU's default takes O(V + E), and colouring sweeps the arcs a number of times
 *  that grows with log V on a chain. On success the caller frees `*out` with gg_result_free(). Fails only as any call
 *  can. Threads: exclusive. */
GG_API gg_status gg_strong_components(gg_result **out, gg_graph *graph, const gg_components_options *options,
                                      gg_error *error);

/** The result owns this and its arrays, and later versions add fields at the end. */
typedef struct gg_components_answer {
    const gg_vertex *labels; /**< By vertex, the first vertex of its component. */
    const uint32_t *sizes;   /**< By label, the size of its component; 0 for a vertex that is no label. */
    uint64_t components;
    uint64_t largest; /**< The size of the largest. */
    uint64_t singles; /**< Components of one vertex. */
} gg_components_answer;

/** NULL if `result` is from neither of those functions. Valid until the result is freed. O(1). Threads: shared. */
GG_API const gg_components_answer *gg_components_answer_of(const gg_result *result);

#endif
