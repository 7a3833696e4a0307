#include "base/job.h"

#include <omp.h>
#include <stdatomic.h>
#include <time.h>

#include "base/error.h"

enum { NAP_NANOSECONDS = 100000 };

gg_status gg_job_report(const gg_job *job, const char *phase, uint64_t done, uint64_t total) {
    if (!job->progress || job->progress(job->progress_user, phase, done, total))
        return GG_OK;
    return GG_FAIL(job->error, GG_ERROR_CANCELLED, "cancelled while %s", phase);
}

int gg_job_team(const gg_job *job, uint64_t work, uint64_t grain) {
    /* All or one: OpenMP ends the threads that a smaller team leaves out, and has to start them again. */
    return work >= 2 * grain ? job->threads : 1;
}

/* Whether the worker waits in place of taking a task. The first never does, so the loop always ends. */
static bool sits_out(const gg_job *job, int worker) {
    return worker > 0 && worker == job->threads - 1 && job->core_lent &&
           __atomic_load_n(job->core_lent, __ATOMIC_RELAXED);
}

gg_status gg_parallel_for(const gg_job *job, const char *phase, size_t count, gg_task_fn run, void *context) {
    atomic_size_t next = 0;
    atomic_bool stop = false;
    gg_status status = gg_job_report(job, phase, 0, count);
    if (status != GG_OK)
        return status;
#pragma omp parallel num_threads(gg_job_team(job, count, 1))
    for (const int worker = omp_get_thread_num(); !stop;) {
        if (sits_out(job, worker) && next < count) {
            (void)nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
            continue;
        }
        const size_t task = next++;
        if (task >= count)
            break;
        if (!run(context, task, worker)) {
            stop = true;
        } else if (worker == 0) {
            status = gg_job_report(job, phase, task + 1, count);
            if (status != GG_OK)
                stop = true;
        }
    }
    return status;
}
