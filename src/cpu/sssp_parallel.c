/* Delta-stepping (Meyer and Sanders, J. Algorithms 2003) with bucket fusion (Zhang and others, CGO 2020).
 *
 * Distances fall into buckets of width delta, and all threads relax the arcs of the nearest bucket at once. Each keeps
 * what it finds in a heap of its own, works through its own part of a bucket first and then helps the others. While
 * what it adds to the current bucket is little, it goes on with that alone, which spares deep graphs most of their
 * barriers. A thin bucket stays on one thread. */
#include <float.h>
#include <math.h>
#include <omp.h>
#include <stdalign.h>

#include "base/error.h"
#include "cpu/radix_heap.h"
#include "cpu/sssp.h"

#define DELTA_FACTOR 64.0       /* delta is this many typical lengths over the square of the degree */
#define LEAST_DELTA (1.0 / 128) /* of a typical length */

enum {
    ARCS_FOR_TEAM = 256, /* below twice this, waking the threads costs more than they save */
    FUSED_ENTRIES = 1024,
    FUSED_ARCS = 1 << 15, /* after so many, a thread comes back to share its work and to be cancelled */
    LONGEST_CLAIM = 64,
    LOOK_AHEAD = 4,
    ARCS_A_REPORT = 1 << 14,
    CACHE_LINE = 64,
};

typedef struct gg_stepper {
    alignas(CACHE_LINE) gg_heap_bin shared; /* its part of the current bucket */
    size_t claimed;                         /* of those entries */
    alignas(CACHE_LINE) gg_heap_bin own;
    uint64_t vertices, arcs, atomics, lost; /* in this round */
    uint64_t least;
    gg_radix_heap heap;
} stepper;

typedef struct stepping {
    gg_csr out;
    gg_length_form form;
    const void *lengths;
    void *distances;
    gg_code limit;
    double buckets_a_unit;
    uint64_t current;
    stepper *steppers;
    int threads;
} stepping;

/* Past 2^52 the bits of the quotient stand in for it, which keeps the order. */
GG_BY_FORM uint64_t bucket_of(gg_length_form form, gg_code code, double buckets_a_unit) {
    const double quotient = gg_decode(form, code) * buckets_a_unit;
    return quotient < 0x1p52 ? (uint64_t)(int64_t)quotient : gg_encode(GG_LENGTH_DOUBLES, quotient);
}

static inline uint32_t tag_of(gg_code code) {
    return (uint32_t)(code ^ code >> 32);
}

GG_BY_FORM bool lower(gg_length_form form, void *distances, gg_vertex vertex, gg_code code) {
    for (gg_code seen = gg_code_at(form, distances, vertex); code < seen; seen = gg_code_at(form, distances, vertex))
        if (form == GG_LENGTH_DOUBLES
                ? __sync_bool_compare_and_swap((gg_code *)distances + vertex, seen, code)
                : __sync_bool_compare_and_swap((uint32_t *)distances + vertex, (uint32_t)seen, (uint32_t)code))
            return true;
    return false;
}

/* An entry whose vertex has come nearer since is skipped, as a later entry stands for that. */
GG_BY_FORM void relax_as(gg_length_form form, const stepping *state, stepper *self, const gg_heap_bin *bin,
                         size_t first, size_t last) {
    const stepping view = *state;
    const gg_heap_entry *entries = bin->entries;
    const size_t count = bin->count;
    for (size_t i = first; i < last; i++) {
        if (i + (size_t)2 * LOOK_AHEAD < count) {
            const gg_vertex later = entries[i + (size_t)2 * LOOK_AHEAD].vertex;
            __builtin_prefetch((const char *)view.out.offsets + later * gg_csr_offset_size(&view.out));
            __builtin_prefetch((const char *)view.distances + later * gg_distance_size(form));
        }
        if (i + LOOK_AHEAD < count) {
            const uint64_t soon = gg_csr_offset(&view.out, entries[i + LOOK_AHEAD].vertex);
            __builtin_prefetch(view.out.targets + soon);
            __builtin_prefetch((const char *)view.lengths + soon * gg_length_size(form));
        }
        const gg_vertex from = entries[i].vertex;
        const gg_code here = gg_code_at(form, view.distances, from);
        if (tag_of(here) != entries[i].tag)
            continue;
        const uint64_t begin = gg_csr_offset(&view.out, from);
        const uint64_t end = gg_csr_offset(&view.out, from + 1);
        self->vertices++;
        self->arcs += end - begin;
        for (uint64_t arc = begin; arc < end; arc++) {
            const gg_vertex to = view.out.targets[arc];
            const gg_code offer = gg_code_across(form, here, view.lengths, arc);
            if (__builtin_expect(offer >= gg_code_at(form, view.distances, to), 1) || offer > view.limit)
                continue;
            self->atomics++;
            if (lower(form, view.distances, to, offer))
                gg_heap_add(&self->heap, (gg_heap_entry){to, tag_of(offer)},
                            bucket_of(form, offer, view.buckets_a_unit), view.current);
            else
                self->lost++;
        }
    }
}

