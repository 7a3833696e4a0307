/* Id order. Choosing it differs from choosing nothing: no algorithm then renumbers by itself. */
#include "reorder/ordering.h"

const gg_orderer gg_identity_orderer = {
    .about = {.name = "identity", .summary = "id order, with no kernel renumbering by itself"}};
