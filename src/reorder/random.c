/* A seeded shuffle, which destroys whatever locality the ids had. Each vertex draws its key from a hash of its number,
 * so every back end draws the same. */
#include "reorder/ordering.h"

const gg_orderer gg_random_orderer = {.about = {.name = "random", .summary = "a seeded shuffle, as the worst case"},
                                      .key = GG_KEY_CHANCE};
