/* The top of a table with a vertex in each row, and perhaps a value such as its weight. */
#ifndef GG_LOADERS_TABLE_VERTEX_TABLE_H
#define GG_LOADERS_TABLE_VERTEX_TABLE_H

#include "loaders/table/sample.h"

typedef struct gg_vertex_table {
    char delimiter;
    size_t id, value; /* columns, from 0 */
    size_t width;     /* of the header, or else of the first row */
} gg_vertex_table;

/* What the graph tells about its ids. */
typedef struct gg_vertex_clues {
    bool names; /* whether an id may hold blanks, so that a row without a delimiter is one id */
    bool (*exists)(const void *user, gg_span id); /* NULL if any id may be new */
    const void *user;
    gg_reading *reading; /* is told what was in doubt, unless it is NULL */
} gg_vertex_clues;

/* Consumes all that comes before the first vertex of a source that has just been opened. */
gg_status gg_read_vertex_top(gg_vertex_table *out, gg_source *source, const gg_vertex_clues *clues);

/* The same for a table that must have a header, with the columns "vertex" and `name`. `advice` ends the refusal of a
 * table that has none. */
gg_status gg_read_named_top(gg_vertex_table *out, gg_source *source, const char *name, const char *advice);

typedef struct gg_vertex_row {
    gg_span id; /* empty for a row that has no vertex */
    gg_span value, behind_value;
    uint64_t breaks; /* line ends inside its quotes */
} gg_vertex_row;

/* Takes a row off a chunk's text. `behind_value` is set if commas part it and it has more cells than the table. */
gg_status gg_take_vertex_row(gg_vertex_row *out, gg_span *text, const gg_vertex_table *table, gg_error *error);

#endif
