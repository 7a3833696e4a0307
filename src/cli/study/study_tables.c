/* The tables of a study, for the screen and the page alike. */
#include <inttypes.h>
#include <math.h>

#include "input.h"
#include "study_judge.h"
#include "study_show.h"

phrase speedup_text(double speedup) {
    return isnan(speedup) ? (phrase){""} : phrase_of("%.2fx", speedup);
}

phrase workload_of(const study *work, int which) {
    const char *strategy = work->strategies[which].text;
    if (which == GG_ALGORITHM_BFS && work->source_count == 0)
        return phrase_of("not run, since no source with an edge was found");
    if (which == GG_ALGORITHM_BFS)
        return phrase_of("strategy %s, median of %s", strategy, counted(work->source_count, "source", "sources").text);
    if (which == GG_ALGORITHM_PAGERANK)
        return phrase_of("strategy %s, %s", strategy, counted(work->steps, "step", "steps").text);
    return phrase_of("strategy %s", strategy);
}

phrase studied_graph_text(const invocation *call) {
    const gg_graph_info *graph = gg_graph_describe(call->graph);
    return phrase_of("%s, %s, %s, highest degree %s", counted(graph->vertices, "vertex", "vertices").text,
                     counted(graph->edges, "edge", "edges").text, graph->directed ? "directed" : "undirected",
                     count_of(graph->max_degree).text);
}

phrase studied_runs_text(const invocation *call) {
    return phrase_of("on the %s, median of %s after a warm-up, seed %" PRIu64 ", %s",
                     call->execution.backend == GG_BACKEND_CUDA ? "GPU" : "CPU", count_of(call->execution.repeat).text,
                     seed_of(&call->given),
                     call->verified == VERDICT_RIGHT ? "every answer checked" : "SOME ANSWERS WRONG");
}

size_t timed_rows(const study *work, int which) {
    if (which == GG_ALGORITHM_BFS && work->source_count == 0)
        return 0;
    return work->row_count + (work->plain_differs[which] || work->plain.times[which].outcome == OUTCOME_WRONG);
}

const study_row *timed_row(const study *work, size_t index) {
    return index < work->row_count ? &work->rows[index] : &work->plain;
}

static table_row layout_row(const void *context, int variant, size_t index) {
    const study *work = context;
    const study_row *row = &work->rows[index];
    const gg_locality *locality = &row->pattern.locality;
    (void)variant;
    if (!row->applied)
        return (table_row){.cells = {name_of(row), phrase_of("%s", outcome_name(row->outcome))}};
    return (table_row){.cells = {name_of(row), index == IDENTITY_ROW ? phrase_of("none") : seconds_of(cost_of(row)),
                                 count_of(locality->bandwidth), phrase_of("%.2f", locality->mean_log_gap),
                                 phrase_of("%.1f", locality->warp_sectors),
                                 row->parts ? count_of(row->parts) : (phrase){""},
                                 row->parts ? count_of(row->edge_cut) : (phrase){""}},
                       .marked = row == work->advice[work->leading].row};
}

table layout_table(const study *work) {
    bool parts = false;
    for (size_t i = 0; i < work->row_count; i++)
        parts |= work->rows[i].parts > 0;
    return (table){
        .headings = {"ordering", "cost", "bandwidth", "log gap", "sectors", parts ? "parts" : NULL, "edge cut"},
        .rows = work->row_count,
        .row_at = layout_row,
        .context = work};
}

static phrase runs_text(double runs) {
    if (isfinite(runs))
        return counted((uint64_t)runs, "run", "runs");
    return phrase_of("%s", isnan(runs) ? "" : "never");
}

static table_row timing_row(const void *context, int which, size_t index) {
    const study *work = context;
    const study_row *row = timed_row(work, index);
    const timing *time = &row->times[which];
    const timing *identity = &work->rows[IDENTITY_ROW].times[which];
    if (time->outcome != OUTCOME_OK)
        return (table_row){
            .cells = {name_of(row),
                      phrase_of("%s", outcome_name(row->applied || time->outcome ? time->outcome : row->outcome))}};
    const bool is_baseline = index == IDENTITY_ROW || row == &work->plain;
    return (table_row){
        .cells = {name_of(row), seconds_of(time->median), spread_of(time), speedup_text(speedup_over(time, identity)),
                  speedup_text(speedup_over(time, &work->rows[RANDOM_ROW].times[which])),
                  time->translate > 0 ? seconds_of(time->translate) : (phrase){""},
                  is_baseline ? (phrase){""} : runs_text(runs_to_break_even(cost_of(row), time, identity))},
        .marked = row == work->advice[which].row};
}

table timing_table(const study *work, int which) {
    return (table){.headings = {"ordering", "time", "spread", "vs identity", "vs random", "to ids", "break-even"},
                   .rows = timed_rows(work, which),
                   .row_at = timing_row,
                   .context = work,
                   .variant = which};
}
