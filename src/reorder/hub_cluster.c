/* Hub clustering (Balaji and Lucia, IISWC 2018): vertices of more than the mean degree come first. Both groups stay in
 * id order, which packs the hubs and keeps most of the locality that the ids had. */
#include "reorder/ordering.h"

const gg_orderer gg_hub_cluster_orderer = {
    .about = {.name = "hub-cluster", .summary = "vertices above the mean degree first, otherwise in id order"},
    .key = GG_KEY_HUBS_FIRST};
