/* Running strong components on the card: the resident search both ways from a hub, and then trimming and colouring in
 * turns. A search or a trimming that goes too deep is given up, since colouring needs neither. */
#include "cuda/strong.h"

#include "cuda/peel.h"
#include "cuda/strong_ladder.h"
#include "cuda/trace.h"
#include "cuda/watch.h"

GG_DECLARE_TWIN(gg_launch_strong);

static gg_status take(const gg_card_strong *run, gg_strong_step step) {
    gg_card *card = run->card;
    return gg_cuda_check(GG_TWIN_IF(gg_is_counting(run->job), gg_launch_strong)(&card->strong.work, step, card->grid),
                         "finding strong components", run->job->error);
}

static gg_status take_and_ask(bool *changed, const gg_card_strong *run, gg_strong_step step) {
    gg_card *card = run->card;
    GG_TRY(take(run, step));
    GG_TRY(gg_card_receive(card, &card->mailbox->changed, card->strong.work.changed, sizeof(uint32_t), run->job));
    *changed = card->mailbox->changed;
    return GG_OK;
}

static gg_status search_both_ways(const gg_card_strong *run) {
    gg_card *card = run->card;
    const gg_job *job = run->job;
    const uint32_t vertices = card->base.csr.vertices;
    GG_TRY(gg_card_trace_step(card, "start", 0, 0, job));
    GG_TRY(gg_card_begin_watch(card, "searching", vertices, job));
    GG_TRY(take(run, GG_STRONG_PIVOT));
    for (int way = 0; way < GG_WAYS; way++) {
        const gg_card_search *search = &run->searches[way];
        GG_TRY(gg_card_trace_step(card, way == GG_FORWARD ? "forward" : "backward", 0, 1, job));
        GG_TRY(GG_CUDA(gg_launch_bfs_resident(&card->strong.searches[way], &search->plan, &search->start,
                                              &card->mailbox->signal, search->grid),
                       job->error));
    }
    GG_TRY(gg_card_watch(card, "searching", vertices, job));
    GG_TRY(gg_card_trace_step(card, "meet", 0, vertices, job));
    bool cut_short = false;
    GG_TRY(take_and_ask(&cut_short, run, GG_STRONG_MEET));
    return cut_short ? take(run, GG_STRONG_OPEN) : GG_OK;
}

static gg_status bin_open(gg_tally *open, const gg_card_strong *run) {
    gg_card *card = run->card;
    const gg_strong *work = &card->strong.work;
    gg_tally *tally = &card->mailbox->tally.found;
    GG_TRY(gg_card_clear(card, work->bins.tally, sizeof *tally, run->job));
    GG_TRY(GG_CUDA(gg_launch_bin_vertices(&work->bins, &card->base.csr, work->done, card->grid), run->job->error));
    GG_TRY(gg_card_receive(card, tally, work->bins.tally, sizeof *tally, run->job));
    *open = *tally;
    return GG_OK;
}

/* This and colour() take the open vertices in the bins, and leave those that are still open there. */
static gg_status trim(gg_tally *open, const gg_card_strong *run, uint32_t round) {
    gg_card *card = run->card;
    gg_peeling *trimming = &card->strong.trimming;
    GG_TRY(gg_card_trace_step(card, "count", round, open->vertices, run->job));
    GG_TRY(take(run, GG_STRONG_COUNT));
    GG_TRY(gg_card_trace_step(card, "trim", round, open->vertices, run->job));
    trimming->limits = (gg_peel_limits){.most_rounds = gg_strong_patience(open->vertices, open->arcs)};
    GG_TRY(gg_card_peel(card, trimming, run->trimming_grid, run->job));
    return bin_open(open, run);
}

static gg_status colour(gg_tally *open, const gg_card_strong *run, uint32_t round) {
    gg_card *card = run->card;
    const uint32_t vertices = card->base.csr.vertices;
    card->strong.work.palette = gg_palette_of(run->seed, round);
    GG_TRY(gg_card_trace_step(card, "colour", round, open->vertices, run->job));
    GG_TRY(take(run, GG_STRONG_PAINT));
    for (bool changed = true; changed;) {
        GG_TRY(gg_job_report(run->job, "colouring", vertices - open->vertices, vertices));
        GG_TRY(take_and_ask(&changed, run, GG_STRONG_SPREAD));
    }
    GG_TRY(take(run, GG_STRONG_DIVIDE));
    return bin_open(open, run);
}

static gg_status run_once(void *context) {
    const gg_card_strong *run = context;
    gg_card *card = run->card;
    if (card->base.csr.vertices == 0)
        return GG_OK;
    gg_tally open;
    GG_TRY(search_both_ways(run));
    GG_TRY(bin_open(&open, run));
    for (uint32_t round = 1; open.vertices > 0; round++) {
        GG_TRY(trim(&open, run, round));
        if (open.vertices > 0)
            GG_TRY(colour(&open, run, round));
    }
    GG_TRY(gg_card_trace_step(card, "label", 0, card->base.csr.vertices, run->job));
    GG_TRY(take(run, GG_STRONG_RELABEL));
    return GG_CUDA(cudaStreamSynchronize(card->grid.stream), run->job->error);
}

gg_status gg_cuda_strong(gg_store *store, const gg_components_task *task, gg_run_report *report, const gg_job *job) {
    gg_card *card = (gg_card *)store;
    double mark = gg_now();
    gg_card_strong run = {.card = card, .seed = gg_colour_seed(mark), .job = job};
    GG_TRY(GG_IN_RANGE("setup", store->csr.vertices > 0 ? gg_card_strong_set_up(&run) : gg_card_enter(card, job)));
    report->setup_seconds = gg_lap(&mark);
    gg_card_describe_run(card, &gg_cuda_strong_ladder[GG_STRONG_COLOUR], report);
    GG_TRY(gg_card_measure(card, report, task->repeat, run_once, &run, job));
    mark = gg_now();
    GG_TRY(GG_IN_RANGE("download", gg_card_receive(card, task->labels, card->strong.work.labels,
                                                   store->csr.vertices * sizeof(gg_vertex), job)));
    report->download_seconds = gg_lap(&mark);
    return GG_OK;
}
