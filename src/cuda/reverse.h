/* A graph's arcs turned round, in rows without order, for algorithms that cannot spare the memory of a sort. */
#ifndef GG_CUDA_REVERSE_H
#define GG_CUDA_REVERSE_H

#include "cuda/card.h"

/* Makes `*out` unless it is there already. With `one_way_only` it has just the arcs that the graph lacks. */
gg_status gg_card_reverse(gg_csr *out, gg_card *card, bool one_way_only, const gg_job *job);

#endif
