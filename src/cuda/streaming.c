#include "cuda/streaming.h"

#include <string.h>

#include "cuda/gpu.h"
#include "cuda/trace.h"

/* Makes room on the host for as many rows as `shape` has vertices. */
static gg_status allocate_layout(gg_selection *selection, const gg_streaming *run, const gg_csr *shape) {
    selection->graph = &run->host->csr;
    selection->layout = (gg_csr){.vertices = shape->vertices, .wide = shape->wide};
    selection->layout.offsets = gg_allocate(gg_csr_offset_bytes(shape), 1, run->job->error);
    return selection->layout.offsets ? GG_OK : GG_ERROR_MEMORY;
}

static gg_status allocate_tails(gg_tails *tails, const gg_streaming *run) {
    tails->host.skip = run->split.head;
    GG_TRY(GG_NEW(tails->host.rows, run->split.long_rows, run->job->error));
    return allocate_layout(&tails->host, run, &tails->card.csr);
}

static void release_selection(gg_selection *selection) {
    free(selection->rows);
    free(selection->layout.offsets);
}

/* Lays out the rows on the host, and sends their offsets to those of `csr`. */
static gg_status send_layout(gg_csr *csr, gg_selection *selection, uint32_t take, gg_streaming *run) {
    gg_lay_out(selection, take, run->job);
    csr->vertices = selection->layout.vertices;
    csr->arcs = selection->layout.arcs;
    run->ring.sent_bytes += gg_csr_offset_bytes(csr);
    return gg_card_send(run->card, csr->offsets, selection->layout.offsets, gg_csr_offset_bytes(csr), run->job);
}

static cudaError_t keep_as_heads(void *context, const gg_piece *piece) {
    const gg_card *card = ((const gg_streaming *)context)->card;
    const gg_csr *heads = &card->base.csr;
    const uint64_t arcs = piece->end - piece->begin;
    const cudaError_t status = cudaMemcpyAsync(heads->targets + piece->begin, piece->csr.targets,
                                               arcs * sizeof(gg_vertex), cudaMemcpyDeviceToDevice, card->grid.stream);
    if (status != cudaSuccess || !heads->weights)
        return status;
    return cudaMemcpyAsync(heads->weights + piece->begin, piece->csr.weights, arcs * sizeof(double),
                           cudaMemcpyDeviceToDevice, card->grid.stream);
}

static gg_status send_heads(gg_streaming *run, gg_selection *heads) {
    gg_card *card = run->card;
    gg_csr *csr = &card->base.csr;
    GG_TRY(allocate_layout(heads, run, csr));
    GG_TRY(send_layout(csr, heads, run->split.head, run));
    GG_TRY(gg_card_clear(card, csr->targets + csr->arcs, GG_TARGET_PADDING * sizeof(gg_vertex), run->job));
    return gg_ring_stream(&run->ring, card, heads, &(gg_piece){.csr = *csr}, keep_as_heads, run, run->job);
}

static gg_status upload(gg_streaming *run) {
    gg_selection heads = {0};
    const gg_status status = send_heads(run, &heads);
    release_selection(&heads);
    GG_TRY(status);
    gg_tails *tails = &run->tails;
    GG_TRY(allocate_tails(tails, run));
    GG_TRY(run->streamer->picks ? allocate_tails(&run->picked, run) : GG_OK);
    gg_list_long_rows(tails->host.rows, &run->host->csr, run->split.head, run->job);
    GG_TRY(send_layout(&tails->card.csr, &tails->host, UINT32_MAX, run));
    return gg_card_send(run->card, tails->card.rows, tails->host.rows, run->split.long_rows * sizeof(gg_vertex),
                        run->job);
}

/* If another program takes memory between the plan and the allocation, it plans again for less. */
static gg_status reserve_block(gg_carver *carver, gg_streaming *run) {
    gg_status status = GG_ERROR_DEVICE_MEMORY;
    for (uint64_t bytes = UINT64_MAX; status == GG_ERROR_DEVICE_MEMORY;) {
        uint64_t room = 0;
        GG_TRY(gg_cuda_room(&room, &run->card->base, run->job));
        GG_TRY(gg_plan_streaming(&bytes, run, gg_min(room, bytes / 2)));
        status = gg_card_reserve(run->card, &carver->block, bytes, run->job);
    }
    return status;
}

