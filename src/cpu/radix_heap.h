/* One thread's vertices by bucket number, for any range of numbers (after Ahuja, Mehlhorn, Orlin and Tarjan, JACM
 * 1990).
 *
 * A bucket near the current one has a bin of its own. The others share a bin for each highest bit in which they differ
 * from it, and that bin is dealt out again when the current bucket gets there. */
#ifndef GG_CPU_RADIX_HEAP_H
#define GG_CPU_RADIX_HEAP_H

#include <stdlib.h>

#include "graph/csr.h"

enum { GG_NEAR_BITS = 8, GG_NEAR_BINS = 1 << GG_NEAR_BITS, GG_HEAP_BINS = GG_NEAR_BINS + 64 };

#define GG_NO_BUCKET UINT64_MAX

typedef struct gg_heap_entry {
    gg_vertex vertex;
    uint32_t tag; /* a digest of the distance that it was entered with */
} gg_heap_entry;

typedef struct gg_heap_bin {
    gg_heap_entry *entries;
    size_t count, capacity;
    uint64_t least; /* of its buckets, if it has entries */
} gg_heap_bin;

/* A zeroed struct is an empty heap. */
typedef struct gg_radix_heap {
    gg_heap_bin bins[GG_HEAP_BINS];
    uint64_t filled[GG_HEAP_BINS / 64]; /* a bit for each bin */
    bool out_of_memory;                 /* and so an entry was lost */
} gg_radix_heap;

static inline unsigned gg_heap_bin_of(uint64_t bucket, uint64_t current) {
    const uint64_t difference = bucket ^ current;
    return difference < GG_NEAR_BINS ? bucket % GG_NEAR_BINS : GG_NEAR_BINS - 1 + gg_bit_width(difference);
}

static inline void gg_heap_add(gg_radix_heap *heap, gg_heap_entry entry, uint64_t bucket, uint64_t current) {
    const unsigned index = gg_heap_bin_of(bucket, current);
    gg_heap_bin *bin = &heap->bins[index];
    if (__builtin_expect(bin->count == bin->capacity, 0)) {
        const size_t capacity = gg_max(2 * bin->capacity, 64);
        gg_heap_entry *entries = realloc(bin->entries, capacity * sizeof *entries);
        if (!entries) {
            heap->out_of_memory = true;
            return;
        }
        bin->entries = entries;
        bin->capacity = capacity;
    }
    bin->least = bin->count > 0 ? gg_min(bin->least, bucket) : bucket;
    bin->entries[bin->count++] = entry;
    heap->filled[index / 64] |= 1ULL << index % 64;
}

static inline uint64_t gg_heap_least(const gg_radix_heap *heap) {
    for (unsigned word = 0; word < GG_LENGTH(heap->filled); word++)
        if (heap->filled[word])
            return heap->bins[64 * word + (unsigned)__builtin_ctzll(heap->filled[word])].least;
    return GG_NO_BUCKET;
}

/* Moves a bin's entries to `*taken`, whose memory the bin gets in return. */
static inline void gg_heap_take(gg_heap_bin *taken, gg_radix_heap *heap, unsigned index) {
    taken->count = 0;
    if (heap->bins[index].count == 0)
        return;
    const gg_heap_bin spare = *taken;
    *taken = heap->bins[index];
    heap->bins[index] = spare;
    heap->filled[index / 64] &= ~(1ULL << index % 64);
}

#endif
