/* BFS on a graph whose tails are on the host.
 *
 * The frontier pushes along its heads, with the usual kernels. What is left of a level is in the frontier's tails or,
 * in a symmetric graph, equally in the rows that are still unmarked. Their heads settle nearly all of those, and
 * whichever set of tails is then smaller is sent. */
#include "cuda/streaming.h"
#include "cuda/trace.h"

enum { HEAD_ARCS_A_SENT_ARC = 8 }; /* a pull reads about this many in the time that the bus takes for one */

GG_DECLARE_TWIN(gg_launch_bfs_binned);
GG_DECLARE_TWIN(gg_launch_piece_push);
GG_DECLARE_TWIN(gg_launch_piece_pull);

/* The bitmaps never change places here. */
enum { MARKED, VISITED };

static void carve(gg_streaming *run, gg_carver *carver) {
    const gg_bfs_task *task = run->task;
    gg_bfs_search *search = &run->card->bfs;
    search->out = run->card->base.csr;
    search->frontier = run->card->bins.frontier;
    search->source_count = (uint32_t)task->source_count;
    const uint64_t words = gg_divide_up(search->out.vertices, 32);
    GG_CARVE(carver, search->sources, task->source_count);
    GG_CARVE(carver, search->distances, 32 * words);
    GG_CARVE(carver, search->visited[MARKED], words);
    GG_CARVE(carver, search->visited[VISITED], words);
    GG_CARVE(carver, search->tallies, 1);
    if (task->parents)
        GG_CARVE(carver, search->parents, search->out.vertices);
}

static gg_status set_up(gg_streaming *run) {
    const gg_bfs_task *task = run->task;
    return gg_card_send(run->card, run->card->bfs.sources, task->sources, task->source_count * sizeof(gg_vertex),
                        run->job);
}

static cudaError_t push(void *context, const gg_piece *piece) {
    const gg_streaming *run = context;
    return GG_TWIN_IF(gg_is_counting(run->job), gg_launch_piece_push)(piece, run->card->bfs.visited[MARKED],
                                                                      run->card->grid);
}

static cudaError_t pull(void *context, const gg_piece *piece) {
    const gg_streaming *run = context;
    uint32_t *const *bitmaps = run->card->bfs.visited;
    return GG_TWIN_IF(gg_is_counting(run->job), gg_launch_piece_pull)(piece, bitmaps[VISITED], bitmaps[MARKED],
                                                                      run->card->grid);
}

static cudaError_t adopt(void *context, const gg_piece *piece) {
    const gg_streaming *run = context;
    const gg_bfs_search *search = &run->card->bfs;
    return gg_launch_piece_parents(piece, search->distances, search->parents, run->host->symmetric, run->card->grid);
}

static gg_pick rule(const gg_streaming *run, gg_pick_rule which, uint32_t level) {
    const gg_bfs_search *search = &run->card->bfs;
    return (gg_pick){which, level, search->distances, search->visited[MARKED], search->parents};
}

static gg_status take_step(const gg_streaming *run, gg_bfs_cursor *cursor, gg_bfs_step step) {
    const gg_card *card = run->card;
    cursor->step = step;
    return gg_cuda_check(GG_TWIN_IF(gg_is_counting(run->job), gg_launch_bfs_binned)(&card->bfs, cursor, card->grid),
                         "searching", run->job->error);
}

static gg_status settle(const gg_streaming *run, gg_bfs_cursor *cursor) {
    gg_card *card = run->card;
    gg_bfs_tally *tally = &card->mailbox->tally;
    GG_TRY(gg_card_clear(card, card->bfs.tallies, sizeof *tally, run->job));
    GG_TRY(take_step(run, cursor, GG_BFS_SETTLE));
    GG_TRY(gg_card_receive(card, tally, card->bfs.tallies, sizeof *tally, run->job));
    cursor->frontier = tally->found;
    cursor->passed_vertices += tally->found.vertices;
    return gg_job_report(run->job, "searching", cursor->passed_vertices, card->base.csr.vertices);
}

static gg_status finish_level(gg_streaming *run, uint32_t level) {
    const gg_pick in_frontier = rule(run, GG_PICK_LEVEL, level);
    const gg_pick unmarked = rule(run, GG_PICK_UNMARKED, level);
    const gg_piece heads = gg_heads_of(run);
    gg_tally pushing;
    gg_tally pulling;
    GG_TRY(gg_pick_tails(&pushing, run, &in_frontier));
    if (!run->host->symmetric || pushing.arcs <= heads.end / HEAD_ARCS_A_SENT_ARC)
        return gg_stream_picked(run, &pushing, push);
    GG_TRY(gg_cuda_check(pull(run, &heads), "searching", run->job->error));
    GG_TRY(gg_pick_tails(&pulling, run, &unmarked));
    if (pulling.arcs < pushing.arcs)
        return gg_stream_picked(run, &pulling, pull);
    GG_TRY(gg_pick_tails(&pushing, run, &in_frontier));
    return gg_stream_picked(run, &pushing, push);
}

static gg_status find_parents(gg_streaming *run) {
    gg_card *card = run->card;
    const gg_pick needed = rule(run, run->host->symmetric ? GG_PICK_ORPHANED : GG_PICK_REACHED, 0);
    const gg_piece heads = gg_heads_of(run);
    gg_tally found;
    GG_TRY(gg_card_trace_step(card, "parents", 0, 0, run->job));
    GG_TRY(GG_CUDA(gg_launch_first_parents(card->bfs.parents, card->bfs.distances, heads.csr.vertices, card->grid),
                   run->job->error));
    GG_TRY(gg_cuda_check(adopt(run, &heads), "searching", run->job->error));
    GG_TRY(gg_pick_tails(&found, run, &needed));
    return gg_stream_picked(run, &found, adopt);
}

static gg_status compute(gg_streaming *run) {
    const gg_bfs_task *task = run->task;
    gg_bfs_cursor cursor = {.newer = MARKED};
    GG_TRY(gg_card_trace_step(run->card, "start", 0, 0, run->job));
    GG_TRY(take_step(run, &cursor, GG_BFS_RESET));
    GG_TRY(settle(run, &cursor));
    while (cursor.frontier.vertices > 0 && cursor.level < task->max_depth) {
        GG_TRY(gg_card_trace_step(run->card, "stream", cursor.level, cursor.frontier.vertices, run->job));
        GG_TRY(take_step(run, &cursor, GG_BFS_PUSH));
        GG_TRY(finish_level(run, cursor.level++));
        GG_TRY(settle(run, &cursor));
    }
    return task->parents ? find_parents(run) : GG_OK;
}

static gg_status download(gg_streaming *run) {
    const gg_bfs_task *task = run->task;
    const gg_bfs_search *search = &run->card->bfs;
    const uint64_t bytes = (uint64_t)search->out.vertices * sizeof(uint32_t);
    GG_TRY(gg_card_receive(run->card, task->distances, search->distances, bytes, run->job));
    return task->parents ? gg_card_receive(run->card, task->parents, search->parents, bytes, run->job) : GG_OK;
}

gg_status gg_streamed_bfs(gg_store *host, const gg_bfs_task *task, gg_run_report *report, const gg_job *job) {
    static const gg_streamer streamer = {true, carve, set_up, compute, download};
    gg_streaming run = {.streamer = &streamer, .host = host, .task = task, .job = job};
    return gg_run_streamed(&run, task->repeat, report);
}
