/* PageRank. */
#ifndef GPUGRAPH_PAGERANK_H
#define GPUGRAPH_PAGERANK_H

#include <gpugraph/common.h>
#include <gpugraph/graph.h>
#include <gpugraph/result.h>

typedef enum gg_precision { GG_PRECISION_DOUBLE = 0, GG_PRECISION_SINGLE } gg_precision;

typedef struct gg_pagerank_options {
    size_t struct_size;
    const gg_execution *execution;
    const char *strategy; /**< A name from gg_strategy_at(); NULL means "auto". */
    double damping;       /**< From 0 to 1. 0 means 0.85, unless `set_damping` is true. */
    double tolerance;     /**< It stops when a step changes the ranks by less, in L1; 0 means 1e-6. */
    /** By vertex, how likely a teleport is to land there; NULL means evenly. It is scaled to sum to 1. */
    const double *personalization;
    uint32_t max_iterations; /**< 0 means 1000. */
    uint32_t iterations;     /**< If not 0, it takes exactly this many steps. */
    gg_precision precision;  /**< Of the values that travel along arcs. */
    bool set_damping;
    bool weighted; /**< Shares rank by the weights, which the graph must have been made with. */
} gg_pagerank_options;

/** Fails with GG_ERROR_VALUE if the damping or the tolerance is out of range, as gg_pagerank() would. O(1).
 *  Threads: any. */
GG_API gg_status gg_pagerank_check(const gg_pagerank_options *options, gg_error *error);

/** Ranks the vertices by power iteration from the teleport's distribution. O(V + E) a step. A vertex without out-edges,
 *  or whose weights sum to 0, spreads its rank as the teleport does. Ranks sum to 1. Not converging is no failure: see
 *  `stop`. On success the caller frees `*out` with gg_result_free(). Fails with GG_ERROR_VALUE for a personalization
 *  that is negative, not finite or all zero. Threads: exclusive. */
GG_API gg_status gg_pagerank(gg_result **out, gg_graph *graph, const gg_pagerank_options *options, gg_error *error);

/** Why an iteration ended. */
typedef enum gg_stop {
    GG_STOP_CONVERGED = 1,
    GG_STOP_ITERATIONS, /**< It took the steps that were asked for, or `max_iterations`, without converging. */
    GG_STOP_PRECISION,  /**< The tolerance is finer than rounding allows, and more steps would gain nothing. */
} gg_stop;

/** The result owns this and its array, and later versions add fields at the end. */
typedef struct gg_pagerank_answer {
    const double *ranks; /**< By vertex. */
    uint32_t iterations;
    double residual; /**< The L1 change of the last step. */
    gg_stop stop;
    double damping, tolerance; /**< As used. */
    gg_precision precision;
} gg_pagerank_answer;

/** NULL if `result` is not from gg_pagerank(). Valid until the result is freed. O(1). Threads: shared. */
GG_API const gg_pagerank_answer *gg_pagerank_answer_of(const gg_result *result);

#endif
