/* The graph as orderings see it: each edge both ways, and no loop. */
#ifndef GG_REORDER_PATTERN_H
#define GG_REORDER_PATTERN_H

#include "graph/backend.h"

/* A vertex's neighbours are its rows on both sides. The first side is the graph itself, whose loops a reader has to
 * step over. The second has the reversed arcs that the graph lacks, in an order that differs from run to run. */
typedef struct gg_pattern {
    gg_csr sides[2];
    int side_count;   /* 1 if the graph lacks none */
    uint64_t *looped; /* a bit for each vertex, or NULL without loops */
    uint32_t vertices;
    uint64_t arcs; /* twice the edges */
    uint32_t max_degree;
    gg_vertex hub; /* the first vertex of that degree */
} gg_pattern;

typedef struct gg_row {
    const gg_vertex *begin, *end;
} gg_row;

/* It borrows the arrays of `graph`, which is on the host. Release it even on failure. */
gg_status gg_pattern_make(gg_pattern *out, const gg_store *graph, const gg_job *job);

void gg_pattern_release(gg_pattern *pattern);

/* Counts the edges whose ends have different labels. */
gg_status gg_pattern_cut(uint64_t *out, const gg_pattern *pattern, const uint32_t *labels, const gg_job *job);

static inline gg_row gg_pattern_row(const gg_pattern *pattern, int side, gg_vertex vertex) {
    const gg_csr *csr = &pattern->sides[side];
    return (gg_row){csr->targets + gg_csr_offset(csr, vertex), csr->targets + gg_csr_offset(csr, (uint64_t)vertex + 1)};
}

static inline uint32_t gg_pattern_degree(const gg_pattern *pattern, gg_vertex vertex) {
    const uint32_t loops = pattern->looped && (pattern->looped[vertex / 64] >> vertex % 64 & 1);
    const uint32_t lacking = pattern->side_count > 1 ? gg_csr_degree(&pattern->sides[1], vertex) : 0;
    return gg_csr_degree(&pattern->sides[0], vertex) - loops + lacking;
}

/* GCC takes a function that only prefetches for one without effect, and drops the call unless it is inlined first. */
#define GG_PREFETCHER static inline __attribute__((always_inline)) void

GG_PREFETCHER gg_pattern_prefetch_offsets(const gg_pattern *pattern, gg_vertex vertex) {
    for (int side = 0; side < pattern->side_count; side++) {
        const gg_csr *csr = &pattern->sides[side];
        __builtin_prefetch((const char *)csr->offsets + vertex * gg_csr_offset_size(csr));
    }
}

/* The start, middle and end, which is all of a short row. It reads the offsets, so prefetch those earlier. */
GG_PREFETCHER gg_pattern_prefetch_row(const gg_pattern *pattern, gg_vertex vertex) {
    for (int side = 0; side < pattern->side_count; side++) {
        const gg_row row = gg_pattern_row(pattern, side, vertex);
        __builtin_prefetch(row.begin);
        __builtin_prefetch(row.begin + (row.end - row.begin) / 2);
        __builtin_prefetch(row.end);
    }
}

#endif