static void relax(const stepping *state, stepper *self, const gg_heap_bin *bin, size_t first, size_t last) {
    if (state->form == GG_LENGTH_BYTES)
        relax_as(GG_LENGTH_BYTES, state, self, bin, first, last);
    else if (state->form == GG_LENGTH_WORDS)
        relax_as(GG_LENGTH_WORDS, state, self, bin, first, last);
    else
        relax_as(GG_LENGTH_DOUBLES, state, self, bin, first, last);
}

static void fuse(const stepping *state, stepper *self, size_t most_entries) {
    const unsigned index = state->current % GG_NEAR_BINS;
    const gg_heap_bin *bin = &self->heap.bins[index];
    for (const uint64_t stop = self->arcs + FUSED_ARCS;
         bin->count > 0 && bin->count < most_entries && self->arcs < stop;) {
        gg_heap_take(&self->own, &self->heap, index);
        relax(state, self, &self->own, 0, self->own.count);
    }
    self->least = gg_heap_least(&self->heap);
}

static void relax_together(const stepping *state, size_t entries) {
    const size_t claim = gg_min(LONGEST_CLAIM, 1 + entries / 8 / (size_t)state->threads);
#pragma omp parallel num_threads(state->threads)
    {
        const int worker = omp_get_thread_num();
        stepper *self = &state->steppers[worker];
        for (int turn = 0; turn < state->threads; turn++) {
            stepper *owner = &state->steppers[(worker + turn) % state->threads];
            const gg_heap_bin bin = owner->shared;
            while (__atomic_load_n(&owner->claimed, __ATOMIC_RELAXED) < bin.count) {
                const size_t first = __atomic_fetch_add(&owner->claimed, claim, __ATOMIC_RELAXED);
                relax(state, self, &bin, first, gg_min(first + claim, bin.count));
            }
        }
        fuse(state, self, FUSED_ENTRIES);
    }
}

static void relax_alone(const stepping *state) {
    for (const stepper *owner = state->steppers; owner < state->steppers + state->threads; owner++)
        if (owner->shared.count > 0)
            relax(state, state->steppers, &owner->shared, 0, owner->shared.count);
    fuse(state, state->steppers, ARCS_FOR_TEAM / 2);
}

static void deal_own(const stepping *state, stepper *self, unsigned index) {
    gg_heap_take(&self->own, &self->heap, index);
    for (size_t place = 0; place < self->own.count; place++) {
        const gg_heap_entry entry = self->own.entries[place];
        const gg_code code = gg_code_at(state->form, state->distances, entry.vertex);
        const uint64_t bucket = bucket_of(state->form, code, state->buckets_a_unit);
        if (tag_of(code) == entry.tag && bucket >= state->current)
            gg_heap_add(&self->heap, entry, bucket, state->current);
    }
}

/* Deals out the far bin that the current bucket has just entered. Even a team of one is too dear for a few entries. */
static void deal(const stepping *state, unsigned index, const gg_job *job) {
    size_t entries = 0;
    for (int i = 0; i < state->threads; i++)
        entries += state->steppers[i].heap.bins[index].count;
    if (gg_job_team(job, entries, ARCS_FOR_TEAM) > 1) {
#pragma omp parallel for num_threads(state->threads) schedule(static, 1)
        for (int i = 0; i < state->threads; i++)
            deal_own(state, &state->steppers[i], index);
        return;
    }
    for (stepper *self = state->steppers; self < state->steppers + state->threads; self++)
        deal_own(state, self, index);
}

/* Moves on to the nearest bucket that has entries, and returns false if there is none. */
static bool advance(stepping *state, const gg_job *job) {
    uint64_t next = GG_NO_BUCKET;
    for (int i = 0; i < state->threads; i++)
        next = gg_min(next, state->steppers[i].least);
    if (next == GG_NO_BUCKET)
        return false;
    const unsigned index = gg_heap_bin_of(next, state->current);
    state->current = next;
    if (index >= GG_NEAR_BINS)
        deal(state, index, job);
    return true;
}

