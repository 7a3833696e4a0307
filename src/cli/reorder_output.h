/* What `reorder` writes: the renumbered graph, the permutation and the picture. */
#ifndef GG_CLI_REORDER_OUTPUT_H
#define GG_CLI_REORDER_OUTPUT_H

#include "commands.h"

/* Refuses, before the graph is loaded, what cannot be written or would harm an input or another output. */
gg_status check_reorder_outputs(invocation *call);

/* Refuses, before the graph is reordered, a format that cannot hold it. */
gg_status rehearse_reorder_outputs(invocation *call);

/* The picture is `call->plot`. */
gg_status write_reorder_outputs(invocation *call);

void show_reorder_outputs(screen *out, const invocation *call);

#endif
