/* The edges from one community to each other one: a hash table that a thread empties and fills again and again. */
#ifndef GG_REORDER_TALLY_H
#define GG_REORDER_TALLY_H

#include <gpugraph/common.h>

#include "base/arithmetic.h"

typedef struct gg_link {
    gg_vertex target;
    uint32_t edges; /* it stops at its greatest value */
} gg_link;

/* A zeroed struct is empty. */
typedef struct gg_tally {
    gg_link *links;  /* in the order of their arrival, with room for half as many as there are slots */
    uint32_t *slots; /* 1 + an index into `links`, or 0 */
    uint32_t count;
    unsigned bits, allocated_bits; /* 2^bits slots are in use, so that a small tally stays in the cache */
    char gap[64];                  /* keeps the next thread's tally off this cache line */
} gg_tally;

/* Makes room for `more` new targets. Returns false if out of memory. */
bool gg_tally_reserve(gg_tally *tally, uint32_t more);

void gg_tally_empty(gg_tally *tally);
void gg_tally_release(gg_tally *tally);

static inline uint32_t *gg_tally_slot(const gg_tally *tally, gg_vertex target) {
    const uint64_t mask = (1ULL << tally->bits) - 1;
    uint64_t slot = target * 0x9E3779B97F4A7C15ULL >> (64 - tally->bits);
    while (tally->slots[slot] && tally->links[tally->slots[slot] - 1].target != target)
        slot = (slot + 1) & mask;
    return &tally->slots[slot];
}

static inline void gg_tally_add(gg_tally *tally, gg_link link) {
    uint32_t *slot = gg_tally_slot(tally, link.target);
    if (*slot) {
        gg_link *known = &tally->links[*slot - 1];
        known->edges = (uint32_t)gg_min((uint64_t)known->edges + link.edges, UINT32_MAX);
    } else {
        tally->links[tally->count++] = link;
        *slot = tally->count;
    }
}

#endif
