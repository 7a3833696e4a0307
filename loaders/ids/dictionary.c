/* Nearly every id has been seen before, so a look-up takes no lock and writes nothing. Only a new id locks its shard. A
 * shard that grows leaves its old table in place for those still reading it, who at worst take the lock in vain.
 *
 * A look-up misses the cache twice, for the slot and for the word. Ids come in batches, so that those misses overlap.
 */
#include "loaders/ids/dictionary.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/timer.h"
#include "loaders/ids/ranking.h"

#define SHARD_BITS 8
#define SHARDS (1 << SHARD_BITS)
#define FIRST_SLOTS 8
#define BYTES_A_WORD 48 /* beside its text: 20 for its head and its padding, and 28 while it is sorted */

_Static_assert(GG_ID_BYTES_MAX <= UINT16_MAX, "a word's length has to fit");

typedef struct slot {
    uint64_t hash; /* written before the word */
    const gg_word *_Atomic word;
} slot;

typedef struct table {
    size_t mask;
    _Alignas(16) slot slots[];
} table;

struct gg_dictionary {
    uint64_t seed; /* fresh each time, so that no file can be slow by design */
    int workers;
    gg_arena *arenas;
    table *_Atomic tables[SHARDS];
    struct shard {
        pthread_mutex_t lock;
        size_t count;
    } shards[SHARDS];
    atomic_uint_fast64_t count, bytes;
};

gg_dictionary *gg_dictionary_new(const gg_job *job) {
    gg_dictionary *self = gg_allocate_zeroed(1, sizeof *self, job->error);
    if (!self || GG_NEW_ZEROED(self->arenas, (size_t)job->threads, job->error) != GG_OK) {
        free(self);
        return NULL;
    }
    self->workers = job->threads;
    self->seed = (uint64_t)(gg_now() * 1e9) * UINT64_C(0x9E3779B97F4A7C15) ^ (uintptr_t)self;
    for (size_t i = 0; i < SHARDS; i++)
        (void)pthread_mutex_init(&self->shards[i].lock, NULL);
    return self;
}

void gg_dictionary_free(gg_dictionary *dictionary) {
    if (!dictionary)
        return;
    for (size_t i = 0; i < SHARDS; i++)
        (void)pthread_mutex_destroy(&dictionary->shards[i].lock);
    for (int i = 0; i < dictionary->workers; i++)
        gg_arena_release(&dictionary->arenas[i]);
    free(dictionary->arenas);
    free(dictionary);
}

