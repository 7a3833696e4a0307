/* What a search needs before it starts. All of it but the sources stays on the card for the next one. */
#include <string.h>

#include "cuda/bfs.h"
#include "cuda/bfs_ladder.h"

#define PUSH_COST 3.0F

enum {
    HOP_LEVELS = 64,
    THIN_BYTES_A_BLOCK = 5600, /* of arc numbers: a third of what a hop has room for */
    MESH_DEGREE = 8, /* no vertex above this: probably a road or a mesh, where pulling never pays and hops do at once */
};

static gg_status reserve_state(gg_card *card, const gg_bfs_task *task, const gg_job *job) {
    gg_bfs_search *state = &card->bfs;
    const gg_csr *csr = &card->base.csr;
    const uint64_t words = gg_divide_up(csr->vertices, 32);
    state->out = *csr;
    GG_TRY(GG_CARD_RESERVE(card, state->distances, 32 * words, job));
    GG_TRY(GG_CARD_RESERVE(card, state->visited[0], words, job));
    GG_TRY(GG_CARD_RESERVE(card, state->visited[1], words, job));
    GG_TRY(gg_card_reserve_bins(card, job));
    state->frontier = card->bins.frontier;
    GG_TRY(GG_CARD_RESERVE(card, state->tallies, GG_BFS_TALLIES, job));
    return task->parents ? GG_CARD_RESERVE(card, state->parents, csr->vertices, job) : GG_OK;
}

static gg_status send_sources(gg_card *card, const gg_bfs_task *task, const gg_job *job) {
    gg_bfs_search *state = &card->bfs;
    if (task->source_count > card->bfs_source_capacity) {
        gg_card_release(card, &state->sources);
        card->bfs_source_capacity = task->source_count;
    }
    GG_TRY(GG_CARD_RESERVE(card, state->sources, card->bfs_source_capacity, job));
    state->source_count = (uint32_t)task->source_count;
    return gg_card_send(card, state->sources, task->sources, task->source_count * sizeof(gg_vertex), job);
}

static gg_status prepare_in_arcs(gg_card *card, const gg_job *job) {
    gg_bfs_search *state = &card->bfs;
    if (state->in.offsets)
        return GG_OK;
    if (!card->base.symmetric)
        GG_TRY(gg_card_transpose(card, job));
    GG_TRY(GG_CARD_RESERVE(card, state->has_in_arcs, gg_divide_up(state->out.vertices, 32), job));
    GG_TRY(GG_CARD_RESERVE(card, state->hints, state->out.vertices, job));
    gg_bfs_search ready = *state;
    ready.in = card->base.symmetric ? card->base.csr : card->transpose;
    GG_TRY(GG_CUDA(gg_launch_bfs_hints(&ready, card->grid), job->error));
    *state = ready;
    return GG_OK;
}

/* Under `auto`, a single search of a directed graph does not pull: the transpose would cost more than it saves. */
static bool should_pull(const gg_card_search *search) {
    const gg_card *card = search->card;
    const gg_bfs_task *task = search->task;
    if (task->strategy == GG_BFS_DIRECTION)
        return true;
    if (card->base.census.max_degree <= MESH_DEGREE)
        return false;
    if (task->strategy == GG_STRATEGY_AUTO)
        return card->base.symmetric || card->transpose.offsets || task->repeat > 0 || task->parents;
    return task->strategy == GG_BFS_RESIDENT;
}

static gg_status fit_resident(gg_card_search *search, const gg_census *out) {
    const gg_card *card = search->card;
    int blocks = 0;
    GG_TRY(GG_CUDA(gg_bfs_resident_occupancy(&blocks, &card->base.csr), search->job->error));
    search->grid.blocks = (unsigned)gg_min(card->grid.blocks, (uint64_t)blocks * card->multiprocessors);
    search->start.hop_levels = HOP_LEVELS;
    search->plan.thin_arcs = THIN_BYTES_A_BLOCK / (unsigned)gg_csr_offset_size(&card->base.csr) * search->grid.blocks;
    search->start.patience = out->max_degree <= MESH_DEGREE ? 0 : GG_BFS_PATIENCE;
    return GG_OK;
}

static void begin_plan(gg_card_search *search, uint32_t max_depth, bool may_pull) {
    const gg_csr *csr = &search->card->base.csr;
    search->grid = search->card->grid;
    search->start = (gg_bfs_cursor){.step = GG_BFS_RESET};
    search->plan = (gg_bfs_plan){.max_depth = max_depth,
                                 .vertices = csr->vertices,
                                 .arcs = csr->arcs,
                                 .may_pull = may_pull,
                                 .push_cost = PUSH_COST};
}

gg_status gg_card_plan_resident(gg_card_search *search, uint32_t max_depth, const gg_census *out, const gg_census *in) {
    begin_plan(search, max_depth, out->max_degree > MESH_DEGREE);
    memcpy(search->plan.in_classes, in->classes, sizeof search->plan.in_classes);
    return fit_resident(search, out);
}

gg_status gg_card_search_set_up(gg_card_search *search) {
    gg_card *card = search->card;
    const gg_bfs_task *task = search->task;
    const gg_store *store = &card->base;
    const int best = card->cooperative ? GG_BFS_RESIDENT : GG_BFS_DIRECTION;
    search->rung = task->strategy == GG_STRATEGY_AUTO ? best : task->strategy;
    begin_plan(search, task->max_depth, should_pull(search));
    GG_TRY(gg_card_enter(card, search->job));
    GG_TRY(reserve_state(card, task, search->job));
    if (search->rung == GG_BFS_RESIDENT)
        GG_TRY(fit_resident(search, &store->census));
    if (search->plan.may_pull || search->rung == GG_BFS_SPMV || task->parents)
        GG_TRY(prepare_in_arcs(card, search->job));
    const gg_census *in_census = store->symmetric ? &store->census : &card->transpose_census;
    memcpy(search->plan.in_classes, in_census->classes, sizeof search->plan.in_classes);
    return send_sources(card, task, search->job); /* which also waits for the set-up's kernels */
}
