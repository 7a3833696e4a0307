/* Work in a process of its own, which can be timed from outside, weighed and cut off.
 *
 * The parent must never start CUDA or OpenMP, which do not survive a fork, and must stay small, since a child's peak
 * memory starts from its parent's. */
#ifndef GG_CLI_CHILD_H
#define GG_CLI_CHILD_H

#include <stdatomic.h>

#include "timing.h"

/* Zeroed memory that children share with their parent, until the program ends. NULL if there is none. */
void *allocate_shared(size_t count, size_t size);

/* What a child tells its parent as it goes. */
typedef struct child_link {
    _Atomic double deadline; /* by now(), at which it is killed; 0 for none */
    gg_status status;
    gg_error error;
} child_link;

/* Gives the child that many seconds from now; 0 takes the limit away. */
void set_deadline(child_link *link, double seconds);

typedef struct child_job {
    gg_status (*run)(void *context, child_link *link); /* it explains a failure in `link->error` */
    void *context;
    double time_limit; /* until it sets another; 0 for none */
    phrase label;      /* for the line of progress */
} child_job;

typedef struct child_end {
    outcome outcome;  /* OK, CUT_OFF or FAILED */
    gg_status status; /* of a failure */
    gg_error problem;
    double seconds; /* from its start to its exit */
    uint64_t peak_bytes;
} child_end;

/* A child's failure is told in `out`. This itself fails only if no process can be made, or on Ctrl-C. */
gg_status run_child(child_end *out, child_job job, gg_error *error);

#endif
