/* How vertices and weights are spelled in the text that is written. */
#ifndef GG_LOADERS_WRITE_SPELLING_H
#define GG_LOADERS_WRITE_SPELLING_H

#include "base/output.h"
#include "graph/id_map.h"

typedef enum gg_naming {
    GG_BY_ID = 0,
    GG_BY_NUMBER,      /* 1 to n */
    GG_BY_SIDE_NUMBER, /* from 1 on each side */
    GG_BY_POSITION,    /* from 0 */
} gg_naming;

typedef struct gg_spelling {
    const gg_id_map *ids;
    const gg_id_range *left, *right;
    gg_naming naming;
    bool sides;     /* "L:" or "R:" comes first */
    char delimiter; /* ',' or '\t' makes a cell, quoted as needed; 0 makes a bare word */
    bool guard;     /* against formulas */
    bool quote_all; /* text, for a table of one column, where no header shows the delimiter */
    bool printable; /* for a terminal */
} gg_spelling;

/* The ids as results show them, as bare words. */
gg_spelling gg_spelling_of(const gg_id_map *ids);

/* The same as cells of a table. */
gg_spelling gg_cell_spelling(const gg_id_map *ids, char delimiter, bool raw_ids);

/* Makes the spelling printable if `file` is a terminal. */
void gg_spelling_suit(gg_spelling *spelling, const gg_output *file);

/* An upper bound on the bytes that gg_put_vertex() writes. */
size_t gg_spelling_bytes(const gg_spelling *spelling);

/* Writes no terminator, and returns the end. */
char *gg_put_vertex(const gg_spelling *spelling, gg_vertex vertex, char *out);

/* The bytes of a vertex as a bare word. */
size_t gg_word_length(const gg_spelling *spelling, gg_vertex vertex);

/* Whether gg_put_vertex() writes an apostrophe before it. */
bool gg_is_guarded(const gg_spelling *spelling, gg_vertex vertex);

/* Whether a weight is written as an integer. */
bool gg_is_whole(double weight);

/* Writes at most GG_REAL_MAX bytes, and returns the end. */
char *gg_put_weight(char *out, double weight);

#endif