GG_HOT uint64_t fold(uint64_t value) {
    __extension__ const unsigned __int128 product = (unsigned __int128)value * UINT64_C(0xD6E8FEB86659FD93);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* The last word of an id, without the bytes behind it. From 1 to 8 bytes are left. */
GG_HOT uint64_t last_word(const char *at, size_t left) {
    return gg_load_word(at) << (64 - 8 * left);
}

GG_HOT uint64_t hash_of(gg_span id, uint64_t seed) {
    uint64_t hash = seed + gg_span_length(id);
    for (; gg_span_length(id) > 8; id.begin += 8)
        hash = fold(hash ^ gg_load_word(id.begin));
    return fold(fold(hash ^ last_word(id.begin, gg_span_length(id))));
}

GG_HOT bool spells(const gg_word *word, gg_span id) {
    if (word->length != gg_span_length(id))
        return false;
    const char *at = word->bytes;
    uint64_t differences = 0;
    for (; gg_span_length(id) > 8; id.begin += 8, at += 8)
        differences |= gg_load_word(at) ^ gg_load_word(id.begin);
    return (differences | (last_word(at, gg_span_length(id)) ^ last_word(id.begin, gg_span_length(id)))) == 0;
}

GG_HOT table *table_for(const gg_dictionary *self, uint64_t hash) {
    return atomic_load_explicit(&self->tables[hash >> (64 - SHARD_BITS)], memory_order_acquire);
}

/* The first word with this hash that spells `id`, or without one, the first with this hash. NULL if there is none. */
GG_HOT const gg_word *find(const table *in, uint64_t hash, const gg_span *id) {
    for (size_t at = hash; in; at++) {
        const slot *here = &in->slots[at & in->mask];
        const gg_word *word = atomic_load_explicit(&here->word, memory_order_acquire);
        if (!word || (here->hash == hash && (!id || spells(word, *id))))
            return word;
    }
    return NULL;
}

static void put(table *in, uint64_t hash, const gg_word *word) {
    size_t at = hash & in->mask;
    while (atomic_load_explicit(&in->slots[at].word, memory_order_relaxed))
        at = (at + 1) & in->mask;
    in->slots[at].hash = hash;
    atomic_store_explicit(&in->slots[at].word, word, memory_order_release);
}

static table *grown(const table *old, gg_arena *arena) {
    const size_t slots = old ? 2 * (old->mask + 1) : FIRST_SLOTS;
    table *next = gg_arena_take(arena, sizeof *next + slots * sizeof(slot));
    if (!next)
        return NULL;
    next->mask = slots - 1;
    memset(next->slots, 0, slots * sizeof(slot));
    for (size_t at = 0; old && at <= old->mask; at++)
        if (old->slots[at].word)
            put(next, old->slots[at].hash, old->slots[at].word);
    return next;
}

/* The caller holds the shard's lock. Returns NULL when out of memory. */
static const gg_word *insert(gg_dictionary *self, size_t shard, uint64_t hash, gg_span id, gg_arena *arena) {
    table *in = self->tables[shard];
    const gg_word *known = find(in, hash, &id);
    if (known)
        return known;
    if (!in || 3 * self->shards[shard].count >= 2 * in->mask) {
        in = grown(in, arena);
        if (!in)
            return NULL;
        self->bytes += (in->mask + 1) * sizeof(slot);
        atomic_store_explicit(&self->tables[shard], in, memory_order_release);
    }
    gg_word *word = gg_arena_take(arena, offsetof(gg_word, bytes) + gg_divide_up(gg_span_length(id), 8) * 8);
    if (!word)
        return NULL;
    word->number = (uint32_t)gg_min(self->count++, GG_MAX_VERTICES);
    word->length = (uint16_t)gg_span_length(id);
    self->bytes += 2 * (uint64_t)word->length + BYTES_A_WORD;
    memcpy(word->bytes, id.begin, word->length);
    self->shards[shard].count++;
    put(in, hash, word);
    return word;
}

gg_status gg_dictionary_add(gg_dictionary *dictionary, const gg_span *ids, size_t count, uint32_t *numbers, int worker,
                            gg_error *error) {
    uint64_t hashes[GG_WORDS_AT_ONCE];
    const gg_word *words[GG_WORDS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_of(ids[i], dictionary->seed);
        const table *in = table_for(dictionary, hashes[i]);
        if (in)
            __builtin_prefetch(&in->slots[hashes[i] & in->mask]);
    }
    for (size_t i = 0; i < count; i++) {
        words[i] = find(table_for(dictionary, hashes[i]), hashes[i], NULL);
        __builtin_prefetch(words[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const gg_word *word = words[i];
        if (!GG_LIKELY(word && spells(word, ids[i]))) {
            const size_t shard = hashes[i] >> (64 - SHARD_BITS);
            (void)pthread_mutex_lock(&dictionary->shards[shard].lock);
            word = insert(dictionary, shard, hashes[i], ids[i], &dictionary->arenas[worker]);
            (void)pthread_mutex_unlock(&dictionary->shards[shard].lock);
            if (!word)
                return GG_FAIL(error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
            if (word->number == GG_MAX_VERTICES)
                return GG_FAIL(error, GG_ERROR_LIMIT, GG_TOO_MANY_IDS, GG_MAX_VERTICES);
        }
        numbers[i] = word->number;
    }
    return GG_OK;
}

uint32_t gg_dictionary_count(const gg_dictionary *dictionary) {
    return (uint32_t)dictionary->count;
}

uint64_t gg_dictionary_bytes(const gg_dictionary *dictionary) {
    return dictionary->bytes;
}

typedef struct listing {
    const gg_dictionary *dictionary;
    const gg_word **words;
} listing;

static bool list_shard(void *context, size_t shard, int worker) {
    (void)worker;
    const listing *work = context;
    const table *in = work->dictionary->tables[shard];
    for (size_t at = 0; in && at <= in->mask; at++) {
        const gg_word *word = in->slots[at].word;
        if (word)
            work->words[word->number] = word;
    }
    return true;
}

gg_status gg_dictionary_list(const gg_word **words, const gg_dictionary *dictionary, const gg_job *job) {
    return gg_parallel_for(job, GG_RANKING_PHASE, SHARDS, list_shard, &(listing){dictionary, words});
}
