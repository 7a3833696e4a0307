/* Checking many answers to one question. The first that passes gg_result_verify() is kept, and the later ones are
 * compared with it, which is far cheaper. */
#ifndef GG_CLI_ANSWER_H
#define GG_CLI_ANSWER_H

#include <gpugraph/gpugraph.h>

/* What every strategy must agree on, by vertex. One of the arrays is set. */
typedef struct answer_values {
    const char *name; /* such as "ranks" */
    const uint32_t *integers;
    const uint64_t *counts;
    const double *reals;
} answer_values;

/* Starts as {0}. Integers are kept as a digest, since the answers from many sources can outweigh a sparse graph. */
typedef struct known_answer {
    bool known;
    uint64_t digest;
    double *reals; /* the owner frees them */
} known_answer;

/* Fails with GG_ERROR_WRONG_ANSWER. */
gg_status check_answer(known_answer *right, answer_values values, const gg_result *result, gg_graph *graph,
                       const gg_execution *execution, gg_error *error);

enum { SKETCH_SUMS = 4 };

/* An answer in a few bytes, for comparing across processes. Reals are summed with pseudo-random signs. */
typedef struct sketch {
    bool made;
    uint64_t digest;
    double sums[SKETCH_SUMS], norm;
} sketch;

sketch sketch_of(answer_values values, uint64_t vertices);
bool sketches_agree(const sketch *a, const sketch *b);

/* The vertex of a seed's draw, counted from 1. */
gg_vertex draw_vertex(uint64_t seed, int draw, uint64_t vertices);

#endif
