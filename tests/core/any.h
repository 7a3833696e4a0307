/* Running any algorithm through one call. */
#ifndef GG_TESTS_ANY_H
#define GG_TESTS_ANY_H

#include <gpugraph/gpugraph.h>

enum { ANY_ALGORITHMS = GG_ALGORITHM_COMMUNITIES + 1 };

extern const char *const any_names[ANY_ALGORITHMS];

/* The options of all algorithms. Each takes those that it has. */
typedef struct any_question {
    gg_algorithm algorithm;
    const gg_vertex *sources;
    size_t source_count;
    const double *personalization;
    double limit; /* of the depth or the distance */
    double damping, alpha, tolerance;
    uint64_t samples, seed;
    uint32_t iterations, max_iterations;
    gg_precision precision;
    bool parents, limited, set_damping, weighted, normalize;
} any_question;

gg_status any_ask(gg_result **out, gg_graph *graph, const any_question *question, const char *strategy,
                  const gg_execution *execution, gg_error *error);

/* Searches find parents, rankings take 10 steps and use any weights, and betweenness has 3 sources. */
gg_status any_run(gg_result **out, gg_graph *graph, gg_algorithm algorithm, const char *strategy,
                  const gg_execution *execution, gg_error *error);

/* The bytes that a refusal for too low a `device_memory` asks for; 0 for any other message. */
uint64_t any_amount_needed(const gg_error *error);

#endif
