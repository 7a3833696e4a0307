/* An iteration on the card. A step is one CUDA graph, whose last kernel decides whether another is needed. */
#ifndef GG_CUDA_LOOP_H
#define GG_CUDA_LOOP_H

#include "cuda/card.h"

/* Queues one step on the card's stream. Step i, from 0, posts its outcome in slot i % GG_QUEUED_STEPS of the mailbox,
 * and a step after the one that stops must change nothing. */
typedef gg_status (*gg_loop_body)(void *context);

typedef struct gg_loop {
    gg_loop_body body;
    void *context;
    cudaGraphExec_t step; /* NULL if the body has to queue each step anew */
    cudaEvent_t ended[GG_QUEUED_STEPS];
} gg_loop;

/* Release the loop even on failure. */
gg_status gg_loop_capture(gg_loop *loop, gg_card *card, gg_loop_body body, void *context, gg_error *error);

/* Takes steps until one stops or the job is cancelled, and leaves the stream idle. */
gg_status gg_loop_run(const gg_loop *loop, gg_card *card, const gg_stopping *rule, const gg_job *job);

void gg_loop_release(gg_loop *loop);

#endif
