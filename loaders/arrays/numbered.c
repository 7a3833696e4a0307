/* Arrays of indices, as pairs or as compressed rows. They need checking and no renumbering. */
#include <inttypes.h>

#include "loaders/arrays/items.h"

typedef struct numbering {
    const gg_array_request *request;
    gg_edge_list *list;
    uint64_t rows, columns;
    gg_vertex first_column;
} numbering;

static gg_status check_offsets(const void *context, gg_item_block block) {
    const gg_array_request *request = context;
    const gg_array *offsets = request->offsets;
    const uint64_t arcs = request->targets->count;
    uint64_t before = block.first ? gg_item_at(offsets, block.first - 1) : 0;
    for (uint64_t i = block.first; i < block.first + block.count; i++) {
        const uint64_t offset = gg_item_at(offsets, i);
        if (offset < before || offset > (i ? arcs : 0) || (i == offsets->count - 1 && offset != arcs))
            return GG_FAIL(block.error, GG_ERROR_VALUE,
                           "%s; the offsets must ascend from 0 to the number of targets, which is %" PRIu64,
                           gg_name_item("offsets", offsets, i).text, arcs);
        before = offset;
    }
    return GG_OK;
}

static void find_rows(uint64_t *out, const gg_array *offsets, uint64_t first, size_t count) {
    uint64_t row = 0;
    for (uint64_t high = offsets->count - 1; high - row > 1;) {
        const uint64_t middle = (row + high) / 2;
        *(gg_item_at(offsets, middle) <= first ? &row : &high) = middle;
    }
    for (size_t i = 0; i < count; row++)
        for (const size_t end = gg_min(gg_item_at(offsets, row + 1) - first, count); i < end; i++)
            out[i] = row;
}

static gg_status refuse_index(const gg_array_request *request, gg_item_name item, uint64_t count, gg_error *error) {
    const bool by_rows = request->offsets && !request->options->bipartite;
    return GG_FAIL(error, GG_ERROR_NO_SUCH_VERTEX,
                   "%s, which is no index of %" PRIu64 " vertices; number them from 0, or %s", item.text, count,
                   by_rows ? "give an offset for each and one more" : "declare more");
}

static gg_status copy_batch(gg_edge *out, const numbering *work, uint64_t first, size_t count, gg_error *error) {
    const gg_array_request *request = work->request;
    uint64_t from[GG_BATCH_ITEMS];
    uint64_t to[GG_BATCH_ITEMS];
    if (request->offsets)
        find_rows(from, request->offsets, first, count);
    else
        gg_widen(from, request->sources, first, count);
    gg_widen(to, request->targets, first, count);
    for (size_t i = 0; i < count; i++) {
        if (from[i] >= work->rows)
            return refuse_index(request, gg_name_item("sources", request->sources, first + i), work->rows, error);
        if (to[i] >= work->columns)
            return refuse_index(request, gg_name_item("targets", request->targets, first + i), work->columns, error);
        out[i] = (gg_edge){(gg_vertex)from[i], (gg_vertex)to[i] + work->first_column};
    }
    return GG_OK;
}

static gg_status copy_block(const void *context, gg_item_block block) {
    const numbering *work = context;
    gg_edge_block *out = &work->list->blocks[block.index];
    GG_TRY(gg_begin_edge_block(out, &work->list->arenas[block.worker], work->request->options->weights, block));
    for (size_t at = 0; at < block.count; at += GG_BATCH_ITEMS)
        GG_TRY(
            copy_batch(out->edges + at, work, block.first + at, gg_min(GG_BATCH_ITEMS, block.count - at), block.error));
    return GG_OK;
}

gg_status gg_read_numbered(gg_reading *out, const gg_array_request *request, const gg_job *job) {
    const gg_array_options *options = request->options;
    const uint64_t rows = request->offsets ? request->offsets->count - 1 : options->vertex_count;
    const uint64_t right = options->right_count;
    if (rows > GG_MAX_VERTICES || right > GG_MAX_VERTICES - rows)
        return GG_FAIL(job->error, GG_ERROR_LIMIT, "there are more vertices than the limit of %u; split the graph",
                       GG_MAX_VERTICES);
    if (request->offsets)
        GG_TRY(gg_for_item_blocks(request->offsets->count, check_offsets, request, job));
    const numbering work = {request, &out->edges, rows, out->bipartite ? right : rows,
                            out->bipartite ? (gg_vertex)rows : 0};
    GG_TRY(gg_edge_list_init(&out->edges, gg_count_blocks(request->targets->count), job));
    GG_TRY(gg_for_item_blocks(request->targets->count, copy_block, &work, job));
    out->edges.vertices = (uint32_t)(rows + right);
    const gg_id_range sides[] = {{.count = (uint32_t)rows}, {.count = (uint32_t)right}};
    out->ids = gg_id_map_of(&sides[0], out->bipartite ? &sides[1] : NULL, job->error);
    return out->ids ? GG_OK : GG_ERROR_MEMORY;
}
