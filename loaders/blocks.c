#include "loaders/blocks.h"

#include "base/error.h"
#include "loaders/parts.h"
#include "loaders/scanner.h"

gg_slopes gg_slopes_of(const gg_edge *edges, size_t count) {
    unsigned rises = 0;
    unsigned falls = 0;
    for (size_t i = 0; i < count; i++) {
        rises |= edges[i].from < edges[i].to;
        falls |= edges[i].from > edges[i].to;
    }
    return (gg_slopes){rises != 0, falls != 0};
}

void *gg_keep(gg_arena *arena, const void *items, size_t bytes) {
    void *kept = items ? gg_arena_take(arena, bytes) : NULL;
    return kept ? memcpy(kept, items, bytes) : NULL;
}

gg_status gg_keep_block(gg_edge_block *out, gg_arena *arena, gg_edge_block block, gg_error *error) {
    *out = (gg_edge_block){0};
    if (block.count == 0)
        return GG_OK;
    gg_edge *edges = gg_keep(arena, block.edges, block.count * sizeof *edges);
    double *weights = gg_keep(arena, block.weights, block.count * sizeof *weights);
    if ((block.edges && !edges) || (block.weights && !weights))
        return GG_FAIL(error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
    *out = (gg_edge_block){edges, block.count, weights};
    return GG_OK;
}

gg_status gg_weigh_as_one(gg_edge_block *block, gg_arena *arena, gg_error *error) {
    block->weights = gg_arena_take(arena, block->count * sizeof *block->weights);
    if (!block->weights)
        return GG_FAIL(error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
    for (size_t i = 0; i < block->count; i++)
        block->weights[i] = 1;
    return GG_OK;
}

void *gg_make_room(void *items, size_t count, size_t size, gg_error *error) {
    if (count & (count - 1)) /* the room doubles, so it is full at 0 and at each power of two */
        return items;
    void *grown = gg_allocate(gg_max(2 * count, 1), size, error);
    if (!grown)
        return NULL;
    if (count > 0)
        memcpy(grown, items, count * size);
    free(items);
    return grown;
}

gg_status gg_add_block(gg_reading *reading, gg_edge_block block, gg_slopes slopes, gg_error *error) {
    gg_edge_list *list = &reading->edges;
    reading->rises |= slopes.rises;
    reading->falls |= slopes.falls;
    if (block.count == 0)
        return GG_OK;
    if (reading->drain)
        return reading->drain->take(reading->drain->user, block);
    gg_edge_block *grown = gg_make_room(list->blocks, list->block_count, sizeof block, error);
    if (!grown)
        return GG_ERROR_MEMORY;
    list->blocks = grown;
    list->blocks[list->block_count++] = block;
    return GG_OK;
}

gg_status gg_announce_rows(const gg_reading *reading, const gg_source *source, const gg_read_request *request,
                           uint64_t rows) {
    if (reading->drain)
        return GG_OK;
    gg_error cause;
    rows /= source->part ? source->part->count : 1;
    const size_t row_bytes = sizeof(gg_edge) + (request->weights ? sizeof(double) : 0);
    if (gg_require_memory((double)rows * (double)row_bytes, "reading it", &cause) != GG_OK)
        return GG_FAIL_AT(source, 0, GG_ERROR_MEMORY, "%s", cause.message);
    const bool mirrored =
        reading->bipartite || reading->direction == GG_UNDIRECTED || request->direction == GG_UNDIRECTED;
    if (request->expect)
        request->expect(request->expect_user, mirrored ? 2 * rows : rows);
    return GG_OK;
}

gg_status gg_announce_declared_rows(const gg_reading *reading, gg_source *source, const gg_read_request *request,
                                    uint64_t rows, size_t row_bytes) {
    uint64_t bytes = 0;
    GG_TRY(gg_bytes_left(source, &bytes));
    rows = rows <= bytes / row_bytes + 1 ? rows : 0;
    return reading->drain ? reading->drain->begin(reading->drain->user, rows, 0)
                          : gg_announce_rows(reading, source, request, rows);
}
