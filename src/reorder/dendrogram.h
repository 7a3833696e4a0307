/* Communities that grow by merging. Each is named by its root, and keeps its members in a list to which a merge
 * appends. That list is the depth-first walk of its dendrogram. */
#ifndef GG_REORDER_DENDROGRAM_H
#define GG_REORDER_DENDROGRAM_H

#include "reorder/ordering.h"
#include "reorder/pattern.h"
#include "reorder/tally.h"
#include "reorder/watch.h"

typedef struct gg_member {
    union {
        uint64_t volume;          /* of a root: the sum of its members' degrees */
        struct gg_digest *digest; /* of any other: the edges of a run of members that starts here, or NULL */
    };
    gg_vertex next; /* or GG_NO_VERTEX */
    gg_vertex last; /* of a root */
} gg_member;

typedef struct gg_dendrogram {
    const gg_pattern *pattern;
    gg_vertex *leaders; /* by vertex, one that is nearer its root, or itself */
    gg_member *members;
} gg_dendrogram;

/* Each vertex starts alone. Release it even on failure. */
gg_status gg_dendrogram_make(gg_dendrogram *out, const gg_pattern *pattern, const gg_job *job);

void gg_dendrogram_release(gg_dendrogram *tree);

/* Threads may call it at once, between merges. */
static inline gg_vertex gg_dendrogram_root(const gg_dendrogram *tree, gg_vertex vertex) {
    for (;;) {
        const gg_vertex leader = __atomic_load_n(&tree->leaders[vertex], __ATOMIC_RELAXED);
        const gg_vertex above = __atomic_load_n(&tree->leaders[leader], __ATOMIC_RELAXED);
        if (leader == above)
            return leader;
        __atomic_store_n(&tree->leaders[vertex], above, __ATOMIC_RELAXED);
        vertex = above;
    }
}

/* Both are roots, and `into` stays one. */
void gg_dendrogram_merge(const gg_dendrogram *tree, gg_vertex root, gg_vertex into);

/* Counts the edges from a community to each other one. Threads may call it at once for different roots, between merges.
 * Returns false if out of memory or stopped. */
bool gg_dendrogram_tally(gg_tally *out, const gg_dendrogram *tree, gg_vertex root, gg_watch *watch);

/* Lists the communities in the order of their roots, as parts. After that the tree can only be released. */
gg_status gg_dendrogram_walk(gg_order_outcome *out, const gg_dendrogram *tree, const gg_job *job);

#endif