static gg_status set_up(gg_streaming *run) {
    const gg_job *job = run->job;
    gg_carver carver = {0};
    GG_TRY(gg_card_open(&run->card, job->device, job));
    GG_TRY(gg_card_enter(run->card, job));
    GG_TRY(reserve_block(&carver, run));
    gg_carve_streaming(run, &carver);
    GG_TRY(gg_ring_open(&run->ring, job->error));
    return run->streamer->set_up ? run->streamer->set_up(run) : GG_OK;
}

static gg_status compute(void *context) {
    gg_streaming *run = context;
    run->ring.sent_bytes = 0;
    GG_TRY(run->streamer->compute(run));
    return gg_cuda_check(cudaStreamSynchronize(run->card->grid.stream), "streaming", run->job->error);
}

static void describe(const gg_streaming *run, gg_run_report *report) {
    static _Thread_local char name[sizeof run->card->name]; /* the report outlasts the card */
    report->device = memcpy(name, run->card->name, sizeof name);
    report->strategy = report->mode = "streamed";
    report->device_bytes = gg_card_bytes(run->card);
    report->resident_arcs = run->split.head_arcs;
    report->streamed_bytes = run->ring.sent_bytes;
}

static gg_status run_and_report(gg_streaming *run, uint32_t repeat, gg_run_report *report) {
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(run)));
    report->setup_seconds = gg_lap(&mark);
    GG_TRY(GG_IN_RANGE("upload", upload(run)));
    report->upload_seconds += gg_lap(&mark);
    GG_TRY(gg_card_measure(run->card, report, repeat, compute, run, run->job));
    describe(run, report);
    mark = gg_now();
    GG_TRY(GG_IN_RANGE("download", run->streamer->download(run)));
    report->download_seconds = gg_lap(&mark);
    return GG_OK;
}

gg_status gg_run_streamed(gg_streaming *run, uint32_t repeat, gg_run_report *report) {
    const gg_status status = run_and_report(run, repeat, report);
    gg_ring_close(&run->ring);
    release_selection(&run->tails.host);
    release_selection(&run->picked.host);
    if (run->card)
        gg_cuda_backend.free(&run->card->base);
    return status;
}

gg_piece gg_heads_of(const gg_streaming *run) {
    return (gg_piece){.csr = run->card->base.csr, .end = run->card->base.csr.arcs};
}

gg_status gg_pick_tails(gg_tally *found, gg_streaming *run, const gg_pick *pick) {
    gg_card *card = run->card;
    const gg_piece *all = &run->tails.card;
    gg_tally *tally = &card->mailbox->tally.found;
    *found = (gg_tally){0};
    if (all->csr.vertices == 0)
        return GG_OK;
    GG_TRY(gg_card_clear(card, card->bins.tally, sizeof *tally, run->job));
    GG_TRY(GG_CUDA(gg_launch_pick(run->picked.card.rows, card->bins.tally, pick, all->rows, &all->csr, card->grid),
                   run->job->error));
    GG_TRY(gg_card_receive(card, tally, card->bins.tally, sizeof *tally, run->job));
    *found = *tally;
    return GG_OK;
}

static gg_status stream(gg_streaming *run, const gg_tails *tails, gg_piece_fn work) {
    return gg_ring_stream(&run->ring, run->card, &tails->host, &tails->card, work, run, run->job);
}

gg_status gg_stream_picked(gg_streaming *run, const gg_tally *found, gg_piece_fn work) {
    gg_tails *picked = &run->picked;
    if (found->vertices == 0)
        return GG_OK;
    picked->host.layout.vertices = found->vertices;
    GG_TRY(gg_card_receive(run->card, picked->host.rows, picked->card.rows, found->vertices * sizeof(gg_vertex),
                           run->job));
    GG_TRY(send_layout(&picked->card.csr, &picked->host, UINT32_MAX, run));
    return stream(run, picked, work);
}

gg_status gg_stream_tails(gg_streaming *run, gg_piece_fn work) {
    return stream(run, &run->tails, work);
}

const gg_backend_table gg_cuda_streaming = {
    .bfs = gg_streamed_bfs,
    .pagerank = gg_streamed_pagerank,
    .components = gg_streamed_components,
};
