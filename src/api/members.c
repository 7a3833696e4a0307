#include "api/members.h"

/* The label that most of a sample of the other vertices have, if one has a majority (Boyer and Moore's vote). */
static gg_vertex guess_giant(const gg_vertex *labels, uint32_t vertices) {
    enum { SAMPLES = 64 };
    gg_vertex giant = 0;
    int lead = 0;
    for (gg_vertex vertex = 0; vertex < vertices; vertex += vertices / SAMPLES + 1) {
        if (labels[vertex] == vertex || labels[vertex] >= vertices)
            continue;
        giant = lead == 0 ? labels[vertex] : giant;
        lead += labels[vertex] == giant ? 1 : -1;
    }
    return giant;
}

/* Singles and the giant are counted without a branch, which their mix would make unpredictable.
 * Each thread counts the rest in a small cache of labels, so that a large group is not one contended counter. */
static void count_sizes(uint32_t *sizes, const gg_vertex *labels, uint32_t vertices, int threads) {
    enum { CACHED = 256 };
    const gg_vertex giant = guess_giant(labels, vertices);
    uint32_t in_giant = 0;
#pragma omp parallel num_threads(threads)
    {
#pragma omp for reduction(+ : in_giant)
        for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
            sizes[vertex] = labels[vertex] == vertex;
            in_giant += labels[vertex] == giant;
        }
        gg_vertex cached[CACHED] = {0};
        uint32_t counts[CACHED] = {0};
#pragma omp for nowait
        for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
            const gg_vertex label = labels[vertex];
            const size_t slot = label % CACHED;
            if ((uint64_t)(label ^ vertex) * (label ^ giant) == 0 || label >= vertices)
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
    if (vertices > 0)
        sizes[giant] = in_giant;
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
