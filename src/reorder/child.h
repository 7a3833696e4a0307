/* Running a call that cannot be interrupted in a child process, which can be killed. */
#ifndef GG_REORDER_CHILD_H
#define GG_REORDER_CHILD_H

#include "base/job.h"

typedef struct gg_errand {
    const char *name;  /* of what runs, for messages */
    const char *phase; /* for progress */
    /* Writes `answer` and nothing else that is needed later, and uses neither OpenMP nor CUDA. */
    int (*run)(const void *context, void *answer);
    const void *context;
    void *answer;
    size_t answer_bytes;
} gg_errand;

/* Gives what `run` returns. It runs in a child if the job has a progress callback and the system has a process to
 * spare, and otherwise here, one errand at a time. Fails if cancelled, and with GG_ERROR_MEMORY or GG_ERROR_IO if the
 * child is killed or crashes. */
gg_status gg_run_errand(int *out, const gg_errand *errand, const gg_job *job);

#endif
