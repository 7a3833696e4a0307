/* PageRank or a centrality on a graph whose tails are on the host. Each step sends them all, so the bus sets its pace.
 *
 * A symmetric graph pulls and a directed one pushes, and neither needs a transpose. */
#include "cuda/pagerank.h"
#include "cuda/streaming.h"
#include "cuda/trace.h"

GG_DECLARE_TWIN(gg_launch_piece_ranks);

typedef struct streamed_ranking {
    gg_streaming base;
    gg_ranking work;
    uint64_t heads_done; /* arcs, in this step */
} streamed_ranking;

static void carve(gg_streaming *run, gg_carver *carver) {
    const gg_pagerank_task *task = run->task;
    const gg_csr *graph = &run->host->csr;
    const uint64_t vertices = graph->vertices;
    gg_ranking *work = &((streamed_ranking *)run)->work;
    *work = (gg_ranking){.out = {.vertices = graph->vertices, .arcs = graph->arcs, .wide = graph->wide},
                         .single = task->single,
                         .stopping = task->stopping,
                         .outcomes = run->card->mailbox->outcomes,
                         .recurrence = task->recurrence};
    work->out.offsets = gg_carve(carver, gg_csr_offset_bytes(graph)); /* for the degrees */
    work->outflows = gg_carve(carver, vertices * (task->single ? sizeof(float) : sizeof(double)));
    work->inflows = gg_carve(carver, vertices * sizeof(double));
    GG_CARVE(carver, work->ranks, vertices);
    GG_CARVE(carver, work->state, 1);
    GG_CARVE(carver, work->block_sums, GG_UPDATE_BLOCKS_A_MULTIPROCESSOR * run->card->multiprocessors);
    if (task->teleport)
        GG_CARVE(carver, work->teleport, vertices);
    if (task->weighting.weights && !task->growth)
        GG_CARVE(carver, work->weighting.totals, vertices);
}

static gg_status set_up(gg_streaming *run) {
    const gg_pagerank_task *task = run->task;
    const gg_ranking *work = &((streamed_ranking *)run)->work;
    const gg_csr *graph = &run->host->csr;
    const gg_job *job = run->job;
    gg_card *card = run->card;
    const uint64_t vector_bytes = graph->vertices * sizeof(double);
    GG_TRY(gg_card_clear(card, work->inflows, vector_bytes, job));
    GG_TRY(gg_card_clear(card, work->state, sizeof *work->state, job));
    if (work->teleport)
        GG_TRY(gg_card_send(card, (double *)work->teleport, task->teleport, vector_bytes, job));
    if (work->weighting.totals)
        GG_TRY(gg_card_send(card, (double *)work->weighting.totals, task->weighting.totals, vector_bytes, job));
    return gg_card_send(card, work->out.offsets, graph->offsets, gg_csr_offset_bytes(graph), job);
}

static cudaError_t add_piece(const streamed_ranking *ranking, const gg_piece *piece) {
    const gg_streaming *run = &ranking->base;
    return GG_TWIN_IF(gg_is_counting(run->job), gg_launch_piece_ranks)(piece, &ranking->work, run->host->symmetric,
                                                                       run->card->grid);
}

static cudaError_t add_heads_up_to(streamed_ranking *ranking, uint64_t end) {
    gg_piece heads = gg_heads_of(&ranking->base);
    heads.begin = ranking->heads_done;
    heads.end = ranking->heads_done = gg_min(end, heads.end);
    heads.csr.targets += heads.begin;
    if (heads.csr.weights)
        heads.csr.weights += heads.begin;
    return add_piece(ranking, &heads);
}

/* A share of the heads follows each chunk. All at once, they would keep the ring waiting. */
static cudaError_t add_chunk(void *context, const gg_piece *piece) {
    streamed_ranking *ranking = context;
    const double done = (double)piece->end / (double)piece->csr.arcs;
    const cudaError_t status = add_piece(ranking, piece);
    return status == cudaSuccess ? add_heads_up_to(ranking, (uint64_t)(done * (double)ranking->base.split.head_arcs))
                                 : status;
}

static gg_status take_step(streamed_ranking *ranking) {
    gg_streaming *run = &ranking->base;
    gg_error *error = run->job->error;
    ranking->heads_done = 0;
    GG_TRY(gg_stream_tails(run, add_chunk));
    GG_TRY(gg_cuda_check(add_heads_up_to(ranking, UINT64_MAX), "iterating", error));
    GG_TRY(GG_CUDA(gg_launch_summed_update(&ranking->work, run->card->grid), error));
    return gg_cuda_check(cudaStreamSynchronize(run->card->grid.stream), "iterating", error);
}

static gg_status compute(gg_streaming *run) {
    streamed_ranking *ranking = (streamed_ranking *)run;
    const gg_pagerank_task *task = run->task;
    const gg_job *job = run->job;
    gg_card *card = run->card;
    GG_TRY(gg_card_trace_step(card, "start", 0, 0, job));
    GG_TRY(GG_CUDA(gg_launch_rank_start(&ranking->work, NULL, card->grid), job->error));
    for (gg_convergence known = {0}; !known.stop;) {
        GG_TRY(gg_job_report(job, "iterating", known.iterations,
                             task->stopping.exact ? task->stopping.max_iterations : 0));
        GG_TRY(gg_card_trace_step(card, "stream", known.iterations + 1, run->host->csr.vertices, job));
        GG_TRY(take_step(ranking));
        known = card->mailbox->outcomes[known.iterations % GG_QUEUED_STEPS];
        gg_trace_residual(job, known.residual);
    }
    return task->growth ? GG_CUDA(gg_launch_normalise(&ranking->work, card->grid), job->error) : GG_OK;
}

static gg_status download(gg_streaming *run) {
    return gg_card_receive_ranks(run->card, run->task, &((streamed_ranking *)run)->work, run->job);
}

gg_status gg_streamed_pagerank(gg_store *host, const gg_pagerank_task *task, gg_run_report *report, const gg_job *job) {
    static const gg_streamer streamer = {false, carve, set_up, compute, download};
    streamed_ranking ranking = {
        .base = {.streamer = &streamer, .host = host, .task = task, .job = job, .weights = task->weighting.weights}};
    return gg_run_streamed(&ranking.base, task->repeat, report);
}
