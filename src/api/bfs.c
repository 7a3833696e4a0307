/* The public side of breadth-first search: its sources, its columns and its summary. */
#include "api/histogram.h"
#include "api/result.h"
#include "api/sources.h"
#include "base/error.h"
#include "cuda/bfs_ladder.h"
#include "verify/summary.h"

typedef struct bfs_result {
    gg_result base;
    gg_bfs_task task;
    gg_bfs_answer answer;
    gg_sources sources;
    uint32_t *level_sizes;
} bfs_result;

static gg_status run(gg_result *result, const gg_backend_table *table, gg_store *store, int strategy,
                     const gg_call *call) {
    gg_bfs_task *task = &((bfs_result *)result)->task;
    task->strategy = strategy;
    task->repeat = call->execution.repeat;
    return table->bfs(store, task, &result->report, &call->job);
}

static gg_status verify(gg_fault *fault, const gg_result *result, const gg_csr *csr, const gg_job *job) {
    const bfs_result *bfs = (const bfs_result *)result;
    GG_TRY(gg_verify_bfs(fault, csr, &bfs->answer, bfs->task.max_depth, job));
    return gg_verify_bfs_summary(fault, &bfs->answer, csr->vertices, job->error);
}

static void release(gg_result *result) {
    free(((bfs_result *)result)->sources.vertices);
    free(((bfs_result *)result)->level_sizes);
}

const gg_method gg_bfs_method = {
    .algorithm = GG_ALGORITHM_BFS,
    .name = "bfs",
    .cpu_ladder = gg_cpu_bfs_ladder,
    .cuda_ladder = gg_cuda_bfs_ladder,
    .cost = {.seconds_an_arc = 0.8e-9, .seconds_a_deep_vertex = 20e-9},
    .appetite = {.vertex_bytes = 13, .streamed_vertex_bytes = 12},
    .spreads = true,
    .prefers_cpu = gg_object_to_chains,
    .run = run,
    .verify = verify,
    .release = release,
};

static gg_status count_levels(bfs_result *result, const gg_job *job) {
    const uint32_t *distances = result->task.distances;
    gg_histogram levels;
    GG_TRY(gg_count_values(&levels, distances, result->base.vertices, job));
    result->level_sizes = levels.sizes;
    result->answer = (gg_bfs_answer){.distances = distances,
                                     .parents = result->task.parents,
                                     .sources = result->sources.vertices,
                                     .source_count = result->task.source_count,
                                     .reached = levels.counted,
                                     .depth = levels.greatest,
                                     .level_sizes = levels.sizes};
    return GG_OK;
}

static gg_status search(bfs_result *result, gg_graph *graph, const gg_bfs_options *options, gg_call *call) {
    gg_error *error = call->job.error;
    gg_bfs_task *task = &result->task;
    GG_TRY(gg_gather_sources(&result->sources, graph, options->sources, options->source_count, error));
    task->sources = result->sources.positions;
    task->source_count = result->sources.count;
    task->max_depth = options->limit_depth || options->max_depth ? options->max_depth : GG_UNREACHED;
    task->distances = gg_result_add_column(&result->base, "distance", GG_COLUMN_COUNT, error);
    if (options->parents)
        task->parents = gg_result_add_column(&result->base, "parent", GG_COLUMN_VERTEX, error);
    if (!task->distances || (options->parents && !task->parents))
        return GG_ERROR_MEMORY;
    GG_TRY(gg_result_compute(&result->base, graph, options->strategy, call));
    return count_levels(result, &call->job);
}

gg_status gg_bfs(gg_result **out, gg_graph *graph, const gg_bfs_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(graph, error);
    gg_bfs_options settings;
    gg_call call;
    GG_TRY(gg_read_options(&settings, sizeof settings, options, error));
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    bfs_result *result = gg_result_new(sizeof *result, &gg_bfs_method, graph, error);
    if (!result)
        return GG_ERROR_MEMORY;
    return gg_result_deliver(out, &result->base, search(result, graph, &settings, &call));
}

const gg_bfs_answer *gg_bfs_answer_of(const gg_result *result) {
    return result && result->method == &gg_bfs_method ? &((const bfs_result *)result)->answer : NULL;
}
