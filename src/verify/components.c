/* Checks component labels.
 *
 * If both ends of every arc have one label, no component is split. If uniting the ends of all arcs joins each vertex to
 * its label, none are merged. A label that labels itself and is above none of its vertices is the first of them. */
#include "base/error.h"
#include "base/memory.h"
#include "verify/verify.h"

static gg_vertex set_of(gg_vertex *sets, gg_vertex vertex) {
    while (sets[vertex] != vertex)
        vertex = sets[vertex] = sets[sets[vertex]];
    return vertex;
}

static gg_status check(gg_fault *fault, gg_vertex *sets, const gg_csr *csr, const gg_vertex *labels,
                       const gg_job *job) {
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++) {
        if (labels[vertex] > vertex || labels[labels[vertex]] != labels[vertex])
            return gg_wrong(fault, vertex, "has a label that is not the first vertex of its component");
        sets[vertex] = vertex;
    }
    for (gg_vertex from = 0; from < csr->vertices; from++) {
        if (from % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", from, csr->vertices));
        const uint64_t end = gg_csr_offset(csr, from + 1);
        gg_vertex own = set_of(sets, from);
        for (uint64_t arc = gg_csr_offset(csr, from); arc < end; arc++) {
            const gg_vertex to = csr->targets[arc];
            __builtin_prefetch(&sets[gg_coming_target(csr, arc)]);
            if (sets[to] == own) /* only equal labels are ever united */
                continue;
            if (labels[to] != labels[from])
                return gg_wrong(fault, from, "has a neighbour with another label");
            const gg_vertex other = set_of(sets, to);
            const gg_vertex least = (gg_vertex)gg_min(own, other);
            sets[own] = least;
            sets[other] = least;
            sets[to] = least;
            own = least;
        }
    }
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
        if (set_of(sets, vertex) != set_of(sets, labels[vertex]))
            return gg_wrong(fault, vertex, "has no path to the vertex that is its label");
    return GG_OK;
}

gg_status gg_verify_components(gg_fault *fault, const gg_csr *csr, const gg_vertex *labels, const gg_job *job) {
    gg_vertex *sets = NULL;
    GG_TRY(GG_NEW(sets, csr->vertices, job->error));
    const gg_status status = check(fault, sets, csr, labels, job);
    free(sets);
    return status;
}
