#include "verify/in_arcs.h"

#include "base/error.h"
#include "base/memory.h"

gg_status gg_verify_in_arcs(gg_csr *out, const gg_csr *csr, const gg_job *job) {
    *out = (gg_csr){.vertices = csr->vertices, .arcs = csr->arcs, .wide = true};
    uint64_t *ends = NULL;
    GG_TRY(GG_NEW_ZEROED(ends, (uint64_t)csr->vertices + 1, job->error));
    out->offsets = ends;
    GG_TRY(GG_NEW(out->targets, csr->arcs, job->error));
    for (uint64_t arc = 0; arc < csr->arcs; arc++)
        ends[csr->targets[arc]]++;
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
        ends[vertex + 1] += ends[vertex];
    for (gg_vertex from = csr->vertices; from-- > 0;) {
        if (from % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", 0, csr->vertices));
        for (uint64_t arc = gg_csr_offset(csr, from); arc < gg_csr_offset(csr, from + 1); arc++)
            out->targets[--ends[csr->targets[arc]]] = from;
    }
    return GG_OK;
}
