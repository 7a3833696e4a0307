/* Communities. */
#ifndef GPUGRAPH_COMMUNITIES_H
#define GPUGRAPH_COMMUNITIES_H

#include <gpugraph/common.h>
#include <gpugraph/graph.h>
#include <gpugraph/result.h>

typedef enum gg_community_method { GG_LABEL_PROPAGATION = 0 } gg_community_method;

typedef struct gg_communities_options {
    size_t struct_size;
    const gg_execution *execution;
    const char *strategy; /**< A name from gg_strategy_at(); NULL means "auto". */
    gg_community_method method;
    uint32_t iterations; /**< 0 means 10. */
} gg_communities_options;

/** Finds communities by label propagation, as LDBC Graphalytics defines it (CDLP). O(V + E) an iteration. Each vertex
 *  begins as its own label. In an iteration, all at once take the commonest label of their neighbours, and the first in
 *  id order of those that tie. In a directed graph in-edges and out-edges each give a vote. On success the caller frees
 *  `*out` with gg_result_free(). Fails only as any call can. Threads: exclusive. */
GG_API gg_status gg_communities(gg_result **out, gg_graph *graph, const gg_communities_options *options,
                                gg_error *error);

/** The result owns this and its arrays, and later versions add fields at the end. */
typedef struct gg_communities_answer {
    const gg_vertex *labels; /**< By vertex. A label need not be a member of its own community. */
    const uint32_t *sizes;   /**< By label, the size of its community; 0 for a vertex that is no label. */
    uint64_t communities;
    uint64_t largest;    /**< The size of the largest. */
    uint64_t singles;    /**< Communities of one vertex. */
    uint32_t iterations; /**< Fewer than were asked for if one changed nothing, since no later one would. */
    uint64_t changed;    /**< The vertices whose label the last iteration changed. */
    double modularity;   /**< Without weights, and directed if the graph is; 0 without edges. */
} gg_communities_answer;

/** NULL if `result` is not from gg_communities(). Valid until the result is freed. O(1). Threads: shared. */
GG_API const gg_communities_answer *gg_communities_answer_of(const gg_result *result);

#endif
