#include "reorder/tally.h"

#include <string.h>

#include "base/memory.h"

enum { LEAST_BITS = 8 };

static bool grow(gg_tally *tally, unsigned bits) {
    gg_link *links = gg_allocate(1ULL << (bits - 1), sizeof *links, NULL);
    if (!links)
        return false;
    if (tally->count > 0)
        memcpy(links, tally->links, tally->count * sizeof *links);
    free(tally->links);
    free(tally->slots);
    tally->links = links;
    tally->slots = gg_allocate(1ULL << bits, sizeof *tally->slots, NULL);
    tally->allocated_bits = tally->slots ? bits : 0;
    return tally->slots != NULL;
}

bool gg_tally_reserve(gg_tally *tally, uint32_t more) {
    const uint64_t slots = 2 * ((uint64_t)tally->count + more);
    if (tally->bits > 0 && slots <= 1ULL << tally->bits)
        return true;
    const unsigned bits = (unsigned)gg_max(gg_bit_width(slots), LEAST_BITS);
    if (bits > tally->allocated_bits && !grow(tally, bits))
        return false;
    tally->bits = bits;
    memset(tally->slots, 0, sizeof *tally->slots << bits);
    for (uint32_t i = 0; i < tally->count; i++)
        *gg_tally_slot(tally, tally->links[i].target) = i + 1;
    return true;
}

void gg_tally_empty(gg_tally *tally) {
    tally->count = tally->bits = 0;
}

void gg_tally_release(gg_tally *tally) {
    free(tally->links);
    free(tally->slots);
    *tally = (gg_tally){0};
}
