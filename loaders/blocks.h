/* Gathering the edges of parsed chunks into a reading. */
#ifndef GG_LOADERS_BLOCKS_H
#define GG_LOADERS_BLOCKS_H

#include "loaders/loaders.h"
#include "loaders/source.h"

/* Whether some edge has from < to, and whether some edge has from > to. */
typedef struct gg_slopes {
    bool rises, falls;
} gg_slopes;

gg_slopes gg_slopes_of(const gg_edge *edges, size_t count);

/* Copies scratch memory into an arena. Returns NULL if `items` is, and when out of memory. */
void *gg_keep(gg_arena *arena, const void *items, size_t bytes);

/* Copies a block from scratch memory into an arena. Either of its arrays may be NULL. */
gg_status gg_keep_block(gg_edge_block *out, gg_arena *arena, gg_edge_block block, gg_error *error);

gg_status gg_weigh_as_one(gg_edge_block *block, gg_arena *arena, gg_error *error);

/* Returns the array, which may have moved, with room for an item behind its `count`; or NULL, and then it stays as it
 * was. Only this function may have made room for those items. */
void *gg_make_room(void *items, size_t count, size_t size, gg_error *error);

/* Puts a chunk's block, unless it is empty, at the end of a reading, or hands it to the reading's drain. */
gg_status gg_add_block(gg_reading *reading, gg_edge_block block, gg_slopes slopes, gg_error *error);

/* Refuses `rows` that the machine cannot hold, and tells the caller of gg_read_graph() what is coming. */
gg_status gg_announce_rows(const gg_reading *reading, const gg_source *source, const gg_read_request *request,
                           uint64_t rows);

/* The same for a count that a header declares, of rows that take at least `row_bytes` each. A count that the file is
 * too short for announces nothing, so that the reader can still count the rows for its message. */
gg_status gg_announce_declared_rows(const gg_reading *reading, gg_source *source, const gg_read_request *request,
                                    uint64_t rows, size_t row_bytes);

#endif
