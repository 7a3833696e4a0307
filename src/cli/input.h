/* Getting the graph that the command line names, on the back end that it names. */
#ifndef GG_CLI_INPUT_H
#define GG_CLI_INPUT_H

#include "commands.h"
#include "text.h"

/* Fills `call->execution`. If the command is an algorithm, its strategy may settle the back end. */
gg_status choose_execution(invocation *call);

/* Sets `call->graph` from the operand: a file, "-" or KIND:SCALE. */
gg_status open_graph(invocation *call);

/* The same for a file. `bounds` may be NULL. */
gg_status load_graph(invocation *call, const gg_bounded_options *bounds);

/* The files that the command line names for reading, the operand first. One that it lacks is NULL. */
enum { MOST_INPUTS = 5 };

typedef struct input_list {
    const char *paths[MOST_INPUTS];
} input_list;

input_list inputs_of(const settings *given);

/* Refuses, before the long work, a file that is to be read after the graph and plainly cannot be. */
gg_status check_second_input(invocation *call, const char *path);

/* The KIND of KIND:SCALE; NULL if `operand` has another form, or if a file has that name. */
const char *generator_in(const char *operand);

/* Sets `call->graph` to a generated graph. */
gg_status generate_graph(invocation *call, const char *kind, uint64_t scale);

/* "kron, uniform, grid or geometric" */
phrase generator_names(void);

uint64_t seed_of(const settings *given);

#endif
