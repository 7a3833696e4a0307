/* The host's side of the peeling kernel. */
#ifndef GG_CUDA_PEEL_H
#define GG_CUDA_PEEL_H

#include "cuda/card.h"

/* Makes sure of the frontiers, bitmap and tallies of a peeling whose other fields are set, and finds its grid. */
gg_status gg_card_prepare_peeling(gg_grid *grid, gg_card *card, gg_peeling *work, const gg_job *job);

/* Runs it to its end or its limits, and waits. */
gg_status gg_card_peel(gg_card *card, const gg_peeling *work, gg_grid grid, const gg_job *job);

#endif
