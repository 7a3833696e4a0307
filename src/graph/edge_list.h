/* Edges as they were read or generated: in blocks, so that threads fill them without waiting for each other. */
#ifndef GG_GRAPH_EDGE_LIST_H
#define GG_GRAPH_EDGE_LIST_H

#include "base/job.h"
#include "base/memory.h"

typedef struct gg_edge {
    gg_vertex from, to;
} gg_edge;

typedef struct gg_edge_block {
    gg_edge *edges; /* taken from one of the list's arenas; may be NULL when `count` is 0 */
    size_t count;
    double *weights; /* by edge, finite, also from an arena; NULL in a list without weights */
} gg_edge_block;

/* A zeroed struct is an empty list. */
typedef struct gg_edge_list {
    uint32_t vertices; /* every end is below this */
    gg_edge_block *blocks;
    size_t block_count;
    gg_arena *arenas; /* one for each worker */
    int arena_count;
} gg_edge_list;

/* Makes `block_count` empty blocks and an arena for each of the job's threads. Release the list even on failure. */
gg_status gg_edge_list_init(gg_edge_list *list, size_t block_count, const gg_job *job);

/* Gives a block room for `count` edges and returns it, or NULL when out of memory. Workers may call it at once. */
gg_edge *gg_edge_list_reserve(gg_edge_list *list, size_t block, size_t count, int worker);

uint64_t gg_edge_list_count(const gg_edge_list *list);

/* Frees the edges and leaves an empty list. */
void gg_edge_list_release(gg_edge_list *list);

#endif
