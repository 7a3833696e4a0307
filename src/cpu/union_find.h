/* Lock-free union-find on an array of parents. Links always point to the smaller index, so a lost race is retried, no
 * cycle can form, and a root is its component's label. */
#ifndef GG_CPU_UNION_FIND_H
#define GG_CPU_UNION_FIND_H

#include <gpugraph/graph.h>

static inline gg_vertex gg_parent_of(const gg_vertex *parents, gg_vertex vertex) {
    return __atomic_load_n(&parents[vertex], __ATOMIC_RELAXED);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes */
static inline void gg_set_parent(gg_vertex *parents, gg_vertex vertex, gg_vertex parent) {
    __atomic_store_n(&parents[vertex], parent, __ATOMIC_RELAXED);
}

/* Halves the path on the way. It writes only where that changes something, to keep shared cache lines clean. */
static inline gg_vertex gg_find_root(gg_vertex *parents, gg_vertex vertex) {
    for (;;) {
        const gg_vertex parent = gg_parent_of(parents, vertex);
        const gg_vertex grandparent = gg_parent_of(parents, parent);
        if (parent == grandparent)
            return parent;
        gg_set_parent(parents, vertex, grandparent);
        vertex = grandparent;
    }
}

/* What one thread did. It stays in registers. */
typedef struct gg_link_effort {
    uint64_t arcs, atomics, lost;
} gg_link_effort;

static inline void gg_unite(gg_vertex *parents, gg_vertex a, gg_vertex b, gg_link_effort *done) {
    for (;; done->lost++) {
        a = gg_find_root(parents, a);
        b = gg_find_root(parents, b);
        if (a == b)
            return;
        gg_vertex high = a > b ? a : b;
        done->atomics++;
        if (__atomic_compare_exchange_n(&parents[high], &high, a < b ? a : b, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            return;
    }
}

/* Points a vertex at its root. Only its own entry is written, so no other thread can undo that. */
static inline gg_vertex gg_flatten(gg_vertex *parents, gg_vertex vertex) {
    gg_vertex root = gg_parent_of(parents, vertex);
    for (gg_vertex above = 0; (above = gg_parent_of(parents, root)) != root; root = above)
        gg_set_parent(parents, vertex, above);
    return root;
}

#endif
