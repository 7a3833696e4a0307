/* NVTX ranges, which name the phases on a profiler's timeline. Without a profiler they cost a few nanoseconds. */
#ifndef GG_BASE_RANGE_H
#define GG_BASE_RANGE_H

#include <gpugraph/common.h>

void gg_range_begin(const char *name);

/* Returns `status`. */
gg_status gg_range_end(gg_status status);

/* Makes a call inside a range, and yields its status. */
#define GG_IN_RANGE(name, call) (gg_range_begin(name), gg_range_end(call))

#endif
