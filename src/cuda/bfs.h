/* One search on the card, between choosing its rung and running it. */
#ifndef GG_CUDA_BFS_H
#define GG_CUDA_BFS_H

#include "cuda/card.h"

typedef struct gg_card_search {
    gg_card *card;
    const gg_bfs_task *task;
    const gg_job *job;
    int rung;
    gg_grid grid;
    gg_bfs_plan plan;
    gg_bfs_cursor start;
} gg_card_search;

/* Picks the rung, makes the plan, and makes sure that the card holds all that they need. */
gg_status gg_card_search_set_up(gg_card_search *search);

/* For another algorithm's search of the card's graph or its reverse: sets only the plan, the start and the grid. */
gg_status gg_card_plan_resident(gg_card_search *search, uint32_t max_depth, const gg_census *out, const gg_census *in);

#endif
