#include "cuda/reverse.h"

#include "kernels/reverse.h"

static cudaError_t sum_up(const gg_csr *csr, void *scratch, size_t *bytes, gg_grid grid) {
    const uint32_t count = csr->vertices + 1;
    return csr->wide ? gg_launch_wide_prefix_sum((uint64_t *)csr->offsets + 1, count, scratch, bytes, grid)
                     : gg_launch_prefix_sum((uint32_t *)csr->offsets + 1, count, scratch, bytes, grid);
}

/* There is one offset more than usual, for the total. */
static gg_status reverse(gg_reversal *work, void **scratch, gg_card *card, const gg_job *job) {
    gg_csr *csr = &work->reversed;
    const size_t size = gg_csr_offset_size(csr);
    const uint64_t last = ((uint64_t)csr->vertices + 1) * size;
    size_t bytes = 0;
    GG_TRY(gg_job_report(job, "reversing arcs", 0, 2));
    GG_TRY(gg_card_reserve(card, &csr->offsets, last + size, job));
    GG_TRY(gg_card_clear(card, csr->offsets, last + size, job));
    GG_TRY(GG_CUDA(gg_launch_count_reversed(work, card->grid), job->error));
    GG_TRY(GG_CUDA(sum_up(csr, NULL, &bytes, card->grid), job->error));
    GG_TRY(gg_card_reserve(card, scratch, bytes, job));
    GG_TRY(GG_CUDA(sum_up(csr, *scratch, &bytes, card->grid), job->error));
    uint32_t narrow = 0;
    GG_TRY(gg_card_receive(card, csr->wide ? (void *)&csr->arcs : &narrow, (char *)csr->offsets + last, size, job));
    csr->arcs += narrow;
    GG_TRY(gg_job_report(job, "reversing arcs", 1, 2));
    GG_TRY(GG_CARD_RESERVE(card, csr->targets, csr->arcs + GG_TARGET_PADDING, job));
    GG_TRY(gg_card_clear(card, csr->targets + csr->arcs, GG_TARGET_PADDING * sizeof(gg_vertex), job));
    GG_TRY(GG_CUDA(gg_launch_deal_reversed(work, card->grid), job->error));
    return GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error);
}

gg_status gg_card_reverse(gg_csr *out, gg_card *card, bool one_way_only, const gg_job *job) {
    if (out->offsets)
        return GG_OK;
    const gg_csr *graph = &card->base.csr;
    gg_reversal work = {*graph, {.vertices = graph->vertices, .wide = graph->wide}, one_way_only};
    void *scratch = NULL;
    const gg_status status = reverse(&work, &scratch, card, job);
    gg_card_release(card, &scratch);
    if (status == GG_OK) {
        *out = work.reversed;
    } else {
        gg_card_release(card, &work.reversed.offsets);
        gg_card_release(card, &work.reversed.targets);
    }
    return status;
}
