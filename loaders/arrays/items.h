/* Going through arrays on all threads, a block at a time, and what the two ways of reading them share. */
#ifndef GG_LOADERS_ARRAYS_ITEMS_H
#define GG_LOADERS_ARRAYS_ITEMS_H

#include "base/error.h"
#include "loaders/arrays/arrays.h"

/* A block is a thread's task, and a batch is as much of it as is widened at once. */
enum { GG_BLOCK_ITEMS = 1 << 16, GG_BATCH_ITEMS = 1 << 10 };

typedef struct gg_item_block {
    size_t index;
    uint64_t first;
    size_t count;
    int worker;
    gg_error *error;
} gg_item_block;

typedef gg_status (*gg_item_block_fn)(const void *context, gg_item_block block);

static inline size_t gg_count_blocks(uint64_t items) {
    return gg_divide_up(items, GG_BLOCK_ITEMS);
}

/* Fails as the earliest block that fails does, whatever the threads' timing. */
gg_status gg_for_item_blocks(uint64_t items, gg_item_block_fn visit, const void *context, const gg_job *job);

/* Copies integers of any type, the signed ones in two's complement. */
void gg_widen(uint64_t *out, const gg_array *array, uint64_t first, size_t count);

static inline uint64_t gg_item_at(const gg_array *array, uint64_t index) {
    uint64_t item = 0;
    gg_widen(&item, array, index, 1);
    return item;
}

static inline bool gg_is_signed(const gg_array *array) {
    return array->type == GG_INT32 || array->type == GG_INT64;
}

/* Such as "targets[7] is -1", for a message. */
typedef struct gg_item_name {
    char text[80];
} gg_item_name;

gg_item_name gg_name_item(const char *name, const gg_array *array, uint64_t index);

/* Gives `out` room for the block's edges, and its weights unless `weights` is NULL. */
gg_status gg_begin_edge_block(gg_edge_block *out, gg_arena *arena, const double *weights, gg_item_block block);

/* Each gives the reading its edges, ids and slopes. */
gg_status gg_read_numbered(gg_reading *out, const gg_array_request *request, const gg_job *job);
gg_status gg_read_named(gg_reading *out, const gg_array_request *request, const gg_job *job);

#endif
