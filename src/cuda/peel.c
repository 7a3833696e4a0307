#include "cuda/peel.h"

#include "cuda/watch.h"

gg_status gg_card_prepare_peeling(gg_grid *grid, gg_card *card, gg_peeling *work, const gg_job *job) {
    const uint32_t vertices = card->base.csr.vertices;
    if (!card->cooperative)
        return GG_FAIL(job->error, GG_ERROR_DEVICE,
                       "the %s cannot launch the cooperative kernel that peeling needs; use --backend cpu", card->name);
    GG_TRY(gg_card_reserve_bins(card, job));
    work->frontiers[0] = card->bins.frontier;
    if (work->sides[1].arcs > 0) {
        GG_TRY(GG_CARD_RESERVE(card, work->frontiers[1].rows, vertices, job));
        GG_TRY(GG_CARD_RESERVE(card, work->frontiers[1].chunks, gg_chunk_capacity(&work->sides[1]), job));
    }
    GG_TRY(GG_CARD_RESERVE(card, work->gone, gg_divide_up(vertices, 32), job));
    GG_TRY(GG_CARD_RESERVE(card, work->tallies, GG_PEEL_TALLIES, job));
    int blocks = 0;
    GG_TRY(GG_CUDA(gg_peel_occupancy(&blocks, work), job->error));
    *grid = card->grid;
    grid->blocks = (unsigned)gg_min(grid->blocks, (uint64_t)blocks * card->multiprocessors);
    return GG_OK;
}

gg_status gg_card_peel(gg_card *card, const gg_peeling *work, gg_grid grid, const gg_job *job) {
    const char *phase = work->parts ? "trimming" : "peeling";
    GG_TRY(gg_card_begin_watch(card, phase, card->base.csr.vertices, job));
    GG_TRY(gg_cuda_check(gg_launch_peel(work, &card->mailbox->signal, grid), phase, job->error));
    return gg_card_watch(card, phase, card->base.csr.vertices, job);
}
