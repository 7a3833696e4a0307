/* Checks label propagation by doing it again, plainly: every arc posts each end's label to the other end, and every
 * vertex counts its post. The labels have no defining property but that. */
#include "verify/communities.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

typedef struct election {
    const gg_csr *csr;
    bool directed;
    gg_vertex *labels;
    uint32_t *counts; /* by label; zero between vertices */
    gg_vertex *post;  /* by vertex, the labels along its in-arcs; only in a directed graph */
    uint64_t *ends;   /* by vertex, where its post ends */
    gg_vertex *next;
    const gg_job *job;
} election;

static void deliver(const election *work) {
    const gg_csr *csr = work->csr;
    memset(work->ends, 0, (csr->vertices + (size_t)1) * sizeof *work->ends);
    for (uint64_t arc = 0; arc < csr->arcs; arc++)
        work->ends[csr->targets[arc] + 1]++;
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
        work->ends[vertex + 1] += work->ends[vertex];
    for (gg_vertex from = 0; from < csr->vertices; from++)
        for (uint64_t arc = gg_csr_offset(csr, from); arc < gg_csr_offset(csr, from + 1); arc++)
            work->post[work->ends[csr->targets[arc]]++] = work->labels[from];
}

static gg_vertex elect(const election *work, gg_vertex vertex) {
    const uint64_t first_arc = gg_csr_offset(work->csr, vertex);
    const uint64_t arcs = gg_csr_offset(work->csr, vertex + 1) - first_arc;
    const uint64_t first_letter = vertex > 0 ? work->ends[vertex - 1] : 0;
    const uint64_t votes = arcs + work->ends[vertex] - first_letter;
    gg_vertex winner = work->labels[vertex];
    uint32_t most = 0;
    for (int counting = 1; counting >= 0; counting--) {
        for (uint64_t i = 0; i < votes; i++) {
            const gg_vertex label =
                i < arcs ? work->labels[work->csr->targets[first_arc + i]] : work->post[first_letter + i - arcs];
            const uint32_t count = work->counts[label] = counting ? work->counts[label] + 1 : 0;
            if (count > most || (count == most && label < winner)) {
                most = count;
                winner = label;
            }
        }
    }
    return winner;
}

static gg_status propagate(const election *work, uint32_t iterations) {
    const uint32_t vertices = work->csr->vertices;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        work->labels[vertex] = vertex;
    for (uint32_t i = 0; i < iterations; i++) {
        if (work->directed)
            deliver(work);
        for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
            if (vertex % GG_VERIFY_VERTICES_A_REPORT == 0)
                GG_TRY(gg_job_report(work->job, "verifying", vertex, vertices));
            work->next[vertex] = elect(work, vertex);
        }
        if (memcmp(work->labels, work->next, vertices * sizeof *work->next) == 0)
            break;
        memcpy(work->labels, work->next, vertices * sizeof *work->next);
    }
    return GG_OK;
}

/* The share of arcs inside communities, less for each arc the share of all heads that lie in its tail's community. */
static double modularity_of(const election *work) {
    const gg_csr *csr = work->csr;
    uint64_t *heads = work->ends;
    uint64_t total = 0;
    uint64_t inside = 0;
    long double expected = 0;
    memset(heads, 0, csr->vertices * sizeof *heads);
    for (int pass = 0; pass < 2; pass++) {
        for (gg_vertex from = 0; from < csr->vertices; from++) {
            for (uint64_t arc = gg_csr_offset(csr, from); arc < gg_csr_offset(csr, from + 1); arc++) {
                const gg_vertex to = csr->targets[arc];
                const uint64_t times = to == from && !work->directed ? 2 : 1;
                if (pass == 0) {
                    total += times;
                    heads[work->labels[to]] += times;
                    inside += work->labels[from] == work->labels[to] ? times : 0;
                } else {
                    expected += (long double)(times * heads[work->labels[from]]);
                }
            }
        }
    }
    return total > 0 ? (double)(((long double)inside - expected / total) / total) : 0;
}

static gg_status check(gg_fault *fault, election *work, uint32_t iterations, const gg_communities_answer *answer) {
    const uint32_t vertices = work->csr->vertices;
    gg_error *error = work->job->error;
    GG_TRY(GG_NEW(work->labels, vertices, error));
    GG_TRY(GG_NEW(work->next, vertices, error));
    GG_TRY(GG_NEW_ZEROED(work->counts, vertices, error));
    GG_TRY(GG_NEW_ZEROED(work->ends, (uint64_t)vertices + 1, error));
    GG_TRY(GG_NEW(work->post, work->directed ? work->csr->arcs : 0, error));
    GG_TRY(propagate(work, iterations));
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (answer->labels[vertex] != work->labels[vertex])
            return gg_wrong(fault, vertex, "has another label than its neighbours' votes give it");
    if (!(fabs(answer->modularity - modularity_of(work)) <= 1e-9))
        return gg_wrong(fault, 0, "and the others have the right labels, but the modularity is wrong");
    return GG_OK;
}

gg_status gg_verify_communities(gg_fault *fault, const gg_csr *csr, bool directed, uint32_t iterations,
                                const gg_communities_answer *answer, const gg_job *job) {
    election work = {.csr = csr, .directed = directed, .job = job};
    const gg_status status = check(fault, &work, iterations, answer);
    free(work.labels);
    free(work.next);
    free(work.counts);
    free(work.ends);
    free(work.post);
    return status;
}
