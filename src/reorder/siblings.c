/* Insertion for a few keys, and otherwise a radix sort over only the bytes that are out of order. */
#include "reorder/siblings.h"

#include <string.h>

enum { FEW = 48, DIGITS = 256 };

static void insert_each(uint64_t *keys, size_t count, uint64_t mask) {
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t place = i;
        for (; place > 0 && (keys[place - 1] & mask) > (key & mask); place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static void sort_by_byte(uint64_t *keys, uint64_t *spare, size_t count, unsigned shift) {
    uint32_t places[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        places[(keys[i] >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        places[digit] += places[digit - 1];
    for (size_t i = 0; i < count; i++)
        spare[places[(keys[i] >> shift) % DIGITS]++] = keys[i];
    memcpy(keys, spare, count * sizeof *keys);
}

void gg_sort_siblings(uint64_t *keys, uint64_t *spare, size_t count, uint64_t mask) {
    if (count <= FEW) {
        insert_each(keys, count, mask);
        return;
    }
    uint64_t varying = 0;
    size_t descents = 0;
    for (size_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[0];
        descents += (uint32_t)keys[i] < (uint32_t)keys[i - 1];
    }
    for (unsigned shift = descents > 0 ? 0 : 32; shift < 64; shift += 8)
        if (((varying & mask) >> shift) % DIGITS != 0)
            sort_by_byte(keys, spare, count, shift);
}
