/* Falling degree. The hubs, which take most of the gathers on a skewed graph, come to share cache lines. It pays no
 * heed to who neighbours whom, so it can undo the locality of a mesh or a web crawl. */
#include "reorder/ordering.h"

const gg_orderer gg_degree_orderer = {.about = {.name = "degree", .summary = "the highest degrees first"},
                                      .key = GG_KEY_FALLING_DEGREE};
