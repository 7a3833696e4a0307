/* Weak components of a graph whose tails are on the host, in one pass over those at most.
 *
 * The heads are labelled as a graph of their own. In a symmetric graph the tails of the giant component then need not
 * be sent: an arc that leaves it has its mirror in a row outside. */
#include "cuda/components.h"
#include "cuda/streaming.h"
#include "cuda/trace.h"

GG_DECLARE_TWIN(gg_launch_piece_unite);

static void carve(gg_streaming *run, gg_carver *carver) {
    gg_card *card = run->card;
    gg_labelling *work = &card->labelling;
    *work = (gg_labelling){
        .csr = card->base.csr, .short_rows = run->split.head <= GG_THREAD_BIN_MAX_DEGREE, .bins = card->bins};
    GG_CARVE(carver, work->labels, work->csr.vertices);
    GG_CARVE(carver, work->in_giant, gg_divide_up(work->csr.vertices, 32));
}

static cudaError_t unite(void *context, const gg_piece *piece) {
    const gg_streaming *run = context;
    return GG_TWIN_IF(gg_is_counting(run->job), gg_launch_piece_unite)(piece, run->card->labelling.labels,
                                                                       run->card->grid);
}

static gg_status unite_outside_giant(gg_streaming *run) {
    gg_card *card = run->card;
    const gg_labelling *work = &card->labelling;
    gg_tally outside;
    GG_TRY(GG_CUDA(gg_launch_mark_giant(work, card->grid), run->job->error));
    GG_TRY(gg_pick_tails(&outside, run, &(gg_pick){.rule = GG_PICK_UNMARKED, .marks = work->in_giant}));
    return gg_stream_picked(run, &outside, unite);
}

static gg_status compute(gg_streaming *run) {
    gg_card *card = run->card;
    const bool has_giant = run->host->symmetric && run->split.head_arcs > 0;
    GG_TRY(gg_card_afforest(card, run->job));
    GG_TRY(gg_card_trace_step(card, "stream", 0, run->split.long_rows, run->job));
    GG_TRY(has_giant ? unite_outside_giant(run) : gg_stream_tails(run, unite));
    return GG_CUDA(gg_launch_flatten(&card->labelling, card->grid), run->job->error);
}

static gg_status download(gg_streaming *run) {
    const gg_components_task *task = run->task;
    const gg_labelling *work = &run->card->labelling;
    return gg_card_receive(run->card, task->labels, work->labels, work->csr.vertices * sizeof(gg_vertex), run->job);
}

gg_status gg_streamed_components(gg_store *host, const gg_components_task *task, gg_run_report *report,
                                 const gg_job *job) {
    static const gg_streamer streamer = {true, carve, NULL, compute, download};
    gg_streaming run = {.streamer = &streamer, .host = host, .task = task, .job = job};
    return gg_run_streamed(&run, task->repeat, report);
}
