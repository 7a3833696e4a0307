/* Runs to CSR, a group of buckets at a time. The merged arrays go to one sparse file, where each has room for all the
 * arcs before merging. A bucket that does not fit alone is cut between its rows. */
#include <string.h>

#include "base/counts.h"
#include "base/error.h"
#include "cpu/runs_gather.h"
#include "cpu/weights.h"

enum { TARGETS, WEIGHTS, MINIMA, ARRAYS };

#define ARRAY_ALIGNMENT ((uint64_t)2 << 20) /* so that a fault maps pages of only one */
#define LEAST_GROUP_BYTES ((uint64_t)16 << 20)
#define BYTES_A_SLICE ((uint64_t)1 << 19) /* of memory for each run, so that a disk seeks seldom enough */

typedef struct merger {
    const gg_runs *runs;
    gg_weigher weigher;
    int arrays; /* how many of them are made */
    gg_spill file;
    uint64_t places[ARRAYS + 1];
    uint64_t arcs;        /* written so far */
    uint64_t minima_arcs; /* likewise; they are left out for as long as they equal the weights */
    _Atomic uint32_t loops;
    uint32_t *degrees; /* with room to become the offsets */
    char *memory;
    size_t memory_bytes;
    gg_first_failure failure;
    /* The group. Its memory has the scratch of each thread, and then each array with room for all its arcs. */
    gg_bucket buckets[GG_MOST_GATHERED];
    uint64_t kept[GG_MOST_GATHERED];
    size_t count, group_arcs, scratch_bytes;
} merger;

static size_t scratch_of(const merger *work, const gg_bucket *bucket) {
    const size_t scratch_per_arc = work->arrays > WEIGHTS ? GG_WEIGHING_SCRATCH : sizeof(gg_edge);
    return gg_divide_up(gg_bucket_bytes(bucket->rows, bucket->count, scratch_per_arc), 64) * 64;
}

static size_t team_for(const merger *work, size_t buckets) {
    return gg_min((uint64_t)work->runs->job->threads, buckets);
}

/* The memory of the group if it took this bucket too. */
static uint64_t bytes_with(const merger *work, const gg_bucket *bucket) {
    return team_for(work, work->count + 1) * gg_max(work->scratch_bytes, scratch_of(work, bucket)) +
           (work->group_arcs + bucket->count) * (size_t)work->arrays * sizeof(gg_edge);
}

static bool fits(const merger *work, const gg_bucket *bucket) {
    return work->count < GG_MOST_GATHERED && bucket->count < UINT32_MAX &&
           bytes_with(work, bucket) <= work->memory_bytes;
}

static void add(merger *work, gg_bucket bucket) {
    work->buckets[work->count++] = bucket;
    work->group_arcs += bucket.count;
    work->scratch_bytes = gg_max(work->scratch_bytes, scratch_of(work, &bucket));
}

static void lay_out(merger *work) {
    gg_edge *arcs = (gg_edge *)(work->memory + team_for(work, work->count) * work->scratch_bytes);
    for (size_t i = 0; i < work->count; arcs += work->buckets[i++].count) {
        work->buckets[i].arcs = arcs;
        work->buckets[i].weights = work->arrays > WEIGHTS ? (double *)(arcs + work->group_arcs) : NULL;
    }
}

static void *array_of(const merger *work, const gg_bucket *bucket, int array) {
    return bucket->arcs + (size_t)array * work->group_arcs;
}

static bool gather_share(void *context, size_t share, int worker) {
    (void)worker;
    merger *work = context;
    const size_t shares = team_for(work, work->count);
    const size_t first = work->count * share / shares;
    gg_error error;
    const gg_status status =
        gg_gather_buckets(work->buckets + first, work->count * (share + 1) / shares - first, work->runs, &error);
    return gg_keep_failure(&work->failure, status, &error);
}

static uint32_t count_loops(const gg_bucket *bucket, const uint32_t *degrees) {
    const gg_vertex *targets = (const gg_vertex *)bucket->arcs;
    uint32_t loops = 0;
    for (size_t row = 0; row < bucket->rows; targets += degrees[row++])
        for (uint32_t i = 0; i < degrees[row]; i++)
            loops += targets[i] == (gg_vertex)(bucket->first + row);
    return loops;
}

static bool merge_bucket(void *context, size_t index, int worker) {
    merger *work = context;
    gg_bucket *bucket = &work->buckets[index];
    uint32_t *degrees = work->degrees + bucket->first;
    for (size_t i = 0; work->runs->weighted && !bucket->weights && i < bucket->count; i++)
        bucket->arcs[i].from &= ~GG_IMAGE_BIT; /* which goes with the weights that are dropped */
    gg_prepare_bucket(bucket, work->memory + (size_t)worker * work->scratch_bytes);
    if (bucket->weights) {
        const gg_merged_rows out = {array_of(work, bucket, WEIGHTS),
                                    work->arrays > MINIMA ? array_of(work, bucket, MINIMA) : NULL,
                                    array_of(work, bucket, TARGETS), degrees};
        work->kept[index] = gg_weigh_bucket(out, &work->weigher, bucket);
    } else {
        work->kept[index] = gg_merge_bucket(degrees, bucket, work->weigher.vertices);
    }
    work->loops += count_loops(bucket, degrees);
    return true;
}

