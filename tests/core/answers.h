/* Comparing two answers to one question. */
#ifndef GG_TESTS_ANSWERS_H
#define GG_TESTS_ANSWERS_H

#include <gpugraph/gpugraph.h>

/* Names a field in which they differ by more than rounding, or returns NULL. Parents may differ. */
const char *answers_difference(const gg_result *result, const gg_result *expected, gg_algorithm algorithm,
                               uint64_t vertices);

/* Likewise for two graphs' descriptions. */
const char *answers_graph_difference(const gg_graph_info *got, const gg_graph_info *want);

#endif
