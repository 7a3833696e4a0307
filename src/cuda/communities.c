/* Running label propagation on the card. */
#include "cuda/communities_ladder.h"
#include "cuda/trace.h"

/* A batch of chunks shares the hubs' tables. It should fill the card a few times, and its tables should stay in L2. */
enum { BATCH_BYTES_A_VERTEX = 16, LEAST_BATCH = 128, MOST_BATCH = 2048 };

GG_DECLARE_TWIN(gg_launch_vote_first);
GG_DECLARE_TWIN(gg_launch_vote_rows);
GG_DECLARE_TWIN(gg_launch_vote_chunks);

typedef struct election {
    gg_card *card;
    const gg_communities_task *task;
    const gg_job *job;
    uint32_t batch;       /* chunks */
    uint32_t longest_row; /* likewise, at most */
} election;

static gg_status vote_in_bins(const election *run, const gg_tally *binned, bool all_tie) {
    const gg_election *work = &run->card->voting.work;
    const gg_grid grid = run->card->grid;
    gg_error *error = run->job->error;
    const bool counting = gg_is_counting(run->job);
    GG_TRY(gg_cuda_check(GG_TWIN_IF(counting, gg_launch_vote_rows)(work, binned, all_tie, grid), "voting", error));
    const uint32_t chunks = binned->bins[GG_BLOCK_BIN];
    for (gg_chunk_batch batch = {0}; batch.end < chunks;) {
        batch.begin = batch.end;
        batch.end = (uint32_t)gg_min((uint64_t)batch.begin + run->batch, chunks);
        batch.reach = (uint32_t)gg_min((uint64_t)batch.end + run->longest_row - 1, chunks);
        GG_TRY(gg_cuda_check(GG_TWIN_IF(counting, gg_launch_vote_chunks)(work, batch, all_tie, grid), "voting", error));
    }
    return GG_OK;
}

/* At first no two labels are the same, so in a symmetric graph all tie. Without an ordering a row has them in order. */
static gg_status vote(const election *run, uint32_t iteration, bool few_changed) {
    gg_card *card = run->card;
    const gg_election *work = &card->voting.work;
    const gg_job *job = run->job;
    const bool all_tie = work->graph.symmetric && iteration == 1;
    if (all_tie && !run->task->occupants) {
        GG_TRY(gg_card_trace_step(card, "vote", iteration, work->turnout.vertices, job));
        return gg_cuda_check(GG_TWIN_IF(gg_is_counting(job), gg_launch_vote_first)(work, card->grid), "voting",
                             job->error);
    }
    gg_tally binned;
    GG_TRY(GG_CUDA(gg_launch_bin_active(work, few_changed, card->grid), job->error));
    GG_TRY(gg_card_receive(card, &binned, work->bins.tally, sizeof binned, job));
    GG_TRY(gg_card_trace_step(card, "vote", iteration, binned.vertices, job));
    return vote_in_bins(run, &binned, all_tie);
}

static gg_status run_once(void *context) {
    const election *run = context;
    gg_card *card = run->card;
    const gg_election *work = &card->voting.work;
    const gg_communities_task *task = run->task;
    const gg_job *job = run->job;
    gg_communities_outcome *outcome = task->outcome;
    GG_TRY(gg_card_trace_step(card, "start", 0, 0, job));
    GG_TRY(
        GG_CUDA(gg_launch_first_labels(work, task->occupants ? card->voting.occupants : NULL, card->grid), job->error));
    *outcome = (gg_communities_outcome){0};
    gg_tally changed = {.vertices = work->turnout.vertices, .arcs = work->turnout.arcs};
    for (; outcome->iterations < task->iterations && changed.vertices > 0; outcome->iterations++) {
        GG_TRY(gg_job_report(job, "propagating", outcome->iterations, task->iterations));
        GG_TRY(vote(run, outcome->iterations + 1, gg_few_changed(&work->graph, changed.arcs)));
        GG_TRY(GG_CUDA(gg_launch_commit_labels(work, card->grid), job->error));
        GG_TRY(gg_card_receive(card, &changed, work->changed, sizeof changed, job));
    }
    outcome->changed = changed.vertices;
    return GG_OK;
}

