/* Copies between host and card.
 *
 * Pageable memory crosses the bus at a tenth of its speed, and pinning a whole array costs more than that loses. So
 * large copies pass through a small pinned ring: all threads fill or empty one slot while the other is on the bus. */
#include "base/segments.h"
#include "cuda/card.h"

#define SLOT_BYTES ((uint64_t)4 << 20)

static gg_status make_ring(gg_card *card, gg_error *error) {
    for (size_t slot = 0; slot < GG_STAGING_SLOTS; slot++)
        if (!card->staged[slot])
            GG_TRY(GG_CUDA(cudaEventCreateWithFlags(&card->staged[slot], cudaEventDisableTiming), error));
    return card->staging ? GG_OK : gg_cuda_pin((void **)&card->staging, GG_STAGING_SLOTS * SLOT_BYTES, error);
}

gg_status gg_card_expect_copy(gg_card *card, uint64_t bytes, const gg_job *job) {
    return bytes > SLOT_BYTES ? make_ring(card, job->error) : GG_OK;
}

static size_t slot_at(uint64_t position) {
    return position / SLOT_BYTES % GG_STAGING_SLOTS;
}

static gg_status copy_directly(gg_card *card, void *to, const void *from, uint64_t bytes, const gg_job *job) {
    if (bytes > 0)
        GG_TRY(GG_CUDA(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, card->grid.stream), job->error));
    return GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error);
}

/* Queues the copy of one slot, and an event that says when it is done. */
static gg_status copy_slot(gg_card *card, size_t slot, void *to, const void *from, uint64_t bytes, const gg_job *job) {
    GG_TRY(GG_CUDA(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, card->grid.stream), job->error));
    return GG_CUDA(cudaEventRecord(card->staged[slot], card->grid.stream), job->error);
}

static gg_status send_segments(gg_card *card, char *to, const gg_segment *segments, size_t count, uint64_t first,
                               uint64_t bytes, const gg_job *job) {
    if (count == 1 && bytes <= SLOT_BYTES)
        return copy_directly(card, to, segments->bytes + first, bytes, job);
    GG_TRY(make_ring(card, job->error));
    for (uint64_t at = 0; at < bytes; at += SLOT_BYTES) {
        const size_t slot = slot_at(at);
        const uint64_t end = gg_min(at + SLOT_BYTES, bytes);
        GG_TRY(gg_job_report(job, "uploading", at, bytes));
        GG_TRY(GG_CUDA(cudaEventSynchronize(card->staged[slot]), job->error));
        gg_stage_segments(card->staging + slot * SLOT_BYTES, segments, count, first + at, first + end, job);
        GG_TRY(copy_slot(card, slot, to + at, card->staging + slot * SLOT_BYTES, end - at, job));
    }
    return GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error);
}

gg_status gg_card_send(gg_card *card, void *to, const void *from, uint64_t bytes, const gg_job *job) {
    return send_segments(card, to, &(gg_segment){from, bytes}, 1, 0, bytes, job);
}

gg_status gg_card_send_rows(gg_card *card, void *to, const gg_edge_list *edges, gg_row_part part, uint64_t first,
                            uint64_t count, const gg_job *job) {
    const size_t size = part == GG_ROW_ENDS ? sizeof(gg_edge) : sizeof(double);
    gg_segment *segments = NULL;
    GG_TRY(GG_NEW(segments, edges->block_count, job->error));
    uint64_t end = 0;
    for (size_t i = 0; i < edges->block_count; i++) {
        const gg_edge_block *block = &edges->blocks[i];
        end += block->count * size;
        segments[i] =
            (gg_segment){part == GG_ROW_ENDS ? (const char *)block->edges : (const char *)block->weights, end};
    }
    const gg_status status = send_segments(card, to, segments, edges->block_count, first * size, count * size, job);
    free(segments);
    return status;
}

gg_status gg_card_receive(gg_card *card, void *to, const void *from, uint64_t bytes, const gg_job *job) {
    if (bytes <= SLOT_BYTES)
        return copy_directly(card, to, from, bytes, job);
    GG_TRY(make_ring(card, job->error));
    gg_touch(to, bytes, job->threads);
    /* Each turn asks for one slot's worth, and empties the slot that the turn before asked for. */
    for (uint64_t at = 0; at < bytes + SLOT_BYTES; at += SLOT_BYTES) {
        if (at < bytes)
            GG_TRY(copy_slot(card, slot_at(at), card->staging + slot_at(at) * SLOT_BYTES, (const char *)from + at,
                             gg_min(SLOT_BYTES, bytes - at), job));
        if (at == 0)
            continue;
        const uint64_t arrived = at - SLOT_BYTES;
        const gg_segment slot = {card->staging + slot_at(arrived) * SLOT_BYTES, gg_min(SLOT_BYTES, bytes - arrived)};
        GG_TRY(GG_CUDA(cudaEventSynchronize(card->staged[slot_at(arrived)]), job->error));
        gg_copy_segments((char *)to + arrived, &slot, 1, 0, slot.end, job);
        GG_TRY(gg_job_report(job, "downloading", arrived, bytes));
    }
    return GG_OK;
}
