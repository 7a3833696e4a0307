/* Moving the card's graph to another ordering.
 *
 * With 16 bytes an arc to borrow, one sort does it and the answer lands on the old arrays. Otherwise slabs of rows are
 * sorted one by one into a second array of targets. */
#include "cuda/card.h"
#include "kernels/reorder.h"
#include "kernels/row_layout.h"

enum { SLABS = 64, TEST_SLABS = 3 };

typedef struct mover {
    gg_card *card;
    const gg_job *job;
    gg_move move;
    uint64_t *by_vertex; /* the plan's offsets and the order */
    uint64_t *buffers;   /* both of the keys' */
    gg_keys keys;
    void *scratch;
    gg_row_block *cuts;
    gg_vertex *targets;
} mover;

static gg_status plan_rows(mover *work, const gg_order *order) {
    gg_card *card = work->card;
    const gg_job *job = work->job;
    const gg_csr *old = &card->base.csr;
    const uint64_t offsets = (uint64_t)old->vertices + 1;
    GG_TRY(GG_CARD_RESERVE(card, work->by_vertex, offsets + old->vertices, job));
    gg_vertex *positions = (gg_vertex *)(work->by_vertex + offsets);
    work->move =
        (gg_move){.old = *old,
                  .order = {positions, positions + old->vertices},
                  .plan = {.vertices = old->vertices, .arcs = old->arcs, .wide = true, .offsets = work->by_vertex}};
    GG_TRY(gg_card_send(card, positions, order->positions, old->vertices * sizeof *positions, job));
    GG_TRY(GG_CUDA(gg_launch_plan_rows(&work->move, card->grid), job->error));
    size_t bytes = 0;
    GG_TRY(GG_CUDA(gg_launch_wide_prefix_sum(work->by_vertex, offsets, NULL, &bytes, card->grid), job->error));
    GG_TRY(gg_card_reserve(card, &work->scratch, bytes, job));
    return GG_CUDA(gg_launch_wide_prefix_sum(work->by_vertex, offsets, work->scratch, &bytes, card->grid), job->error);
}

static gg_status reserve_keys(mover *work, uint64_t count) {
    gg_card_release(work->card, &work->buffers);
    GG_TRY(GG_CARD_RESERVE(work->card, work->buffers, 2 * count, work->job));
    work->keys = (gg_keys){work->buffers, work->buffers + count, count, gg_vertex_bits(work->move.old.vertices)};
    return GG_OK;
}

/* Sorts `count` new arcs from `first` on. It writes to `targets` only when nothing can run out any more. */
static gg_status move_arcs(mover *work, gg_vertex *targets, uint64_t first, uint64_t count) {
    gg_card *card = work->card;
    gg_error *error = work->job->error;
    const bool turned = card->base.symmetric && count == work->move.old.arcs;
    work->keys.count = count;
    GG_TRY(gg_job_report(work->job, "moving rows", first, work->move.old.arcs));
    if (count == 0)
        return GG_OK;
    GG_TRY(GG_CUDA(gg_launch_pack_moved(&work->keys, &work->move, first, turned, card->grid), error));
    GG_TRY(gg_card_sort(card, &work->keys, turned ? work->keys.bits : 0, &work->scratch, work->job));
    return GG_CUDA(gg_launch_unpack_targets(targets + first, &work->keys, card->grid), error);
}

static gg_status move_at_once(mover *work) {
    const gg_csr *old = &work->move.old;
    GG_TRY(reserve_keys(work, old->arcs));
    return move_arcs(work, old->targets, 0, old->arcs);
}

static gg_status move_by_slabs(mover *work, size_t slabs) {
    gg_card *card = work->card;
    const gg_job *job = work->job;
    const gg_csr *plan = &work->move.plan;
    gg_row_block cuts[SLABS + 1];
    GG_TRY(GG_CARD_RESERVE(card, work->cuts, SLABS + 1, job));
    GG_TRY(GG_CUDA(gg_launch_cut_blocks(work->cuts, slabs, plan->arcs / slabs, plan, card->grid), job->error));
    GG_TRY(gg_card_receive(card, cuts, work->cuts, (slabs + 1) * sizeof *cuts, job));
    uint64_t largest = 0;
    for (size_t i = 0; i < slabs; i++)
        largest = gg_max(largest, cuts[i + 1].first_arc - cuts[i].first_arc);
    GG_TRY(reserve_keys(work, largest));
    GG_TRY(GG_CARD_RESERVE(card, work->targets, plan->arcs + GG_TARGET_PADDING, job));
    for (size_t i = 0; i < slabs; i++)
        GG_TRY(move_arcs(work, work->targets, cuts[i].first_arc, cuts[i + 1].first_arc - cuts[i].first_arc));
    gg_card_release(card, &card->base.csr.targets);
    card->base.csr.targets = work->targets;
    work->targets = NULL;
    return GG_OK;
}

static gg_status permute(mover *work, const gg_order *order) {
    gg_card *card = work->card;
    gg_error *error = work->job->error;
    GG_TRY(gg_card_select(card, error));
    gg_card_forget(card);
    if (card->base.csr.arcs == 0)
        return GG_OK;
    GG_TRY(plan_rows(work, order));
    /* Offsets that are wider than they need be take the path of a huge graph, so that tests reach it. */
    const bool testing = card->base.csr.wide && !gg_csr_needs_wide(card->base.csr.arcs);
    const gg_status status = testing ? move_by_slabs(work, TEST_SLABS) : move_at_once(work);
    GG_TRY(status == GG_ERROR_DEVICE_MEMORY ? move_by_slabs(work, SLABS) : status);
    GG_TRY(gg_card_check_rewrite(card, gg_launch_adopt_plan(&work->move, card->grid), error));
    card->base.census.max_degree_vertex = order->positions[card->base.census.max_degree_vertex];
    return gg_card_check_rewrite(card, cudaStreamSynchronize(card->grid.stream), error);
}

gg_status gg_cuda_permute(gg_store *store, const gg_order *order, const gg_job *job) {
    mover work = {.card = (gg_card *)store, .job = job};
    const gg_status status = permute(&work, order);
    gg_card_release(work.card, &work.by_vertex);
    gg_card_release(work.card, &work.buffers);
    gg_card_release(work.card, &work.scratch);
    gg_card_release(work.card, &work.cuts);
    gg_card_release(work.card, &work.targets);
    return status;
}
