/* Running connected components on the card. */
#include "cuda/components.h"

#include "cuda/components_ladder.h"
#include "cuda/trace.h"

enum { SAMPLE_ROUNDS = 2 }; /* on a random graph, each leaves a fortieth of the trees or fewer */

GG_DECLARE_TWIN(gg_launch_propagate);
GG_DECLARE_TWIN(gg_launch_hook);
GG_DECLARE_TWIN(gg_launch_afforest);

typedef struct labelling {
    gg_card *card;
    int rung;
    const gg_job *job;
} labelling;

static gg_status run_rounds(const labelling *run) {
    gg_card *card = run->card;
    const gg_labelling *work = &card->labelling;
    gg_error *error = run->job->error;
    const bool hooks = run->rung == GG_COMPONENTS_HOOK;
    const bool counting = gg_is_counting(run->job);
    GG_TRY(gg_card_trace_step(card, "start", 0, 0, run->job));
    GG_TRY(GG_CUDA(gg_launch_label_each(work, card->grid), error));
    if (hooks)
        GG_TRY(GG_CUDA(gg_launch_bin_vertices(&work->bins, &work->csr, NULL, card->grid), error));
    uint32_t *changed = &card->mailbox->changed;
    uint32_t rounds = 0;
    do {
        GG_TRY(gg_job_report(run->job, "linking", rounds++, 0));
        GG_TRY(gg_card_trace_step(card, hooks ? "hook" : "spread", rounds, work->csr.vertices, run->job));
        GG_TRY(gg_card_clear(card, work->changed, sizeof *changed, run->job));
        const cudaError_t launched = hooks ? GG_TWIN_IF(counting, gg_launch_hook)(work, card->grid)
                                           : GG_TWIN_IF(counting, gg_launch_propagate)(work, card->grid);
        GG_TRY(gg_cuda_check(launched, "linking", error));
        GG_TRY(gg_card_receive(card, changed, work->changed, sizeof *changed, run->job));
    } while (*changed);
    return GG_OK;
}

static gg_status take_afforest_step(const labelling *run, gg_afforest_step step, uint32_t *taken) {
    static const char *const kinds[] = {[GG_AFFOREST_LEAST] = "least",
                                        [GG_AFFOREST_SAMPLE] = "sample",
                                        [GG_AFFOREST_GIANT] = "giant",
                                        [GG_AFFOREST_REST] = "unite"};
    gg_card *card = run->card;
    const gg_labelling *work = &card->labelling;
    const bool counting = gg_is_counting(run->job);
    gg_tally active = {.vertices = work->csr.vertices};
    if (counting && step == GG_AFFOREST_REST && !work->short_rows)
        GG_TRY(gg_card_receive(card, &active, work->bins.tally, sizeof active, run->job));
    GG_TRY(gg_card_trace_step(card, kinds[step], ++*taken, active.vertices, run->job));
    return gg_cuda_check(GG_TWIN_IF(counting, gg_launch_afforest)(work, step, card->grid), "linking", run->job->error);
}

gg_status gg_card_afforest(gg_card *card, const gg_job *job) {
    const labelling *run = &(labelling){card, GG_COMPONENTS_AFFOREST, job};
    const gg_labelling *work = &card->labelling;
    uint32_t taken = 0;
    GG_TRY(gg_job_report(run->job, "linking", 0, 0));
    GG_TRY(take_afforest_step(run, GG_AFFOREST_LEAST, &taken));
    for (unsigned round = 0; round <= SAMPLE_ROUNDS && !work->short_rows; round++)
        GG_TRY(take_afforest_step(run, round < SAMPLE_ROUNDS ? GG_AFFOREST_SAMPLE : GG_AFFOREST_GIANT, &taken));
    if (work->csr.arcs > 0)
        GG_TRY(take_afforest_step(run, GG_AFFOREST_REST, &taken));
    return GG_CUDA(cudaStreamSynchronize(run->card->grid.stream), run->job->error);
}

static gg_status run_once(void *context) {
    const labelling *run = context;
    return run->rung == GG_COMPONENTS_AFFOREST ? gg_card_afforest(run->card, run->job) : run_rounds(run);
}

static gg_status set_up(gg_card *card, const gg_job *job) {
    gg_labelling *work = &card->labelling;
    const gg_csr *csr = &card->base.csr;
    GG_TRY(gg_card_enter(card, job));
    GG_TRY(gg_card_reserve_bins(card, job));
    work->csr = *csr;
    work->symmetric = card->base.symmetric;
    work->short_rows = card->base.census.max_degree <= GG_THREAD_BIN_MAX_DEGREE;
    work->bins = card->bins;
    GG_TRY(GG_CARD_RESERVE(card, work->labels, csr->vertices, job));
    GG_TRY(GG_CARD_RESERVE(card, work->in_giant, gg_divide_up(csr->vertices, 32), job));
    return GG_CARD_RESERVE(card, work->changed, 1, job);
}

gg_status gg_cuda_components(gg_store *store, const gg_components_task *task, gg_run_report *report,
                             const gg_job *job) {
    gg_card *card = (gg_card *)store;
    labelling run = {card, task->strategy == GG_STRATEGY_AUTO ? GG_COMPONENTS_AFFOREST : task->strategy, job};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(card, job)));
    report->setup_seconds = gg_lap(&mark);
    gg_card_describe_run(card, &gg_cuda_components_ladder[run.rung], report);
    GG_TRY(gg_card_measure(card, report, task->repeat, run_once, &run, job));
    mark = gg_now();
    GG_TRY(GG_IN_RANGE("download", gg_card_receive(card, task->labels, card->labelling.labels,
                                                   store->csr.vertices * sizeof(gg_vertex), job)));
    report->download_seconds = gg_lap(&mark);
    return GG_OK;
}
