/* The ordering that --reorder or --method names, or that came with a snapshot. Each takes a word: the name of a method,
 * or else a permutation file. */
#ifndef GG_CLI_ORDERING_H
#define GG_CLI_ORDERING_H

#include "commands.h"
#include "text.h"

/* NULL if there is none. */
const gg_ordering *method_named(const char *word);

/* `word` itself, or NULL if it is NULL or names a method. */
const char *permutation_file(const char *word);

/* Refuses, before the long work, a word that names nothing that can run, and --parts if no method reads it. */
gg_status check_ordering(invocation *call, const char *word);
gg_status check_orderings(invocation *call);

/* Reorders `call->graph` and notes that. It does nothing for NULL. */
gg_status apply_ordering(invocation *call, const char *word);

/* Sets `call->ordering` to that which the graph has now. `word` is NULL if it came with the graph. */
void note_ordering(invocation *call, const char *word);

/* Such as "rcm", a file's name or "id order", in at most `columns` columns. */
phrase ordering_label(const ordering_note *ordering, size_t columns);

/* Prints nothing, or yields null, if no ordering was chosen. */
void show_ordering(screen *out, const invocation *call);
struct json_t *ordering_to_json(const ordering_note *ordering);

#endif
