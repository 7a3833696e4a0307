/* The parts of label propagation on the CPU. */
#ifndef GG_CPU_COMMUNITIES_H
#define GG_CPU_COMMUNITIES_H

#include "base/job.h"
#include "graph/communities.h"

/* The 64-bit words that gg_cpu_commonest() needs for its table. */
uint64_t gg_cpu_table_words(uint32_t votes);

/* The commonest of one or more labels, and the least of those that tie. */
gg_vertex gg_cpu_commonest(const gg_vertex *votes, uint32_t count, uint64_t *table);

/* Likewise for a row's labels, on all threads. `counts` has a zero for each label, before and after. */
gg_vertex gg_cpu_commonest_together(const gg_voters *row, const gg_vertex *labels, uint64_t *counts, int threads);

/* `volumes` has a zero for each label, and if the graph is not symmetric, two. They are left as sums. */
gg_modularity_sums gg_cpu_modularity(const gg_electorate *graph, const gg_communities_task *task, uint64_t *volumes,
                                     int threads);

#endif
