/* Running PageRank or a centrality on the card. A step is one CUDA graph, whose update decides which is the last. */
#include "cuda/pagerank.h"

#include "cuda/gpu.h"
#include "cuda/pagerank_ladder.h"
#include "cuda/sparse.h"
#include "cuda/trace.h"
#include "kernels/row_layout.h"

GG_DECLARE_TWIN(gg_launch_push_step);
GG_DECLARE_TWIN(gg_launch_fused_step);
GG_DECLARE_TWIN(gg_fused_allow_shared);

/* PageRank's default is cuSPARSE, and `fused` where that cannot be opened. A centrality's is `fused`. */
static gg_status choose_rung(gg_card_ranking *ranking, gg_run_report *report) {
    gg_card *card = ranking->card;
    const int asked = ranking->task->strategy;
    const int usual = ranking->task->growth ? GG_PAGERANK_FUSED : GG_PAGERANK_CUSPARSE;
    ranking->rung = asked == GG_STRATEGY_AUTO ? usual : asked;
    gg_error why;
    if (ranking->rung != GG_PAGERANK_CUSPARSE || gg_cuda_open_cusparse(card->device, &why) == GG_OK)
        return GG_OK;
    if (asked != GG_STRATEGY_AUTO)
        return GG_FAIL(ranking->job->error, GG_ERROR_DEVICE, "%s, or use --strategy fused", why.message);
    ranking->rung = GG_PAGERANK_FUSED;
    gg_explain(&card->warning, "used the fused strategy: %s", why.message);
    report->warning = card->warning.message;
    return GG_OK;
}

static gg_status queue_step(void *context) {
    const gg_card_ranking *ranking = context;
    const gg_card *card = ranking->card;
    gg_error *error = ranking->job->error;
    const bool counting = gg_is_counting(ranking->job);
    if (ranking->rung == GG_PAGERANK_PUSH)
        return gg_cuda_check(GG_TWIN_IF(counting, gg_launch_push_step)(&ranking->work, &card->bins, card->grid),
                             "pushing", error);
    if (ranking->rung == GG_PAGERANK_FUSED)
        return gg_cuda_check(GG_TWIN_IF(counting, gg_launch_fused_step)(&ranking->work, &ranking->layout, card->grid),
                             "pulling", error);
    GG_TRY(gg_product_launch(card->product, error));
    return GG_CUDA(gg_launch_rank_update(&ranking->work, ranking->layout.places, card->grid), error);
}

/* A trace waits for each step, so it has no use for the graph. */
static gg_status trace_steps(gg_card_ranking *ranking) {
    gg_card *card = ranking->card;
    const gg_job *job = ranking->job;
    const char *kind = ranking->rung == GG_PAGERANK_PUSH ? "push" : "pull";
    if (ranking->rung == GG_PAGERANK_FUSED)
        GG_TRY(GG_CUDA(gg_fused_allow_shared_counted((int)gg_card_hub_bytes(card)), job->error));
    for (gg_convergence known = {0}; !known.stop;) {
        GG_TRY(gg_job_report(job, "iterating", known.iterations, 0));
        GG_TRY(gg_card_trace_step(card, kind, known.iterations + 1, card->base.csr.vertices, job));
        GG_TRY(queue_step(ranking));
        GG_TRY(GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error));
        known = card->mailbox->outcomes[known.iterations % GG_QUEUED_STEPS];
        gg_trace_residual(job, known.residual);
    }
    return GG_OK;
}

static gg_status run(void *context) {
    gg_card_ranking *ranking = context;
    gg_card *card = ranking->card;
    const gg_job *job = ranking->job;
    GG_TRY(gg_card_trace_step(card, "start", 0, 0, job));
    GG_TRY(GG_CUDA(gg_launch_rank_start(&ranking->work, ranking->layout.places, card->grid), job->error));
    GG_TRY(gg_trace_pass(job) ? trace_steps(ranking)
                              : gg_loop_run(&ranking->loop, card, &ranking->task->stopping, job));
    if (!ranking->task->growth)
        return GG_OK;
    GG_TRY(GG_CUDA(gg_launch_normalise(&ranking->work, card->grid), job->error));
    return GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error);
}

/* Ends the set-up that began at `mark`, and times the runs. The in-arcs are encoded throughout. */
static gg_status measure(gg_card_ranking *ranking, gg_run_report *report, double mark) {
    gg_card *card = ranking->card;
    const gg_job *job = ranking->job;
    const gg_ranking *work = &ranking->work;
    if (ranking->rung == GG_PAGERANK_CUSPARSE)
        GG_TRY(gg_product_prepare(
            card, &(gg_product_terms){work->in, work->single, work->shares, work->outflows, work->inflows}, job));
    GG_TRY(gg_loop_capture(&ranking->loop, card, queue_step, ranking, job->error));
    GG_TRY(GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error));
    gg_card_describe_run(card, &gg_cuda_pagerank_ladder[ranking->rung], report);
    report->setup_seconds = gg_lap(&mark);
    return gg_card_measure(card, report, ranking->task->repeat, run, ranking, job);
}

gg_status gg_card_receive_ranks(gg_card *card, const gg_pagerank_task *task, const gg_ranking *work,
                                const gg_job *job) {
    GG_TRY(gg_card_receive(card, task->outcome, &work->state->progress, sizeof *task->outcome, job));
    if (task->growth)
        GG_TRY(gg_card_receive(card, task->growth, &work->state->growth, sizeof *task->growth, job));
    return gg_card_receive(card, task->ranks, work->ranks, work->out.vertices * sizeof(double), job);
}

gg_status gg_cuda_pagerank(gg_store *store, const gg_pagerank_task *task, gg_run_report *report, const gg_job *job) {
    gg_card *card = (gg_card *)store;
    gg_card_ranking ranking = {.card = card, .task = task, .job = job};
    double mark = gg_now();
    GG_TRY(choose_rung(&ranking, report));
    GG_TRY(GG_IN_RANGE("setup", gg_card_ranking_set_up(&ranking)));
    GG_TRY(gg_card_check_rewrite(card, gg_launch_encode(&ranking.layout, &ranking.work.in, card->grid), job->error));
    const gg_status status = measure(&ranking, report, mark);
    mark = gg_now();
    gg_loop_release(&ranking.loop);
    GG_TRY(gg_card_check_rewrite(card, gg_launch_decode(&ranking.layout, &ranking.work.in, card->grid), job->error));
    GG_TRY(GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error));
    report->setup_seconds += gg_lap(&mark);
    GG_TRY(status);

    mark = gg_now();
    GG_TRY(GG_IN_RANGE("download", gg_card_receive_ranks(card, task, &ranking.work, job)));
    report->download_seconds = gg_lap(&mark);
    return GG_OK;
}
