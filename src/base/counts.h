/* The step between counting items and putting them in place. */
#ifndef GG_BASE_COUNTS_H
#define GG_BASE_COUNTS_H

#include <stddef.h>
#include <stdint.h>

/* Replaces counts, `stride` apart, by running totals from `total`, and returns the total after them. */
static inline uint64_t gg_accumulate_counts(uint64_t *counts, size_t length, size_t stride, uint64_t total) {
    for (size_t i = 0; i < length; i++) {
        const uint64_t count = counts[i * stride];
        counts[i * stride] = total;
        total += count;
    }
    return total;
}

#endif
