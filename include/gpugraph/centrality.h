/* Katz and eigenvector centrality, as NetworkX defines them: by in-edges, and with an L2 norm of 1. */
#ifndef GPUGRAPH_CENTRALITY_H
#define GPUGRAPH_CENTRALITY_H

#include <gpugraph/pagerank.h>

typedef struct gg_centrality_options {
    size_t struct_size;
    const gg_execution *execution;
    const char *strategy; /**< A name from gg_strategy_at(); NULL means "auto". */
    /** For Katz, the worth of each further edge of a walk. 0 means one that always converges: 0.1, or if that is less,
     *  0.85 over the highest out-degree or sum of out-weights. gg_eigenvector() ignores it. */
    double alpha;
    double tolerance;        /**< It stops when a step changes the centralities by less, in L1; 0 means 1e-6. */
    uint32_t max_iterations; /**< 0 means 1000. */
    uint32_t iterations;     /**< If not 0, it takes exactly this many steps. */
    bool weighted;           /**< Multiplies by the weights, which the graph must have been made with. */
} gg_centrality_options;

/** Fails with GG_ERROR_VALUE if alpha or the tolerance is out of range, as gg_katz() would. O(1). Threads: any. */
GG_API gg_status gg_centrality_check(const gg_centrality_options *options, gg_error *error);

/** Solves x = alpha A'x + 1 by iterating from x = 1. O(V + E) a step. Not converging in time is no failure: see `stop`.
 *  On success the caller frees `*out` with gg_result_free(). Fails with GG_ERROR_VALUE for a negative weight, if the
 *  iteration diverges or overflows, or if it is still growing at the end of 64 steps or more on a graph with cycles.
 *  Threads: exclusive. */
GG_API gg_status gg_katz(gg_result **out, gg_graph *graph, const gg_centrality_options *options, gg_error *error);

/** Finds the left eigenvector of the largest eigenvalue, by shifted power iteration from equal values. O(V + E) a step.
 *  Not converging in time is no failure: see `stop`. On success the caller frees `*out` with gg_result_free(). Fails
 *  with GG_ERROR_VALUE for a negative weight, or weights so extreme that they overflow. Threads: exclusive. */
GG_API gg_status gg_eigenvector(gg_result **out, gg_graph *graph, const gg_centrality_options *options,
                                gg_error *error);

/** The result owns this and its array, and later versions add fields at the end. */
typedef struct gg_centrality_answer {
    const double *centralities; /**< By vertex. */
    uint32_t iterations;
    double residual; /**< The L1 change of the last step. */
    gg_stop stop;
    double alpha, tolerance; /**< As used. Alpha is 0 for gg_eigenvector(). */
    double eigenvalue;       /**< From gg_eigenvector(). A graph without cycles has 0. */
    bool growing; /**< From gg_katz(): it ended while its change was not shrinking, so alpha may be too large. */
    /** If the graph was found to have no cycles, the number of vertices on a longest path; Katz converges in that many
     *  steps. Otherwise 0. A directed graph is tested if the run did not converge, and by gg_eigenvector() also if a
     *  tolerance above 1e-6 stopped it. */
    uint32_t acyclic_levels;
} gg_centrality_answer;

/** NULL if `result` is from neither gg_katz() nor gg_eigenvector(). Valid until the result is freed. O(1).
 *  Threads: shared. */
GG_API const gg_centrality_answer *gg_centrality_answer_of(const gg_result *result);

#endif
