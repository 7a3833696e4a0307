/* What is known of the rows that a CSR was made from. */
#ifndef GG_GRAPH_ORIGIN_H
#define GG_GRAPH_ORIGIN_H

#include <gpugraph/graph.h>

typedef struct gg_merging {
    gg_duplicates rule;
    bool mattered; /* whether another rule would have given some arc another weight */
} gg_merging;

/* What a snapshot records beside the arrays. Most of it is as in gg_graph_info. */
typedef struct gg_origin {
    bool symmetric; /* each row gave both arcs */
    bool one_way;   /* `looks_undirected` */
    uint32_t loops;
    uint64_t duplicates, weightless_rows;
    gg_merging merging;
} gg_origin;

/* Likewise for its ordering. */
typedef struct gg_order_origin {
    const char *name; /* NULL if no ordering was chosen */
    uint32_t parts;
    uint64_t edge_cut;
} gg_order_origin;

#endif
