/* Reading within a budget of memory: the rows are handed on as they come, and the reading keeps none.
 *
 * Text is then parsed a window at a time, as a stream is. Where the vertices are the ids that occur, the rows wait in a
 * temporary file until those are numbered. */
#ifndef GG_LOADERS_DRAIN_H
#define GG_LOADERS_DRAIN_H

#include "base/budget.h"
#include "graph/edge_list.h"

typedef struct gg_drain {
    const gg_budget *budget;
    /* Called once before any rows, when the reading has its count of vertices and its direction. `rows` is what the
     * file declares, and `held` is how much of the budget's room the ids take. */
    gg_status (*begin)(void *user, uint64_t rows, uint64_t held);
    /* Takes rows in the file's order. All blocks have weights or none has, and they mean nothing unless the reading
     * turns out to be weighted. */
    gg_status (*take)(void *user, gg_edge_block block);
    void *user;
    bool refused; /* set if the reading fails because its format cannot be drained */
} gg_drain;

#endif
