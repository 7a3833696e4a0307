/* Running a search on the card: step by step from the host, or as one resident kernel that the host watches. */
#include "cuda/bfs.h"

#include "cuda/bfs_ladder.h"
#include "cuda/trace.h"
#include "cuda/watch.h"

GG_DECLARE_TWIN(gg_launch_bfs_naive);
GG_DECLARE_TWIN(gg_launch_bfs_binned);
GG_DECLARE_TWIN(gg_launch_bfs_direction);
GG_DECLARE_TWIN(gg_launch_bfs_spmv);

static cudaError_t launch_step(const gg_card_search *search, const gg_bfs_cursor *cursor) {
    const gg_bfs_search *state = &search->card->bfs;
    const bool counting = gg_is_counting(search->job);
    switch (search->rung) {
    case GG_BFS_NAIVE:
        return GG_TWIN_IF(counting, gg_launch_bfs_naive)(state, cursor, search->grid);
    case GG_BFS_BINNED:
        return GG_TWIN_IF(counting, gg_launch_bfs_binned)(state, cursor, search->grid);
    case GG_BFS_DIRECTION:
        return GG_TWIN_IF(counting, gg_launch_bfs_direction)(state, cursor, search->grid);
    case GG_BFS_SPMV:
        return GG_TWIN_IF(counting, gg_launch_bfs_spmv)(state, cursor, search->grid);
    default:
        return gg_launch_bfs_resident_step(state, &search->plan, cursor, search->grid);
    }
}

/* NULL for the end. */
static const char *kind_of(const gg_card_search *search, gg_bfs_step step) {
    static const char *const kinds[GG_BFS_DONE + 1] = {
        [GG_BFS_RESET] = "start", [GG_BFS_PUSH] = "push", [GG_BFS_PULL] = "pull", [GG_BFS_HOP] = "hop"};
    return step == GG_BFS_PUSH && search->rung == GG_BFS_SPMV ? "product" : kinds[step];
}

static gg_status run_in_steps(const gg_card_search *search) {
    gg_card *card = search->card;
    const gg_job *job = search->job;
    gg_bfs_tally *tally = &card->mailbox->tally;
    bool tally_is_clear = false;
    for (gg_bfs_cursor cursor = search->start; cursor.step != GG_BFS_DONE;
         gg_bfs_advance(&cursor, &search->plan, tally)) {
        if (gg_bfs_starts_row(cursor.step))
            GG_TRY(gg_card_trace_step(card, kind_of(search, cursor.step), cursor.level, cursor.frontier.vertices, job));
        if (!tally_is_clear)
            GG_TRY(gg_card_clear(card, card->bfs.tallies, sizeof *tally, job));
        GG_TRY(GG_CUDA(launch_step(search, &cursor), job->error));
        tally_is_clear = !gg_bfs_step_tallies(cursor.step);
        if (tally_is_clear)
            continue;
        GG_TRY(gg_card_receive(card, tally, card->bfs.tallies, sizeof *tally, job));
        GG_TRY(gg_job_report(job, "searching", cursor.passed_vertices, search->plan.vertices));
    }
    return GG_OK;
}

static gg_status run_resident(const gg_card_search *search) {
    gg_card *card = search->card;
    const gg_job *job = search->job;
    GG_TRY(gg_card_begin_watch(card, "searching", search->plan.vertices, job));
    GG_TRY(
        GG_CUDA(gg_launch_bfs_resident(&card->bfs, &search->plan, &search->start, &card->mailbox->signal, search->grid),
                job->error));
    return gg_card_watch(card, "searching", search->plan.vertices, job);
}

/* Plays the stamps to the trace as if the last had been made just now. */
static gg_status replay_stamps(const gg_card_search *search, gg_bfs_stamp **stamps) {
    enum { ROOM = GG_MAX_TRACE_ROWS + 1 };
    gg_card *card = search->card;
    const gg_job *job = search->job;
    GG_TRY(GG_NEW(*stamps, ROOM, job->error));
    GG_TRY(GG_CARD_RESERVE(card, card->stamps, ROOM, job));
    card->bfs.stamps = card->stamps;
    GG_TRY(run_resident(search));
    GG_TRY(gg_card_receive(card, *stamps, card->stamps, ROOM * sizeof **stamps, job));
    const gg_bfs_stamp *end = *stamps;
    while (end->step != GG_BFS_DONE)
        end++;
    const double now = gg_now();
    for (const gg_bfs_stamp *stamp = *stamps; stamp < end; stamp++)
        gg_trace_step_at(job, kind_of(search, stamp->step), stamp->level, 0,
                         now - 1e-9 * (double)(end->nanoseconds - stamp->nanoseconds));
    gg_trace_step_at(job, search->task->parents ? "parents" : NULL, 0, 0, now);
    return GG_OK;
}

static gg_status time_resident_steps(const gg_card_search *search) {
    gg_bfs_stamp *stamps = NULL;
    const gg_status status = replay_stamps(search, &stamps);
    free(stamps);
    search->card->bfs.stamps = NULL;
    return status;
}

static gg_status run(void *context) {
    const gg_card_search *search = context;
    const gg_job *job = search->job;
    if (search->rung == GG_BFS_RESIDENT && !gg_is_counting(job)) {
        GG_TRY(gg_trace_pass(job) ? time_resident_steps(search) : run_resident(search));
    } else {
        GG_TRY(run_in_steps(search));
        GG_TRY(gg_card_trace_step(search->card, search->task->parents ? "parents" : NULL, 0, 0, job));
    }
    if (!search->task->parents)
        return GG_OK;
    GG_TRY(GG_CUDA(gg_launch_bfs_parents(&search->card->bfs, search->card->grid), job->error));
    return GG_CUDA(cudaStreamSynchronize(search->grid.stream), job->error);
}

gg_status gg_cuda_bfs(gg_store *store, const gg_bfs_task *task, gg_run_report *report, const gg_job *job) {
    gg_card *card = (gg_card *)store;
    gg_card_search search = {.card = card, .task = task, .job = job};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", gg_card_search_set_up(&search)));
    report->setup_seconds = gg_lap(&mark);
    gg_card_describe_run(card, &gg_cuda_bfs_ladder[search.rung], report);
    GG_TRY(gg_card_measure(card, report, task->repeat, run, &search, job));

    mark = gg_now();
    const uint64_t bytes = (uint64_t)store->csr.vertices * sizeof(uint32_t);
    GG_TRY(GG_IN_RANGE("download", gg_card_receive(card, task->distances, card->bfs.distances, bytes, job)));
    if (task->parents)
        GG_TRY(GG_IN_RANGE("download", gg_card_receive(card, task->parents, card->bfs.parents, bytes, job)));
    report->download_seconds = gg_lap(&mark);
    return GG_OK;
}
