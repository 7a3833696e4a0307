/* Renumbering scattered ids through one hash table that all threads fill.
 *
 * A HyperLogLog sketch (Flajolet, Fusy, Gandouet and Meunier, 2007) sizes the table, so it never grows. Each end is
 * replaced by its slot, the distinct ids alone are sorted, and a last pass turns slots into vertices. The hash has a
 * fresh seed each time, so no file can be slow by design, and the result does not depend on it. */
#include "loaders/ids/ranking.h"

#include <math.h>
#include <stdatomic.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/sort.h"
#include "base/timer.h"

#define SKETCH_BITS 10 /* a standard error of 3% */
#define REGISTERS (1 << SKETCH_BITS)
#define SLOTS_PER_ID 2
#define PART_SLOTS ((size_t)1 << 16)
#define AHEAD 32 /* ends between a prefetch and its use */

typedef struct sketch {
    uint8_t registers[REGISTERS];
} sketch;

/* A slot holds a step, and 0 if it is empty. The step 0 itself, which always occurs, owns slot 0. */
typedef struct table {
    const gg_ends *ends;
    uint64_t seed;
    sketch *sketches; /* by worker */
    _Atomic uint64_t *slots;
    size_t capacity;
    atomic_bool full;
    size_t *part_starts; /* where each part of the table goes in `steps` */
    uint64_t *steps;
    size_t count;
    gg_vertex *vertices; /* by slot */
} table;

GG_HOT uint64_t hash_of(uint64_t step, uint64_t seed) {
    uint64_t hash = (step ^ seed) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
}

GG_HOT size_t home_of(uint64_t step, uint64_t seed, size_t capacity) {
    return step ? 1 + ((hash_of(step, seed) >> 32) * (capacity - 1) >> 32) : 0;
}

GG_HOT uint64_t step_in(const _Atomic uint64_t *slot) {
    return atomic_load_explicit(slot, memory_order_relaxed);
}

/* Finds or claims a step's slot, from its home on. Returns `capacity` if the table is full. */
GG_HOT size_t settle(_Atomic uint64_t *slots, size_t capacity, size_t home, uint64_t step) {
    for (size_t slot = home;;) {
        uint64_t held = step_in(&slots[slot]);
        if (GG_LIKELY(held == step))
            return slot;
        if (held == 0 && (atomic_compare_exchange_strong(&slots[slot], &held, step) || held == step))
            return slot;
        slot = slot + 1 < capacity ? slot + 1 : 1;
        if (slot == home)
            return capacity;
    }
}

static bool sketch_block(void *context, gg_end_block block, int worker) {
    const table *self = context;
    const uint64_t seed = self->seed;
    uint8_t *const registers = self->sketches[worker].registers;
    for (size_t i = block.first; i < block.count; i += block.stride) {
        const uint64_t hash = hash_of(gg_step_at(&block, i), seed);
        const uint8_t rarity = (uint8_t)(__builtin_clzll(hash << SKETCH_BITS | 1) + 1);
        if (rarity > registers[hash >> (64 - SKETCH_BITS)])
            registers[hash >> (64 - SKETCH_BITS)] = rarity;
    }
    return true;
}

/* The estimate is left uncorrected for few ids, where it errs upwards. */
static gg_status choose_capacity(table *self) {
    const gg_job *job = self->ends->job;
    GG_TRY(GG_NEW_ZEROED(self->sketches, (size_t)job->threads, job->error));
    GG_TRY(gg_visit_ends(self->ends, false, sketch_block, self));
    double sum = 0;
    for (size_t i = 0; i < REGISTERS; i++) {
        uint64_t rarity = 0;
        for (int worker = 0; worker < job->threads; worker++)
            rarity = gg_max(rarity, self->sketches[worker].registers[i]);
        sum += ldexp(1, -(int)rarity);
    }
    const double ids = 0.72 * REGISTERS * REGISTERS / sum;
    if (ids > 1.25 * GG_MAX_VERTICES)
        return GG_ERROR_LIMIT;
    self->capacity = (size_t)fmin(SLOTS_PER_ID * ids, UINT32_MAX);
    const double bytes =
        (double)self->capacity * (sizeof *self->slots + sizeof *self->vertices) + ids * sizeof(uint64_t);
    GG_TRY(gg_require_ranking_memory(self->ends, (uint64_t)bytes, job->error));
    return gg_require_memory(bytes, "numbering the vertices", job->error);
}

/* The part of `count` slots or steps that is one task. */
static size_t part_end(size_t part, size_t count) {
    return gg_min((part + 1) * PART_SLOTS, count);
}

static bool clear_part(void *context, size_t part, int worker) {
    (void)worker;
    const table *self = context;
    for (size_t slot = part * PART_SLOTS; slot < part_end(part, self->capacity); slot++)
        atomic_init(&self->slots[slot], 0);
    return true;
}

