/* Checking that a graph kept its edges, by Freivalds' test: two matrices that give the same product with a random
 * vector are the same. The product is one step of PageRank, which takes and gives its vectors by vertex. */
#ifndef GG_CLI_FINGERPRINT_H
#define GG_CLI_FINGERPRINT_H

#include "commands.h"

/* The caller frees `*out` with gg_result_free(). */
gg_status take_fingerprint(gg_result **out, invocation *call);

/* Fails with GG_ERROR_WRONG_ANSWER unless the graph's ordering is a permutation and its edges are those of `before`. */
gg_status verify_ordering(invocation *call, const gg_result *before);

#endif
