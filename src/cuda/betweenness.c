/* Running betweenness on the card, in batches of as many sources as fill it and fit into its free memory. */
#include "cuda/betweenness_ladder.h"
#include "cuda/gpu.h"
#include "cuda/trace.h"
#include "cuda/watch.h"

typedef struct scoring {
    gg_card *card;
    const gg_betweenness_task *task;
    const gg_job *job;
    gg_grid grid;
    uint32_t batch_size;
} scoring;

static gg_status run_once(void *context) {
    const scoring *run = context;
    gg_card *card = run->card;
    const gg_job *job = run->job;
    const uint32_t total = run->task->source_count;
    gg_signal *signal = &card->mailbox->signal;
    gg_path_batch batch = card->brandes.batch;
    GG_TRY(gg_card_begin_watch(card, GG_BETWEENNESS_PHASE, total, job));
    GG_TRY(gg_card_clear(card, batch.sums, batch.graph.vertices * sizeof *batch.sums, job));
    for (uint32_t done = 0; done < total; signal->done = done += batch.source_count) {
        batch.sources = card->brandes.sources + done;
        batch.source_count = (uint32_t)gg_min(run->batch_size, total - done);
        batch.cell_count = batch.source_count * batch.graph.vertices;
        GG_TRY(gg_job_report(job, GG_BETWEENNESS_PHASE, done, total));
        GG_TRY(gg_card_trace_step(card, "sources", done / run->batch_size + 1, batch.source_count, job));
        GG_TRY(GG_CUDA(gg_launch_betweenness(&batch, signal, run->grid), job->error));
        GG_TRY(gg_card_watch(card, GG_BETWEENNESS_PHASE, total, job));
    }
    return GG_OK;
}

static void release_copies(gg_card *card) {
    gg_path_batch *batch = &card->brandes.batch;
    gg_card_release(card, &batch->cells);
    gg_card_release(card, &batch->counts);
    gg_card_release(card, &batch->marks);
    gg_card_release(card, &batch->levels.rows);
    gg_card_release(card, &batch->levels.chunks);
    card->brandes.copies = card->brandes.copies_wanted = 0;
}

static gg_status reserve_copies(gg_card *card, uint64_t copies, const gg_job *job) {
    gg_path_batch *batch = &card->brandes.batch;
    const uint64_t cells = copies * batch->graph.vertices;
    release_copies(card);
    GG_TRY(GG_CARD_RESERVE(card, batch->cells, cells, job));
    GG_TRY(GG_CARD_RESERVE(card, batch->counts, cells, job));
    GG_TRY(GG_CARD_RESERVE(card, batch->marks, gg_divide_up(cells, 32), job));
    GG_TRY(GG_CARD_RESERVE(card, batch->levels.rows, cells, job));
    GG_TRY(GG_CARD_RESERVE(card, batch->levels.chunks, copies * gg_chunk_capacity(&batch->graph), job));
    card->brandes.copies = (uint32_t)copies;
    return GG_OK;
}

/* A batch leaves half of what is free to others, unless it is a single source. */
static gg_status fit_copies(gg_card *card, uint32_t wanted, const gg_job *job) {
    if (wanted <= card->brandes.copies_wanted)
        return GG_OK;
    const gg_csr *csr = &card->base.csr;
    const uint64_t copy_bytes = csr->vertices * (sizeof(gg_path_cell) + sizeof(double) + sizeof(gg_vertex)) +
                                csr->vertices / 8 + 1 + gg_chunk_capacity(csr) * sizeof(gg_chunk);
    uint64_t room = 0;
    release_copies(card);
    GG_TRY(gg_cuda_room(&room, &card->base, job));
    uint64_t copies = gg_max(gg_min(wanted, room / 2 / copy_bytes), 1);
    gg_status status = GG_OK;
    while ((status = reserve_copies(card, copies, job)) == GG_ERROR_DEVICE_MEMORY && copies > 1)
        copies /= 2;
    if (status == GG_OK)
        card->brandes.copies_wanted = wanted;
    else
        release_copies(card);
    return status;
}

static gg_status send_sources(gg_card *card, const gg_betweenness_task *task, const gg_job *job) {
    GG_TRY(GG_CARD_RESERVE(card, card->brandes.sources, card->base.csr.vertices, job));
    return gg_card_send(card, card->brandes.sources, task->sources, task->source_count * sizeof(gg_vertex), job);
}

static gg_status set_up(scoring *run) {
    gg_card *card = run->card;
    const gg_job *job = run->job;
    const gg_csr *csr = &card->base.csr;
    gg_path_batch *batch = &card->brandes.batch;
    int blocks = 0;
    if (!card->cooperative)
        return GG_FAIL(job->error, GG_ERROR_DEVICE,
                       "betweenness needs cooperative launches, which the %s cannot make here; use --backend cpu",
                       card->name);
    GG_TRY(gg_card_enter(card, job));
    GG_TRY(GG_CUDA(gg_betweenness_occupancy(&blocks, csr), job->error));
    run->grid =
        (gg_grid){(unsigned)gg_min(card->grid.blocks, (uint64_t)blocks * card->multiprocessors), card->grid.stream};
    batch->graph = *csr;
    GG_TRY(GG_CARD_RESERVE(card, batch->sums, csr->vertices, job));
    GG_TRY(GG_CARD_RESERVE(card, batch->starts, csr->vertices, job));
    GG_TRY(GG_CARD_RESERVE(card, batch->tallies, GG_PATHS_TALLIES, job));
    GG_TRY(send_sources(card, run->task, job));
    const uint32_t wanted = gg_paths_batch_size(csr->vertices, card->base.census.max_degree, run->task->source_count);
    GG_TRY(fit_copies(card, wanted, job));
    run->batch_size = (uint32_t)gg_min(wanted, card->brandes.copies);
    return GG_OK;
}

gg_status gg_cuda_betweenness(gg_store *store, const gg_betweenness_task *task, gg_run_report *report,
                              const gg_job *job) {
    gg_card *card = (gg_card *)store;
    scoring run = {.card = card, .task = task, .job = job};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(&run)));
    report->setup_seconds = gg_lap(&mark);
    *task->batch = run.batch_size;
    gg_card_describe_run(card, &gg_cuda_betweenness_ladder[GG_BETWEENNESS_RESIDENT], report);
    GG_TRY(gg_card_measure(card, report, task->repeat, run_once, &run, job));
    mark = gg_now();
    GG_TRY(GG_IN_RANGE("download", gg_card_receive(card, task->sums, card->brandes.batch.sums,
                                                   store->csr.vertices * sizeof(double), job)));
    report->download_seconds = gg_lap(&mark);
    return GG_OK;
}
