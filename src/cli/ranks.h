/* A command under mpirun: whether it uses the other ranks, and what the summary says of them. */
#ifndef GG_CLI_RANKS_H
#define GG_CLI_RANKS_H

#include "commands.h"

/* Dismisses the other ranks unless the command can use them, and refuses one that cannot run under mpirun at all. */
gg_status settle_ranks(invocation *call);

void dismiss_ranks(invocation *call);

void warn_of_idle_ranks(const invocation *call);

void show_ranks(screen *out, const invocation *call);

/* JSON's null unless the run was distributed. */
struct json_t *ranks_to_json(const invocation *call);

#endif
