/* Running any algorithm through one call. */
#ifndef GG_TESTS_ANY_H
#define GG_TESTS_ANY_H

#include <gpugraph/gpugraph.h>

enum { ANY_ALGORITHMS = GG_ALGORITHM_COMMUNITIES + 1 };

/* Searches find parents, rankings take 10 steps and use any weights, and betweenness has 3 sources. */
gg_status any_run(gg_result **out, gg_graph *graph, gg_algorithm algorithm, const char *strategy,
                  const gg_execution *execution, gg_error *error);

#endif
