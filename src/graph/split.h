/* Splitting a host graph's rows for a card that cannot hold them all.
 *
 * The first few arcs of every row, its head, stay on the card, and the tails of the longer rows are sent when they are
 * needed. A short row is then whole on the card, and a long one's head is a sample that usually settles it. */
#ifndef GG_GRAPH_SPLIT_H
#define GG_GRAPH_SPLIT_H

#include "graph/backend.h"

enum { GG_LONGEST_HEAD = 65535 };

typedef struct gg_split {
    uint32_t head;      /* the most arcs of a row that stay */
    uint32_t long_rows; /* that have a tail */
    uint64_t head_arcs;
} gg_split;

/* Lists the split at each length of head, from 0 up to where no tail is left or to GG_LONGEST_HEAD. */
gg_status gg_list_splits(gg_split **out, size_t *count, const gg_store *store, const gg_job *job);

/* Lists the rows with more than `head` arcs, ascending. */
void gg_list_long_rows(gg_vertex *rows, const gg_csr *csr, uint32_t head, const gg_job *job);

/* A part of each of some rows, as if they stood one after the other. */
typedef struct gg_selection {
    const gg_csr *graph;
    gg_vertex *rows; /* NULL for all */
    uint32_t skip;   /* arcs at the start of each */
    gg_csr layout;   /* has a vertex for each row, and only offsets */
} gg_selection;

/* Sets the layout's offsets and arcs, for at most `take` arcs of each row. */
void gg_lay_out(gg_selection *selection, uint32_t take, const gg_job *job);

/* Copies the selection's arcs from `begin` up to `end`. `weights` may be NULL. */
void gg_gather(gg_vertex *targets, double *weights, const gg_selection *selection, uint64_t begin, uint64_t end,
               const gg_job *job);

#endif
