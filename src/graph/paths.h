/* What a search for shortest paths is given on every back end. It compiles as C and as CUDA. */
#ifndef GG_GRAPH_PATHS_H
#define GG_GRAPH_PATHS_H

#include "graph/csr.h"

/* How lengths are held. Distances are doubles beside doubles, and otherwise uint32_t with UINT32_MAX for unreached. */
typedef enum gg_length_form { GG_LENGTH_BYTES, GG_LENGTH_WORDS, GG_LENGTH_DOUBLES } gg_length_form;

GG_PORTABLE size_t gg_length_size(gg_length_form form) {
    return form == GG_LENGTH_BYTES ? sizeof(uint8_t) : form == GG_LENGTH_WORDS ? sizeof(uint32_t) : sizeof(double);
}

GG_PORTABLE size_t gg_distance_size(gg_length_form form) {
    return form == GG_LENGTH_DOUBLES ? sizeof(double) : sizeof(uint32_t);
}

typedef struct gg_lengths {
    gg_length_form form;
    const void *values; /* by arc, in host memory */
    double typical;     /* about the median of those above 0 */
    double greatest;
    bool whole;
} gg_lengths;

typedef struct gg_sssp_task {
    int strategy;
    uint32_t repeat;
    const gg_vertex *sources; /* without repeats; none only in an empty graph */
    size_t source_count;
    gg_lengths lengths; /* for one form, the same at every run on a graph */
    double limit;       /* finite, and so low that adding a length to it does not wrap an integer distance */
    void *distances;    /* the answer, in host memory */
    gg_vertex *parents; /* likewise, or NULL. A back end gives only parents that are nearer than their child. */
} gg_sssp_task;

/* The mean degree at the start of an arc, which hubs raise far above the mean of all vertices. At least 1. */
GG_PORTABLE double gg_degree_by_arcs(const gg_census *census) {
    double arcs = 0;
    double squares = 0;
    for (unsigned i = 1; i < GG_DEGREE_CLASSES; i++) {
        const double middle = 0.75 * (double)(1ULL << i) - 0.5;
        const double degree = middle < census->max_degree ? middle : census->max_degree;
        arcs += census->classes[i] * degree;
        squares += census->classes[i] * degree * degree;
    }
    return arcs > 0 ? squares / arcs : 1;
}

#endif
