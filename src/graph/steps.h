/* The heavy steps on one rank's share of a graph, whose rows run from `first` up to `end`. They keep no state: all
 * arrays are the host's, and have room for every vertex. So the CPU can take any step in a GPU's place. */
#ifndef GG_GRAPH_STEPS_H
#define GG_GRAPH_STEPS_H

#include "graph/backend.h"

typedef struct gg_level {
    gg_vertex first, end;
    const gg_vertex *frontier; /* its vertices among these rows */
    size_t frontier_count;
    const uint64_t *visited;
    uint64_t *next; /* set to `visited` and what the step finds; a pull sets only the words of these rows */
} gg_level;

/* A symmetric graph reads all outflows and sets the inflows of these rows. A directed one does the reverse. */
typedef struct gg_flow {
    gg_vertex first, end;
    bool symmetric, single;
    gg_weighting weighting;
    const void *outflows; /* floats if `single` */
    double *inflows;
} gg_flow;

typedef struct gg_steps_table {
    gg_status (*prepare_search)(gg_store *share, bool pulls, const gg_job *job);
    gg_status (*push)(gg_store *share, const gg_level *level, const gg_job *job);
    gg_status (*pull)(gg_store *share, const gg_level *level, const gg_job *job); /* only if the graph is symmetric */
    gg_status (*prepare_flow)(gg_store *share, const gg_flow *flow, const gg_job *job);
    gg_status (*flow)(gg_store *share, const gg_flow *flow, const gg_job *job);
    /* Labels the components of the share's arcs alone. */
    gg_status (*label)(gg_store *share, gg_vertex *labels, const gg_job *job);
    /* These two are NULL on the host. The first bounds the memory that the steps take for a share of this shape, and
     * the second fills in the report's device and its bytes. */
    uint64_t (*need)(const gg_csr *shape, bool flows, bool weights);
    void (*describe)(const gg_store *share, gg_run_report *report);
} gg_steps_table;

extern const gg_steps_table gg_cpu_steps, gg_cuda_steps;

/* The words of a bitmap that hold some of the vertices from `first` up to `end`, and those vertices' bits in one. */
static inline size_t gg_words_between(gg_vertex first, gg_vertex end) {
    return first < end ? gg_divide_up(end, 64) - first / 64 : 0;
}

static inline uint64_t gg_bits_between(size_t word, gg_vertex first, gg_vertex end) {
    const uint64_t from_first = word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
    return word == end / 64 ? from_first & ~(UINT64_MAX << end % 64) : from_first;
}

static inline bool gg_has_vertex(const uint64_t *bitmap, gg_vertex vertex) {
    return __atomic_load_n(&bitmap[vertex / 64], __ATOMIC_RELAXED) >> vertex % 64 & 1;
}

static inline void gg_add_vertex(uint64_t *bitmap, gg_vertex vertex) {
    bitmap[vertex / 64] |= (uint64_t)1 << vertex % 64;
}

static inline gg_vertex gg_lowest_vertex(size_t word, uint64_t bits) {
    return (gg_vertex)(word * 64 + (size_t)__builtin_ctzll(bits));
}

#endif
