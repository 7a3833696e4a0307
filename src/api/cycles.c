/* Kahn's method: taking away the vertices without in-arcs, level by level, leaves some only if there is a cycle. */
#include "api/cycles.h"

#include "base/error.h"
#include "base/memory.h"

enum { VERTICES_A_REPORT = 1 << 16 };

/* `waiting` is zeroed, and counts the in-arcs that each vertex has left. */
static gg_status peel(uint32_t *out, const gg_csr *csr, const double *weights, uint32_t *waiting, gg_vertex *queue,
                      const gg_job *job) {
    for (uint64_t arc = 0; arc < csr->arcs; arc++)
        waiting[csr->targets[arc]] += !weights || weights[arc] > 0;
    uint32_t queued = 0;
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
        if (waiting[vertex] == 0)
            queue[queued++] = vertex;
    uint32_t levels = 0;
    for (uint32_t taken = 0, level_end = 0; taken < queued; taken++) {
        if (taken % VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "seeking cycles", taken, csr->vertices));
        if (taken == level_end) {
            levels++;
            level_end = queued;
        }
        const gg_vertex from = queue[taken];
        for (uint64_t arc = gg_csr_offset(csr, from); arc < gg_csr_offset(csr, from + 1); arc++)
            if ((!weights || weights[arc] > 0) && --waiting[csr->targets[arc]] == 0)
                queue[queued++] = csr->targets[arc];
    }
    *out = queued == csr->vertices ? levels : 0;
    return GG_OK;
}

gg_status gg_acyclic_levels(uint32_t *out, const gg_csr *csr, const double *weights, const gg_job *job) {
    uint32_t *room = NULL;
    GG_TRY(GG_NEW_ZEROED(room, 2 * (uint64_t)csr->vertices, job->error));
    const gg_status status = peel(out, csr, weights, room, room + csr->vertices, job);
    free(room);
    return status;
}
