/* Nested dissection (George, 1973) by METIS: a small separator comes last, after the two halves that it leaves, and
 * each half is ordered likewise. It is meant to keep a factorisation sparse, and keeps neighbours close at every scale
 * on the way. */
#include "base/error.h"
#include "base/memory.h"
#include "reorder/metis_library.h"
#include "reorder/ordering.h"

static gg_status find(gg_order_outcome *out, const gg_order_task *task, const gg_job *job) {
    gg_pattern pattern;
    gg_vertex *positions = NULL;
    gg_status status = gg_pattern_make(&pattern, task->graph, job);
    if (status == GG_OK)
        status = GG_NEW(positions, pattern.vertices, job->error);
    if (status == GG_OK)
        status = gg_metis_label(positions, &pattern, 0, task->seed, job);
    if (status == GG_OK)
        gg_invert(out->occupants, positions, pattern.vertices, job);
    free(positions);
    gg_pattern_release(&pattern);
    return status;
}

const gg_orderer gg_nested_dissection_orderer = {
    .about = {.name = "nested-dissection", .summary = "METIS's halves and then their separator, recursively"},
    .find = find,
    .admit = gg_metis_admit};
