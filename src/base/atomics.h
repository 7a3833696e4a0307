/* Atomic updates of plain arrays that C has no single operation for. Each reads first, as most change nothing. */
#ifndef GG_BASE_ATOMICS_H
#define GG_BASE_ATOMICS_H

#include <stdbool.h>
#include <stdint.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it */
static inline void gg_lower_to(uint32_t *place, uint32_t value) {
    for (uint32_t seen = __atomic_load_n(place, __ATOMIC_RELAXED); value < seen;)
        if (__atomic_compare_exchange_n(place, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            return;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): likewise */
static inline void gg_raise_to(uint32_t *place, uint32_t value) {
    for (uint32_t seen = __atomic_load_n(place, __ATOMIC_RELAXED); value > seen;)
        if (__atomic_compare_exchange_n(place, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            return;
}

#endif
