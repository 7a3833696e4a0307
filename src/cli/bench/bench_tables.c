/* The tables of a benchmark, for the screen and the page alike. */
#include "bench_show.h"

static phrase runs_of(const bench_row *row) {
    return row->sources ? phrase_of("%ux%u", row->sources, row->runs / row->sources) : phrase_of("%u", row->runs);
}

static table_row rung_row(const bench_row *row, measure what) {
    const bool is_marked = row == default_of(row->ladder, row->rung->backend, what);
    const phrase name = phrase_of(" %s%s", name_of_rung(row).text, is_marked ? "*" : "");
    const timing *time = time_of(row, what);
    if (!is_timed(row))
        return (table_row){.cells = {name, phrase_of("%s", outcome_name(row->compute.outcome))}};
    const phrase serial = factor_of(over_serial(row, what));
    const phrase parallel = factor_of(over_parallel(row, what));
    if (what == MEASURE_COMPUTE)
        return (table_row){.cells = {name, seconds_of(time->median), row->runs > 1 ? spread_of(time) : (phrase){""},
                                     runs_of(row), amount_of(row->teps), serial, parallel}};
    return (table_row){.cells = {name, seconds_of(time->median), count_of(row->whole_runs), serial, parallel,
                                 seconds_of(time->setup), bytes_of(row->host_bytes),
                                 row->first.device_bytes ? bytes_of(row->first.device_bytes) : (phrase){""}}};
}

/* Each ladder has a row for its title. */
static table_row ladder_row(const void *ladders, int what, size_t index) {
    const ladder *rungs = ladders;
    for (; index > rungs->row_count; rungs++)
        index -= rungs->row_count + 1;
    if (index > 0)
        return rung_row(&rungs->rows[index - 1], (measure)what);
    return (table_row){.cells = {phrase_of("%s", title_of_algorithm(rungs->command))}, .marked = true};
}

table ladder_table(const bench_graph *graph, const bench *work, measure what) {
    table out = {.headings = {"compute alone", "median", "spread", "runs", "TEPS", "/serial", "/parallel"}};
    if (what == MEASURE_WHOLE)
        out = (table){.headings = {"file to answer", "median", "runs", "/serial", "/parallel", "set-up", "host",
                                   has_gpu(work) ? "card" : NULL}};
    for (size_t i = 0; i < work->algorithm_count; i++)
        out.rows += graph->ladders[i].row_count + 1;
    out.row_at = ladder_row;
    out.context = graph->ladders;
    out.variant = (int)what;
    return out;
}

static phrase cell_of(const sweep_time *time, span part) {
    if (time->outcome == OUTCOME_OK)
        return seconds_of(time->seconds[part]);
    return phrase_of("%s", part == SPAN_WHOLE ? outcome_name(time->outcome) : "");
}

static table_row sweep_row(const void *context, int with_gpu, size_t index) {
    const curve *line = context;
    const sweep_point *point = line->points;
    for (; !point->used || index > 0; point++)
        index -= point->used;
    const sweep_time *cpu = &point->times[GG_BACKEND_CPU];
    const sweep_time *gpu = &point->times[GG_BACKEND_CUDA];
    const sweep_time *automatic = &point->times[GG_BACKEND_AUTO];
    const unsigned scale = (unsigned)(point - line->points);
    const phrase name = phrase_of("%s:%u", line->kind, scale);
    if (!with_gpu)
        return (table_row){.cells = {name, cell_of(cpu, SPAN_WHOLE), cell_of(cpu, SPAN_WORK)}};
    const char *const verdicts[] = {[VERDICT_UNCHECKED] = "", [VERDICT_RIGHT] = "yes", [VERDICT_WRONG] = "NO"};
    return (table_row){
        .cells = {name, cell_of(cpu, SPAN_WHOLE), cell_of(gpu, SPAN_WHOLE), cell_of(automatic, SPAN_WHOLE),
                  phrase_of("%s", automatic->outcome == OUTCOME_OK ? gg_backend_name(automatic->taken) : ""),
                  phrase_of("%s", verdicts[auto_verdict(point)]), cell_of(cpu, SPAN_WORK), cell_of(gpu, SPAN_WORK)},
        .marked = scale == crossover_of(line, SPAN_WHOLE)};
}

table sweep_table(const curve *line, const bench *work) {
    table out = {.headings = {"graph", "cpu", "cpu work"}};
    if (has_gpu(work))
        out = (table){.headings = {"graph", "cpu", "cuda", "auto", "took", "agrees", "cpu work", "cuda work"}};
    for (unsigned scale = 0; scale <= MAX_SCALE; scale++)
        out.rows += line->points[scale].used;
    out.row_at = sweep_row;
    out.context = line;
    out.variant = has_gpu(work);
    return out;
}
