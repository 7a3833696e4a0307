/* One awkward graph, under a few random configurations, against the serial answers. */
#ifndef GG_TESTS_TRIAL_H
#define GG_TESTS_TRIAL_H

#include <gpugraph/gpugraph.h>

typedef struct trial_scope {
    gg_backend backend;
    unsigned first_algorithm, algorithms;
} trial_scope;

/* Tells the census of all that trials in this scope should reach. */
void trial_expect(const trial_scope *scope);

/* Prints each failure with its settings, and returns whether there was none. */
bool trial_run(const trial_scope *scope, uint64_t number);

/* The graph and settings of the running trial, as lines of text. */
const char *trial_story(void);

#endif
