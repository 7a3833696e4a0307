/* What a back end is asked for PageRank. */
#ifndef GG_GRAPH_PAGERANK_H
#define GG_GRAPH_PAGERANK_H

#include "graph/centrality.h"
#include "graph/ranking.h"

/* Katz and eigenvector centrality are this task too, in double precision and without a teleport. */
typedef struct gg_pagerank_task {
    int strategy;
    uint32_t repeat;
    gg_stopping stopping;
    bool single;
    bool keep_order;        /* the user chose an ordering, so the back end does not renumber */
    gg_weighting weighting; /* in host memory, and the same at every run on a graph */
    const double *teleport; /* in host memory, by vertex, with a sum of 1; NULL for an even one */
    double *ranks;          /* the answer, in host memory */
    gg_convergence *outcome;
    gg_recurrence recurrence;
    gg_growth *growth; /* more of a centrality's outcome; NULL for PageRank */
} gg_pagerank_task;

#endif
