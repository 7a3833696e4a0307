/* Labels as a forest in which each vertex points to a smaller one, or to itself at a root.
 *
 * Loads go through L1 and may be stale. That is safe: an old parent is still an ancestor, and an old root is found out
 * by the atomic that tries to link it. It is also fast, since most paths end at the same few roots. */
#pragma once

#include "kernels/counts.cuh"

namespace gg {

/* Points a vertex at its root. It stores each step, so threads on one long chain double each other's pace. */
GG_DEVICE gg_vertex flatten(gg_vertex *parents, gg_vertex vertex) {
    gg_vertex root = parents[vertex];
    for (gg_vertex above; (above = parents[root]) != root; root = above)
        parents[vertex] = above;
    return root;
}

/* Halves the path on the way. */
GG_DEVICE gg_vertex find(gg_vertex *parents, gg_vertex vertex) {
    gg_vertex parent = parents[vertex];
    for (gg_vertex above; (above = parents[parent]) != parent; vertex = parent, parent = above)
        parents[vertex] = above;
    return parent;
}

/* The larger root goes under the smaller. Whoever loses the race for it carries on from where the winner put it. */
GG_DEVICE void unite(gg_vertex *parents, gg_vertex a, gg_vertex b) {
    a = find(parents, a);
    b = find(parents, b);
    while (a != b) {
        const gg_vertex high = max(a, b);
        b = min(a, b);
        a = atomicCAS(&parents[high], high, b);
        count_atomic(a != high);
        if (a == high)
            return;
    }
}

} // namespace gg
