#include "bench_trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"

#define BUDGET_SECONDS 0.25 /* of compute, for a row */
#define SLOW_SECONDS 1.0    /* a rung that takes longer runs only once */
enum { FEWEST_SAMPLES = 3, MOST_REPEATS = 5 };

typedef struct samples {
    double medians[MOST_BENCH_SOURCES], leasts[MOST_BENCH_SOURCES], mosts[MOST_BENCH_SOURCES];
    double rates[MOST_BENCH_SOURCES];
    uint32_t count, runs;
    double spent;
} samples;

gg_status ask(bench_trial *trial, gg_backend backend, const char *strategy, size_t source, uint32_t repeat) {
    invocation *call = &trial->call;
    const bench_graph *graph = trial->ladder->graph;
    const gg_vertex vertex = graph->sources[source].vertex;
    const size_t size = gg_graph_id(call->graph, vertex, NULL, 0) + 1;
    char *id = malloc(size);
    if (!id)
        return OUT_OF_MEMORY(&call->error);
    (void)gg_graph_id(call->graph, vertex, id, size);
    gg_result_free(call->result);
    call->result = NULL;
    call->given.sources = (text_list){(const char *[]){id}, call->command->algorithm->from_source};
    call->given.strategy = strategy;
    call->execution.backend = backend;
    call->execution.repeat = repeat;
    /* Two runs to spare cover the start of the GPU and the upload, and a trace takes three. */
    set_deadline(trial->link, graph->time_limit * (repeat + 3.0 + (call->execution.trace ? 3 : 0)));
    const gg_status status = call->command->algorithm->compute(call);
    set_deadline(trial->link, 0);
    call->given.sources = (text_list){0};
    free(id);
    return status;
}

/* Where an answer differs from the known one the checker decides, since an iteration may take one more step. */
gg_status check_latest(bench_trial *trial, size_t source) {
    invocation *call = &trial->call;
    const algorithm *chosen = call->command->algorithm;
    const bool compares = trial->known[source].known;
    gg_status status = GG_OK;
    if (chosen->values)
        status = check_answer(&trial->known[source], chosen->values(call->result), call->result, call->graph,
                              &call->execution, &call->error);
    if (!chosen->values || (compares && status == GG_ERROR_WRONG_ANSWER))
        status = gg_result_verify(call->result, call->graph, &call->execution, &call->error);
    if (status == GG_OK && source == 0 && !trial->verified.made)
        trial->verified = sketch_of_result(call);
    return status;
}

static void add_sample(samples *taken, const bench_row *row, size_t source, timing time, uint32_t repeat) {
    const bench_graph *graph = row->ladder->graph;
    const double edges = row->ladder->command->algorithm->from_source ? (double)graph->sources[source].edges
                                                                      : (double)(graph->edges - graph->loops);
    taken->medians[taken->count] = time.median;
    taken->leasts[taken->count] = time.least;
    taken->mosts[taken->count] = time.most;
    taken->rates[taken->count++] = edges * fmax(row->first.iterations, 1) / time.median;
    taken->runs += repeat ? repeat : 1;
    taken->spent += time.median * (repeat + 1.0);
}

static gg_status take_sample(samples *taken, const bench_row *row, bench_trial *trial, uint32_t repeat) {
    const size_t source = row->ladder->command->algorithm->from_source ? taken->count : 0;
    TRY(ask(trial, row->rung->backend, row->rung->name, source, repeat));
    TRY(check_latest(trial, source));
    add_sample(taken, row, source, timing_of(gg_result_report(trial->call.result)), repeat);
    return GG_OK;
}

/* The whole command's run will do if its answer is the verified one, unless loading kernels was a part of it. */
static gg_status take_first_sample(samples *taken, const bench_row *row, bench_trial *trial) {
    const double seconds = row->first.compute_seconds;
    const bool on_gpu = row->rung->backend == GG_BACKEND_CUDA;
    const bool right = sketches_agree(&trial->verified, &row->first.answer);
    if (right && (!on_gpu || seconds > SLOW_SECONDS)) {
        add_sample(taken, row, 0, (timing){.median = seconds, .least = seconds, .most = seconds}, 0);
        return GG_OK;
    }
    TRY(take_sample(taken, row, trial, on_gpu && seconds < BUDGET_SECONDS ? 1 : 0));
    if (right || !row->first.answer.made)
        return GG_OK;
    const sketch own = sketch_of_result(&trial->call);
    return sketches_agree(&own, &row->first.answer)
               ? GG_OK
               : FAIL(&trial->call.error, GG_ERROR_WRONG_ANSWER,
                      "the whole command's answer differs from the verified one; please report this");
}

static gg_status take_samples(samples *taken, const bench_row *row, bench_trial *trial) {
    const bool searches = row->ladder->command->algorithm->from_source;
    const uint32_t questions = searches ? row->ladder->graph->source_count : 1;
    const double patience = row->ladder->graph->patience;
    TRY(take_first_sample(taken, row, trial));
    const double affordable = fmin(BUDGET_SECONDS * patience / (taken->medians[0] * questions) - 1, MOST_REPEATS);
    const uint32_t repeat = trial->repeat ? trial->repeat : affordable >= FEWEST_SAMPLES ? (uint32_t)affordable : 0;
    if (repeat > 0) {
        *taken = (samples){0};
        while (taken->count < questions)
            TRY(take_sample(taken, row, trial, repeat));
        return GG_OK;
    }
    const uint32_t fewest = taken->medians[0] > SLOW_SECONDS * patience ? 1 : FEWEST_SAMPLES;
    while (taken->count < (searches ? questions : FEWEST_SAMPLES) &&
           (taken->count < fewest || taken->spent < BUDGET_SECONDS * patience))
        TRY(take_sample(taken, row, trial, 0));
    return GG_OK;
}

gg_status time_rung(bench_row *row, bench_trial *trial) {
    samples taken = {0};
    TRY(take_samples(&taken, row, trial));
    const uint32_t count = taken.count;
    row->first_seconds = taken.medians[0];
    memcpy(row->by_source, taken.medians, sizeof row->by_source);
    row->sources = row->ladder->command->algorithm->from_source ? count : 0;
    row->runs = taken.runs;
    row->teps = median_of(taken.rates, count);
    timing time = {.outcome = OUTCOME_OK,
                   .median = median_of(taken.medians, count),
                   .least = median_of(taken.leasts, count),
                   .most = median_of(taken.mosts, count),
                   .setup = row->whole.setup};
    if (taken.runs == count) { /* nothing was repeated, so the only range is that of the samples */
        time.least = taken.medians[0];
        time.most = taken.medians[count - 1];
    }
    row->compute = time;
    return GG_OK;
}
