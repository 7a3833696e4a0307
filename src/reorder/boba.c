/* Batched order by attachment (Drescher, Awad, Porumbescu and Owens, 2023): vertices in the order in which they first
 * appear in the edge list. Hubs tend to appear early, and the neighbours of one vertex together.
 *
 * A CSR has lost the order of the file's rows, and its sources alone would give id order. So the list is that of its
 * targets, where a vertex first appears in the row of its least neighbour. */
#include "reorder/ordering.h"

const gg_orderer gg_boba_orderer = {.about = {.name = "boba", .summary = "by first appearance as a neighbour"},
                                    .key = GG_KEY_LEAST_NEIGHBOUR};
