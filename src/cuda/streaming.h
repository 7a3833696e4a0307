/* What the streamed algorithms share: a card with the heads of a host graph's rows (graph/split.h), and the means to
 * send it tails. It lasts for one call, and all of its memory on the card is one block that is planned beforehand. */
#ifndef GG_CUDA_STREAMING_H
#define GG_CUDA_STREAMING_H

#include "cuda/ring.h"
#include "kernels/pick.h"

/* Hands out consecutive parts of a block or, without one, only adds up their sizes. */
typedef struct gg_carver {
    char *block;
    uint64_t used;
} gg_carver;

void *gg_carve(gg_carver *carver, uint64_t bytes);
#define GG_CARVE(carver, pointer, count) ((pointer) = gg_carve((carver), (uint64_t)(count) * sizeof *(pointer)))

/* Rows of the host's graph, and the same on the card without their arcs. */
typedef struct gg_tails {
    gg_selection host;
    gg_piece card;
} gg_tails;

typedef struct gg_streaming gg_streaming;

/* An algorithm's own part. */
typedef struct gg_streamer {
    bool picks;                                          /* whether it ever asks for only some of the tails */
    void (*carve)(gg_streaming *run, gg_carver *carver); /* its state; the heads' sizes are set */
    gg_status (*set_up)(gg_streaming *run);              /* may be NULL */
    gg_status (*compute)(gg_streaming *run);
    gg_status (*download)(gg_streaming *run);
} gg_streamer;

/* The caller sets the first five fields, and zeroes the others. */
struct gg_streaming {
    const gg_streamer *streamer;
    const gg_store *host;
    const void *task;
    const gg_job *job;
    bool weights;

    gg_card *card; /* its graph is the heads, as a directed one, and it has bins for them if the algorithm picks */
    gg_split split;
    gg_ring ring;
    gg_tails tails, picked;
};

gg_status gg_run_streamed(gg_streaming *run, uint32_t repeat, gg_run_report *report);

gg_piece gg_heads_of(const gg_streaming *run);

/* Picks among the long rows, and waits to tell how many they are and how many arcs their tails have. */
gg_status gg_pick_tails(gg_tally *found, gg_streaming *run, const gg_pick *pick);

/* These queue `work` on the tails of the rows that were last picked, or on all. Its context is `run`. */
gg_status gg_stream_picked(gg_streaming *run, const gg_tally *found, gg_piece_fn work);
gg_status gg_stream_tails(gg_streaming *run, gg_piece_fn work);

gg_status gg_streamed_bfs(gg_store *host, const gg_bfs_task *task, gg_run_report *report, const gg_job *job);
gg_status gg_streamed_pagerank(gg_store *host, const gg_pagerank_task *task, gg_run_report *report, const gg_job *job);
gg_status gg_streamed_components(gg_store *host, const gg_components_task *task, gg_run_report *report,
                                 const gg_job *job);

/* Sets the split and the ring's chunk to the most that fit in `room`, and carves `*bytes` for them. */
gg_status gg_plan_streaming(uint64_t *bytes, gg_streaming *run, uint64_t room);

/* Points everything on the card into the carver's block. */
void gg_carve_streaming(gg_streaming *run, gg_carver *carver);

#endif
