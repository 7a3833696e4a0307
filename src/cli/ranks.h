/* A command under mpirun: whether it uses the other ranks, and what the summary says of them. */
#ifndef GG_CLI_RANKS_H
#define GG_CLI_RANKS_H

#include "commands.h"

/* Refuses a command that cannot run under mpirun at all. */
gg_status check_ranks(invocation *call);

/* The ranks to spread the graph over, or NULL if rank 0 works alone. */
gg_ranks *ranks_to_use(const invocation *call);

void warn_of_idle_ranks(const invocation *call);

bool is_distributed(const gg_run_report *run);

void show_ranks(screen *out, const invocation *call);

/* JSON's null unless the run was distributed. */
struct json_t *ranks_to_json(const invocation *call);

#endif
