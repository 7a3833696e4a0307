#include "reorder/watch.h"

#include <omp.h>
#include <sched.h>

bool gg_watch_goes_on(gg_watch *watch) {
    if (omp_get_thread_num() == 0 && !watch->stopped) {
        watch->status = gg_job_report(watch->job, watch->phase, watch->done, watch->total);
        if (watch->status != GG_OK)
            watch->stopped = true;
    }
    return !watch->stopped;
}

gg_status gg_watch_tasks(gg_watch *watch, int threads, size_t count, gg_task_fn run, void *context) {
    atomic_size_t next = 0;
    atomic_int idle = 0;
#pragma omp parallel num_threads(threads)
    {
        const int worker = omp_get_thread_num();
        for (size_t task = 0; gg_watch_goes_on(watch) && (task = next++) < count;)
            if (!run(context, task, worker))
                watch->stopped = true;
        idle++;
        /* Only the calling thread may report, so it stays on duty. */
        while (worker == 0 && watch->job->progress && idle < omp_get_num_threads() && gg_watch_goes_on(watch))
            (void)sched_yield();
    }
    return watch->status;
}
