/* One labelling of strong components on the card, between its set-up and its runs. */
#ifndef GG_CUDA_STRONG_H
#define GG_CUDA_STRONG_H

#include "cuda/bfs.h"

typedef struct gg_card_strong {
    gg_card *card;
    gg_card_search searches[GG_WAYS]; /* only their plans, starts and grids */
    gg_grid trimming_grid;
    uint64_t seed;
    const gg_job *job;
} gg_card_strong;

/* How many levels or rounds a search or a trimming may take, before colouring that much graph would be quicker. */
static inline uint32_t gg_strong_patience(uint64_t vertices, uint64_t arcs) {
    enum { LEAST = 64, WORK_A_STEP = 8192 };
    return (uint32_t)(LEAST + (vertices + arcs) / WORK_A_STEP);
}

/* Makes sure that the card holds all that a run needs. The graph must have a vertex. */
gg_status gg_card_strong_set_up(gg_card_strong *run);

#endif
