/* The keys by which a back end can sort vertices. It compiles as C and as CUDA.
 *
 * Keys are those of the symmetric pattern without loops. A directed graph is not transposed for that: one pass over its
 * arcs tells each vertex what its own row does not. */
#ifndef GG_GRAPH_SORT_RULE_H
#define GG_GRAPH_SORT_RULE_H

#include "graph/csr.h"
#include "graph/generator.h"

typedef enum gg_sort_key {
    GG_NO_KEY = 0,
    GG_KEY_FALLING_DEGREE,
    GG_KEY_HUBS_FIRST, /* a hub has more than the mean degree */
    GG_KEY_LEAST_NEIGHBOUR,
    GG_KEY_CHANCE,
} gg_sort_key;

/* The pointers are in the memory of the back end that sorts. */
typedef struct gg_sort_rule {
    gg_sort_key key;
    uint64_t seed;
    gg_csr csr;
    uint32_t loops;
    /* By vertex, from 0: a count of lone arcs into it, which have no arc back. For GG_KEY_LEAST_NEIGHBOUR it is instead
     * the greatest complement of an in-neighbour. NULL unless gg_needs_inward(). */
    uint32_t *inward;
    uint64_t *lone_arcs; /* their total; NULL likewise */
} gg_sort_rule;

GG_PORTABLE bool gg_needs_inward(gg_sort_key key, bool symmetric) {
    return !symmetric && key != GG_KEY_CHANCE;
}

GG_PORTABLE bool gg_is_lone(const gg_csr *csr, gg_vertex from, gg_vertex to) {
    return gg_csr_find(csr, to, from) == GG_NO_ARC;
}

/* GG_NO_VERTEX if it has none. */
GG_PORTABLE gg_vertex gg_least_neighbour(const gg_sort_rule *rule, gg_vertex vertex) {
    const uint64_t end = gg_csr_offset(&rule->csr, vertex + 1);
    uint64_t arc = gg_csr_offset(&rule->csr, vertex);
    arc += arc < end && rule->csr.targets[arc] == vertex;
    return (gg_vertex)gg_min(arc < end ? rule->csr.targets[arc] : GG_NO_VERTEX,
                             rule->inward ? ~rule->inward[vertex] : GG_NO_VERTEX);
}

GG_PORTABLE uint32_t gg_key_of(const gg_sort_rule *rule, gg_vertex vertex) {
    const gg_csr *csr = &rule->csr;
    if (rule->key == GG_KEY_CHANCE)
        return (uint32_t)gg_random(gg_random(rule->seed, 1), vertex);
    if (rule->key == GG_KEY_LEAST_NEIGHBOUR)
        return (uint32_t)gg_min(gg_least_neighbour(rule, vertex), csr->vertices);
    const uint32_t degree = gg_csr_degree(csr, vertex) - (rule->loops > 0 && gg_csr_has_loop(csr, vertex)) +
                            (rule->inward ? rule->inward[vertex] : 0);
    if (rule->key == GG_KEY_FALLING_DEGREE)
        return csr->vertices - 1 - degree;
    return (uint64_t)degree * csr->vertices <= csr->arcs - rule->loops + (rule->lone_arcs ? *rule->lone_arcs : 0);
}

enum { GG_KEY_SHIFT = 32 };

/* A vertex under its key, so that a stable sort of the high halves leaves ties in id order. */
GG_PORTABLE uint64_t gg_keyed_vertex(const gg_sort_rule *rule, gg_vertex vertex) {
    return (uint64_t)gg_key_of(rule, vertex) << GG_KEY_SHIFT | vertex;
}

#endif
