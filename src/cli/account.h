/* Where the work ran and where its time went, joined from the reports of loading and of the algorithm. */
#ifndef GG_CLI_ACCOUNT_H
#define GG_CLI_ACCOUNT_H

#include "commands.h"

enum { PHASE_COUNT = 10 };

typedef struct account {
    gg_backend backend;
    const char *backend_reason;
    bool fell_back;
    int threads;
    struct {
        const char *name;
        double seconds;
    } phases[PHASE_COUNT]; /* in the order in which they happen */
} account;

/* Needs `call->graph`. */
account account_of(const invocation *call);

/* The mode of a run, which may be NULL. */
bool is_streamed(const gg_run_report *run);
bool is_distributed(const gg_run_report *run);

#endif
