/* What the measures of locality mean on every back end. It compiles as C and as CUDA.
 * They are summed in integers, so the order of the sums does not matter. */
#ifndef GG_GRAPH_SURVEY_H
#define GG_GRAPH_SURVEY_H

#include <gpugraph/reorder.h>

#include "graph/csr.h"

enum {
    GG_GATHER_ARCS = 32,    /* a warp's */
    GG_SECTOR_VERTICES = 8, /* 4 bytes each */
    GG_LOG_FRACTION_BITS = 16,
};

typedef struct gg_survey {
    uint64_t bandwidth;
    uint64_t log_gaps; /* in units of 2^-GG_LOG_FRACTION_BITS */
    uint64_t sectors;
} gg_survey;

/* A square of counts over the adjacency matrix. */
typedef struct gg_density {
    uint64_t *cells; /* NULL if none is wanted */
    uint32_t side;
} gg_density;

GG_PORTABLE uint32_t gg_distance(gg_vertex a, gg_vertex b) {
    return a > b ? a - b : b - a;
}

/* log2(1 + gap). Between two powers of two it takes the cubic f + f(1 - f)(0.4229 - 0.1592 f). */
GG_PORTABLE uint32_t gg_log_gap(uint32_t gap) {
    const unsigned whole = gg_bit_width((uint64_t)gap + 1) - 1;
    const uint32_t fraction = (uint32_t)(((uint64_t)gap + 1) << GG_LOG_FRACTION_BITS >> whole) & 0xffffU;
    const uint32_t bulge = (fraction * (0x10000U - fraction) >> 16) * (27715 - (10433 * fraction >> 16)) >> 16;
    return (whole << GG_LOG_FRACTION_BITS) + fraction + bulge;
}

/* position * side / vertices, by a multiplication that a loop can prepare. The half keeps rounding from mattering. */
GG_PORTABLE uint32_t gg_cell_of(gg_vertex position, uint32_t vertices, uint32_t side) {
    return (uint32_t)(((double)position * side + 0.5) * (1.0 / vertices));
}

#endif
