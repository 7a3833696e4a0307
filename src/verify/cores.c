/* Checks core numbers.
 *
 * If each vertex of number k has k neighbours of that number or more, those vertices are a k-core, so no number is too
 * high. If they can be taken away one by one, each when at most k such neighbours remain, then none is too low. */
#include "base/error.h"
#include "base/memory.h"
#include "verify/in_arcs.h"

typedef struct checker {
    const gg_csr *out;
    gg_csr in;
    const uint32_t *cores;
    uint32_t *remaining; /* by vertex, its neighbours of no lower number that have not been taken away */
    gg_vertex *taken;
} checker;

/* The two rows of a vertex, merged as they are read. */
typedef struct neighbours {
    gg_vertex vertex;
    uint64_t out, in;
} neighbours;

static neighbours neighbours_of(const checker *work, gg_vertex vertex) {
    return (neighbours){vertex, gg_csr_offset(work->out, vertex), gg_csr_offset(&work->in, vertex)};
}

static gg_vertex target_or_none(const gg_csr *csr, gg_vertex vertex, uint64_t arc) {
    return arc < gg_csr_offset(csr, vertex + 1) ? csr->targets[arc] : GG_NO_VERTEX;
}

/* GG_NO_VERTEX past the last. */
static gg_vertex next_of(const checker *work, neighbours *rest) {
    gg_vertex next = rest->vertex;
    while (next == rest->vertex) {
        const gg_vertex after = target_or_none(work->out, rest->vertex, rest->out);
        const gg_vertex before = target_or_none(&work->in, rest->vertex, rest->in);
        next = after < before ? after : before;
        rest->out += after == next;
        rest->in += before == next;
    }
    return next;
}

static gg_status check(gg_fault *fault, checker *work, const gg_job *job) {
    const uint32_t vertices = work->out->vertices;
    const uint32_t *cores = work->cores;
    GG_TRY(gg_verify_in_arcs(&work->in, work->out, job));
    GG_TRY(GG_NEW_ZEROED(work->remaining, vertices, job->error));
    GG_TRY(GG_NEW(work->taken, vertices, job->error));
    uint32_t count = 0;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        if (vertex % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", vertex / 2, vertices));
        neighbours rest = neighbours_of(work, vertex);
        for (gg_vertex other = 0; (other = next_of(work, &rest)) != GG_NO_VERTEX;)
            work->remaining[vertex] += cores[other] >= cores[vertex];
        if (work->remaining[vertex] < cores[vertex])
            return gg_wrong(fault, vertex, "has too few neighbours in its core");
        if (work->remaining[vertex] == cores[vertex])
            work->taken[count++] = vertex;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", ((uint64_t)vertices + i) / 2, vertices));
        neighbours rest = neighbours_of(work, work->taken[i]);
        for (gg_vertex other = 0; (other = next_of(work, &rest)) != GG_NO_VERTEX;)
            if (cores[other] == cores[rest.vertex] && --work->remaining[other] == cores[other])
                work->taken[count++] = other;
    }
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (work->remaining[vertex] > cores[vertex])
            return gg_wrong(fault, vertex, "is in a higher core than its number says");
    return GG_OK;
}

gg_status gg_verify_cores(gg_fault *fault, const gg_csr *csr, const uint32_t *cores, const gg_job *job) {
    checker work = {.out = csr, .cores = cores};
    const gg_status status = check(fault, &work, job);
    gg_csr_release(&work.in);
    free(work.remaining);
    free(work.taken);
    return status;
}
