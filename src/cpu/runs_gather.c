#include "cpu/runs_gather.h"

#include "base/error.h"

enum { PIECE_ARCS = 4096 };

_Static_assert(sizeof(gg_edge) == sizeof(double), "arcs and weights go by the same strides");

static gg_status read_starts(uint64_t *out, size_t index, size_t count, const gg_runs *runs, const gg_stored_run *run,
                             gg_error *error) {
    return gg_spill_read(&runs->file, run->place + index * sizeof *out, out, (count + 1) * sizeof *out, error);
}

static uint64_t place_of(uint64_t arc, bool weight, const gg_runs *runs, const gg_stored_run *run) {
    return run->place + (runs->buckets.count + 1) * sizeof(uint64_t) + (weight * run->arcs + arc) * sizeof(gg_edge);
}

gg_status gg_gather_buckets(const gg_bucket *buckets, size_t count, const gg_runs *runs, gg_error *error) {
    size_t filled[GG_MOST_GATHERED] = {0};
    uint64_t starts[GG_MOST_GATHERED + 1];
    struct iovec pieces[GG_MOST_GATHERED];
    for (size_t number = 0; number < runs->count; number++) {
        const gg_stored_run *run = &runs->list[number];
        GG_TRY(read_starts(starts, buckets->index, count, runs, run, error));
        for (int weights = 0; weights <= (buckets->weights != NULL); weights++) {
            size_t used = 0;
            for (size_t i = 0; i < count; i++) {
                void *to = weights ? (void *)(buckets[i].weights + filled[i]) : (void *)(buckets[i].arcs + filled[i]);
                pieces[used] = (struct iovec){to, (starts[i + 1] - starts[i]) * sizeof(gg_edge)};
                used += starts[i + 1] > starts[i];
            }
            GG_TRY(gg_spill_scatter(&runs->file, place_of(starts[0], weights, runs, run), pieces, used, error));
        }
        for (size_t i = 0; i < count; i++)
            filled[i] += starts[i + 1] - starts[i];
    }
    return GG_OK;
}

typedef struct sieve {
    uint32_t *counts;
    gg_bucket part; /* whose `count` grows */
    gg_edge arcs[PIECE_ARCS];
    double weights[PIECE_ARCS];
} sieve;

static void sift(sieve *work, size_t count) {
    gg_bucket *part = &work->part;
    for (size_t i = 0; i < count; i++) {
        const gg_vertex from = work->arcs[i].from & ~GG_IMAGE_BIT;
        if (work->counts) {
            work->counts[from] += work->counts[from] < UINT32_MAX;
        } else if (from - part->first < part->rows) {
            if (part->weights)
                ((double *)part->weights)[part->count] = work->weights[i];
            part->arcs[part->count++] = work->arcs[i];
        }
    }
}

static gg_status pass_over(sieve *work, const gg_runs *runs) {
    gg_error *error = runs->job->error;
    for (size_t number = 0; number < runs->count; number++) {
        const gg_stored_run *run = &runs->list[number];
        uint64_t starts[2];
        GG_TRY(gg_job_report(runs->job, "sorting arcs", work->part.index, runs->buckets.count));
        GG_TRY(read_starts(starts, work->part.index, 1, runs, run, error));
        for (uint64_t arc = starts[0]; arc < starts[1]; arc += PIECE_ARCS) {
            const size_t count = gg_min(PIECE_ARCS, starts[1] - arc);
            const size_t bytes = count * sizeof(gg_edge);
            GG_TRY(gg_spill_read(&runs->file, place_of(arc, false, runs, run), work->arcs, bytes, error));
            if (work->part.weights)
                GG_TRY(gg_spill_read(&runs->file, place_of(arc, true, runs, run), work->weights, bytes, error));
            sift(work, count);
        }
    }
    return GG_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the sieve writes them */
gg_status gg_count_bucket_rows(uint32_t *counts, size_t index, const gg_runs *runs) {
    return pass_over(&(sieve){.counts = counts, .part.index = index}, runs);
}

gg_status gg_gather_rows(const gg_bucket *part, const gg_runs *runs) {
    sieve work = {.part = *part};
    work.part.count = 0;
    return pass_over(&work, runs);
}
