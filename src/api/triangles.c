/* The public side of triangles and clustering, which are one count with two columns. */
#include <gpugraph/triangles.h>

#include "api/result.h"
#include "base/error.h"
#include "cuda/triangles_ladder.h"

enum { GRAIN = 1 << 16, SUMS = 256 };

typedef struct triangles_result {
    gg_result base;
    gg_closure closure;
    gg_triangles_answer triangles;
    gg_clustering_answer clustering;
} triangles_result;

static gg_status run(gg_result *result, const gg_backend_table *table, gg_store *store, int strategy,
                     const gg_call *call) {
    const gg_triangles_task task = {strategy, call->execution.repeat,
                                    result->method->algorithm == GG_ALGORITHM_CLUSTERING, result->columns[0].values,
                                    &((triangles_result *)result)->closure};
    return table->triangles(store, &task, &result->report, &call->job);
}

static gg_status verify_triangles(gg_fault *fault, const gg_result *result, const gg_csr *csr, const gg_job *job) {
    return gg_verify_triangles(fault, csr, gg_triangles_answer_of(result), job);
}

static gg_status verify_clustering(gg_fault *fault, const gg_result *result, const gg_csr *csr, const gg_job *job) {
    return gg_verify_clustering(fault, csr, gg_clustering_answer_of(result), job);
}

const gg_method gg_triangles_method = {
    .algorithm = GG_ALGORITHM_TRIANGLES,
    .name = "triangles",
    .cpu_ladder = gg_cpu_triangles_ladder,
    .cuda_ladder = gg_cuda_triangles_ladder,
    .cost = {.seconds_an_arc = 80e-9},
    .appetite = {.vertex_bytes = 40, .arc_bytes = 2, .weighted_arc_bytes = 2},
    .run = run,
    .verify = verify_triangles,
};

const gg_method gg_clustering_method = {
    .algorithm = GG_ALGORITHM_CLUSTERING,
    .name = "clustering",
    .cpu_ladder = gg_cpu_triangles_ladder,
    .cuda_ladder = gg_cuda_triangles_ladder,
    .cost = {.seconds_an_arc = 80e-9},
    .appetite = {.vertex_bytes = 40, .arc_bytes = 2, .weighted_arc_bytes = 2},
    .run = run,
    .verify = verify_clustering,
};

static void sum_up_triangles(triangles_result *result, const gg_job *job) {
    const uint64_t *counts = result->base.scores.values;
    const uint32_t vertices = result->base.vertices;
    const gg_closure closure = result->closure;
    uint64_t corners = 0;
#pragma omp parallel for num_threads(gg_job_team(job, vertices, GRAIN)) reduction(+ : corners)
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        corners += counts[vertex] > 0;
    result->triangles = (gg_triangles_answer){counts, closure.links / 3, closure.possible,
                                              gg_link_share(closure.links, closure.possible), corners};
}

/* The parts are fixed, so that the average does not depend on the number of threads. */
static void sum_up_clustering(triangles_result *result, const gg_job *job) {
    const double *coefficients = result->base.scores.values;
    const uint64_t vertices = result->base.vertices;
    double sums[SUMS];
#pragma omp parallel for num_threads(gg_job_team(job, vertices, GRAIN))
    for (uint64_t part = 0; part < SUMS; part++) {
        double sum = 0;
        for (uint64_t vertex = vertices * part / SUMS; vertex < vertices * (part + 1) / SUMS; vertex++)
            sum += coefficients[vertex];
        sums[part] = sum;
    }
    double total = 0;
    for (size_t part = 0; part < SUMS; part++)
        total += sums[part];
    result->clustering = (gg_clustering_answer){coefficients, total / (double)gg_max(vertices, 1),
                                                gg_link_share(result->closure.links, result->closure.possible)};
}

static gg_status fill(triangles_result *result, gg_graph *graph, const char *strategy, gg_call *call) {
    gg_result *base = &result->base;
    const bool counts = base->method == &gg_triangles_method;
    if (!gg_result_add_column(base, counts ? "triangles" : "clustering",
                              counts ? GG_COLUMN_WIDE_COUNT : GG_COLUMN_DOUBLE, call->job.error))
        return GG_ERROR_MEMORY;
    base->scores = base->columns[0];
    GG_TRY(gg_result_compute(base, graph, strategy, call));
    (counts ? sum_up_triangles : sum_up_clustering)(result, &call->job);
    return GG_OK;
}

static gg_status compute(gg_result **out, gg_graph *graph, const gg_method *method, const gg_execution *execution,
                         const char *strategy, gg_error *error) {
    GG_REQUIRE(graph, error);
    gg_call call;
    GG_TRY(gg_call_begin(&call, execution, error));
    triangles_result *result = gg_result_new(sizeof *result, method, graph, error);
    return result ? gg_result_deliver(out, &result->base, fill(result, graph, strategy, &call)) : GG_ERROR_MEMORY;
}

gg_status gg_triangles(gg_result **out, gg_graph *graph, const gg_triangles_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    gg_triangles_options settings;
    GG_TRY(gg_read_options(&settings, sizeof settings, options, error));
    return compute(out, graph, &gg_triangles_method, settings.execution, settings.strategy, error);
}

gg_status gg_clustering(gg_result **out, gg_graph *graph, const gg_clustering_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    gg_clustering_options settings;
    GG_TRY(gg_read_options(&settings, sizeof settings, options, error));
    return compute(out, graph, &gg_clustering_method, settings.execution, settings.strategy, error);
}

const gg_triangles_answer *gg_triangles_answer_of(const gg_result *result) {
    return result && result->method == &gg_triangles_method ? &((const triangles_result *)result)->triangles : NULL;
}

const gg_clustering_answer *gg_clustering_answer_of(const gg_result *result) {
    return result && result->method == &gg_clustering_method ? &((const triangles_result *)result)->clustering : NULL;
}
