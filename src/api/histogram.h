/* Counting how often each value of a column occurs. */
#ifndef GG_API_HISTOGRAM_H
#define GG_API_HISTOGRAM_H

#include "base/job.h"

typedef struct gg_histogram {
    uint32_t *sizes; /* by value, from 0 to `greatest`; the caller frees them */
    uint32_t greatest;
    uint32_t counted;
} gg_histogram;

/* Values from `count` on, such as GG_UNREACHED, are left out. */
gg_status gg_count_values(gg_histogram *out, const uint32_t *values, uint32_t count, const gg_job *job);

#endif
