/* The surroundings of one long call: its threads, its progress callback and where its error goes. */
#ifndef GG_BASE_JOB_H
#define GG_BASE_JOB_H

#include <gpugraph/common.h>

typedef struct gg_job {
    int threads; /* at least 1 */
    gg_progress_fn progress;
    void *progress_user;
    gg_error *error;
    struct gg_trace *trace; /* NULL unless one is wanted */
    int device;             /* which GPU, for work that has no graph on one */
    uint64_t device_memory; /* the most that a graph may take on a GPU; 0 for no limit */
    uint64_t chunk_arcs;    /* if not 0, arcs are streamed to the GPU, this many at a time */
    const bool *core_lent;  /* NULL, or an atomic flag: while it is set, gg_parallel_for() leaves one core alone */
} gg_job;

/* Reports progress, and fails with GG_ERROR_CANCELLED if the caller wants to stop. Only on the calling thread. */
gg_status gg_job_report(const gg_job *job, const char *phase, uint64_t done, uint64_t total);

/* The threads to use for `work` units: one unless at least two would each get `grain`, and then all. */
int gg_job_team(const gg_job *job, uint64_t work, uint64_t grain);

/* One task of a parallel loop. `worker` is below job->threads. Returning false stops the loop. */
typedef bool (*gg_task_fn)(void *context, size_t task, int worker);

/* Hands out tasks 0 to count - 1 in order, reporting progress. Fails only when cancelled. If a task stops the loop,
 * every earlier task still finishes, and the reason is for `context` to carry. */
gg_status gg_parallel_for(const gg_job *job, const char *phase, size_t count, gg_task_fn run, void *context);

#endif
