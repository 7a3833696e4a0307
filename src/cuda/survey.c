/* Measuring locality on the card. */
#include "cuda/card.h"
#include "kernels/reorder.h"

/* The cells lie behind the sums. */
static gg_status survey(gg_survey *out, const gg_density *density, gg_card *card, gg_survey **sums, const gg_job *job) {
    const uint64_t cell_bytes = density->cells ? sizeof *density->cells * density->side * density->side : 0;
    GG_TRY(gg_card_select(card, job->error));
    GG_TRY(gg_card_reserve(card, sums, sizeof **sums + cell_bytes, job));
    GG_TRY(gg_card_clear(card, *sums, sizeof **sums + cell_bytes, job));
    const gg_density counted = {density->cells ? (uint64_t *)(*sums + 1) : NULL, density->side};
    GG_TRY(GG_CUDA(gg_launch_survey(*sums, &counted, &card->base.csr, card->grid), job->error));
    GG_TRY(gg_card_receive(card, density->cells, counted.cells, cell_bytes, job));
    return gg_card_receive(card, out, *sums, sizeof *out, job);
}

gg_status gg_cuda_survey(gg_survey *out, const gg_density *density, gg_store *store, const gg_job *job) {
    gg_survey *sums = NULL;
    const gg_status status = survey(out, density, (gg_card *)store, &sums, job);
    gg_card_release((gg_card *)store, &sums);
    return status;
}
