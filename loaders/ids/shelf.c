/* In the file a block is its struct, whose pointers only tell which arrays follow: lowers, uppers and weights. */
#include "loaders/ids/shelf.h"

#include "loaders/blocks.h"
#include "loaders/ids/ranking.h"

static size_t half_bytes(const gg_named_block *block) {
    return block->lowers.count * sizeof(gg_edge);
}

static gg_status write_block(gg_naming *naming, const gg_named_block *block, gg_error *error) {
    if (!naming->shelf.folder)
        GG_TRY(gg_spill_open(&naming->shelf, naming->reading->drain->budget->folder, error));
    const void *const arrays[] = {block->lowers.edges, block->uppers, block->lowers.weights};
    uint64_t end = naming->shelf_bytes + sizeof *block;
    GG_TRY(gg_spill_write(&naming->shelf, naming->shelf_bytes, block, sizeof *block, error));
    for (size_t i = 0; i < GG_LENGTH(arrays); end += arrays[i++] ? half_bytes(block) : 0)
        if (arrays[i])
            GG_TRY(gg_spill_write(&naming->shelf, end, arrays[i], half_bytes(block), error));
    naming->largest = gg_max(naming->largest, end - naming->shelf_bytes);
    naming->shelf_bytes = end;
    return GG_OK;
}

gg_status gg_shelve_block(gg_naming *naming, const gg_named_block *block) {
    gg_error *error = naming->job->error;
    if (!naming->reading->drain) {
        gg_named_block *blocks = gg_make_room(naming->blocks, naming->count, sizeof *blocks, error);
        if (!blocks)
            return GG_ERROR_MEMORY;
        naming->blocks = blocks;
        blocks[naming->count++] = *block;
        return GG_OK;
    }
    uint64_t *places = gg_make_room(naming->places, naming->count, sizeof *places, error);
    if (!places)
        return GG_ERROR_MEMORY;
    naming->places = places;
    places[naming->count++] = naming->shelf_bytes;
    return write_block(naming, block, error);
}

/* `out` has room for the largest block. Weights come last, so they are found even once the uppers are given up. */
static gg_status read_block(gg_named_block *out, const gg_naming *naming, size_t index, gg_error *error) {
    const uint64_t place = naming->places[index];
    const size_t bytes = (index + 1 < naming->count ? naming->places[index + 1] : naming->shelf_bytes) - place;
    GG_TRY(gg_spill_read(&naming->shelf, place, out, bytes, error));
    out->lowers.edges = (gg_edge *)(out + 1);
    out->uppers = out->uppers ? out->lowers.edges + out->lowers.count : NULL;
    out->lowers.weights = out->lowers.weights ? (double *)((char *)out + bytes - half_bytes(out)) : NULL;
    return GG_OK;
}

typedef struct tour {
    const gg_naming *naming;
    bool changes;
    gg_block_visitor visit;
    void *context;
    char *buffers; /* by worker */
    gg_first_failure failure;
} tour;

static bool visit_block(void *context, size_t index, int worker) {
    tour *work = context;
    const gg_naming *naming = work->naming;
    if (naming->blocks)
        return work->visit(work->context, &naming->blocks[index], worker);
    gg_named_block *block = (gg_named_block *)(work->buffers + (size_t)worker * naming->largest);
    gg_error error;
    gg_status status = read_block(block, naming, index, &error);
    const bool more = status == GG_OK && work->visit(work->context, block, worker);
    if (more && work->changes)
        status =
            gg_spill_write(&naming->shelf, naming->places[index], block, sizeof *block + half_bytes(block), &error);
    return gg_keep_failure(&work->failure, status, &error) && more;
}

gg_status gg_visit_blocks(const gg_naming *naming, bool changes, gg_block_visitor visit, void *context) {
    const gg_job *job = naming->job;
    tour work = {.naming = naming, .changes = changes, .visit = visit, .context = context};
    GG_TRY(GG_NEW(work.buffers, (size_t)job->threads * naming->largest, job->error));
    const gg_status status = gg_parallel_for(job, GG_RANKING_PHASE, naming->count, visit_block, &work);
    free(work.buffers);
    return status == GG_OK ? gg_failure_of(&work.failure, job->error) : status;
}

gg_status gg_replay_blocks(const gg_naming *naming, gg_status (*visit)(const gg_naming *, const gg_named_block *)) {
    const gg_job *job = naming->job;
    gg_named_block *buffer = gg_allocate(naming->largest, 1, job->error);
    gg_status status = buffer ? GG_OK : GG_ERROR_MEMORY;
    for (size_t i = 0; i < naming->count && status == GG_OK; i++) {
        if (!naming->blocks)
            status = gg_job_report(job, "listing rows", i, naming->count);
        if (!naming->blocks && status == GG_OK)
            status = read_block(buffer, naming, i, job->error);
        if (status == GG_OK)
            status = visit(naming, naming->blocks ? &naming->blocks[i] : buffer);
    }
    free(buffer);
    return status;
}

gg_status gg_require_id_memory(const gg_naming *naming, uint64_t bytes, const char *purpose, gg_error *error) {
    const gg_drain *drain = naming->reading->drain;
    const uint64_t places = 3 * naming->count * sizeof *naming->places; /* while they move */
    return drain ? gg_budget_require(drain->budget, bytes + places + GG_LEAST_WORKSPACE, purpose, error) : GG_OK;
}
