/* The weights of an edge list's rows, merged into those of a CSR's arcs. */
#ifndef GG_CPU_WEIGHTS_H
#define GG_CPU_WEIGHTS_H

#include <stdatomic.h>

#include "cpu/buckets.h"
#include "graph/origin.h"

/* Builds a CSR with weights, as gg_cpu_build_csr() builds one without. Duplicates merge by `merging->rule`, and
 * `merging->mattered` is raised if it did. GG_DUPLICATES_BY_USE gives sums, and `minima` too if they differ.
 *
 * Under `recipe->mirror`, a row `u v w` and a row `v u w` are one edge listed twice, a loop counts once for each row,
 * and both arcs of an edge get the same bits. The result does not depend on the threads.
 * Fails with GG_ERROR_LIMIT if a sum is not finite. On failure `*out` holds nothing. */
gg_status gg_cpu_build_weighted(gg_csr *out, gg_merging *merging, gg_edge_list *edges, const gg_recipe *recipe,
                                const gg_job *job);

/* How weights merge, and what the threads have met. */
typedef struct gg_weigher {
    uint32_t vertices;
    bool mirror;
    gg_duplicates rule;
    atomic_bool overflowed, rule_mattered, minima_differ;
} gg_weigher;

/* Where the merged arcs of a bucket go. They may overwrite its own arcs and weights. */
typedef struct gg_merged_rows {
    double *weights;
    double *minima; /* may be NULL */
    gg_vertex *targets;
    uint32_t *degrees;
} gg_merged_rows;

enum { GG_WEIGHING_SCRATCH = sizeof(double) + 2 * sizeof(gg_edge) }; /* for each arc */

/* The step of gg_cpu_build_weighted() for one bucket of fewer than 2^32 arcs. Returns how many are left. */
size_t gg_weigh_bucket(gg_merged_rows out, gg_weigher *work, const gg_bucket *bucket);

/* Fails with GG_ERROR_LIMIT if a sum was not finite. */
gg_status gg_check_sums(const gg_weigher *work, gg_error *error);

#endif
