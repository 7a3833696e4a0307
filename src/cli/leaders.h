/* The table of the vertices or components that lead a result. */
#ifndef GG_CLI_LEADERS_H
#define GG_CLI_LEADERS_H

#include "commands.h"
#include "json.h"
#include "text.h"

enum { LEADER_COLUMNS = 3 };

typedef struct leader_row {
    phrase cells[LEADER_COLUMNS]; /* empty from the first that a table does not use */
} leader_row;

typedef struct leader_table {
    const char *label; /* in the margin, such as "Top" */
    leader_row headings;
    leader_row (*row_of)(const invocation *call, gg_vertex leader);
} leader_table;

/* Sets `call->leaders` from `call->result`: as many as --top says, or else ten. */
gg_status find_leaders(invocation *call);

/* Without --top, it leaves out the last leaders if they do not fit the screen's spare rows.
 * It draws nothing while the screen is measuring the rest. */
void show_leaders(screen *out, const invocation *call, const leader_table *table);

/* The same for the real values of the command's algorithm, under this heading. */
void show_scores(screen *out, const invocation *call, const char *heading);

#ifdef GG_HAVE_JANSSON
/* A new array with an entry for each leader. */
json_t *json_of_leaders(const invocation *call, json_t *(*entry_of)(const invocation *call, gg_vertex leader));

/* The same with entries that have `vertex` and, under `key`, its real value. */
json_t *json_of_scores(const invocation *call, const char *key);
#endif

#endif