static bool insert_block(void *context, gg_end_block block, int worker) {
    (void)worker;
    table *self = context;
    _Atomic uint64_t *const slots = self->slots;
    const size_t capacity = self->capacity;
    const uint64_t seed = self->seed;
    const size_t lag = AHEAD * block.stride;
    size_t homes[2 * AHEAD];
    for (size_t i = block.first; i < block.count + lag; i += block.stride) {
        size_t *home = &homes[i % GG_LENGTH(homes)];
        if (i >= lag) {
            const size_t slot =
                settle(slots, capacity, homes[(i - lag) % GG_LENGTH(homes)], gg_step_at(&block, i - lag));
            if (slot == capacity) {
                self->full = true;
                return false;
            }
            block.lowers[i - lag] = (uint32_t)slot;
        }
        if (i < block.count) {
            *home = home_of(gg_step_at(&block, i), seed, capacity);
            __builtin_prefetch((const void *)&slots[*home]);
        }
    }
    return true;
}

static bool count_part(void *context, size_t part, int worker) {
    (void)worker;
    const table *self = context;
    size_t count = 0;
    for (size_t slot = part * PART_SLOTS; slot < part_end(part, self->capacity); slot++)
        count += step_in(&self->slots[slot]) != 0;
    self->part_starts[part] = count;
    return true;
}

static bool gather_part(void *context, size_t part, int worker) {
    (void)worker;
    const table *self = context;
    uint64_t *out = &self->steps[self->part_starts[part]];
    for (size_t slot = part * PART_SLOTS; slot < part_end(part, self->capacity); slot++)
        if (step_in(&self->slots[slot]))
            *out++ = step_in(&self->slots[slot]);
    return true;
}

static gg_status sort_steps(table *self, size_t parts) {
    const gg_job *job = self->ends->job;
    GG_TRY(GG_NEW(self->part_starts, parts, job->error));
    GG_TRY(gg_parallel_for(job, GG_RANKING_PHASE, parts, count_part, self));
    self->count = 1;
    for (size_t part = 0; part < parts; part++) {
        const size_t count = self->part_starts[part];
        self->part_starts[part] = self->count;
        self->count += count;
    }
    if (self->full || self->ends->base + self->count > GG_MAX_VERTICES)
        return GG_ERROR_LIMIT;
    GG_TRY(GG_NEW(self->steps, self->count, job->error));
    self->steps[0] = 0;
    GG_TRY(gg_parallel_for(job, GG_RANKING_PHASE, parts, gather_part, self));
    return gg_sort_keys(&self->steps, self->count, 0, self->ends->span, GG_RANKING_PHASE, job);
}

static bool number_part(void *context, size_t part, int worker) {
    (void)worker;
    const table *self = context;
    for (size_t i = part * PART_SLOTS; i < part_end(part, self->count); i++) {
        const size_t coming = home_of(self->steps[gg_min(i + AHEAD, self->count - 1)], self->seed, self->capacity);
        __builtin_prefetch((const void *)&self->slots[coming]);
        __builtin_prefetch(&self->vertices[coming], 1);
        const size_t home = home_of(self->steps[i], self->seed, self->capacity);
        self->vertices[settle(self->slots, self->capacity, home, self->steps[i])] = self->ends->base + (gg_vertex)i;
    }
    return true;
}

static bool translate_block(void *context, gg_end_block block, int worker) {
    (void)worker;
    const table *self = context;
    const gg_vertex *const vertices = self->vertices;
    for (size_t i = block.first; i < block.count; i += block.stride)
        block.lowers[i] = vertices[block.lowers[i]];
    return true;
}

static gg_status rank(table *self) {
    const gg_job *job = self->ends->job;
    GG_TRY(choose_capacity(self));
    const size_t parts = gg_divide_up(self->capacity, PART_SLOTS);
    GG_TRY(GG_NEW(self->slots, self->capacity, job->error));
    GG_TRY(gg_parallel_for(job, GG_RANKING_PHASE, parts, clear_part, self));
    GG_TRY(gg_visit_ends(self->ends, true, insert_block, self));
    GG_TRY(sort_steps(self, parts));
    GG_TRY(GG_NEW(self->vertices, self->capacity, job->error));
    GG_TRY(gg_parallel_for(job, GG_RANKING_PHASE, gg_divide_up(self->count, PART_SLOTS), number_part, self));
    return gg_visit_ends(self->ends, true, translate_block, self);
}

gg_status gg_rank_by_hashing(gg_id_range *out, const gg_ends *ends) {
    table self = {.ends = ends, .seed = hash_of((uint64_t)(gg_now() * 1e9), (uintptr_t)out)};
    const gg_status status = rank(&self);
    out->count = (uint32_t)self.count;
    out->steps = self.steps;
    free(self.sketches);
    free((void *)self.slots);
    free(self.part_starts);
    free(self.vertices);
    return status;
}
