/* Arrays of ids. They become the blocks that a table's parser makes, and are numbered as those are. */
#include <inttypes.h>

#include "loaders/arrays/items.h"
#include "loaders/ids/naming.h"

enum { OVERREAD = sizeof(uint64_t) }; /* how far past an id the dictionary may read */

typedef struct column {
    const char *name;
    const gg_array *array;
} column;

/* Edges, or further vertices with the same column twice. */
typedef struct table {
    column columns[2];
    const double *weights;
    gg_row_kind kind;
    const gg_naming *naming;
    gg_named_block *blocks;
} table;

static gg_status split_integers(gg_named_block *out, const table *rows, gg_item_block block) {
    for (size_t at = 0; at < block.count; at += GG_BATCH_ITEMS) {
        const size_t count = gg_min(GG_BATCH_ITEMS, block.count - at);
        uint64_t ids[2][GG_BATCH_ITEMS];
        uint64_t bits[2] = {0, 0};
        for (size_t side = 0; side < 2; side++)
            gg_widen(ids[side], rows->columns[side].array, block.first + at, count);
        for (size_t i = 0; i < count; i++) {
            out->lowers.edges[at + i] = (gg_edge){(uint32_t)ids[0][i], (uint32_t)ids[1][i]};
            bits[0] |= ids[0][i];
            bits[1] |= ids[1][i];
        }
        for (size_t side = 0; side < 2; side++)
            *(gg_is_signed(rows->columns[side].array) ? &out->negative : &out->above_int64) |=
                bits[side] >= GG_SIGNED_BIAS;
        if (!out->uppers && (bits[0] | bits[1]) >> 32) {
            out->uppers = gg_arena_take(&rows->naming->arenas[block.worker], block.count * sizeof(gg_edge));
            if (!out->uppers)
                return GG_FAIL(block.error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
            memset(out->uppers, 0, at * sizeof(gg_edge));
        }
        for (size_t i = 0; out->uppers && i < count; i++)
            out->uppers[at + i] = (gg_edge){(uint32_t)(ids[0][i] >> 32), (uint32_t)(ids[1][i] >> 32)};
    }
    return GG_OK;
}

static gg_status refuse_text(column ids, uint64_t index, const char *problem, gg_error *error) {
    return GG_FAIL(error, GG_ERROR_VALUE, "%s[%" PRIu64 "] %s; an id has 1 to 65,535 bytes, and none is NUL", ids.name,
                   index, problem);
}

/* An id at the very end of the caller's text is copied, so that nothing is read past it. */
static gg_status find_text(gg_span *out, column ids, uint64_t index, gg_arena *arena, gg_error *error) {
    const int64_t begin = ids.array->offsets[index];
    const int64_t end = ids.array->offsets[index + 1];
    const int64_t last = ids.array->offsets[ids.array->count];
    if (begin < 0 || end < begin || end > last)
        return refuse_text(ids, index, "has offsets that do not ascend", error);
    const size_t length = (size_t)(end - begin);
    const char *text = (const char *)ids.array->values + begin;
    if (length == 0 || length > GG_ID_BYTES_MAX || memchr(text, '\0', length))
        return refuse_text(ids, index,
                           length == 0                ? "is empty"
                           : length > GG_ID_BYTES_MAX ? "is too long"
                                                      : "holds a NUL",
                           error);
    if (last - end < OVERREAD) {
        char *copy = gg_arena_take(arena, length + OVERREAD);
        if (!copy)
            return GG_FAIL(error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
        memset(mempcpy(copy, text, length), 0, OVERREAD);
        text = copy;
    }
    *out = (gg_span){text, text + length};
    return GG_OK;
}

static gg_status intern_text(gg_named_block *out, const table *rows, gg_item_block block) {
    gg_arena *arena = &rows->naming->arenas[block.worker];
    out->text = true;
    for (size_t at = 0; at < block.count; at += GG_WORDS_AT_ONCE) {
        const size_t count = gg_min(GG_WORDS_AT_ONCE, block.count - at);
        gg_span ids[2][GG_WORDS_AT_ONCE];
        for (size_t i = 0; i < count; i++)
            for (size_t side = 0; side < 2; side++)
                GG_TRY(find_text(&ids[side][i], rows->columns[side], block.first + at + i, arena, block.error));
        GG_TRY(
            gg_look_up_rows(out->lowers.edges + at, rows->naming, rows->kind, ids, count, block.worker, block.error));
    }
    return GG_OK;
}

static gg_status fill_block(const void *context, gg_item_block block) {
    const table *rows = context;
    const gg_naming *naming = rows->naming;
    gg_named_block *out = &rows->blocks[block.index];
    gg_arena *arenas = rows->kind == GG_EDGE_ROWS ? naming->reading->edges.arenas : naming->arenas;
    out->kind = rows->kind;
    GG_TRY(gg_begin_edge_block(&out->lowers, &arenas[block.worker], rows->weights, block));
    return (rows->columns[0].array->type == GG_TEXT ? intern_text : split_integers)(out, rows, block);
}

static gg_status collect(gg_naming *naming, table rows, const gg_source *source) {
    const uint64_t count = rows.columns[0].array->count;
    rows.naming = naming;
    GG_TRY(GG_NEW_ZEROED(rows.blocks, gg_count_blocks(count), naming->job->error));
    gg_status status = gg_for_item_blocks(count, fill_block, &rows, naming->job);
    for (size_t i = 0; i < gg_count_blocks(count) && status == GG_OK; i++)
        status = gg_naming_collect(naming, &rows.blocks[i], 1, source, 0);
    free(rows.blocks);
    return status;
}

static gg_status name(gg_naming *naming, const gg_array_request *request) {
    const gg_array_options *options = request->options;
    const gg_source source = {.name = "the arrays"};
    const table edges = {.columns = {{"sources", request->sources}, {"targets", request->targets}},
                         .weights = options->weights,
                         .kind = GG_EDGE_ROWS};
    const column further = {"vertices", options->vertices};
    GG_TRY(collect(naming, edges, &source));
    if (further.array)
        GG_TRY(collect(naming, (table){.columns = {further, further}, .kind = GG_LEFT_VERTICES}, &source));
    if (naming->negative && naming->above_int64)
        return GG_FAIL(
            naming->job->error, GG_ERROR_VALUE,
            "some ids are negative and some are above 2^63 - 1, and no 64-bit type holds both; pass them as text");
    naming->text = naming->words_seen;
    return gg_naming_finish(naming, GG_ANY_WEIGHTS, &source);
}

gg_status gg_read_named(gg_reading *out, const gg_array_request *request, const gg_job *job) {
    GG_TRY(gg_edge_list_init(&out->edges, 0, job));
    gg_naming naming;
    gg_status status = gg_naming_begin(&naming, out, job);
    if (status == GG_OK)
        status = name(&naming, request);
    gg_naming_release(&naming);
    return status;
}