/* The volumes of the modularity borrow the tables at the end, so each call clears them. */
static gg_status reserve_tables(election *run) {
    gg_card *card = run->card;
    gg_election *work = &card->voting.work;
    const bool symmetric = work->graph.symmetric;
    const uint32_t vertices = work->turnout.vertices;
    const uint64_t most_votes =
        (uint64_t)card->base.census.max_degree + (symmetric ? 0 : card->transpose_census.max_degree);
    const uint64_t volumes = (symmetric ? 1 : 2) * (uint64_t)vertices;
    run->longest_row = (uint32_t)gg_max(gg_divide_up(most_votes, GG_CHUNK_ARCS), 1);
    run->batch = INT32_MAX;
    if (run->longest_row == 1)
        return GG_CARD_RESERVE(card, work->hub_tables, volumes, run->job);
    const uint64_t affordable = (uint64_t)vertices * BATCH_BYTES_A_VERTEX / (GG_CHUNK_SLOTS * sizeof(uint64_t));
    run->batch =
        (uint32_t)gg_min(gg_min(gg_max(affordable, LEAST_BATCH), MOST_BATCH), gg_chunk_capacity(&work->turnout));
    const uint64_t slots = (uint64_t)run->batch * GG_CHUNK_SLOTS + gg_hub_slots(most_votes, vertices);
    GG_TRY(GG_CARD_RESERVE(card, work->hub_tables, gg_max(slots, volumes), run->job));
    GG_TRY(GG_CARD_RESERVE(card, work->hub_winners, run->batch, run->job));
    GG_TRY(gg_card_clear(card, work->hub_tables, slots * sizeof *work->hub_tables, run->job));
    return gg_card_clear(card, work->hub_winners, run->batch * sizeof *work->hub_winners, run->job);
}

/* A directed graph's rows are longer than the shared bins allow for, so it has chunks of its own. */
static gg_status prepare_bins(gg_card *card, const gg_job *job) {
    struct gg_voting_memory *memory = &card->voting;
    gg_election *work = &memory->work;
    const gg_csr *csr = &card->base.csr;
    GG_TRY(gg_card_reserve_bins(card, job));
    work->bins = card->bins;
    work->turnout = *csr;
    if (work->graph.symmetric)
        return GG_OK;
    GG_TRY(GG_CARD_RESERVE(card, memory->offsets, (uint64_t)csr->vertices + 1, job));
    work->turnout = (gg_csr){.vertices = csr->vertices, .arcs = gg_all_votes(&work->graph), .offsets = memory->offsets};
    GG_TRY(GG_CARD_RESERVE(card, memory->chunks, gg_chunk_capacity(&work->turnout), job));
    work->bins.frontier.chunks = memory->chunks;
    return GG_CUDA(gg_launch_sum_offsets(work, card->grid), job->error);
}

static gg_status set_up(election *run) {
    gg_card *card = run->card;
    const gg_job *job = run->job;
    gg_election *work = &card->voting.work;
    const uint32_t vertices = card->base.csr.vertices;
    GG_TRY(gg_card_enter(card, job));
    if (!card->base.symmetric)
        GG_TRY(gg_card_transpose(card, job));
    work->graph = (gg_electorate){card->base.csr, card->transpose, card->base.symmetric};
    GG_TRY(prepare_bins(card, job));
    GG_TRY(GG_CARD_RESERVE(card, work->labels, vertices, job));
    GG_TRY(GG_CARD_RESERVE(card, work->next, vertices, job));
    GG_TRY(GG_CARD_RESERVE(card, work->kept, gg_divide_up(vertices, 32), job));
    GG_TRY(GG_CARD_RESERVE(card, work->idle, gg_divide_up(vertices, 32), job));
    GG_TRY(GG_CARD_RESERVE(card, work->changed, 1, job));
    GG_TRY(GG_CARD_RESERVE(card, work->sums, 1, job));
    GG_TRY(reserve_tables(run));
    if (run->task->occupants) {
        GG_TRY(GG_CARD_RESERVE(card, card->voting.occupants, vertices, job));
        GG_TRY(gg_card_send(card, card->voting.occupants, run->task->occupants, vertices * sizeof(gg_vertex), job));
    }
    return GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error);
}

static gg_status sum_modularity(gg_card *card, const gg_communities_task *task, const gg_job *job) {
    const gg_election *work = &card->voting.work;
    GG_TRY(GG_CUDA(gg_launch_modularity(work, task->doubles_loops, work->hub_tables, card->grid), job->error));
    return gg_card_receive(card, &task->outcome->sums, work->sums, sizeof *work->sums, job);
}

gg_status gg_cuda_communities(gg_store *store, const gg_communities_task *task, gg_run_report *report,
                              const gg_job *job) {
    gg_card *card = (gg_card *)store;
    election run = {.card = card, .task = task, .job = job};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(&run)));
    report->setup_seconds = gg_lap(&mark);
    gg_card_describe_run(card, &gg_cuda_communities_ladder[GG_COMMUNITIES_HASHED], report);
    GG_TRY(gg_card_measure(card, report, task->repeat, run_once, &run, job));
    mark = gg_now();
    GG_TRY(GG_IN_RANGE("modularity", sum_modularity(card, task, job)));
    report->setup_seconds += gg_lap(&mark);
    GG_TRY(GG_IN_RANGE("download", gg_card_receive(card, task->labels, card->voting.work.labels,
                                                   store->csr.vertices * sizeof(gg_vertex), job)));
    report->download_seconds = gg_lap(&mark);
    return GG_OK;
}