/* The buckets' pieces are first moved together, since one large write costs less than many small ones. */
static gg_status write_array(const merger *work, int array) {
    const size_t size = array == TARGETS ? sizeof(gg_vertex) : sizeof(double);
    char *const begin = array_of(work, work->buckets, array);
    char *end = begin;
    for (size_t i = 0; i < work->count; end += work->kept[i++] * size)
        memmove(end, array_of(work, &work->buckets[i], array), work->kept[i] * size);
    return gg_spill_write(&work->file, work->places[array] + work->arcs * size, begin, (size_t)(end - begin),
                          work->runs->job->error);
}

/* Before the first group in which they differ, the minima are the weights. */
static gg_status catch_up_minima(merger *work) {
    const gg_job *job = work->runs->job;
    for (size_t count = 0; work->minima_arcs < work->arcs; work->minima_arcs += count) {
        const uint64_t at = work->minima_arcs * sizeof(double);
        count = gg_min(work->arcs - work->minima_arcs, work->memory_bytes / sizeof(double));
        GG_TRY(gg_job_report(job, "sorting arcs", work->buckets->index, work->runs->buckets.count));
        GG_TRY(
            gg_spill_read(&work->file, work->places[WEIGHTS] + at, work->memory, count * sizeof(double), job->error));
        GG_TRY(
            gg_spill_write(&work->file, work->places[MINIMA] + at, work->memory, count * sizeof(double), job->error));
    }
    return GG_OK;
}

static bool has_minima(const merger *work) {
    return work->arrays > MINIMA && work->weigher.minima_differ;
}

static gg_status write_group(merger *work) {
    for (int array = 0; array < work->arrays; array++)
        if (array != MINIMA || has_minima(work))
            GG_TRY(write_array(work, array));
    if (has_minima(work))
        GG_TRY(catch_up_minima(work));
    work->arcs = gg_accumulate_counts(work->kept, work->count, 1, work->arcs);
    work->minima_arcs = has_minima(work) ? work->arcs : 0;
    work->count = work->group_arcs = work->scratch_bytes = 0;
    return GG_OK;
}

/* A group that is not `whole` is some rows of one bucket. */
static gg_status finish_group(merger *work, bool whole) {
    const gg_runs *runs = work->runs;
    if (work->count == 0)
        return GG_OK;
    GG_TRY(gg_job_report(runs->job, "sorting arcs", work->buckets->index, runs->buckets.count));
    const gg_job team = {.threads = (int)team_for(work, work->count), .error = runs->job->error};
    lay_out(work);
    GG_TRY(whole ? gg_parallel_for(&team, "", (size_t)team.threads, gather_share, work)
                 : gg_gather_rows(work->buckets, runs));
    GG_TRY(gg_failure_of(&work->failure, team.error));
    GG_TRY(gg_parallel_for(&team, "", work->count, merge_bucket, work));
    GG_TRY(gg_check_sums(&work->weigher, team.error));
    return write_group(work);
}

static uint64_t held_bytes(const gg_runs *runs) {
    return runs->held + gg_runs_offset_bytes(runs, runs->arcs);
}

static gg_bucket bucket_at(const gg_runs *runs, size_t index) {
    return (gg_bucket){.index = index,
                       .first = index << runs->buckets.shift,
                       .rows = gg_rows_in_bucket(&runs->buckets, index),
                       .count = runs->totals[index]};
}

/* Counts by row in the buckets that are too large, and refuses a single row that is. */
static gg_status count_crowded_rows(const merger *work) {
    const gg_runs *runs = work->runs;
    gg_bucket longest = {.rows = 1};
    for (size_t index = 0; index < runs->buckets.count; index++) {
        const gg_bucket bucket = bucket_at(runs, index);
        if (fits(work, &bucket))
            continue;
        memset(work->degrees + bucket.first, 0, bucket.rows * sizeof *work->degrees);
        GG_TRY(gg_count_bucket_rows(work->degrees, index, runs));
        for (size_t row = 0; row < bucket.rows; row++)
            longest.count = gg_max(longest.count, work->degrees[bucket.first + row]);
    }
    if (longest.count == UINT32_MAX)
        return GG_FAIL(runs->job->error, GG_ERROR_LIMIT,
                       "%s: a vertex has 2^32 rows or more; merge the duplicates first", runs->budget->name);
    return gg_budget_require(runs->budget, held_bytes(runs) + bytes_with(work, &longest),
                             "sorting the rows of its busiest vertex", runs->job->error);
}

