/* The public side of PageRank: its settings, its teleport and its column. */
#include <float.h>
#include <math.h>

#include "api/iteration.h"
#include "base/error.h"
#include "cuda/pagerank_ladder.h"

#define DEFAULT_DAMPING 0.85

typedef struct pagerank_result {
    gg_iteration run;
    gg_pagerank_answer answer;
    double *teleport; /* by vertex and, if the graph has an ordering, behind that by position */
} pagerank_result;

static gg_status verify(gg_fault *fault, const gg_result *result, const gg_csr *csr, const gg_job *job) {
    const pagerank_result *ranking = (const pagerank_result *)result;
    GG_TRY(gg_verify_iteration(fault, result));
    return gg_verify_pagerank(fault, csr, &ranking->answer, result->reads_weights, ranking->teleport, job);
}

static void release(gg_result *result) {
    free(((pagerank_result *)result)->teleport);
}

const gg_method gg_pagerank_method = {
    .algorithm = GG_ALGORITHM_PAGERANK,
    .name = "pagerank",
    .cpu_ladder = gg_cpu_pagerank_ladder,
    .cuda_ladder = gg_cuda_pagerank_ladder,
    .cost = {.seconds_an_arc = 82e-9, .opens_cusparse = true},
    .appetite = {.vertex_bytes = 40, .weighted_arc_bytes = 16, .transposes = true, .streamed_vertex_bytes = 32},
    .spreads = true,
    .run = gg_run_iteration,
    .verify = verify,
    .release = release,
};

static gg_status read_settings(gg_pagerank_options *settings, const gg_pagerank_options *options, gg_error *error) {
    GG_TRY(gg_read_options(settings, sizeof *settings, options, error));
    settings->damping = settings->set_damping || settings->damping != 0 ? settings->damping : DEFAULT_DAMPING;
    if (!(settings->damping >= 0 && settings->damping <= 1))
        return GG_FAIL(error, GG_ERROR_VALUE,
                       "the damping %.15g is not from 0 to 1; it is the chance to follow an edge, usually 0.85",
                       settings->damping);
    GG_TRY(gg_settle_stopping(&settings->tolerance, &settings->max_iterations, error));
    if ((unsigned)settings->precision > GG_PRECISION_SINGLE)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "there is no precision %d", (int)settings->precision);
    return GG_OK;
}

gg_status gg_pagerank_check(const gg_pagerank_options *options, gg_error *error) {
    gg_pagerank_options settings;
    return read_settings(&settings, options, error);
}

static gg_status make_teleport(pagerank_result *result, const gg_graph *graph, const double *weights, gg_error *error) {
    const uint32_t vertices = result->run.base.vertices;
    long double total = 0; /* wide enough that no sum of doubles overflows */
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        total += weights[vertex];
        if (weights[vertex] >= 0 && isfinite(weights[vertex]))
            continue;
        char id[GG_SHOWN_ID_BYTES];
        (void)gg_graph_id(graph, vertex, id, sizeof id);
        return GG_FAIL(error, GG_ERROR_VALUE,
                       "the personalization gives vertex %s the weight %g; use finite weights from 0", id,
                       weights[vertex]);
    }
    if (total == 0)
        return GG_FAIL(error, GG_ERROR_VALUE, "the personalization is all zero; give some vertex a weight above 0");
    const uint64_t behind = graph->order.positions ? vertices : 0;
    GG_TRY(GG_NEW(result->teleport, behind + vertices, error));
    double *by_position = result->teleport + behind;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        by_position[gg_position_of(&graph->order, vertex)] = result->teleport[vertex] =
            (double)(weights[vertex] / total);
    result->run.task.teleport = by_position;
    return GG_OK;
}

static gg_status rank(pagerank_result *result, gg_graph *graph, const gg_pagerank_options *settings, gg_call *call) {
    gg_pagerank_task *task = &result->run.task;
    gg_error *error = call->job.error;
    const double began = gg_now();
    task->recurrence.algorithm = GG_ALGORITHM_PAGERANK;
    task->single = settings->precision == GG_PRECISION_SINGLE;
    task->stopping =
        (gg_stopping){.damping = settings->damping,
                      .tolerance = settings->tolerance,
                      .resolution = (task->single ? FLT_EPSILON : DBL_EPSILON) / 2,
                      .max_iterations = settings->iterations ? settings->iterations : settings->max_iterations,
                      .exact = settings->iterations != 0};
    if (settings->personalization)
        GG_TRY(make_teleport(result, graph, settings->personalization, error));
    if (settings->weighted)
        GG_TRY(gg_weigh_iteration(&result->run, graph, &call->job));
    GG_TRY(gg_iterate(&result->run, "rank", graph, settings->strategy, began, call));
    result->answer = (gg_pagerank_answer){.ranks = task->ranks,
                                          .iterations = result->run.outcome.iterations,
                                          .residual = result->run.outcome.residual,
                                          .stop = result->run.outcome.stop,
                                          .damping = settings->damping,
                                          .tolerance = settings->tolerance,
                                          .precision = settings->precision};
    return GG_OK;
}

gg_status gg_pagerank(gg_result **out, gg_graph *graph, const gg_pagerank_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(graph, error);
    gg_pagerank_options settings;
    gg_call call;
    GG_TRY(read_settings(&settings, options, error));
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    pagerank_result *result = gg_result_new(sizeof *result, &gg_pagerank_method, graph, error);
    return result ? gg_result_deliver(out, &result->run.base, rank(result, graph, &settings, &call)) : GG_ERROR_MEMORY;
}

const gg_pagerank_answer *gg_pagerank_answer_of(const gg_result *result) {
    return result && result->method == &gg_pagerank_method ? &((const pagerank_result *)result)->answer : NULL;
}
