#include "loaders/arrays/items.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "loaders/blocks.h"

typedef struct tour {
    uint64_t items;
    gg_item_block_fn visit;
    const void *context;
    size_t failed; /* the earliest such block */
    gg_first_failure failure;
} tour;

static bool visit_block(void *context, size_t index, int worker) {
    tour *work = context;
    const uint64_t first = (uint64_t)index * GG_BLOCK_ITEMS;
    gg_error error;
    const gg_item_block block = {index, first, gg_min(GG_BLOCK_ITEMS, work->items - first), worker, &error};
    const gg_status status = work->visit(work->context, block);
    if (status == GG_OK)
        return true;
#pragma omp critical(gg_item_failure)
    if (index < work->failed) {
        work->failed = index;
        work->failure = (gg_first_failure){status, error};
    }
    return false;
}

gg_status gg_for_item_blocks(uint64_t items, gg_item_block_fn visit, const void *context, const gg_job *job) {
    tour work = {.items = items, .visit = visit, .context = context, .failed = SIZE_MAX};
    GG_TRY(gg_parallel_for(job, "reading arrays", gg_count_blocks(items), visit_block, &work));
    return gg_failure_of(&work.failure, job->error);
}

void gg_widen(uint64_t *out, const gg_array *array, uint64_t first, size_t count) {
    if (array->type == GG_INT32)
        for (size_t i = 0; i < count; i++)
            out[i] = (uint64_t)((const int32_t *)array->values)[first + i];
    else if (array->type == GG_UINT32)
        for (size_t i = 0; i < count; i++)
            out[i] = ((const uint32_t *)array->values)[first + i];
    else
        memcpy(out, (const uint64_t *)array->values + first, count * sizeof *out);
}

gg_item_name gg_name_item(const char *name, const gg_array *array, uint64_t index) {
    const uint64_t item = gg_item_at(array, index);
    const bool negative = gg_is_signed(array) && item >= GG_SIGNED_BIAS;
    gg_item_name out;
    (void)snprintf(out.text, sizeof out.text, "%s[%" PRIu64 "] is %s%" PRIu64, name, index, negative ? "-" : "",
                   negative ? -item : item);
    return out;
}

gg_status gg_begin_edge_block(gg_edge_block *out, gg_arena *arena, const double *weights, gg_item_block block) {
    *out = (gg_edge_block){.edges = gg_arena_take(arena, block.count * sizeof(gg_edge)), .count = block.count};
    out->weights = weights ? gg_arena_take(arena, block.count * sizeof *weights) : NULL;
    if (!out->edges || (weights && !out->weights))
        return GG_FAIL(block.error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
    for (size_t i = 0; weights && i < block.count; i++) {
        out->weights[i] = weights[block.first + i] + 0.0; /* which turns -0 into 0 */
        if (!isfinite(out->weights[i]))
            return GG_FAIL(block.error, GG_ERROR_VALUE,
                           "weights[%" PRIu64 "] is %g; give every edge a finite weight, or leave that edge out",
                           block.first + i, out->weights[i]);
    }
    return GG_OK;
}
