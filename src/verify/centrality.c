/* Checks Katz and eigenvector centralities, by pushing along out-arcs.
 *
 * They must be what as many steps give here. An equation alone would not do, since a graph in several pieces has
 * eigenvectors without negative entries for lesser eigenvalues too. Those that claim to have converged must also
 * satisfy their equation. */
#include "verify/centrality.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

#define SLACK 1e-12 /* the relative error that rounding may add in one step, beside that of a long row */

typedef struct replay {
    const gg_csr *csr;
    const gg_centrality_answer *answer;
    double *values, *product;
    double eigenvalue;
    const gg_job *job;
} replay;

static gg_status multiply(const replay *work, const double *values) {
    const gg_csr *csr = work->csr;
    memset(work->product, 0, csr->vertices * sizeof *work->product);
    for (gg_vertex from = 0; from < csr->vertices; from++) {
        if (from % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(work->job, "verifying", from, csr->vertices));
        for (uint64_t arc = gg_csr_offset(csr, from); arc < gg_csr_offset(csr, from + 1); arc++)
            work->product[csr->targets[arc]] += values[from] * (csr->weights ? csr->weights[arc] : 1);
    }
    return GG_OK;
}

/* Returns the norm that they had. */
static double normalise(double *values, uint32_t vertices) {
    long double squares = 0;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        squares += (long double)values[vertex] * values[vertex];
    const double norm = (double)sqrtl(squares);
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        values[vertex] /= norm;
    return norm;
}

static gg_status repeat_katz(const replay *work) {
    for (uint32_t step = 0; step < work->answer->iterations; step++) {
        GG_TRY(multiply(work, work->values));
        for (gg_vertex vertex = 0; vertex < work->csr->vertices; vertex++)
            work->values[vertex] = 1 + work->answer->alpha * work->product[vertex];
    }
    return GG_OK;
}

static gg_status repeat_eigenvector(replay *work) {
    const gg_csr *csr = work->csr;
    long double total = 0;
    for (uint64_t arc = 0; arc < csr->arcs; arc++)
        total += csr->weights ? csr->weights[arc] : 1;
    double estimate = total > 0 ? (double)(total / csr->vertices) : 1;
    const double least = 1e-32 * estimate;
    (void)normalise(work->values, csr->vertices);
    for (uint32_t step = 0; step < work->answer->iterations; step++) {
        GG_TRY(multiply(work, work->values));
        for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
            work->values[vertex] = work->product[vertex] / estimate + work->values[vertex] / 4;
        estimate = fmax(estimate * fmax(normalise(work->values, csr->vertices) - 0.25, 1e-8), least);
    }
    work->eigenvalue = total > 0 && estimate > least ? estimate : 0;
    return GG_OK;
}

/* Whether centralities = factor * product + constant, to within `bound` in L2. */
static gg_status check_equation(gg_fault *fault, const replay *work, double factor, double constant, double bound) {
    const double *centralities = work->answer->centralities;
    GG_TRY(multiply(work, centralities));
    double squares = 0;
    double widest = 0;
    gg_vertex worst = 0;
    for (gg_vertex vertex = 0; vertex < work->csr->vertices; vertex++) {
        const double gap = fabs(factor * work->product[vertex] + constant - centralities[vertex]);
        worst = gap > widest ? vertex : worst;
        widest = fmax(widest, gap);
        squares += gap * gap;
    }
    return sqrt(squares) <= bound ? GG_OK : gg_wrong(fault, worst, "has not converged, though the run says so");
}

/* How many times over one step can pass on a change, in the worst case: the highest sum of a row. */
static double highest_sum(const gg_csr *csr) {
    double highest = 0;
    for (gg_vertex from = 0; from < csr->vertices; from++) {
        double sum = 0;
        for (uint64_t arc = gg_csr_offset(csr, from); arc < gg_csr_offset(csr, from + 1); arc++)
            sum += csr->weights ? csr->weights[arc] : 1;
        highest = fmax(highest, sum);
    }
    return highest;
}

static gg_status check(gg_fault *fault, replay *work, bool katz) {
    const gg_centrality_answer *answer = work->answer;
    const uint32_t vertices = work->csr->vertices;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        work->values[vertex] = 1;
    GG_TRY(katz ? repeat_katz(work) : repeat_eigenvector(work));
    const double norm = normalise(work->values, vertices);
    const double slack = (SLACK + DBL_EPSILON * vertices) * (1.0 + answer->iterations);
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (!(fabs(answer->centralities[vertex] - work->values[vertex]) <= slack * (work->values[vertex] + 1e-3)))
            return gg_wrong(fault, vertex, "has a centrality that is not what its in-neighbours give it");
    /* Without cycles the eigenvalue is 0, and the run went by its own estimate. */
    const double eigenvalue =
        answer->acyclic_levels > 0 && answer->eigenvalue == 0 ? work->eigenvalue : answer->eigenvalue;
    if (!(fabs(eigenvalue - work->eigenvalue) <= slack * work->eigenvalue))
        return gg_wrong(fault, 0, "and the others belong to another eigenvalue than the run says");
    if (answer->stop != GG_STOP_CONVERGED || (!katz && eigenvalue == 0))
        return GG_OK;
    const double factor = katz ? answer->alpha : 1 / eigenvalue;
    const double bound = 2 * (1 + factor * highest_sum(work->csr)) * answer->tolerance + slack;
    return check_equation(fault, work, factor, katz ? 1 / norm : 0, bound);
}

gg_status gg_verify_centrality(gg_fault *fault, const gg_csr *csr, gg_algorithm algorithm,
                               const gg_centrality_answer *answer, const gg_job *job) {
    double *room = NULL;
    GG_TRY(GG_NEW(room, 2 * (uint64_t)csr->vertices, job->error));
    replay work = {.csr = csr, .answer = answer, .values = room, .product = room + csr->vertices, .job = job};
    const gg_status status = csr->vertices > 0 ? check(fault, &work, algorithm == GG_ALGORITHM_KATZ) : GG_OK;
    free(room);
    return status;
}
