/* What strong components need before they start. All of it stays on the card for the next run. */
#include "cuda/peel.h"
#include "cuda/reverse.h"
#include "cuda/strong.h"

static gg_status take_census(gg_census *out, gg_census_sums **sums, gg_card *card, const gg_csr *csr,
                             const gg_job *job) {
    gg_census_sums taken;
    GG_TRY(GG_CARD_RESERVE(card, *sums, 1, job));
    GG_TRY(gg_card_clear(card, *sums, sizeof taken, job));
    GG_TRY(GG_CUDA(gg_launch_census(*sums, csr, card->grid), job->error));
    GG_TRY(gg_card_receive(card, &taken, *sums, sizeof taken, job));
    *out = taken.census;
    gg_census_set_highest(out, taken.highest_rank);
    out->loops = card->base.census.loops; /* rows without order hide theirs */
    return GG_OK;
}

static gg_status find_in_arcs(gg_card *card, const gg_job *job) {
    struct gg_strong_memory *memory = &card->strong;
    gg_csr *in = &memory->work.ways[GG_BACKWARD];
    if (card->base.symmetric || (card->transpose.offsets && !in->offsets)) {
        *in = card->base.symmetric ? card->base.csr : card->transpose;
        memory->in_census = card->base.symmetric ? card->base.census : card->transpose_census;
        return GG_OK;
    }
    GG_TRY(gg_card_reverse(in, card, false, job));
    gg_census_sums *sums = NULL;
    const gg_status status = take_census(&memory->in_census, &sums, card, in, job);
    gg_card_release(card, &sums);
    return status;
}

static gg_status reserve_work(gg_card *card, const gg_job *job) {
    gg_strong *work = &card->strong.work;
    const gg_csr *csr = &card->base.csr;
    work->ways[GG_FORWARD] = *csr;
    work->max_depth = gg_strong_patience(csr->vertices, csr->arcs);
    GG_TRY(find_in_arcs(card, job));
    for (int way = 0; way < GG_WAYS; way++)
        GG_TRY(GG_CARD_RESERVE(card, work->values[way], 32 * gg_divide_up(csr->vertices, 32), job));
    GG_TRY(GG_CARD_RESERVE(card, work->labels, csr->vertices, job));
    GG_TRY(GG_CARD_RESERVE(card, work->parts, csr->vertices, job));
    GG_TRY(GG_CARD_RESERVE(card, work->changed, 1, job));
    GG_TRY(GG_CARD_RESERVE(card, work->best_rank, 1, job));
    GG_TRY(GG_CARD_RESERVE(card, work->pivot, 1, job));
    GG_TRY(gg_card_reserve_bins(card, job));
    work->bins = card->bins;
    return GG_OK;
}

static gg_status prepare_search(gg_card *card, int way, const gg_job *job) {
    const gg_strong *work = &card->strong.work;
    gg_bfs_search *search = &card->strong.searches[way];
    const uint32_t vertices = card->base.csr.vertices;
    const uint64_t words = gg_divide_up(vertices, 32);
    search->out = work->ways[way];
    search->in = work->ways[GG_WAYS - 1 - way];
    search->sources = work->pivot;
    search->source_count = 1;
    search->distances = work->values[way];
    search->frontier = card->bins.frontier;
    GG_TRY(GG_CARD_RESERVE(card, search->visited[0], words, job));
    GG_TRY(GG_CARD_RESERVE(card, search->visited[1], words, job));
    GG_TRY(GG_CARD_RESERVE(card, search->tallies, GG_BFS_TALLIES, job));
    GG_TRY(GG_CARD_RESERVE(card, search->has_in_arcs, words, job));
    GG_TRY(GG_CARD_RESERVE(card, search->hints, vertices, job));
    return GG_CUDA(gg_launch_bfs_hints(search, card->grid), job->error);
}

static gg_status prepare_once(gg_card *card, const gg_job *job) {
    GG_TRY(reserve_work(card, job));
    for (int way = 0; way < GG_WAYS; way++)
        GG_TRY(prepare_search(card, way, job));
    GG_TRY(GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error));
    card->strong.is_ready = true;
    return GG_OK;
}

gg_status gg_card_strong_set_up(gg_card_strong *run) {
    gg_card *card = run->card;
    struct gg_strong_memory *memory = &card->strong;
    gg_strong *work = &memory->work;
    gg_peeling *trimming = &memory->trimming;
    GG_TRY(gg_card_enter(card, run->job));
    if (!memory->is_ready)
        GG_TRY(prepare_once(card, run->job));
    const gg_census *censuses[GG_WAYS] = {&card->base.census, &memory->in_census};
    for (int way = 0; way < GG_WAYS; way++) {
        trimming->sides[way] = work->ways[way];
        trimming->counts[way] = work->values[way];
        run->searches[way] = (gg_card_search){.card = card, .job = run->job};
        GG_TRY(gg_card_plan_resident(&run->searches[way], work->max_depth, censuses[way], censuses[GG_WAYS - 1 - way]));
    }
    trimming->parts = work->parts;
    trimming->marks = work->labels;
    GG_TRY(gg_card_prepare_peeling(&run->trimming_grid, card, trimming, run->job));
    work->done = trimming->gone;
    return GG_OK;
}
