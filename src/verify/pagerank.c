/* Checks ranks against PageRank's equation, in double precision and by pushing along out-arcs.
 *
 * Ranks that have converged must change by less than the tolerance in one more step. Ranks that stopped after a number
 * of steps must be what that many steps give, and so must the last step's change. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "verify/verify.h"

/* The L1 error that rounding may add in one step, beside that of adding up a long row here. */
#define DOUBLE_SLACK 1e-13
#define SINGLE_SLACK 2e-6

typedef struct equation {
    const gg_csr *csr;
    const double *weights, *teleport;
    double damping;
    const gg_job *job;
} equation;

static double teleport_to(const equation *model, gg_vertex vertex) {
    return model->teleport ? model->teleport[vertex] : 1.0 / model->csr->vertices;
}

static gg_status step(double *next, const double *ranks, const equation *model) {
    const gg_csr *csr = model->csr;
    long double spread = 1 - model->damping;
    memset(next, 0, csr->vertices * sizeof *next);
    for (gg_vertex from = 0; from < csr->vertices; from++) {
        if (from % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(model->job, "verifying", from, csr->vertices));
        const uint64_t begin = gg_csr_offset(csr, from);
        const uint64_t end = gg_csr_offset(csr, from + 1);
        const double sent = model->damping * ranks[from];
        double total = 0;
        for (uint64_t arc = begin; arc < end; arc++)
            total += model->weights ? model->weights[arc] : 1;
        if (total == 0)
            spread += sent;
        for (uint64_t arc = begin; arc < end && total > 0; arc++) {
            __builtin_prefetch(&next[gg_coming_target(csr, arc)]);
            next[csr->targets[arc]] += sent * ((model->weights ? model->weights[arc] : 1) / total);
        }
    }
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
        next[vertex] += (double)spread * teleport_to(model, vertex);
    return GG_OK;
}

static gg_status compare(gg_fault *fault, const double *ranks, const double *expected, uint32_t vertices, double bound,
                         double sum_bound) {
    long double sum = 0;
    double distance = 0;
    gg_vertex worst = 0;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        if (!(ranks[vertex] >= 0 && ranks[vertex] <= 2))
            return gg_wrong(fault, vertex, "has a rank that is not from 0 to 1");
        const double gap = fabs(ranks[vertex] - expected[vertex]);
        worst = gap > fabs(ranks[worst] - expected[worst]) ? vertex : worst;
        distance += gap;
        sum += ranks[vertex];
    }
    if (!(distance <= bound))
        return gg_wrong(fault, worst, "has the rank that is furthest from what its in-neighbours give it");
    if (vertices > 0 && fabsl(sum - 1) > sum_bound)
        return gg_wrong(fault, worst, "and the others have ranks that do not sum to 1");
    return GG_OK;
}

static double change_between(const double *before, const double *after, uint32_t vertices) {
    long double change = 0;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        change += fabs(after[vertex] - before[vertex]);
    return (double)change;
}

static gg_status check(gg_fault *fault, double *room, const gg_pagerank_answer *answer, const equation *model) {
    const uint32_t vertices = model->csr->vertices;
    const double slack =
        answer->precision == GG_PRECISION_SINGLE ? SINGLE_SLACK : DOUBLE_SLACK + DBL_EPSILON * vertices;
    const double gathered = slack * fmin(answer->iterations, 1 / (1 - answer->damping)); /* over all steps */
    double *expected = room;
    if (answer->stop != GG_STOP_ITERATIONS) {
        const double change = answer->stop == GG_STOP_CONVERGED ? answer->tolerance : fmin(answer->residual, gathered);
        GG_TRY(step(expected, answer->ranks, model));
        return compare(fault, answer->ranks, expected, vertices, answer->damping * change + slack, gathered);
    }
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        expected[vertex] = teleport_to(model, vertex);
    double residual = 0;
    for (uint32_t i = 0; i < answer->iterations; i++) {
        double *next = expected == room ? room + vertices : room;
        GG_TRY(step(next, expected, model));
        residual = i + 1 == answer->iterations ? change_between(expected, next, vertices) : 0;
        expected = next;
    }
    GG_TRY(compare(fault, answer->ranks, expected, vertices, gathered, gathered));
    if (!(fabs(answer->residual - residual) <= 2 * (gathered + slack)))
        return gg_wrong(fault, 0, "and the others have the right ranks, but the residual is wrong");
    return GG_OK;
}

gg_status gg_verify_pagerank(gg_fault *fault, const gg_csr *csr, const gg_pagerank_answer *answer, bool weighted,
                             const double *teleport, const gg_job *job) {
    const equation model = {csr, weighted ? csr->weights : NULL, teleport, answer->damping, job};
    double *room = NULL;
    GG_TRY(GG_NEW(room, 2 * (uint64_t)csr->vertices, job->error));
    const gg_status status = check(fault, room, answer, &model);
    free(room);
    return status;
}
