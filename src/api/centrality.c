/* The public side of Katz and eigenvector centrality, which run as PageRank does with another recurrence. */
#include <gpugraph/centrality.h>

#include <float.h>
#include <math.h>

#include "api/cycles.h"
#include "api/iteration.h"
#include "base/error.h"
#include "cuda/pagerank_ladder.h"
#include "verify/centrality.h"

#define USUAL_ALPHA 0.1  /* NetworkX's */
#define CONTRACTION 0.85 /* the default alpha shrinks each step's L1 change to this, or further */

typedef struct centrality_result {
    gg_iteration run;
    gg_growth growth;
    gg_centrality_answer answer;
} centrality_result;

static gg_status verify(gg_fault *fault, const gg_result *result, const gg_csr *csr, const gg_job *job) {
    GG_TRY(gg_verify_iteration(fault, result));
    return gg_verify_centrality(fault, csr, result->method->algorithm, &((const centrality_result *)result)->answer,
                                job);
}

const gg_method gg_katz_method = {
    .algorithm = GG_ALGORITHM_KATZ,
    .name = "katz",
    .cpu_ladder = gg_cpu_pagerank_ladder,
    .cuda_ladder = gg_cuda_pagerank_ladder,
    .cost = {.seconds_an_arc = 30e-9},
    .appetite = {.vertex_bytes = 36, .weighted_arc_bytes = 16, .transposes = true, .streamed_vertex_bytes = 32},
    .spreads = true,
    .run = gg_run_iteration,
    .verify = verify,
};

const gg_method gg_eigenvector_method = {
    .algorithm = GG_ALGORITHM_EIGENVECTOR,
    .name = "eigenvector",
    .cpu_ladder = gg_cpu_pagerank_ladder,
    .cuda_ladder = gg_cuda_pagerank_ladder,
    .cost = {.seconds_an_arc = 100e-9},
    .appetite = {.vertex_bytes = 36, .weighted_arc_bytes = 16, .transposes = true, .streamed_vertex_bytes = 32},
    .spreads = true,
    .run = gg_run_iteration,
    .verify = verify,
};

static gg_status read_settings(gg_centrality_options *settings, const gg_method *method,
                               const gg_centrality_options *options, gg_error *error) {
    GG_TRY(gg_read_options(settings, sizeof *settings, options, error));
    if (method == &gg_katz_method && !(settings->alpha >= 0 && isfinite(settings->alpha)))
        return GG_FAIL(error, GG_ERROR_VALUE, "alpha %g is not a finite number above 0; leave it out for a safe one",
                       settings->alpha);
    return gg_settle_stopping(&settings->tolerance, &settings->max_iterations, error);
}

gg_status gg_centrality_check(const gg_centrality_options *options, gg_error *error) {
    gg_centrality_options settings;
    return read_settings(&settings, &gg_katz_method, options, error);
}

/* Of the adjacency matrix's row sums. The highest bounds the eigenvalue, and the mean is a first guess at it. */
typedef struct row_sums {
    double highest, mean;
} row_sums;

static row_sums sum_rows(const gg_graph_info *info, const double *totals) {
    long double sum = totals ? 0 : (long double)info->arcs;
    double highest = totals ? 0 : (double)info->max_degree;
    for (uint64_t vertex = 0; totals && vertex < info->vertices; vertex++) {
        sum += totals[vertex];
        highest = totals[vertex] > highest ? totals[vertex] : highest;
    }
    return (row_sums){highest, sum > 0 ? (double)(sum / info->vertices) : 1};
}

static double safe_alpha(row_sums rows) {
    return rows.highest * USUAL_ALPHA > CONTRACTION ? CONTRACTION / rows.highest : USUAL_ALPHA;
}

/* Steps alone cannot tell long paths from cycles, so a directed run that did not converge asks the graph. So does an
 * eigenvector's under a loose tolerance, which a slow drift along the paths can meet. */
static gg_status find_levels(uint32_t *levels, const centrality_result *result, gg_graph *graph, const gg_job *job) {
    const bool loose = result->run.base.method == &gg_eigenvector_method && !result->growth.vanished &&
                       result->run.task.stopping.tolerance > GG_DEFAULT_TOLERANCE;
    if (result->run.task.recurrence.symmetric || (result->run.outcome.stop == GG_STOP_CONVERGED && !loose))
        return GG_OK;
    GG_TRY(result->run.base.reads_weights ? gg_graph_to_weighted_host(graph, job) : gg_graph_to_host(graph, job));
    const gg_csr *csr = &graph->host->csr;
    return gg_acyclic_levels(levels, csr, result->run.base.reads_weights ? csr->weights : NULL, job);
}

/* Whether Katz's last change was no smaller than the earlier one that gg_judge_katz() kept. In a symmetric graph an
 * even step has been judged already, and is itself the one kept. */
static bool is_growing(const centrality_result *result) {
    const double change = result->run.outcome.residual * result->growth.norm * (1 + 4 * DBL_EPSILON);
    const bool judged = result->run.task.recurrence.symmetric && result->run.outcome.iterations % 2 == 0;
    return result->run.outcome.stop == GG_STOP_ITERATIONS && !judged &&
           change >= fmax(result->growth.earlier_change, 1);
}

