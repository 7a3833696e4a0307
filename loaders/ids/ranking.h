/* What the two ways of renumbering share: the ends of edges that draw on one set of ids. */
#ifndef GG_LOADERS_RANKING_H
#define GG_LOADERS_RANKING_H

#include "graph/edge_list.h"
#include "graph/id_map.h"
#include "loaders/fields.h"

#define GG_RANKING_PHASE "numbering vertices"
#define GG_TOO_MANY_IDS "there are more ids than the limit of %u vertices; split the graph"

/* Both ends of every edge, or one column of a bipartite graph. An end's step is how far its key is above the least. */
typedef struct gg_ends {
    const struct gg_naming *naming;
    uint64_t held;        /* the memory that the other side's ids take */
    size_t first, stride; /* among a block's ends, two to an edge */
    uint64_t origin;      /* the id whose step is 0 */
    uint64_t span;        /* the greatest step */
    gg_vertex base;       /* the vertex that the least id becomes */
    const gg_job *job;
} gg_ends;

/* The ends in one block. */
typedef struct gg_end_block {
    uint32_t *lowers;
    const uint32_t *uppers;
    size_t first, stride, count;
    uint64_t origin;
} gg_end_block;

/* Visits the blocks that have such ends, as gg_visit_blocks() does. */
typedef bool (*gg_end_visitor)(void *context, gg_end_block block, int worker);
gg_status gg_visit_ends(const gg_ends *ends, bool changes, gg_end_visitor visit, void *context);

/* Fails unless there is room for `bytes` under the reading's budget, if it has one. */
gg_status gg_require_ranking_memory(const gg_ends *ends, uint64_t bytes, gg_error *error);

static inline uint64_t gg_id_bytes(const gg_id_range *ids) {
    return ids->steps ? ids->count * sizeof *ids->steps + (ids->text ? ids->steps[ids->count] : 0) : 0;
}

GG_HOT uint64_t gg_step_at(const gg_end_block *block, size_t i) {
    return ((block->uppers ? (uint64_t)block->uppers[i] << 32 : 0) | block->lowers[i]) - block->origin;
}

/* Each replaces the ends' lower halves by vertices, and sets `count` and `steps` of the range, which the caller frees
 * even on failure. They fail with GG_ERROR_LIMIT, and no message, if the vertices would pass GG_MAX_VERTICES. */
gg_status gg_rank_by_bitmap(gg_id_range *out, const gg_ends *ends);
gg_status gg_rank_by_hashing(gg_id_range *out, const gg_ends *ends);

#endif
