/* The child that holds a graph and times every rung on it. If a rung kills it, another goes on with the next. */
#include <stdlib.h>

#include "bench_show.h"
#include "bench_trial.h"
#include "input.h"
#include "message.h"

/* A trace takes four more runs. */
#define COUNTED_SECONDS 0.1
#define FRONTIER_SECONDS 2.0

/* What the child was at when it ended. */
typedef struct whereabouts {
    bench_row *row;
    bool on_extras; /* a trace, or the question of what `auto` takes; neither is tried again */
} whereabouts;

typedef struct worker {
    ladder *ladders;
    size_t ladder_count;
    const bench *work;
    const settings *given;
    whereabouts *at;
} worker;

static bool is_pending(const bench_row *row) {
    return row->compute.outcome == OUTCOME_UNMEASURED;
}

/* On a back end it counts only the rungs that `auto` might take. */
static bool has_pending(const ladder *rungs, gg_backend backend) {
    for (const bench_row *row = rungs->rows; row < rungs->rows + rungs->row_count; row++)
        if (is_pending(row) && (backend == GG_BACKEND_AUTO || (row->rung->backend == backend && !is_serial(row))))
            return true;
    return false;
}

static const bench_row *choice_of(bench_trial *trial, gg_backend backend, uint32_t repeat) {
    const ladder *rungs = trial->ladder;
    if (ask(trial, backend, NULL, 0, repeat) != GG_OK)
        return NULL;
    (void)check_latest(trial, 0); /* a fault shows again in that rung's own row */
    return row_named(rungs, backend, gg_result_report(trial->call.result)->strategy);
}

/* On a directed graph `auto` may take a rung that needs the transpose only if runs are repeated. */
static void find_choices(bench_trial *trial, gg_backend backend) {
    ladder *rungs = trial->ladder;
    if (rungs->asked[backend] || !has_pending(rungs, backend))
        return;
    rungs->asked[backend] = true;
    rungs->chosen[backend] = choice_of(trial, backend, 0);
    if (backend == GG_BACKEND_CPU)
        rungs->chosen_once = rungs->chosen[backend];
    if (rungs->graph->directed)
        rungs->chosen[backend] = choice_of(trial, backend, 1);
}

static void trace_row(bench_row *row, bench_trial *trial, const bench *work) {
    const bool on_gpu = row->rung->backend == GG_BACKEND_CUDA;
    const bool wanted = shows_frontier(row, work) ? row->first_seconds < FRONTIER_SECONDS
                                                  : on_gpu && row->first_seconds < COUNTED_SECONDS;
    if (row->traced || row->compute.outcome != OUTCOME_OK)
        return;
    row->traced = true;
    trial->call.execution.trace = true;
    const bool done = wanted && ask(trial, row->rung->backend, row->rung->name, 0, 0) == GG_OK;
    trial->call.execution.trace = false;
    if (on_gpu)
        count_bytes(row, done ? trial->call.result : NULL, gg_graph_describe(trial->call.graph));
    if (done)
        note_frontier(row, trial->call.result, work);
}

/* A GPU that has failed stays useless to this process, so that ends it. */
static gg_status climb(bench_trial *trial, const worker *job) {
    ladder *rungs = trial->ladder;
    *job->at = (whereabouts){.on_extras = true};
    find_choices(trial, GG_BACKEND_CPU);
    find_choices(trial, GG_BACKEND_CUDA);
    for (bench_row *row = rungs->rows; row < rungs->rows + rungs->row_count; row++) {
        *job->at = (whereabouts){.row = row};
        const gg_status status = is_pending(row) ? time_rung(row, trial) : GG_OK;
        if (status == GG_ERROR_WRONG_ANSWER) {
            row->compute.outcome = OUTCOME_WRONG;
            row->problem = trial->call.error;
        } else if (status != GG_OK) {
            return status;
        }
    }
    *job->at = (whereabouts){.on_extras = true};
    for (size_t i = 0; job->given->report && i < rungs->row_count; i++)
        trace_row(&rungs->rows[i], trial, job->work);
    return GG_OK;
}

/* The graph is loaded for each algorithm, as that command loads it. */
static gg_status load_and_climb(bench_trial *trial, const worker *job) {
    invocation *call = &trial->call;
    *job->at = (whereabouts){0};
    call->command = trial->ladder->command;
    call->given = settings_to_read(trial->ladder->graph, job->given, GG_BACKEND_CPU);
    call->given.quiet = true;
    TRY(read_from(trial->ladder->graph->input, &call->error));
    TRY(choose_execution(call));
    call->execution.device = (int)job->given->device.value;
    TRY(open_graph(call));
    return climb(trial, job);
}

static gg_status work_through(void *context, child_link *link) {
    const worker *job = context;
    for (ladder *rungs = job->ladders; rungs < job->ladders + job->ladder_count; rungs++) {
        if (!has_pending(rungs, GG_BACKEND_AUTO))
            continue;
        bench_trial trial = {.ladder = rungs, .link = link, .repeat = (uint32_t)job->given->repeat.value};
        const gg_status status = load_and_climb(&trial, job);
        link->error = trial.call.error;
        for (size_t i = 0; i < MOST_BENCH_SOURCES; i++)
            free(trial.known[i].reals);
        gg_result_free(trial.call.result);
        gg_graph_free(trial.call.graph);
        TRY(status);
    }
    return GG_OK;
}

/* The end of a child costs the row that it was at, or the ladder that it could not load. */
static void take_loss(const worker *job, ladder *first_pending, child_end *end) {
    if (end->outcome == OUTCOME_CUT_OFF)
        explain_cut_off(&end->problem, first_pending->graph->time_limit);
    for (bench_row *row = first_pending->rows; row < first_pending->rows + first_pending->row_count; row++) {
        if (is_pending(row) && !job->at->on_extras && (!job->at->row || job->at->row == row)) {
            row->compute.outcome = end->outcome;
            row->problem = end->problem;
        }
    }
}

static ladder *first_pending_of(const worker *job) {
    for (size_t i = 0; i < job->ladder_count; i++)
        if (has_pending(&job->ladders[i], GG_BACKEND_AUTO))
            return &job->ladders[i];
    return NULL;
}

gg_status measure_compute(bench_graph *graph, const bench *work, invocation *call) {
    worker job = {graph->ladders, work->algorithm_count, work, &call->given, allocate_shared(1, sizeof(whereabouts))};
    if (!job.at)
        return OUT_OF_MEMORY(&call->error);
    const phrase label = phrase_of("%s: timing and checking each rung", name_of_graph(graph).text);
    while (first_pending_of(&job)) {
        child_end end;
        *job.at = (whereabouts){0};
        TRY(run_child(&end, (child_job){work_through, &job, 0, label}, &call->error));
        if (end.outcome != OUTCOME_OK && first_pending_of(&job))
            take_loss(&job, first_pending_of(&job), &end);
    }
    return GG_OK;
}
