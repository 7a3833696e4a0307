/* Taking each graph through its whole commands, and then through its runs in memory.
 *
 * The whole commands come first. They show how slow each rung is, and which would never end. */
#include <unistd.h>

#include "bench_show.h"
#include "message.h"

#define WHOLE_BUDGET_SECONDS 0.3
#define QUICK_SECONDS 1.0 /* a quicker command on a named graph gets its usual runs, as a GPU's start varies widely */
enum { MOST_WHOLE_RUNS = 5, USUAL_WHOLE_RUNS = 3 };

static void fail_row(bench_row *row, outcome what, const gg_error *problem) {
    row->compute.outcome = what;
    row->problem = *problem;
}

static gg_status time_whole(bench_row *row, invocation *call) {
    const bench_graph *graph = row->ladder->graph;
    const char *source = graph->first_source;
    whole_command what = {row->ladder->command, settings_to_read(graph, &call->given, row->rung->backend), graph->input,
                          graph->time_limit, title_of(row)};
    what.given.strategy = row->rung->name;
    what.given.sources = (text_list){&source, what.command->algorithm->from_source};
    double seconds[MOST_WHOLE_RUNS];
    double setups[MOST_WHOLE_RUNS];
    double spent = 0;
    uint32_t runs = 0;
    for (bool more = true; more;) {
        whole_run run;
        TRY(run_whole(&run, &what, &call->error));
        if (run.outcome == OUTCOME_OK && runs > 0 && run.told.answer.made &&
            !sketches_agree(&row->first.answer, &run.told.answer)) {
            run.outcome = OUTCOME_WRONG;
            explain(&run.problem, "two runs of the same command gave different answers; please report this");
        }
        if (run.outcome != OUTCOME_OK) {
            fail_row(row, run.outcome, &run.problem);
            return GG_OK;
        }
        row->first = run.told;
        row->host_bytes = run.peak_bytes > row->host_bytes ? run.peak_bytes : row->host_bytes;
        setups[runs] = run.told.setup_seconds;
        seconds[runs++] = run.seconds;
        spent += run.seconds;
        const bool affordable = spent + spent / runs < WHOLE_BUDGET_SECONDS * graph->patience ||
                                (!graph->shape && runs < USUAL_WHOLE_RUNS && spent / runs < QUICK_SECONDS);
        more = runs < MOST_WHOLE_RUNS && (call->given.repeat.given ? runs < call->given.repeat.value : affordable);
    }
    const double median = median_of(seconds, runs);
    row->whole = (timing){.outcome = OUTCOME_OK,
                          .median = median,
                          .least = seconds[0],
                          .most = seconds[runs - 1],
                          .setup = median_of(setups, runs)};
    row->whole_runs = runs;
    return GG_OK;
}

static gg_status measure_graph(bench_graph *graph, const bench *work, invocation *call) {
    TRY(prepare_graph(graph, work, call));
    if (!graph->loaded && work->graph_count == 1 && work->curve_count == 0)
        return FAIL(&call->error, GG_ERROR_IO, "%s", graph->problem.message);
    for (bench_row *row = work->rows; row < work->rows + work->row_count; row++) {
        if (row->ladder->graph != graph)
            continue;
        if (graph->loaded)
            TRY(time_whole(row, call));
        else
            fail_row(row, OUTCOME_FAILED, &graph->problem);
    }
    return graph->loaded ? measure_compute(graph, work, call) : GG_OK;
}

gg_status measure_graphs(bench *work, invocation *call) {
    for (bench_graph *graph = work->graphs; graph < work->graphs + work->graph_count; graph++) {
        const gg_status status = measure_graph(graph, work, call);
        if (graph->input >= 0)
            (void)close(graph->input);
        TRY(status);
    }
    return GG_OK;
}
