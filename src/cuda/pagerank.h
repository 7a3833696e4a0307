/* One ranking on the card, between choosing its rung and running it. */
#ifndef GG_CUDA_PAGERANK_H
#define GG_CUDA_PAGERANK_H

#include "cuda/loop.h"

typedef struct gg_card_ranking {
    gg_card *card;
    const gg_pagerank_task *task;
    const gg_job *job;
    int rung;
    gg_ranking work;
    gg_row_layout layout; /* zeroed for `push`, and only its places for `cusparse` */
    gg_loop loop;
} gg_card_ranking;

/* The shared memory in which `fused` may keep hubs. */
uint64_t gg_card_hub_bytes(const gg_card *card);

/* Makes sure of the arrays that the rung needs, and fills in `work` and `layout`. It leaves the CSR as it is. */
gg_status gg_card_ranking_set_up(gg_card_ranking *ranking);

/* Copies the answer and the outcome into the task. */
gg_status gg_card_receive_ranks(gg_card *card, const gg_pagerank_task *task, const gg_ranking *work, const gg_job *job);

#endif