static void relax_bucket(const stepping *state, uint32_t round, const gg_job *job) {
    size_t entries = 0;
    uint64_t arcs = 0; /* counted only until they are enough for a team */
    for (stepper *owner = state->steppers; owner < state->steppers + state->threads; owner++) {
        gg_heap_take(&owner->shared, &owner->heap, state->current % GG_NEAR_BINS);
        owner->least = gg_heap_least(&owner->heap);
        owner->claimed = 0;
        entries += owner->shared.count;
    }
    for (const stepper *owner = state->steppers; owner < state->steppers + state->threads; owner++)
        for (size_t i = 0; i < owner->shared.count && gg_job_team(job, entries + arcs, ARCS_FOR_TEAM) < job->threads;
             i++)
            arcs += gg_csr_degree(&state->out, owner->shared.entries[i].vertex);
    if (job->trace)
        gg_trace_step(job, "relax", round, entries);
    if (entries > 1 && gg_job_team(job, entries + arcs, ARCS_FOR_TEAM) > 1)
        relax_together(state, entries);
    else
        relax_alone(state);
}

void gg_cpu_free_steppers(gg_cpu_store *store) {
    for (int i = 0; i < store->stepper_count; i++) {
        for (size_t bin = 0; bin < GG_HEAP_BINS; bin++)
            free(store->steppers[i].heap.bins[bin].entries);
        free(store->steppers[i].shared.entries);
        free(store->steppers[i].own.entries);
    }
    free(store->steppers);
    store->steppers = NULL;
    store->stepper_count = 0;
}

/* They are kept from the last run, if that left them empty. */
static gg_status reserve_steppers(gg_cpu_store *store, const gg_job *job) {
    if (store->stepper_count < job->threads) {
        gg_cpu_free_steppers(store);
        const size_t bytes = (size_t)job->threads * sizeof(stepper);
        store->steppers = aligned_alloc(CACHE_LINE, bytes);
        if (!store->steppers)
            return GG_FAIL(job->error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
        memset(store->steppers, 0, bytes);
        store->stepper_count = job->threads;
    }
    for (stepper *self = store->steppers; self < store->steppers + job->threads; self++) {
        self->vertices = self->arcs = self->atomics = self->lost = 0;
        self->least = GG_NO_BUCKET;
    }
    return GG_OK;
}

/* A wide bucket is relaxed again and again if its vertices have many short arcs, and a narrow one costs a barrier. */
static double choose_delta(const gg_store *store, const gg_lengths *lengths) {
    const double degree = gg_degree_by_arcs(&store->census);
    const double delta = lengths->typical * fmax(DELTA_FACTOR / degree / degree, LEAST_DELTA);
    return fmin(fmax(delta, lengths->whole ? 1 : DBL_MIN), DBL_MAX);
}

static gg_status step_to_the_end(stepping *state, const gg_job *job) {
    uint64_t unreported = ARCS_A_REPORT;
    uint64_t vertices = 0;
    for (uint32_t round = 1; advance(state, job); round++) {
        if (unreported >= ARCS_A_REPORT) {
            GG_TRY(gg_job_report(job, "searching", gg_min(vertices, state->out.vertices), state->out.vertices));
            unreported = 0;
        }
        relax_bucket(state, round, job);
        gg_trace_row counts = {0};
        for (stepper *self = state->steppers; self < state->steppers + state->threads; self++) {
            if (self->heap.out_of_memory)
                return GG_FAIL(job->error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
            vertices += self->vertices;
            counts.arcs += self->arcs;
            counts.atomics += self->atomics;
            counts.atomics_lost += self->lost;
            self->vertices = self->arcs = self->atomics = self->lost = 0;
        }
        unreported += 1 + counts.arcs;
        if (job->trace)
            gg_trace_add(job, &counts);
    }
    return GG_OK;
}

gg_status gg_cpu_delta_step(const gg_cpu_paths *search) {
    const gg_sssp_task *task = &search->task;
    GG_TRY(reserve_steppers(search->store, search->job));
    stepping state = {.out = search->out,
                      .form = task->lengths.form,
                      .lengths = task->lengths.values,
                      .distances = task->distances,
                      .limit = search->limit,
                      .buckets_a_unit = 1 / choose_delta(&search->store->base, &task->lengths),
                      .steppers = search->store->steppers,
                      .threads = search->job->threads};
    for (size_t i = 0; i < task->source_count; i++)
        gg_heap_add(&state.steppers->heap, (gg_heap_entry){task->sources[i], tag_of(0)}, 0, 0);
    state.steppers->least = 0;
    const gg_status status = step_to_the_end(&state, search->job);
    if (status != GG_OK)
        gg_cpu_free_steppers(search->store);
    return status;
}
