/* Where a naming keeps its blocks until they are numbered: in memory, or in a temporary file under a budget. */
#ifndef GG_LOADERS_IDS_SHELF_H
#define GG_LOADERS_IDS_SHELF_H

#include "loaders/ids/naming.h"

/* Adds a block. Its arrays have to last unless the reading is drained. */
gg_status gg_shelve_block(gg_naming *naming, const gg_named_block *block);

/* A drained reading's block lasts for one call. Returning false ends the tour. */
typedef bool (*gg_block_visitor)(void *context, gg_named_block *block, int worker);

/* Visits all blocks on all threads. `changes` keeps what the visitor does to the lower
 * halves, and to all of the block but its counts. */
gg_status gg_visit_blocks(const gg_naming *naming, bool changes, gg_block_visitor visit, void *context);

/* Visits the blocks in order on the calling thread, with their weights, up to the first failure. */
gg_status gg_replay_blocks(const gg_naming *naming, gg_status (*visit)(const gg_naming *, const gg_named_block *));

/* Fails unless a drained reading's budget has `bytes` for its ids. */
gg_status gg_require_id_memory(const gg_naming *naming, uint64_t bytes, const char *purpose, gg_error *error);

#endif
