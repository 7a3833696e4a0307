/* Numbering vertices as a serial breadth-first search meets them, one component after another. */
#ifndef GG_REORDER_SEARCH_H
#define GG_REORDER_SEARCH_H

#include "reorder/pattern.h"

enum {
    GG_UNSEEN = 0, /* a vertex's mark; those in between are claims of a batch's slices */
    GG_PLACED = UINT8_MAX,
    GG_MAX_SLICES = GG_PLACED - 1,
    GG_SLICE_ARCS = 1 << 15, /* a slice ends with the row that takes it past this */
    GG_LONG_ROW = 1 << 18,   /* the children of a longer one are sorted by all threads */
};

/* What the searches of one graph share. */
typedef struct gg_numbering {
    gg_pattern pattern;
    gg_vertex *order;  /* by position; a search's queue is its component's run of it */
    uint32_t *degrees; /* by position */
    uint8_t *marks;    /* by vertex */
    uint64_t *keys;    /* for each thread, `key_room` and then `spare_room` */
    size_t key_room, spare_room;
    const gg_job *job;
} gg_numbering;

/* The search of one component. */
typedef struct gg_search {
    const gg_numbering *shared;
    uint32_t first, limit; /* the component's positions; `limit` is only a bound until it has been searched */
    bool alone;            /* whether other threads have other components, in which case it cannot fail */
    int worker;

    bool by_degree;
    uint32_t head, tail;
    uint32_t last_level, level_end; /* positions */
    uint64_t level_arcs, next_arcs; /* in the queue before and after `level_end` */
    uint32_t depth;
    uint32_t bandwidth; /* the greatest distance from a vertex to its parent */
} gg_search;

/* Numbers the component from `start`, replacing an earlier numbering of it. The children of a vertex come by rising
 * degree if that is asked for, and otherwise or then in id order. */
gg_status gg_search_from(gg_search *search, gg_vertex start, bool by_degree);

static inline gg_status gg_search_plainly(gg_search *search, gg_vertex start) {
    return gg_search_from(search, start, false);
}

/* Visits the next vertices of the level on all threads. The first must not have a long row. */
void gg_search_batch(gg_search *search);

/* Calls `number` to search each component: first that of the highest degree, with that vertex as the
 * seed. The others follow in the order of their least vertices, which are their seeds, and isolated vertices last. */
typedef gg_status (*gg_number_fn)(gg_search *search, gg_vertex seed);
gg_status gg_number_components(gg_vertex *order, const gg_store *graph, gg_number_fn number, const gg_job *job);

typedef struct gg_runs {
    uint32_t count;
    uint32_t *firsts; /* by component and one more, its first position; NULL if there is only one */
} gg_runs;

/* Lists the components in that order, each breadth-first from its seed. The caller frees `firsts`, even on failure. */
gg_status gg_list_components(gg_runs *out, gg_vertex *order, const gg_pattern *pattern, const gg_job *job);

static inline uint64_t *gg_keys_of(const gg_numbering *shared, int worker) {
    return shared->keys + (size_t)worker * (shared->key_room + shared->spare_room);
}

static inline uint64_t gg_child_key(gg_vertex vertex, uint32_t degree) {
    return (uint64_t)degree << 32 | vertex;
}

#endif
