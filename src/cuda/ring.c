#include "cuda/ring.h"

enum { ALIGNMENT = 256 };

static uint64_t slot_bytes(const gg_ring *ring) {
    return gg_divide_up(ring->chunk * gg_arc_bytes(ring->weights), ALIGNMENT) * ALIGNMENT;
}

uint64_t gg_ring_bytes(const gg_ring *ring) {
    return GG_RING_SLOTS * slot_bytes(ring);
}

gg_status gg_ring_open(gg_ring *ring, gg_error *error) {
    for (struct gg_slot *slot = ring->slots; slot < ring->slots + GG_RING_SLOTS; slot++) {
        GG_TRY(GG_CUDA(cudaStreamCreateWithFlags(&slot->stream, cudaStreamNonBlocking), error));
        GG_TRY(GG_CUDA(cudaEventCreateWithFlags(&slot->copied, cudaEventDisableTiming), error));
        GG_TRY(GG_CUDA(cudaEventCreateWithFlags(&slot->used, cudaEventDisableTiming), error));
    }
    const gg_status status = GG_CUDA(cudaMallocHost((void **)&ring->pinned, gg_ring_bytes(ring)), error);
    if (status != GG_ERROR_DEVICE_MEMORY)
        return status;
    return GG_FAIL(error, GG_ERROR_DEVICE, "cannot pin %.3g MB of host memory; use a smaller --chunk-arcs",
                   (double)gg_ring_bytes(ring) / 1e6);
}

void gg_ring_close(gg_ring *ring) {
    for (struct gg_slot *slot = ring->slots; slot < ring->slots + GG_RING_SLOTS; slot++) {
        if (slot->stream) {
            (void)cudaStreamSynchronize(slot->stream);
            (void)cudaStreamDestroy(slot->stream);
        }
        if (slot->copied)
            (void)cudaEventDestroy(slot->copied);
        if (slot->used)
            (void)cudaEventDestroy(slot->used);
    }
    if (ring->pinned)
        (void)cudaFreeHost(ring->pinned);
}

/* A slot has the weights first, as they need the stricter alignment. */
static void point_into(gg_csr *csr, char *memory, const gg_ring *ring, uint64_t arcs) {
    csr->weights = ring->weights ? (double *)memory : NULL;
    csr->targets = (gg_vertex *)(memory + (ring->weights ? arcs * sizeof(double) : 0));
}

/* Brings the piece's arcs into the next slot, and makes the card's stream wait for them. */
static gg_status send_chunk(gg_ring *ring, gg_card *card, const gg_selection *selection, gg_piece *piece,
                            const gg_job *job) {
    const struct gg_slot *slot = &ring->slots[ring->turn];
    const uint64_t arcs = piece->end - piece->begin;
    const uint64_t bytes = arcs * gg_arc_bytes(ring->weights);
    char *pinned = ring->pinned + ring->turn * slot_bytes(ring);
    char *buffer = ring->buffers + ring->turn * slot_bytes(ring);
    gg_csr staged;
    point_into(&staged, pinned, ring, arcs);
    point_into(&piece->csr, buffer, ring, arcs);
    GG_TRY(gg_cuda_check(cudaEventSynchronize(slot->used), "streaming", job->error));
    gg_gather(staged.targets, staged.weights, selection, piece->begin, piece->end, job);
    GG_TRY(GG_CUDA(cudaMemcpyAsync(buffer, pinned, bytes, cudaMemcpyHostToDevice, slot->stream), job->error));
    GG_TRY(GG_CUDA(cudaEventRecord(slot->copied, slot->stream), job->error));
    ring->sent_bytes += bytes;
    return GG_CUDA(cudaStreamWaitEvent(card->grid.stream, slot->copied, 0), job->error);
}

gg_status gg_ring_stream(gg_ring *ring, gg_card *card, const gg_selection *selection, const gg_piece *whole,
                         gg_piece_fn work, void *context, const gg_job *job) {
    const uint64_t arcs = selection->layout.arcs;
    gg_piece piece = *whole;
    for (piece.begin = 0; piece.begin < arcs; piece.begin = piece.end) {
        piece.end = gg_min(piece.begin + ring->chunk, arcs);
        GG_TRY(gg_job_report(job, "streaming", piece.begin, arcs));
        GG_TRY(send_chunk(ring, card, selection, &piece, job));
        GG_TRY(gg_cuda_check(work(context, &piece), "streaming", job->error));
        GG_TRY(GG_CUDA(cudaEventRecord(ring->slots[ring->turn].used, card->grid.stream), job->error));
        ring->turn = (ring->turn + 1) % GG_RING_SLOTS;
    }
    return GG_OK;
}
