#include "base/trace.h"

#include <string.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/timer.h"

#define NONE GG_NOT_COUNTED

gg_status gg_trace_run(unsigned pass, gg_status (*run)(void *context), void *context, const gg_job *job) {
    gg_trace *trace = job->trace;
    if (!trace->rows) /* zeroed, so that no step waits for a new page */
        GG_TRY(GG_NEW_ZEROED(trace->rows, GG_MAX_TRACE_ROWS, job->error));
    *trace = (gg_trace){.rows = trace->rows, .count = pass & GG_TRACE_COUNTS ? 0 : trace->count, .pass = pass};
    for (size_t i = 0; i < trace->count; i++)
        trace->rows[i].seconds = -1;
    const gg_status status = run(context);
    gg_trace_step(job, NULL, 0, 0);
    trace->pass = 0;
    return status;
}

static gg_trace_row *open_row(const gg_trace *trace) {
    return trace->begun > 0 && !trace->strayed ? &trace->rows[gg_min(trace->begun, GG_MAX_TRACE_ROWS) - 1] : NULL;
}

static void count_step(gg_trace *trace, const char *kind, uint32_t step, uint64_t frontier) {
    if (trace->count < GG_MAX_TRACE_ROWS) {
        trace->rows[trace->count++] = (gg_trace_row){
            kind, step, frontier, {NONE, NONE, NONE}, {NONE, NONE, NONE}, NONE, NONE, NONE, NONE, -1, -1};
    } else {
        trace->rows[trace->count - 1].kind = "rest";
        trace->rows[trace->count - 1].frontier += frontier;
    }
}

static bool was_counted(const gg_trace *trace, const char *kind, uint32_t step) {
    if (trace->count == GG_MAX_TRACE_ROWS && trace->begun + 1 >= GG_MAX_TRACE_ROWS)
        return true;
    return trace->begun < trace->count && trace->rows[trace->begun].step == step &&
           strcmp(trace->rows[trace->begun].kind, kind) == 0;
}

void gg_trace_step_at(const gg_job *job, const char *kind, uint32_t step, uint64_t frontier, double when) {
    gg_trace *trace = job->trace;
    gg_trace_row *row = open_row(trace);
    if (row && trace->pass & GG_TRACE_TIMES)
        row->seconds = (row->seconds > 0 ? row->seconds : 0) + when - trace->mark;
    trace->mark = when;
    if (kind && trace->pass & GG_TRACE_COUNTS)
        count_step(trace, kind, step, frontier);
    else
        trace->strayed |= !kind || !was_counted(trace, kind, step);
    trace->begun++;
}

void gg_trace_step(const gg_job *job, const char *kind, uint32_t step, uint64_t frontier) {
    if (gg_trace_pass(job))
        gg_trace_step_at(job, kind, step, frontier, gg_now());
}

static void add(uint64_t *count, uint64_t more) {
    *count = (*count == NONE ? 0 : *count) + more;
}

void gg_trace_add(const gg_job *job, const gg_trace_row *counts) {
    gg_trace_row *row = gg_trace_pass(job) & GG_TRACE_COUNTS ? open_row(job->trace) : NULL;
    if (!row)
        return;
    add(&row->arcs, counts->arcs);
    add(&row->atomics, counts->atomics);
    add(&row->atomics_lost, counts->atomics_lost);
    if (counts->lanes > 0)
        add(&row->lanes, counts->lanes);
    const uint64_t *binned = counts->bin_vertices;
    for (size_t bin = 0; bin < GG_BINS && binned[GG_THREAD_BIN] + binned[GG_WARP_BIN] + binned[GG_BLOCK_BIN] > 0;
         bin++) {
        add(&row->bin_vertices[bin], binned[bin]);
        add(&row->bin_arcs[bin], counts->bin_arcs[bin]);
    }
}

void gg_trace_residual(const gg_job *job, double residual) {
    if (gg_trace_pass(job) & GG_TRACE_COUNTS && open_row(job->trace))
        open_row(job->trace)->residual = residual;
}
