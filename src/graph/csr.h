/* Compressed sparse rows: the one form in which every back end holds a graph. It compiles as C and as CUDA. */
#ifndef GG_GRAPH_CSR_H
#define GG_GRAPH_CSR_H

#include <gpugraph/graph.h>

#include "base/arithmetic.h"

/* The arcs from vertex v lead to targets[offsets[v]] up to targets[offsets[v + 1]], ascending and without repeats.
 * The pointers are in the memory of the back end that made it. */
typedef struct gg_csr {
    uint32_t vertices;
    uint64_t arcs;
    bool wide;     /* whether offsets are uint64_t rather than uint32_t */
    void *offsets; /* vertices + 1 of them */
    gg_vertex *targets;
    double *weights;   /* by arc, or NULL */
    double *minima;    /* by arc, the least weight of the rows that it merged; NULL if that is `weights` everywhere */
    unsigned borrowed; /* the arrays that lie in a snapshot or another CSR, and are neither written nor freed */
} gg_csr;

enum { GG_OFFSETS = 1, GG_TARGETS = 2, GG_WEIGHTS = 4, GG_MINIMA = 8, GG_ALL_ARRAYS = 15 };

/* What one pass over a CSR's rows tells. Strategies are chosen from it. */
typedef struct gg_census {
    uint32_t loops;
    uint32_t max_degree;
    gg_vertex max_degree_vertex;         /* the first such when it was taken; GG_NO_VERTEX without vertices */
    uint32_t classes[GG_DEGREE_CLASSES]; /* vertices by the bit width of their degree */
} gg_census;

/* Whether `arcs` needs 64-bit offsets. The margin lets a loop step past a row's end without wrapping. */
GG_PORTABLE bool gg_csr_needs_wide(uint64_t arcs) {
    return arcs > UINT32_MAX - (1U << 20);
}

GG_PORTABLE size_t gg_csr_offset_size(const gg_csr *csr) {
    return csr->wide ? sizeof(uint64_t) : sizeof(uint32_t);
}

GG_PORTABLE uint64_t gg_csr_offset_bytes(const gg_csr *csr) {
    return ((uint64_t)csr->vertices + 1) * gg_csr_offset_size(csr);
}

GG_PORTABLE uint64_t gg_csr_offset(const gg_csr *csr, uint64_t vertex) {
    return csr->wide ? ((const uint64_t *)csr->offsets)[vertex] : ((const uint32_t *)csr->offsets)[vertex];
}

GG_PORTABLE void gg_csr_set_offset(const gg_csr *csr, uint64_t vertex, uint64_t offset) {
    if (csr->wide)
        ((uint64_t *)csr->offsets)[vertex] = offset;
    else
        ((uint32_t *)csr->offsets)[vertex] = (uint32_t)offset;
}

GG_PORTABLE uint32_t gg_csr_degree(const gg_csr *csr, uint64_t vertex) {
    return (uint32_t)(gg_csr_offset(csr, vertex + 1) - gg_csr_offset(csr, vertex));
}

/* The vertex whose row holds `arc`, given that it is from `low` and below `high`. */
GG_PORTABLE gg_vertex gg_csr_row_between(const gg_csr *csr, uint64_t arc, gg_vertex low, gg_vertex high) {
    while (high - low > 1) {
        const gg_vertex middle = low + (high - low) / 2;
        if (gg_csr_offset(csr, middle) <= arc)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* The vertex whose row holds `arc`. O(log V). */
GG_PORTABLE gg_vertex gg_csr_row_of(const gg_csr *csr, uint64_t arc) {
    return gg_csr_row_between(csr, arc, 0, csr->vertices);
}

#define GG_NO_ARC UINT64_MAX

/* The number of the arc between two vertices, or GG_NO_ARC. O(log degree). */
GG_PORTABLE uint64_t gg_csr_find(const gg_csr *csr, gg_vertex from, gg_vertex to) {
    uint64_t low = gg_csr_offset(csr, from);
    for (uint64_t high = gg_csr_offset(csr, (uint64_t)from + 1); low < high;) {
        const uint64_t middle = low + (high - low) / 2;
        if (csr->targets[middle] == to)
            return middle;
        if (csr->targets[middle] < to)
            low = middle + 1;
        else
            high = middle;
    }
    return GG_NO_ARC;
}

GG_PORTABLE bool gg_csr_has_loop(const gg_csr *csr, gg_vertex vertex) {
    return gg_csr_find(csr, vertex, vertex) != GG_NO_ARC;
}

/* Packs a vertex so that the greatest rank is the first vertex of the highest degree. */
GG_PORTABLE uint64_t gg_degree_rank(gg_vertex vertex, uint32_t degree) {
    return (uint64_t)degree << 32 | (uint32_t)~vertex;
}

GG_PORTABLE gg_vertex gg_ranked_vertex(uint64_t rank) {
    return ~(uint32_t)rank;
}

GG_PORTABLE void gg_census_set_highest(gg_census *census, uint64_t rank) {
    census->max_degree = (uint32_t)(rank >> 32);
    census->max_degree_vertex = gg_ranked_vertex(rank);
}

/* Allocates the offsets and targets of a host CSR whose sizes and width are set. Release it even on failure. */
gg_status gg_csr_allocate(gg_csr *csr, gg_error *error);

/* Frees a host CSR and leaves a zeroed struct. */
void gg_csr_release(gg_csr *csr);

#endif
