/* A parallel loop that can be cancelled in the middle of a task, for tasks of which one may take seconds. */
#ifndef GG_REORDER_WATCH_H
#define GG_REORDER_WATCH_H

#include <stdatomic.h>

#include "base/job.h"

/* The caller sets the first four, which are what is reported, and zeroes the rest. */
typedef struct gg_watch {
    const gg_job *job;
    const char *phase;
    uint64_t done, total;
    atomic_bool stopped;
    gg_status status;
} gg_watch;

/* As gg_parallel_for(), on job->threads or 1. If a task returns false, `stopped` is set and the others may give up. */
gg_status gg_watch_tasks(gg_watch *watch, int threads, size_t count, gg_task_fn run, void *context);

/* For a task to ask now and then, on any thread. */
bool gg_watch_goes_on(gg_watch *watch);

#endif
