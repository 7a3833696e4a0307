/* Renumbering ids that lie close together. Each id sets a bit, and its vertex is the number of bits before that one.
 * A word of the bitmap sits beside the count of all earlier bits, so a look-up touches one cache line. */
#include "loaders/ids/ranking.h"

#include <stdatomic.h>

#include "base/arithmetic.h"
#include "base/error.h"

#define WORD_BITS 32

typedef struct word {
    _Atomic uint32_t bits;
    gg_vertex first; /* the vertex of its lowest set bit */
} word;

typedef struct bitmap {
    const gg_ends *ends;
    word *words;
    size_t word_count;
} bitmap;

/* Without a target that has the instruction, the builtin would be a library call. */
GG_HOT uint32_t count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
    return ((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
}

GG_HOT uint32_t bits_of(const word *at) {
    return atomic_load_explicit(&at->bits, memory_order_relaxed);
}

static bool mark_block(void *context, gg_end_block block, int worker) {
    (void)worker;
    const bitmap *map = context;
    word *const words = map->words;
    for (size_t i = block.first; i < block.count; i += block.stride) {
        const uint64_t step = gg_step_at(&block, i);
        const uint32_t bit = 1U << step % WORD_BITS;
        if (!(bits_of(&words[step / WORD_BITS]) & bit))
            atomic_fetch_or_explicit(&words[step / WORD_BITS].bits, bit, memory_order_relaxed);
    }
    return true;
}

static bool translate_block(void *context, gg_end_block block, int worker) {
    (void)worker;
    const bitmap *map = context;
    const word *const words = map->words;
    for (size_t i = block.first; i < block.count; i += block.stride) {
        const uint64_t step = gg_step_at(&block, i);
        const word *at = &words[step / WORD_BITS];
        block.lowers[i] = at->first + count_bits(bits_of(at) & ((1U << step % WORD_BITS) - 1));
    }
    return true;
}

static gg_status list_steps(gg_id_range *out, const bitmap *map) {
    const gg_job *job = map->ends->job;
    /* The offsets take the bitmap's place later, and counting them now spares a second refusal. */
    const uint64_t beside = gg_max(map->word_count * sizeof(word), out->count * sizeof(uint32_t));
    GG_TRY(gg_require_ranking_memory(map->ends, out->count * sizeof *out->steps + beside, job->error));
    GG_TRY(GG_NEW(out->steps, out->count, job->error));
#pragma omp parallel for num_threads(gg_job_team(job, map->word_count, 1 << 15))
    for (size_t i = 0; i < map->word_count; i++) {
        uint64_t *step = &out->steps[map->words[i].first - map->ends->base];
        for (uint32_t bits = bits_of(&map->words[i]); bits; bits &= bits - 1)
            *step++ = i * WORD_BITS + (unsigned)__builtin_ctz(bits);
    }
    return GG_OK;
}

static gg_status rank(gg_id_range *out, bitmap *map) {
    const gg_ends *ends = map->ends;
    GG_TRY(gg_visit_ends(ends, false, mark_block, map));
    uint64_t next = ends->base;
    for (size_t i = 0; i < map->word_count; i++) {
        map->words[i].first = (gg_vertex)next;
        next += count_bits(bits_of(&map->words[i]));
    }
    if (next > GG_MAX_VERTICES)
        return GG_ERROR_LIMIT;
    out->count = (uint32_t)(next - ends->base);
    if (out->count <= ends->span)
        GG_TRY(list_steps(out, map));
    return gg_visit_ends(ends, true, translate_block, map);
}

gg_status gg_rank_by_bitmap(gg_id_range *out, const gg_ends *ends) {
    bitmap map = {.ends = ends, .word_count = ends->span / WORD_BITS + 1};
    GG_TRY(GG_NEW_ZEROED(map.words, map.word_count, ends->job->error));
    const gg_status status = rank(out, &map);
    free(map.words);
    return status;
}
