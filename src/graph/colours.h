/* The rules of colouring for strong components, for both back ends. It compiles as C and as CUDA.
 *
 * The open vertices are divided into parts, and no component lies in two. In a round each vertex starts with a colour
 * of its own, and takes the least among its ancestors in its part, and the least among its descendants. Where the two
 * are the same, it is in the component of that colour's owner. Otherwise the pair names its next part.
 *
 * Colours are a random permutation of the vertices, so a round cuts a chain of components as quicksort cuts a list,
 * whatever their order. They also name their owners, so a vertex can take over its owner's colour, and a colour then
 * crosses a chain in a logarithmic number of sweeps (as in ECL-SCC; Alabandi and others, SC 2023). */
#ifndef GG_GRAPH_COLOURS_H
#define GG_GRAPH_COLOURS_H

#include "graph/csr.h"
#include "graph/generator.h"

#define GG_NO_PART UINT32_MAX /* of a vertex whose component is known */

enum { GG_FORWARD, GG_BACKWARD, GG_WAYS };

/* One permutation. `inverse` times `factor` is 1. */
typedef struct gg_palette {
    uint32_t shift, factor, inverse;
} gg_palette;

/* No answer depends on the seed. It comes from the clock so that no order of the vertices can be a bad one. */
GG_PORTABLE uint64_t gg_colour_seed(double seconds) {
    return (uint64_t)(seconds * 1e9);
}

GG_PORTABLE gg_palette gg_palette_of(uint64_t seed, uint32_t round) {
    const uint64_t dice = gg_random(seed, round);
    gg_palette palette = {(uint32_t)dice, (uint32_t)(dice >> 32) | 1, 1};
    for (unsigned bits = 1; bits < 32; bits *= 2) /* Newton's iteration doubles the bits that are right */
        palette.inverse *= 2 - palette.factor * palette.inverse;
    return palette;
}

GG_PORTABLE uint32_t gg_fold(uint32_t value) {
    return value ^ value >> 16;
}

GG_PORTABLE uint32_t gg_colour_of(gg_palette palette, gg_vertex vertex) {
    return gg_fold(gg_fold((vertex + palette.shift) * palette.factor) * palette.factor) * palette.factor;
}

GG_PORTABLE gg_vertex gg_owner_of(gg_palette palette, uint32_t colour) {
    return gg_fold(gg_fold(colour * palette.inverse) * palette.inverse) * palette.inverse - palette.shift;
}

/* Two pairs that get the same part only stay together for another round. */
GG_PORTABLE uint32_t gg_part_of(uint32_t forward, uint32_t backward) {
    return (uint32_t)(gg_random(0, (uint64_t)forward << 32 | backward) >> 33);
}

/* The pivot of the first search has the greatest of these ranks: it is the likeliest to be in a giant component. */
GG_PORTABLE uint64_t gg_pivot_rank(const gg_csr *out, const gg_csr *in, gg_vertex vertex) {
    return gg_degree_rank(vertex, (uint32_t)gg_min(gg_csr_degree(out, vertex), gg_csr_degree(in, vertex)));
}

#endif
