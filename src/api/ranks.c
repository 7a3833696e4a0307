/* The public side of ranks, and running an algorithm on them. */
#include "api/ranks.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"

gg_status gg_ranks_join(gg_ranks **out, bool *leads, gg_error *error) {
    GG_REQUIRE(out, error);
    GG_REQUIRE(leads, error);
    return gg_ranks_enter(out, leads, error);
}

int gg_ranks_count(const gg_ranks *ranks) {
    return ranks ? gg_ranks_size(ranks) : 1;
}

bool gg_ranks_can_run(gg_algorithm algorithm) {
    const gg_method *method = gg_method_of(algorithm);
    return method && method->spreads;
}

void gg_ranks_free(gg_ranks *ranks) {
    if (ranks)
        gg_ranks_dismiss(ranks);
}

gg_status gg_weighting_of_shares(gg_weighting *out, gg_graph *graph, const gg_job *job) {
    gg_weight_faults faults;
    GG_TRY(gg_shares_weigh(out, &faults, graph->shares, job));
    if (faults.negative.from != GG_NO_VERTEX)
        return gg_refuse_negative_weight(gg_name_edge(graph, faults.negative), job->error);
    return faults.overflowed == GG_NO_VERTEX ? GG_OK : gg_refuse_total_weight(graph, faults.overflowed, job->error);
}

/* Each rank has a share's work and its own threads, and starts a GPU by itself. */
static void choose(gg_result *result, const gg_graph *graph, const gg_call *call) {
    gg_call rank = *call;
    rank.job.threads = gg_shares_threads(graph->shares);
    gg_choose_by_cost(&result->choice, &rank, (gg_load){.work = GG_WORK_UPLOAD, .arcs = graph->info.largest_share});
}

static void explain_missing_gpus(gg_result *result) {
    gg_run_report *report = &result->report;
    gg_choice *choice = &result->choice;
    if (report->warning[0] && report->gpu_ranks == 0) {
        (void)snprintf(choice->reason, sizeof choice->reason, "the GPU cannot be used: %s", report->warning);
        report->fell_back = true;
    } else if (report->warning[0]) {
        (void)snprintf(result->warning, sizeof result->warning, "%d of %d ranks ran on the CPU: %s",
                       report->ranks - report->gpu_ranks, report->ranks, report->warning);
    }
    report->warning = result->warning;
}

gg_status gg_run_on_shares(gg_result *result, gg_graph *graph, const char *strategy, const gg_call *call) {
    const gg_execution *execution = &call->execution;
    if ((strategy && strcmp(strategy, "auto") != 0) || execution->trace || execution->chunk_arcs)
        return GG_FAIL(call->job.error, GG_ERROR_ARGUMENT,
                       "a run on several ranks takes no strategy, trace or chunk_arcs; drop them, or make the graph "
                       "without `ranks`");
    gg_terms terms = {.threads = execution->threads,
                      .needs_gpu = execution->backend == GG_BACKEND_CUDA,
                      .device = execution->device,
                      .same_device = execution->same_device,
                      .device_memory = execution->device_memory};
    gg_shares_set_terms(graph->shares, &terms);
    choose(result, graph, call);
    terms.wants_gpu = result->choice.backend == GG_BACKEND_CUDA;
    gg_shares_set_terms(graph->shares, &terms);
    gg_run_report *report = &result->report;
    *report = (gg_run_report){.backend_reason = result->choice.reason, .mode = "distributed"};
    GG_TRY(result->method->run(result, &gg_shares_backend, gg_shares_store(graph->shares), GG_STRATEGY_AUTO, call));
    (void)snprintf(result->device, sizeof result->device, "%s", report->device);
    report->device = result->device;
    explain_missing_gpus(result);
    return GG_OK;
}
