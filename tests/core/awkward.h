/* An endless series of awkward graphs, and of questions about them. */
#ifndef GG_TESTS_AWKWARD_H
#define GG_TESTS_AWKWARD_H

#include "core/any.h"
#include "core/shapes.h"
#include "support/support.h"

enum { AWKWARD_MOST_SOURCES = 4 };

typedef struct awkward {
    shape rows;
    double *weights; /* by row, or NULL */
    gg_direction direction;
    gg_duplicates duplicates;
    char description[256];
    gg_vertex sources[AWKWARD_MOST_SOURCES]; /* of the latest question */
    double *personalization;                 /* likewise */
} awkward;

/* These draw from the `uint64_t *seed` that is in scope. */
#define BELOW(bound) ((uint32_t)test_random(seed, (bound)))
#define ONE_IN(count) (BELOW(count) == 0)
#define ONE_OF(type, ...) ((const type[]){__VA_ARGS__}[BELOW(sizeof((const type[]){__VA_ARGS__}) / sizeof(type))])

void awkward_draw(awkward *graph, uint64_t *seed);
void awkward_release(awkward *graph);

/* The question is valid until the next is drawn. */
any_question awkward_question(awkward *graph, gg_algorithm algorithm, uint64_t *seed);

/* Fills in a random permutation. */
void awkward_shuffle(gg_vertex *positions, uint32_t vertices, uint64_t *seed);

#endif
