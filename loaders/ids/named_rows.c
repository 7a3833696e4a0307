/* The half of naming that threads do, each on its own chunk. */
#include "base/error.h"
#include "base/text.h"
#include "loaders/blocks.h"
#include "loaders/ids/naming.h"
#include "loaders/ids/ranking.h"

void gg_named_rows_begin(gg_named_rows *rows, const gg_naming *naming, gg_chunk *chunk, gg_named_block *block,
                         gg_row_kind kind, void *scratch, size_t room, bool weights) {
    *rows = (gg_named_rows){.naming = naming, .chunk = chunk, .block = block, .lowers = scratch};
    rows->uppers = rows->lowers + room;
    rows->weights = weights ? (double *)(rows->uppers + room) : NULL;
    block->kind = kind;
}

gg_status gg_look_up_rows(gg_edge *out, const gg_naming *naming, gg_row_kind kind, gg_span ids[2][GG_WORDS_AT_ONCE],
                          size_t count, int worker, gg_error *error) {
    uint32_t numbers[2][GG_WORDS_AT_ONCE];
    const bool both = kind == GG_EDGE_ROWS;
    GG_TRY(gg_dictionary_add(naming->words[kind == GG_RIGHT_VERTICES], ids[0], count, numbers[0], worker, error));
    if (both)
        GG_TRY(gg_dictionary_add(naming->words[1], ids[1], count, numbers[1], worker, error));
    for (size_t i = 0; i < count; i++)
        out[i] = (gg_edge){numbers[0][i], numbers[both][i]};
    return GG_OK;
}

static gg_span spell(char *out, uint32_t upper, uint32_t lower, bool is_signed) {
    const uint64_t id = (uint64_t)upper << 32 | lower;
    const bool negative = is_signed && id >= GG_SIGNED_BIAS;
    *out = '-';
    return (gg_span){out, gg_put_unsigned(out + negative, negative ? -id : id)};
}

gg_status gg_intern_integers(const gg_naming *naming, gg_named_block *block, int worker, gg_error *error) {
    char text[2][GG_WORDS_AT_ONCE][GG_DIGITS_MAX + sizeof(uint64_t)] = {0};
    gg_span ids[2][GG_WORDS_AT_ONCE];
    for (size_t first = 0; first < block->lowers.count; first += GG_WORDS_AT_ONCE) {
        gg_edge *lowers = block->lowers.edges + first;
        const size_t count = gg_min(GG_WORDS_AT_ONCE, block->lowers.count - first);
        for (size_t i = 0; i < count; i++) {
            const gg_edge upper = block->uppers ? block->uppers[first + i] : (gg_edge){0};
            ids[0][i] = spell(text[0][i], upper.from, lowers[i].from, block->negative);
            ids[1][i] = spell(text[1][i], upper.to, lowers[i].to, block->negative);
        }
        GG_TRY(gg_look_up_rows(lowers, naming, block->kind, ids, count, worker, error));
    }
    block->uppers = NULL;
    block->text = true;
    return GG_OK;
}

gg_status gg_look_up_waiting_rows(gg_named_rows *rows) {
    const size_t count = rows->waiting;
    rows->waiting = 0;
    return gg_look_up_rows(rows->lowers + rows->count - count, rows->naming, rows->block->kind, rows->ids, count,
                           rows->chunk->worker, rows->chunk->error);
}

static bool read_integer(uint64_t *out, gg_span id, gg_named_rows *rows) {
    gg_named_block *block = rows->block;
    const bool negative = *id.begin == '-';
    if (gg_read_id(id.begin, out, negative) != id.end) {
        block->text_line = rows->chunk->lines + 1;
        block->text_id = gg_quote(id);
        return false;
    }
    if (*out >= GG_SIGNED_BIAS)
        *(negative ? &block->negative : &block->above_int64) = true;
    return true;
}

gg_status gg_check_text_id(gg_span id, gg_error *error) {
    if (gg_span_length(id) > GG_ID_BYTES_MAX)
        return GG_FAIL(error, GG_ERROR_LIMIT,
                       "the id %s is longer than the limit of 65,535 bytes; shorten it, or name the delimiter with "
                       "--delimiter",
                       gg_quote(id).text);
    if (memchr(id.begin, '\0', gg_span_length(id)))
        return GG_FAIL(error, GG_ERROR_FORMAT, "the id %s holds a NUL byte; the file may be damaged, so get it again",
                       gg_quote(id).text);
    return GG_OK;
}

gg_status gg_add_named_row(gg_named_rows *rows, gg_span from, gg_span to) {
    gg_named_block *block = rows->block;
    const bool was_signed = block->negative;
    uint64_t a = 0;
    uint64_t b = 0;
    const bool integers = !block->text_line && read_integer(&a, from, rows) && read_integer(&b, to, rows);
    if (rows->count == 0)
        block->opening_line = rows->chunk->lines + 1;
    if (!block->text) {
        if (integers && !(block->negative && block->above_int64)) {
            rows->lowers[rows->count] = (gg_edge){(uint32_t)a, (uint32_t)b};
            rows->uppers[rows->count++] = (gg_edge){(uint32_t)(a >> 32), (uint32_t)(b >> 32)};
            rows->bits |= a | b;
            return GG_OK;
        }
        block->negative = was_signed; /* which tells how to spell the rows so far */
        block->lowers = (gg_edge_block){.edges = rows->lowers, .count = rows->count};
        block->uppers = rows->uppers;
        const gg_span text = rows->chunk->text;
        rows->unchecked_bytes = memchr(text.begin, '\0', gg_span_length(text)) ? 0 : GG_ID_BYTES_MAX;
        GG_TRY(gg_intern_integers(rows->naming, block, rows->chunk->worker, rows->chunk->error));
    }
    return gg_add_text_row(rows, from, to);
}

gg_status gg_named_rows_end(gg_named_rows *rows) {
    GG_TRY(gg_look_up_waiting_rows(rows));
    gg_named_block *block = rows->block;
    const gg_chunk *chunk = rows->chunk;
    const gg_reading *reading = rows->naming->reading;
    gg_arena *passing = &(reading->drain ? reading->edges.arenas : rows->naming->arenas)[chunk->worker];
    gg_arena *lasting = block->kind == GG_EDGE_ROWS ? &reading->edges.arenas[chunk->worker] : passing;
    gg_edge_block uppers = {rows->uppers, !block->text && rows->bits >> 32 ? rows->count : 0, NULL};
    GG_TRY(gg_keep_block(&uppers, passing, uppers, chunk->error));
    block->uppers = uppers.edges;
    const gg_edge_block lowers = {rows->lowers, rows->count,
                                  block->weightless_rows < rows->count ? rows->weights : NULL};
    return gg_keep_block(&block->lowers, lasting, lowers, chunk->error);
}
