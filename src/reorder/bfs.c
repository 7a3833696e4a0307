/* Breadth-first order from the vertex of the highest degree, with the children of a vertex in id order. It is
 * Cuthill-McKee without the search for a start, the sort and the reversal. */
#include "reorder/ordering.h"
#include "reorder/search.h"

static gg_status find(gg_order_outcome *out, const gg_order_task *task, const gg_job *job) {
    return gg_number_components(out->occupants, task->graph, gg_search_plainly, job);
}

const gg_orderer gg_bfs_orderer = {.about = {.name = "bfs", .summary = "breadth-first from the highest degree"},
                                   .find = find};
