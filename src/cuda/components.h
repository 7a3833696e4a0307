/* The part of connected components that a graph's heads or share can use as well. */
#ifndef GG_CUDA_COMPONENTS_H
#define GG_CUDA_COMPONENTS_H

#include "cuda/card.h"

/* Runs `afforest` on `card->labelling`, and waits for it. */
gg_status gg_card_afforest(gg_card *card, const gg_job *job);

#endif
