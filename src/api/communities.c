/* The public side of communities: their column, their sizes and the modularity. */
#include <gpugraph/communities.h>

#include "api/members.h"
#include "api/result.h"
#include "base/error.h"
#include "cuda/communities_ladder.h"
#include "verify/communities.h"
#include "verify/summary.h"

enum { DEFAULT_ITERATIONS = 10 };

typedef struct communities_result {
    gg_result base;
    bool directed;
    gg_communities_task task;
    gg_communities_outcome outcome;
    gg_communities_answer answer;
} communities_result;

static gg_status run(gg_result *result, const gg_backend_table *table, gg_store *store, int strategy,
                     const gg_call *call) {
    gg_communities_task *task = &((communities_result *)result)->task;
    task->strategy = strategy;
    task->repeat = call->execution.repeat;
    return table->communities(store, task, &result->report, &call->job);
}

static gg_status verify(gg_fault *fault, const gg_result *result, const gg_csr *csr, const gg_job *job) {
    const communities_result *found = (const communities_result *)result;
    GG_TRY(gg_verify_communities(fault, csr, found->directed, found->task.iterations, &found->answer, job));
    return gg_verify_communities_summary(fault, &found->answer, csr->vertices, job->error);
}

static void release(gg_result *result) {
    free(result->scores.values);
}

const gg_method gg_communities_method = {
    .algorithm = GG_ALGORITHM_COMMUNITIES,
    .name = "communities",
    .cpu_ladder = gg_cpu_communities_ladder,
    .cuda_ladder = gg_cuda_communities_ladder,
    .cost = {.seconds_an_arc = 15e-9},
    .appetite = {.vertex_bytes = 20, .transposes = true},
    .run = run,
    .verify = verify,
    .release = release,
};

/* Newman and Girvan's, or Leicht and Newman's for a directed graph. */
static double modularity_of(const gg_modularity_sums *sums, const gg_graph_info *info) {
    const uint64_t second_ends = info->directed ? 0 : info->loops;
    const long double total = (long double)(info->arcs + second_ends);
    const long double products = (long double)sums->high * 0x1p32L + (long double)sums->low;
    return total > 0 ? (double)(((long double)(sums->inside + second_ends) - products / total) / total) : 0;
}

static gg_status propagate(communities_result *result, gg_graph *graph, const gg_communities_options *settings,
                           gg_call *call) {
    const uint32_t vertices = result->base.vertices;
    /* The labels are vertices already, so they are translated as plain numbers. */
    gg_vertex *labels = gg_result_add_column(&result->base, "community", GG_COLUMN_COUNT, call->job.error);
    if (!labels)
        return GG_ERROR_MEMORY;
    uint32_t *sizes = NULL;
    GG_TRY(GG_NEW(sizes, vertices, call->job.error));
    result->base.scores = (gg_column){"size", GG_COLUMN_COUNT, sizes};
    result->directed = graph->info.directed;
    result->task = (gg_communities_task){.iterations = settings->iterations ? settings->iterations : DEFAULT_ITERATIONS,
                                         .doubles_loops = !graph->info.directed && graph->info.loops > 0,
                                         .occupants = graph->order.occupants,
                                         .labels = labels,
                                         .outcome = &result->outcome};
    GG_TRY(gg_result_compute(&result->base, graph, settings->strategy, call));
    result->base.columns[0].type = GG_COLUMN_VERTEX;
    const gg_groups groups = gg_count_members(sizes, labels, vertices, gg_job_team(&call->job, vertices, 1 << 16));
    result->answer = (gg_communities_answer){.labels = labels,
                                             .sizes = sizes,
                                             .communities = groups.count,
                                             .largest = groups.largest,
                                             .singles = groups.singles,
                                             .iterations = result->outcome.iterations,
                                             .changed = result->outcome.changed,
                                             .modularity = modularity_of(&result->outcome.sums, &graph->info)};
    return GG_OK;
}

gg_status gg_communities(gg_result **out, gg_graph *graph, const gg_communities_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(graph, error);
    gg_communities_options settings;
    gg_call call;
    GG_TRY(gg_read_options(&settings, sizeof settings, options, error));
    if (settings.method != GG_LABEL_PROPAGATION)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "there is no method %d for communities", (int)settings.method);
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    communities_result *result = gg_result_new(sizeof *result, &gg_communities_method, graph, error);
    return result ? gg_result_deliver(out, &result->base, propagate(result, graph, &settings, &call)) : GG_ERROR_MEMORY;
}

const gg_communities_answer *gg_communities_answer_of(const gg_result *result) {
    return result && result->method == &gg_communities_method ? &((const communities_result *)result)->answer : NULL;
}
