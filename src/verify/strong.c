/* Checks the labels of strong components.
 *
 * If each label reaches all of its vertices, and is reached by them, along arcs between those vertices, then no
 * components are merged. If the labels can be taken away one by one, each when no arc from another leads to it, then no
 * cycle passes through two, and no component is split. */
#include "base/error.h"
#include "base/memory.h"
#include "verify/in_arcs.h"

enum { BACKWARDS = 1, FORWARDS = 2 };

typedef struct checker {
    const gg_csr *out;
    gg_csr in;
    const gg_vertex *labels;
    uint8_t *reached;  /* by vertex, the ways in which its label has reached it */
    uint64_t *entries; /* by label, the arcs that lead to it from labels that are still there */
    gg_vertex *queue;  /* of one search */
    gg_vertex *ready;  /* the labels without such arcs */
    uint32_t ready_count;
    uint64_t visits;
    const gg_job *job;
} checker;

/* Backwards it counts the arcs that enter the label's vertices, and forwards it takes away those that leave them. */
static gg_status search(checker *work, gg_vertex label, uint8_t way) {
    const gg_csr *csr = way == FORWARDS ? work->out : &work->in;
    work->queue[0] = label;
    work->reached[label] |= way;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        if (work->visits++ % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(work->job, "verifying", work->visits / 2, csr->vertices));
        const gg_vertex vertex = work->queue[head];
        for (uint64_t arc = gg_csr_offset(csr, vertex); arc < gg_csr_offset(csr, vertex + 1); arc++) {
            const gg_vertex other = csr->targets[arc];
            if (work->labels[other] != label && way == BACKWARDS) {
                work->entries[label]++;
            } else if (work->labels[other] != label) {
                if (--work->entries[work->labels[other]] == 0)
                    work->ready[work->ready_count++] = work->labels[other];
            } else if (!(work->reached[other] & way)) {
                work->reached[other] |= way;
                work->queue[tail++] = other;
            }
        }
    }
    return GG_OK;
}

static gg_status reserve(checker *work) {
    const uint32_t vertices = work->out->vertices;
    GG_TRY(gg_verify_in_arcs(&work->in, work->out, work->job));
    GG_TRY(GG_NEW_ZEROED(work->reached, vertices, work->job->error));
    GG_TRY(GG_NEW_ZEROED(work->entries, vertices, work->job->error));
    GG_TRY(GG_NEW(work->queue, vertices, work->job->error));
    return GG_NEW(work->ready, vertices, work->job->error);
}

static gg_status check(gg_fault *fault, checker *work) {
    const uint32_t vertices = work->out->vertices;
    const gg_vertex *labels = work->labels;
    GG_TRY(reserve(work));
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        if (labels[vertex] > vertex || labels[labels[vertex]] != labels[vertex])
            return gg_wrong(fault, vertex, "has a label that is not the first vertex of its component");
        if (labels[vertex] == vertex) {
            GG_TRY(search(work, vertex, BACKWARDS));
            if (work->entries[vertex] == 0)
                work->ready[work->ready_count++] = vertex;
        }
        if (!work->reached[vertex])
            return gg_wrong(fault, vertex, "has no path within its component to the vertex that is its label");
    }
    for (uint32_t i = 0; i < work->ready_count; i++)
        GG_TRY(search(work, work->ready[i], FORWARDS));
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (work->reached[labels[vertex]] & FORWARDS && !(work->reached[vertex] & FORWARDS))
            return gg_wrong(fault, vertex, "has no path within its component from the vertex that is its label");
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (!(work->reached[vertex] & FORWARDS))
            return gg_wrong(fault, vertex, "lies on or after a cycle whose vertices have different labels");
    return GG_OK;
}

gg_status gg_verify_strong(gg_fault *fault, const gg_csr *csr, const gg_vertex *labels, const gg_job *job) {
    checker work = {.out = csr, .labels = labels, .job = job};
    const gg_status status = check(fault, &work);
    gg_csr_release(&work.in);
    free(work.reached);
    free(work.entries);
    free(work.queue);
    free(work.ready);
    return status;
}
