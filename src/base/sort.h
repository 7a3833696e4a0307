/* Sorting 64-bit keys on all threads. */
#ifndef GG_BASE_SORT_H
#define GG_BASE_SORT_H

#include "base/job.h"

/* A stable sort by the bits from `low_bit` up, of keys that are at most `greatest`. It may free the array and leave
 * another in its place, even on failure. */
gg_status gg_sort_keys(uint64_t **keys, size_t count, unsigned low_bit, uint64_t greatest, const char *phase,
                       const gg_job *job);

#endif
