/* Running core numbers on the card. A directed graph is peeled along its arcs and the reversed ones that it lacks. */
#include "cuda/cores_ladder.h"
#include "cuda/peel.h"
#include "cuda/reverse.h"
#include "cuda/trace.h"

typedef struct peeler {
    gg_card *card;
    gg_grid grid;
    const gg_job *job;
} peeler;

static gg_status run_once(void *context) {
    const peeler *run = context;
    gg_card *card = run->card;
    GG_TRY(gg_card_trace_step(card, "start", 0, 0, run->job));
    GG_TRY(GG_CUDA(gg_launch_count_degrees(&card->cores, card->base.census.loops > 0, card->grid), run->job->error));
    GG_TRY(gg_card_trace_step(card, "peel", 1, card->base.csr.vertices, run->job));
    return gg_card_peel(card, &card->cores, run->grid, run->job);
}

static gg_status set_up(peeler *run) {
    gg_card *card = run->card;
    gg_peeling *work = &card->cores;
    const gg_csr *csr = &card->base.csr;
    GG_TRY(gg_card_enter(card, run->job));
    work->sides[0] = *csr;
    if (!card->base.symmetric)
        GG_TRY(gg_card_reverse(&work->sides[1], card, true, run->job));
    GG_TRY(GG_CARD_RESERVE(card, work->counts[0], csr->vertices, run->job));
    work->counts[1] = work->counts[0];
    GG_TRY(GG_CARD_RESERVE(card, work->marks, csr->vertices, run->job));
    work->limits = (gg_peel_limits){.last_level = csr->vertices, .most_rounds = UINT32_MAX};
    return gg_card_prepare_peeling(&run->grid, card, work, run->job);
}

gg_status gg_cuda_cores(gg_store *store, const gg_cores_task *task, gg_run_report *report, const gg_job *job) {
    gg_card *card = (gg_card *)store;
    peeler run = {.card = card, .job = job};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(&run)));
    report->setup_seconds = gg_lap(&mark);
    gg_card_describe_run(card, &gg_cuda_cores_ladder[GG_CORES_RESIDENT], report);
    GG_TRY(gg_card_measure(card, report, task->repeat, run_once, &run, job));
    mark = gg_now();
    GG_TRY(GG_IN_RANGE("download", gg_card_receive(card, task->cores, card->cores.marks,
                                                   store->csr.vertices * sizeof(uint32_t), job)));
    report->download_seconds = gg_lap(&mark);
    return GG_OK;
}
