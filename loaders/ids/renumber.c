#include "loaders/ids/renumber.h"

#include <stdatomic.h>

#include "base/error.h"
#include "loaders/blocks.h"
#include "loaders/ids/ranking.h"
#include "loaders/ids/shelf.h"

/* A bitmap with its ranks takes a quarter of a byte for each id in the span, so this allows 4 bytes a row. */
#define SPAN_PER_ROW 16

typedef struct end_tour {
    const gg_ends *ends;
    gg_end_visitor visit;
    void *context;
} end_tour;

static bool visit_ends(void *context, gg_named_block *block, int worker) {
    const end_tour *work = context;
    const gg_ends *ends = work->ends;
    if (block->kind == (ends->first ? GG_LEFT_VERTICES : GG_RIGHT_VERTICES))
        return true;
    const gg_end_block own = {.lowers = (uint32_t *)block->lowers.edges,
                              .uppers = (const uint32_t *)block->uppers,
                              .first = ends->first,
                              .stride = ends->stride,
                              .count = 2 * block->lowers.count,
                              .origin = ends->origin};
    return work->visit(work->context, own, worker);
}

gg_status gg_visit_ends(const gg_ends *ends, bool changes, gg_end_visitor visit, void *context) {
    return gg_visit_blocks(ends->naming, changes, visit_ends, &(end_tour){ends, visit, context});
}

gg_status gg_require_ranking_memory(const gg_ends *ends, uint64_t bytes, gg_error *error) {
    return gg_require_id_memory(ends->naming, ends->held + bytes, "numbering its ids", error);
}

typedef struct extremes {
    uint64_t least, greatest;
} extremes;

static bool survey_block(void *context, gg_end_block block, int worker) {
    (void)worker;
    extremes *all = context;
    extremes keys = {UINT64_MAX, 0};
    for (size_t i = block.first; i < block.count; i += block.stride) {
        const uint64_t key = gg_step_at(&block, i);
        keys = (extremes){gg_min(keys.least, key), gg_max(keys.greatest, key)};
    }
#pragma omp critical(gg_id_extremes)
    *all = (extremes){gg_min(all->least, keys.least), gg_max(all->greatest, keys.greatest)};
    return true;
}

/* Ranks one column of a bipartite graph, or else both. */
static gg_status rank_side(gg_id_range sides[2], size_t side, const gg_naming *naming, uint64_t bias) {
    const uint64_t rows = naming->side_rows[side];
    if (rows == 0)
        return GG_OK;
    gg_ends ends = {.naming = naming,
                    .held = gg_id_bytes(&sides[0]),
                    .first = side,
                    .stride = naming->reading->bipartite ? 2 : 1,
                    .origin = -bias, /* for now, steps are keys */
                    .base = side ? sides[0].count : 0,
                    .job = naming->job};
    extremes keys = {UINT64_MAX, 0};
    GG_TRY(gg_visit_ends(&ends, false, survey_block, &keys));
    ends.origin = keys.least - bias;
    ends.span = keys.greatest - keys.least;
    sides[side] = (gg_id_range){.bias = bias, .first = keys.least};
    const bool dense =
        ends.span / SPAN_PER_ROW < rows && gg_require_ranking_memory(&ends, ends.span / 4, NULL) == GG_OK;
    return dense ? gg_rank_by_bitmap(&sides[side], &ends) : gg_rank_by_hashing(&sides[side], &ends);
}

gg_status gg_number_integers(gg_id_range sides[2], const gg_naming *naming, uint64_t bias) {
    GG_TRY(rank_side(sides, 0, naming, bias));
    return naming->reading->bipartite ? rank_side(sides, 1, naming, bias) : GG_OK;
}

typedef struct slope_search {
    const gg_edge_list *list;
    atomic_bool rises, falls;
} slope_search;

/* Stops the loop once both slopes have been seen. */
static bool find_slopes(void *context, size_t index, int worker) {
    (void)worker;
    slope_search *search = context;
    const gg_slopes slopes = gg_slopes_of(search->list->blocks[index].edges, search->list->blocks[index].count);
    if (slopes.rises)
        search->rises = true;
    if (slopes.falls)
        search->falls = true;
    return !search->rises || !search->falls;
}

gg_status gg_find_slopes(gg_reading *reading, const gg_job *job) {
    slope_search search = {.list = &reading->edges};
    GG_TRY(gg_parallel_for(job, GG_RANKING_PHASE, reading->edges.block_count, find_slopes, &search));
    reading->rises = search.rises;
    reading->falls = search.falls;
    return GG_OK;
}
