/* Checks shortest distances without finding them.
 *
 * If the sources are at 0 and no arc offers a shorter way, no distance is too large. If every reached vertex can be
 * walked to along arcs whose length is just the difference of their ends, none is too small. It takes that walk, and
 * not a look at each vertex, because a cycle of length 0 vouches for itself. Sums are compared exactly. */
#include "verify/verify.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"

enum { HAS_TIGHT_ARC = 1, WALKED = 2 };

typedef struct walk {
    const gg_csr *csr;
    const gg_sssp_answer *answer;
    double max_distance;
    uint8_t *facts;
    gg_vertex *queue;
    size_t tail;
} walk;

static gg_status leave(gg_fault *fault, walk *state, gg_vertex from) {
    const gg_csr *csr = state->csr;
    const double *lengths = csr->minima ? csr->minima : csr->weights;
    const double *distances = state->answer->distances;
    const gg_vertex *parents = state->answer->parents;
    const uint64_t end = gg_csr_offset(csr, from + 1);
    for (uint64_t arc = gg_csr_offset(csr, from); arc < end; arc++) {
        const gg_vertex to = csr->targets[arc];
        const double sum = distances[from] + (lengths ? lengths[arc] : 1);
        if (sum > state->max_distance || isinf(sum))
            continue;
        if (sum < distances[to])
            return gg_wrong(fault, to, "is nearer to a source than its distance says");
        if (sum != distances[to] || state->facts[to] == WALKED)
            continue;
        state->facts[to] = !parents || parents[to] == from ? WALKED : HAS_TIGHT_ARC;
        if (state->facts[to] == WALKED)
            state->queue[state->tail++] = to;
    }
    return GG_OK;
}

static gg_status check(gg_fault *fault, walk *state, const gg_job *job) {
    const gg_sssp_answer *answer = state->answer;
    const uint32_t vertices = state->csr->vertices;
    for (size_t i = 0; i < answer->source_count; i++) {
        const gg_vertex source = answer->sources[i];
        if (answer->distances[source] != 0)
            return gg_wrong(fault, source, "is a source but is not at distance 0");
        if (answer->parents && answer->parents[source] != source)
            return gg_wrong(fault, source, "is a source but is not its own parent");
        state->facts[source] = WALKED;
        state->queue[state->tail++] = source;
    }
    for (size_t head = 0; head < state->tail; head++) {
        if (head % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", head, vertices));
        GG_TRY(leave(fault, state, state->queue[head]));
    }
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (state->facts[vertex] == HAS_TIGHT_ARC)
            return gg_wrong(fault, vertex, "has a parent that does not lead back to a source by a shortest path");
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        if (state->facts[vertex] == WALKED)
            continue;
        if (answer->distances[vertex] != INFINITY)
            return gg_wrong(fault, vertex, "has no path as short as its distance within the distance searched");
        if (answer->parents && answer->parents[vertex] != GG_NO_VERTEX)
            return gg_wrong(fault, vertex, "is unreached but has a parent");
    }
    return GG_OK;
}

gg_status gg_verify_sssp(gg_fault *fault, const gg_csr *csr, const gg_sssp_answer *answer, double max_distance,
                         const gg_job *job) {
    walk state = {.csr = csr, .answer = answer, .max_distance = max_distance};
    gg_status status = GG_NEW_ZEROED(state.facts, csr->vertices, job->error);
    if (status == GG_OK)
        status = GG_NEW(state.queue, csr->vertices, job->error);
    if (status == GG_OK)
        status = check(fault, &state, job);
    free(state.facts);
    free(state.queue);
    return status;
}
