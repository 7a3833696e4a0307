/* What the tests of algorithms share whose answer is one exact integer for each vertex. */
#ifndef GG_TESTS_CONFORMANCE_EXACT_H
#define GG_TESTS_CONFORMANCE_EXACT_H

#include "core/conformance.h"

typedef struct exact_algorithm {
    gg_algorithm id;
    gg_status (*run)(gg_result **out, gg_graph *graph, const char *strategy, const gg_execution *execution,
                     gg_error *error);
    const uint32_t *(*values)(const gg_result *result);
} exact_algorithm;

/* Every strategy gives `expected`. If that is NULL, they give what `serial` does, and that passes the verifier. */
void exact_assert_strategies(const exact_algorithm *subject, gg_graph *graph, const uint32_t *expected,
                             const char *name);

/* Likewise, and again in a random ordering. It frees the graph. */
void exact_assert_orderings(const exact_algorithm *subject, gg_graph *graph, const uint32_t *expected,
                            const char *name);

/* Cancels each strategy at ever later reports until it gets through. Then a traced run is right, and so is a repeated
 * one, with no more memory on the card. It frees the graph. */
void exact_assert_interruptions(const exact_algorithm *subject, gg_graph *graph);

#endif