/* Judges a run that the back end gave up on. Only a symmetric graph's growth proves divergence, and without cycles
 * nothing but an overflow is a failure. */
static gg_status judge_growth(const centrality_result *result, row_sums rows, bool acyclic, gg_error *error) {
    const double alpha = result->run.task.recurrence.alpha;
    const uint32_t step = result->run.outcome.iterations;
    const bool overflowed = !isfinite(result->growth.norm);
    if (result->run.base.method == &gg_eigenvector_method)
        return GG_FAIL(error, GG_ERROR_VALUE,
                       "the iteration overflowed in step %u; scale the weights so that they are nearer to 1", step);
    if (acyclic && !overflowed)
        return GG_OK;
    if (acyclic)
        return GG_FAIL(error, GG_ERROR_VALUE,
                       "Katz centrality overflows with alpha %g at step %u, though the graph has no cycles; lower "
                       "--alpha, or leave it out for a safe %.3g",
                       alpha, step, safe_alpha(rows));
    const bool proven = result->run.task.recurrence.symmetric;
    if (proven || overflowed)
        return GG_FAIL(error, GG_ERROR_VALUE,
                       "Katz centrality %s with alpha %g at step %u; use an --alpha below 1 over the eigenvalue that "
                       "eigenvector centrality reports, or leave it out for a safe %.3g",
                       proven ? "diverges" : "overflows", alpha, step, safe_alpha(rows));
    return GG_FAIL(error, GG_ERROR_VALUE,
                   "Katz centrality is still growing with alpha %g after %u steps; lower --alpha (%.3g is safe), or "
                   "raise %s if the graph has longer paths than that",
                   alpha, step, safe_alpha(rows),
                   result->run.task.stopping.exact ? "--iterations" : "--max-iterations");
}

static gg_status iterate(centrality_result *result, gg_graph *graph, const gg_centrality_options *settings,
                         gg_call *call) {
    gg_pagerank_task *task = &result->run.task;
    const bool is_katz = result->run.base.method == &gg_katz_method;
    const double began = gg_now();
    if (settings->weighted)
        GG_TRY(gg_weigh_iteration(&result->run, graph, &call->job));
    const row_sums rows = sum_rows(&graph->info, task->weighting.totals);
    task->recurrence = (gg_recurrence){.algorithm = result->run.base.method->algorithm,
                                       .symmetric = gg_any_store(graph)->symmetric,
                                       .first_estimate = rows.mean};
    if (is_katz)
        task->recurrence.alpha = settings->alpha > 0 ? settings->alpha : safe_alpha(rows);
    /* A damping of 1 promises no steady fall of the residual. The values' L1 norm is up to the root of their number. */
    task->stopping =
        (gg_stopping){.damping = 1,
                      .tolerance = settings->tolerance,
                      .resolution = DBL_EPSILON / 2 * sqrt(result->run.base.vertices),
                      .max_iterations = settings->iterations ? settings->iterations : settings->max_iterations,
                      .exact = settings->iterations != 0};
    task->growth = &result->growth;
    GG_TRY(gg_iterate(&result->run, "centrality", graph, settings->strategy, began, call));
    uint32_t levels = 0;
    GG_TRY(find_levels(&levels, result, graph, &call->job));
    if (result->growth.diverged)
        GG_TRY(judge_growth(result, rows, levels > 0, call->job.error));
    const bool has_eigenvalue = !is_katz && levels == 0 && !result->growth.vanished && rows.highest > 0;
    result->answer = (gg_centrality_answer){.centralities = task->ranks,
                                            .iterations = result->run.outcome.iterations,
                                            .residual = result->run.outcome.residual,
                                            .stop = result->run.outcome.stop,
                                            .alpha = task->recurrence.alpha,
                                            .tolerance = settings->tolerance,
                                            .eigenvalue = has_eigenvalue ? result->growth.estimate : 0,
                                            .growing = is_katz && is_growing(result),
                                            .acyclic_levels = levels};
    return GG_OK;
}

static gg_status find(gg_result **out, gg_graph *graph, const gg_method *method, const gg_centrality_options *options,
                      gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(graph, error);
    gg_centrality_options settings;
    gg_call call;
    GG_TRY(read_settings(&settings, method, options, error));
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    centrality_result *result = gg_result_new(sizeof *result, method, graph, error);
    return result ? gg_result_deliver(out, &result->run.base, iterate(result, graph, &settings, &call))
                  : GG_ERROR_MEMORY;
}

gg_status gg_katz(gg_result **out, gg_graph *graph, const gg_centrality_options *options, gg_error *error) {
    return find(out, graph, &gg_katz_method, options, error);
}

gg_status gg_eigenvector(gg_result **out, gg_graph *graph, const gg_centrality_options *options, gg_error *error) {
    return find(out, graph, &gg_eigenvector_method, options, error);
}

const gg_centrality_answer *gg_centrality_answer_of(const gg_result *result) {
    const bool is_ours = result && (result->method == &gg_katz_method || result->method == &gg_eigenvector_method);
    return is_ours ? &((const centrality_result *)result)->answer : NULL;
}