static gg_status merge_in_parts(merger *work, gg_bucket bucket) {
    for (size_t first = bucket.first, end = first + bucket.rows; first < end; first += bucket.rows) {
        bucket = (gg_bucket){.index = bucket.index, .first = first, .rows = 1, .count = work->degrees[first]};
        for (gg_bucket more = bucket; first + more.rows < end; bucket = more) {
            more.count += work->degrees[first + more.rows++];
            if (!fits(work, &more))
                break;
        }
        add(work, bucket);
        GG_TRY(finish_group(work, false));
    }
    return GG_OK;
}

/* The workspace takes no more of the budget than is of use. */
static gg_status allocate(merger *work) {
    const gg_runs *runs = work->runs;
    gg_error *error = runs->job->error;
    GG_TRY(gg_budget_require(runs->budget, held_bytes(runs) + GG_LEAST_WORKSPACE, "converting it", error));
    uint64_t largest = 0;
    for (size_t index = 0; index < runs->buckets.count; index++) {
        const gg_bucket bucket = bucket_at(runs, index);
        largest = gg_max(largest, bytes_with(work, &bucket));
    }
    const uint64_t wanted =
        gg_max(LEAST_GROUP_BYTES, runs->count * BYTES_A_SLICE) + 2 * largest * (size_t)runs->job->threads;
    work->memory_bytes = gg_min(wanted, gg_budget_room(runs->budget) - held_bytes(runs));
    GG_TRY(GG_NEW(work->memory, work->memory_bytes, error));
    GG_TRY(GG_NEW(work->degrees, gg_runs_offset_bytes(runs, runs->arcs) / sizeof *work->degrees, error));
    for (int array = 0; array < ARRAYS; array++) {
        const uint64_t bytes = array >= work->arrays ? 0 : runs->arcs * (array ? sizeof(double) : sizeof(gg_vertex));
        work->places[array + 1] = work->places[array] + (bytes / ARRAY_ALIGNMENT + 1) * ARRAY_ALIGNMENT;
    }
    return gg_spill_open(&work->file, runs->budget->folder, error);
}

static gg_status merge_all(merger *work) {
    GG_TRY(allocate(work));
    GG_TRY(count_crowded_rows(work));
    for (size_t index = 0; index < work->runs->buckets.count; index++) {
        const gg_bucket bucket = bucket_at(work->runs, index);
        if (!fits(work, &bucket))
            GG_TRY(finish_group(work, true));
        if (fits(work, &bucket))
            add(work, bucket);
        else
            GG_TRY(merge_in_parts(work, bucket));
    }
    return finish_group(work, true);
}

/* From the end, so that wide offsets overwrite only degrees that have been used. */
static void turn_into_offsets(const gg_csr *csr) {
    char *const bytes = csr->offsets;
    uint64_t offset = csr->arcs;
    gg_csr_set_offset(csr, csr->vertices, offset);
    for (size_t vertex = csr->vertices; vertex-- > 0;) {
        uint32_t degree = 0;
        memcpy(&degree, bytes + vertex * sizeof degree, sizeof degree);
        offset -= degree;
        if (csr->wide)
            memcpy(bytes + vertex * sizeof offset, &offset, sizeof offset);
        else
            memcpy(bytes + vertex * sizeof degree, &(uint32_t){(uint32_t)offset}, sizeof degree);
    }
}

static gg_status hand_over(gg_spilled_csr *out, merger *work) {
    GG_TRY(gg_spill_map(&out->image, &work->file, work->places[ARRAYS], work->runs->job->error));
    char *const image = out->image;
    out->image_bytes = work->places[ARRAYS];
    out->loops = work->loops;
    out->csr = (gg_csr){.vertices = work->weigher.vertices,
                        .arcs = work->arcs,
                        .wide = work->runs->recipe.wide || gg_csr_needs_wide(work->arcs),
                        .offsets = work->degrees,
                        .targets = out->image,
                        .weights = work->arrays > WEIGHTS ? (double *)(image + work->places[WEIGHTS]) : NULL,
                        .minima = has_minima(work) ? (double *)(image + work->places[MINIMA]) : NULL,
                        .borrowed = GG_ALL_ARRAYS & ~GG_OFFSETS};
    work->degrees = NULL;
    turn_into_offsets(&out->csr);
    return GG_OK;
}

gg_status gg_merge_runs(gg_spilled_csr *out, const gg_runs *runs, gg_merging *merging) {
    *out = (gg_spilled_csr){0};
    merger *work = NULL;
    GG_TRY(GG_NEW_ZEROED(work, 1, runs->job->error));
    work->runs = runs;
    work->arrays = !merging ? 1 : merging->rule == GG_DUPLICATES_BY_USE ? 3 : 2;
    work->weigher.vertices = runs->buckets.vertices;
    work->weigher.mirror = runs->recipe.mirror;
    work->weigher.rule = merging ? merging->rule : GG_DUPLICATES_BY_USE;
    gg_status status = merge_all(work);
    if (status == GG_OK)
        status = hand_over(out, work);
    if (merging)
        merging->mattered |= work->weigher.rule_mattered;
    gg_spill_close(&work->file);
    free(work->memory);
    free(work->degrees);
    free(work);
    gg_trim_memory();
    return status;
}
