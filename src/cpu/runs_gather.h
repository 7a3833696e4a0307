/* Reading the arcs of buckets back from all runs, in the order of their rows. */
#ifndef GG_CPU_RUNS_GATHER_H
#define GG_CPU_RUNS_GATHER_H

#include "cpu/runs.h"

enum { GG_MOST_GATHERED = 1024 }; /* IOV_MAX */

/* Fills the arrays of `count` whole buckets whose indices are consecutive. Threads may call it at once. */
gg_status gg_gather_buckets(const gg_bucket *buckets, size_t count, const gg_runs *runs, gg_error *error);

/* These two pass over a bucket that is too large to hold. The first counts the arcs of each of its rows, up to
 * UINT32_MAX, into zeroed places by vertex. The second fills the arrays of `part`, which has some of those rows. */
gg_status gg_count_bucket_rows(uint32_t *counts, size_t index, const gg_runs *runs);
gg_status gg_gather_rows(const gg_bucket *part, const gg_runs *runs);

#endif
