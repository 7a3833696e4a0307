/* The public side of core numbers: their column and the sizes of the shells. */
#include <gpugraph/cores.h>

#include "api/histogram.h"
#include "api/result.h"
#include "base/error.h"
#include "cuda/cores_ladder.h"
#include "verify/summary.h"

typedef struct cores_result {
    gg_result base;
    gg_cores_answer answer;
    uint32_t *shell_sizes;
} cores_result;

static gg_status run(gg_result *result, const gg_backend_table *table, gg_store *store, int strategy,
                     const gg_call *call) {
    const gg_cores_task task = {strategy, call->execution.repeat, result->columns[0].values};
    return table->cores(store, &task, &result->report, &call->job);
}

static gg_status verify(gg_fault *fault, const gg_result *result, const gg_csr *csr, const gg_job *job) {
    GG_TRY(gg_verify_cores(fault, csr, result->columns[0].values, job));
    return gg_verify_cores_summary(fault, gg_cores_answer_of(result), csr->vertices, job->error);
}

static void release(gg_result *result) {
    free(((cores_result *)result)->shell_sizes);
}

const gg_method gg_cores_method = {
    .algorithm = GG_ALGORITHM_CORES,
    .name = "cores",
    .cpu_ladder = gg_cpu_cores_ladder,
    .cuda_ladder = gg_cuda_cores_ladder,
    .cost = {.seconds_an_arc = 14e-9},
    .appetite = {.vertex_bytes = 12},
    .prefers_cpu = gg_object_to_chains,
    .run = run,
    .verify = verify,
    .release = release,
};

static gg_status peel(cores_result *result, gg_graph *graph, const char *strategy, gg_call *call) {
    const uint32_t vertices = result->base.vertices;
    const uint32_t *cores = gg_result_add_column(&result->base, "core", GG_COLUMN_COUNT, call->job.error);
    if (!cores)
        return GG_ERROR_MEMORY;
    result->base.scores = result->base.columns[0];
    GG_TRY(gg_result_compute(&result->base, graph, strategy, call));
    gg_histogram shells;
    GG_TRY(gg_count_values(&shells, cores, vertices, &call->job));
    result->shell_sizes = shells.sizes;
    result->answer = (gg_cores_answer){cores, shells.sizes, shells.greatest};
    return GG_OK;
}

gg_status gg_cores(gg_result **out, gg_graph *graph, const gg_cores_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(graph, error);
    gg_cores_options settings;
    gg_call call;
    GG_TRY(gg_read_options(&settings, sizeof settings, options, error));
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    cores_result *result = gg_result_new(sizeof *result, &gg_cores_method, graph, error);
    return result ? gg_result_deliver(out, &result->base, peel(result, graph, settings.strategy, &call))
                  : GG_ERROR_MEMORY;
}

const gg_cores_answer *gg_cores_answer_of(const gg_result *result) {
    return result && result->method == &gg_cores_method ? &((const cores_result *)result)->answer : NULL;
}
