/* The ring through which arcs are streamed. All threads gather one chunk into pinned memory, while the one before it
 * crosses the bus on a stream of its own and a kernel works on the one before that. */
#ifndef GG_CUDA_RING_H
#define GG_CUDA_RING_H

#include "cuda/card.h"
#include "graph/split.h"
#include "kernels/pieces.h"

enum { GG_RING_SLOTS = 4 };

/* The caller sets the first three fields, and zeroes the others. */
typedef struct gg_ring {
    uint64_t chunk; /* arcs */
    bool weights;   /* whether they travel too */
    char *buffers;  /* gg_ring_bytes() on the card */
    char *pinned;
    struct gg_slot {
        cudaStream_t stream;
        cudaEvent_t copied, used;
    } slots[GG_RING_SLOTS];
    size_t turn;
    uint64_t sent_bytes;
} gg_ring;

/* Queues the work on a piece, on the card's own stream. */
typedef cudaError_t (*gg_piece_fn)(void *context, const gg_piece *piece);

static inline uint64_t gg_arc_bytes(bool weights) {
    return sizeof(gg_vertex) + (weights ? sizeof(double) : 0);
}

uint64_t gg_ring_bytes(const gg_ring *ring);

/* Close it even on failure. */
gg_status gg_ring_open(gg_ring *ring, gg_error *error);
void gg_ring_close(gg_ring *ring);

/* Sends a selection chunk by chunk. `whole` has its rows and offsets on the card. The last work is still queued. */
gg_status gg_ring_stream(gg_ring *ring, gg_card *card, const gg_selection *selection, const gg_piece *whole,
                         gg_piece_fn work, void *context, const gg_job *job);

#endif
