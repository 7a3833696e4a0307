/* The public side of betweenness: its sources, and the factors that turn sums of dependencies into scores. */
#include <gpugraph/betweenness.h>

#include "api/result.h"
#include "api/sources.h"
#include "base/error.h"
#include "cuda/betweenness_ladder.h"

typedef struct betweenness_result {
    gg_result base;
    gg_betweenness_task task;
    gg_betweenness_answer answer;
    bool directed;
    gg_sources sources;
    bool *is_sample; /* by vertex, if the sources are a sample */
} betweenness_result;

static gg_status run(gg_result *result, const gg_backend_table *table, gg_store *store, int strategy,
                     const gg_call *call) {
    gg_betweenness_task *task = &((betweenness_result *)result)->task;
    task->strategy = strategy;
    task->repeat = call->execution.repeat;
    return table->betweenness(store, task, &result->report, &call->job);
}

static gg_status verify(gg_fault *fault, const gg_result *result, const gg_csr *csr, const gg_job *job) {
    const betweenness_result *own = (const betweenness_result *)result;
    return gg_verify_betweenness(fault, csr, &own->answer, own->directed, job);
}

static void release(gg_result *result) {
    free(((betweenness_result *)result)->is_sample);
    free(((betweenness_result *)result)->sources.vertices);
}

const gg_method gg_betweenness_method = {
    .algorithm = GG_ALGORITHM_BETWEENNESS,
    .name = "betweenness",
    .cpu_ladder = gg_cpu_betweenness_ladder,
    .cuda_ladder = gg_cuda_betweenness_ladder,
    .cost = {.seconds_an_arc = 8e-9},
    .appetite = {.vertex_bytes = 52},
    .prefers_cpu = gg_object_to_chains,
    .run = run,
    .verify = verify,
    .release = release,
};

/* Floyd's sampling, which makes every set equally likely. */
static void draw(gg_vertex *drawn, bool *is_sample, uint32_t count, uint32_t vertices, uint64_t seed) {
    const uint64_t key = gg_random(~seed, 0);
    for (gg_vertex last = vertices - count; last < vertices; last++, drawn++) {
        const gg_vertex vertex = (gg_vertex)(gg_random(key, last) % (last + 1));
        *drawn = is_sample[vertex] ? last : vertex;
        is_sample[*drawn] = true;
    }
}

static gg_status gather_sources(betweenness_result *result, const gg_graph *graph,
                                const gg_betweenness_options *options, gg_error *error) {
    if (options->source_count > 0 && options->samples > 0)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "gg_betweenness: both `sources` and `samples` are set; give one");
    if (options->source_count > 0)
        return gg_gather_sources(&result->sources, graph, options->sources, options->source_count, error);
    const uint32_t vertices = result->base.vertices;
    const uint32_t count = options->samples > 0 ? (uint32_t)gg_min(options->samples, vertices) : vertices;
    gg_vertex *chosen = NULL;
    if (count < vertices)
        GG_TRY(GG_NEW_ZEROED(result->is_sample, vertices, error));
    GG_TRY(GG_NEW(chosen, count, error));
    if (result->is_sample)
        draw(chosen, result->is_sample, count, vertices, options->seed);
    else
        for (gg_vertex vertex = 0; vertex < vertices; vertex++)
            chosen[vertex] = vertex;
    const gg_status status = gg_gather_sources(&result->sources, graph, chosen, count, error);
    free(chosen);
    return status;
}

/* A vertex gains nothing from its own search, so a sample stands for the other vertices with one member fewer if the
 * vertex is in it. NetworkX scales alike. */
static void scale(betweenness_result *result, const gg_job *job) {
    gg_betweenness_answer *answer = &result->answer;
    const uint32_t vertices = result->base.vertices;
    const double others = vertices - 1.0;
    const double samples = (double)answer->source_count;
    double divisor = result->directed ? 1 : 2;
    if (answer->normalized && vertices > 2)
        divisor = others * (others - 1);
    const double outside = answer->sampled ? divisor * samples / others : divisor;
    const double inside = answer->sampled && samples > 1 ? divisor * (samples - 1) / others : divisor;
    double *scores = result->task.sums;
    uint64_t zeros = 0;
#pragma omp parallel for num_threads(gg_job_team(job, vertices, 1 << 16)) reduction(+ : zeros)
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        scores[vertex] /= answer->sampled && result->is_sample[vertex] ? inside : outside;
        zeros += scores[vertex] == 0;
    }
    answer->scores = scores;
    answer->zeros = zeros;
}

static gg_status score(betweenness_result *result, gg_graph *graph, const gg_betweenness_options *options,
                       gg_call *call) {
    GG_TRY(gather_sources(result, graph, options, call->job.error));
    result->directed = graph->info.directed;
    result->answer = (gg_betweenness_answer){.sources = result->sources.vertices,
                                             .source_count = result->sources.count,
                                             .sampled = result->is_sample,
                                             .normalized = options->normalize};
    result->task = (gg_betweenness_task){.sources = result->sources.positions,
                                         .source_count = (uint32_t)result->sources.count,
                                         .batch = &result->answer.batch};
    result->task.sums = gg_result_add_column(&result->base, "betweenness", GG_COLUMN_DOUBLE, call->job.error);
    if (!result->task.sums)
        return GG_ERROR_MEMORY;
    result->base.scores = result->base.columns[0];
    call->searches = result->task.source_count;
    GG_TRY(gg_result_compute(&result->base, graph, options->strategy, call));
    scale(result, &call->job);
    return GG_OK;
}

gg_status gg_betweenness(gg_result **out, gg_graph *graph, const gg_betweenness_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(graph, error);
    gg_betweenness_options settings;
    gg_call call;
    GG_TRY(gg_read_options(&settings, sizeof settings, options, error));
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    betweenness_result *result = gg_result_new(sizeof *result, &gg_betweenness_method, graph, error);
    return result ? gg_result_deliver(out, &result->base, score(result, graph, &settings, &call)) : GG_ERROR_MEMORY;
}

const gg_betweenness_answer *gg_betweenness_answer_of(const gg_result *result) {
    return result && result->method == &gg_betweenness_method ? &((const betweenness_result *)result)->answer : NULL;
}
