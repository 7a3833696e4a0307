/* Recording a run step by step. Algorithms call these at every step, and they do nothing outside a traced run. */
#ifndef GG_BASE_TRACE_H
#define GG_BASE_TRACE_H

#include <gpugraph/trace.h>

#include "base/job.h"

enum { GG_TRACE_COUNTS = 1, GG_TRACE_TIMES = 2 };

/* A zeroed struct is an empty trace. Release it with free(rows). */
typedef struct gg_trace {
    gg_trace_row *rows;
    size_t count;
    unsigned pass; /* what the run under way records; 0 if none is */
    size_t begun;  /* the steps of this pass */
    bool strayed;  /* from the steps that were counted */
    double mark;
} gg_trace;

static inline unsigned gg_trace_pass(const gg_job *job) {
    return job->trace ? job->trace->pass : 0;
}

/* Calls `run` for one pass. One that counts starts the trace anew, and one that only times fills in its rows. */
gg_status gg_trace_run(unsigned pass, gg_status (*run)(void *context), void *context, const gg_job *job);

/* Ends the open step at the time `when`, and begins one unless `kind` is NULL. That must be static text. */
void gg_trace_step_at(const gg_job *job, const char *kind, uint32_t step, uint64_t frontier, double when);

void gg_trace_step(const gg_job *job, const char *kind, uint32_t step, uint64_t frontier);

/* Adds to the open step's counts. Its bins and lanes stay uncounted unless `counts` has some. */
void gg_trace_add(const gg_job *job, const gg_trace_row *counts);

void gg_trace_residual(const gg_job *job, double residual);

#endif
