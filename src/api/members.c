#include "api/members.h"

/* Each thread counts in a small cache of labels, so that a large group is not one contended counter. */
static void count_sizes(uint32_t *sizes, const gg_vertex *labels, uint32_t vertices, int threads) {
    enum { CACHED = 256 };
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
        for (gg_vertex vertex = 0; vertex < vertices; vertex++)
            sizes[vertex] = labels[vertex] == vertex;
        gg_vertex cached[CACHED] = {0};
        uint32_t counts[CACHED] = {0};
#pragma omp for nowait
        for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
            const gg_vertex label = labels[vertex];
            const size_t slot = label % CACHED;
            if (label == vertex || label >= vertices)
                continue;
            if (cached[slot] != label && counts[slot] > 0)
                __atomic_fetch_add(&sizes[cached[slot]], counts[slot], __ATOMIC_RELAXED);
            counts[slot] = cached[slot] == label ? counts[slot] + 1 : 1;
            cached[slot] = label;
        }
        for (size_t slot = 0; slot < CACHED; slot++)
            if (counts[slot] > 0)
                __atomic_fetch_add(&sizes[cached[slot]], counts[slot], __ATOMIC_RELAXED);
    }
}

gg_groups gg_count_members(uint32_t *sizes, const gg_vertex *labels, uint32_t vertices, int threads) {
    count_sizes(sizes, labels, vertices, threads);
    uint32_t count = 0;
    uint32_t largest = 0;
    uint32_t singles = 0;
#pragma omp parallel for num_threads(threads) reduction(+ : count, singles) reduction(max : largest)
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        count += sizes[vertex] > 0;
        singles += sizes[vertex] == 1;
        largest = sizes[vertex] > largest ? sizes[vertex] : largest;
    }
    return (gg_groups){count, largest, singles};
}
