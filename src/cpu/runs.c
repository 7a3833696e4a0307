#include "cpu/runs.h"

#include <string.h>

#include "base/error.h"
#include "loaders/blocks.h"

enum { MOST_BUCKETS = 1 << 12, LEAST_BUCKET_ROWS = 64, BLOCKS_A_THREAD = 2 };

/* Memory that is used again is cheaper than new, so runs start at this size and grow only with the file. */
#define FIRST_RUN_BYTES ((uint64_t)32 << 20)
#define RUNS_TO_DOUBLE 16

gg_status gg_runs_begin(gg_runs *runs, uint32_t vertices, uint64_t rows) {
    gg_error *error = runs->job->error;
    const uint64_t wanted = gg_min(1 + vertices / LEAST_BUCKET_ROWS, MOST_BUCKETS);
    gg_buckets *buckets = &runs->buckets;
    *buckets = (gg_buckets){.vertices = vertices, .shift = gg_bit_width(gg_excess(vertices, 1) / wanted)};
    buckets->count = gg_divide_up(vertices, (uint64_t)1 << buckets->shift);
    const uint64_t offsets = gg_runs_offset_bytes(runs, rows * (runs->recipe.mirror ? 2 : 1));
    GG_TRY(gg_budget_require(runs->budget, runs->held + offsets + GG_LEAST_WORKSPACE, "converting it", error));
    GG_TRY(GG_NEW_ZEROED(runs->totals, buckets->count, error));
    GG_TRY(GG_NEW(buckets->starts, buckets->count + 1, error));
    return gg_spill_open(&runs->file, runs->budget->folder, error);
}

static gg_status make_room(gg_runs *runs) {
    const size_t arcs_a_row = runs->recipe.mirror ? 2 : 1;
    const size_t row_bytes = (1 + arcs_a_row) * (sizeof(gg_edge) + (runs->weighted ? sizeof(double) : 0));
    const uint64_t wanted = FIRST_RUN_BYTES << gg_min(runs->count / RUNS_TO_DOUBLE, 20);
    const size_t capacity = gg_min(wanted, gg_budget_room(runs->budget) - runs->held) / row_bytes;
    if (capacity == runs->capacity)
        return GG_OK;
    free(runs->waiting.edges);
    gg_trim_memory();
    runs->waiting.edges = gg_allocate(capacity, row_bytes, runs->job->error);
    if (!runs->waiting.edges)
        return GG_ERROR_MEMORY;
    runs->capacity = capacity;
    runs->buckets.arcs = runs->waiting.edges + capacity;
    if (runs->weighted) {
        runs->waiting.weights = (double *)(runs->buckets.arcs + arcs_a_row * capacity);
        runs->buckets.weights = runs->waiting.weights + capacity;
    }
    return GG_OK;
}

/* A run is a small step of reading, whose progress it leaves alone. */
static gg_status deal(gg_runs *runs) {
    const gg_job job = {.threads = runs->job->threads, .error = runs->job->error};
    const gg_edge_block all = runs->waiting;
    gg_edge_list list = {.block_count = (size_t)job.threads * BLOCKS_A_THREAD};
    GG_TRY(GG_NEW(list.blocks, list.block_count, job.error));
    for (size_t i = 0; i < list.block_count; i++) {
        const size_t first = all.count * i / list.block_count;
        list.blocks[i] = (gg_edge_block){all.edges + first, all.count * (i + 1) / list.block_count - first,
                                         all.weights ? all.weights + first : NULL};
    }
    runs->buckets.starts[0] = 0;
    const gg_status status = gg_fill_buckets(&runs->buckets, &list, &runs->recipe, &job);
    free(list.blocks);
    return status;
}

static gg_status append(gg_runs *runs, const void *items, size_t count, size_t size) {
    runs->file_bytes += count * size;
    return gg_spill_write(&runs->file, runs->file_bytes - count * size, items, count * size, runs->job->error);
}

static gg_status write_run(gg_runs *runs) {
    const gg_buckets *buckets = &runs->buckets;
    GG_TRY(deal(runs));
    gg_stored_run *list = gg_make_room(runs->list, runs->count, sizeof *list, runs->job->error);
    if (!list)
        return GG_ERROR_MEMORY;
    const uint64_t arcs = buckets->starts[buckets->count];
    runs->list = list;
    list[runs->count++] = (gg_stored_run){runs->file_bytes, arcs};
    runs->rows += runs->waiting.count;
    runs->arcs += arcs;
    runs->waiting.count = 0;
    for (size_t i = 0; i < buckets->count; i++)
        runs->totals[i] += buckets->starts[i + 1] - buckets->starts[i];
    GG_TRY(append(runs, buckets->starts, buckets->count + 1, sizeof *buckets->starts));
    GG_TRY(append(runs, buckets->arcs, arcs, sizeof *buckets->arcs));
    return runs->weighted ? append(runs, buckets->weights, arcs, sizeof *buckets->weights) : GG_OK;
}

gg_status gg_runs_add(gg_runs *runs, gg_edge_block block) {
    gg_edge_block *waiting = &runs->waiting;
    runs->weighted = block.weights != NULL;
    for (size_t done = 0, count = 0; done < block.count; done += count) {
        if (waiting->count == 0)
            GG_TRY(make_room(runs));
        count = gg_min(block.count - done, runs->capacity - waiting->count);
        memcpy(waiting->edges + waiting->count, block.edges + done, count * sizeof *block.edges);
        if (block.weights)
            memcpy(waiting->weights + waiting->count, block.weights + done, count * sizeof *block.weights);
        waiting->count += count;
        if (waiting->count == runs->capacity)
            GG_TRY(write_run(runs));
    }
    return GG_OK;
}

gg_status gg_runs_end(gg_runs *runs) {
    if (runs->waiting.count > 0)
        GG_TRY(write_run(runs));
    free(runs->waiting.edges);
    runs->waiting = (gg_edge_block){0};
    gg_trim_memory();
    return GG_OK;
}

void gg_runs_release(gg_runs *runs) {
    gg_spill_close(&runs->file);
    free(runs->list);
    free(runs->totals);
    free(runs->buckets.starts);
    free(runs->waiting.edges);
}
