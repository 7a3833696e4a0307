/* From the ids that a file spells to vertices, for the formats whose vertices are the ids that occur.
 *
 * Ids are integers only if all of them are, and a stream cannot be read twice. So each chunk keeps integers until it
 * meets other text, and then interns what it has. An integer has one spelling, so nothing is lost by that. */
#ifndef GG_LOADERS_IDS_NAMING_H
#define GG_LOADERS_IDS_NAMING_H

#include "base/error.h"
#include "base/spill.h"
#include "loaders/ids/dictionary.h"
#include "loaders/loaders.h"
#include "loaders/scanner.h"

/* What the rows of a block are. A vertex that stands alone is a row with its id twice. */
typedef enum gg_row_kind { GG_LEFT_VERTICES, GG_EDGE_ROWS, GG_RIGHT_VERTICES } gg_row_kind;

/* The rows of one kind from one chunk. */
typedef struct gg_named_block {
    gg_edge_block lowers; /* the lower halves of integers, or the numbers of words; weights unless all rows lack one */
    gg_edge *uppers;      /* NULL if they are all 0 */
    gg_row_kind kind;
    bool negative, above_int64; /* the two kinds of id that only one of int64_t and uint64_t holds */
    bool text;
    uint64_t weightless_rows;
    uint64_t opening_line; /* of the first row, from 1; 0 if a fast path took that */
    uint64_t text_line;    /* of the first id that is no integer, from 1; 0 if there is none */
    gg_quoted text_id;
} gg_named_block;

typedef struct gg_naming {
    gg_reading *reading;
    const gg_job *job;
    gg_dictionary *words[2]; /* by column; the same one unless the graph is bipartite */
    gg_arena *arenas;        /* by worker, for what the reading does not keep */
    size_t count;            /* of blocks */
    gg_named_block *blocks;  /* NULL in a drained reading, which has the next four */
    gg_spill shelf;
    uint64_t *places;
    uint64_t shelf_bytes, largest;
    uint64_t side_rows[2];                           /* that have an id for this column's side */
    bool weights, words_seen, negative, above_int64; /* whether any block has such */
    bool text;                                       /* whether any id is no integer */
} gg_naming;

/* Call it once the reading knows whether it is bipartite. Release the naming even on failure. */
gg_status gg_naming_begin(gg_naming *naming, gg_reading *reading, const gg_job *job);
void gg_naming_release(gg_naming *naming);

/* Takes a chunk's blocks, in the file's order. */
gg_status gg_naming_collect(gg_naming *naming, const gg_named_block *blocks, size_t count, const gg_source *source,
                            uint64_t first_line);

/* Gives the reading its edges, ids and slopes, and weights as `use` asks. */
gg_status gg_naming_finish(gg_naming *naming, gg_weight_use use, const gg_source *source);

/* A block that is being filled, in a chunk's scratch memory. */
typedef struct gg_named_rows {
    const gg_naming *naming;
    gg_chunk *chunk;
    gg_named_block *block;
    gg_edge *lowers, *uppers;
    double *weights; /* NULL unless they are read; the parser sets a row's before it adds the row */
    size_t count;
    uint64_t bits;          /* that any integer has */
    size_t unchecked_bytes; /* a text id up to this length cannot be faulty; 0 if the chunk has a NUL */
    size_t waiting;         /* the last rows, whose ids are still to be looked up */
    gg_span ids[2][GG_WORDS_AT_ONCE];
} gg_named_rows;

#define GG_SCRATCH_A_ROW (2 * sizeof(gg_edge) + sizeof(double))

/* `scratch` has GG_SCRATCH_A_ROW bytes for each of `room` rows, and `block` is zeroed. */
void gg_named_rows_begin(gg_named_rows *rows, const gg_naming *naming, gg_chunk *chunk, gg_named_block *block,
                         gg_row_kind kind, void *scratch, size_t room, bool weights);

/* Adds a row of two ids that are not empty. They lie in the chunk's text. */
gg_status gg_add_named_row(gg_named_rows *rows, gg_span from, gg_span to);

gg_status gg_check_text_id(gg_span id, gg_error *error);
gg_status gg_look_up_waiting_rows(gg_named_rows *rows);

/* The same, once the block is text. */
GG_HOT gg_status gg_add_text_row(gg_named_rows *rows, gg_span from, gg_span to) {
    if (!GG_LIKELY(gg_max(gg_span_length(from), gg_span_length(to)) <= rows->unchecked_bytes)) {
        GG_TRY(gg_check_text_id(from, rows->chunk->error));
        GG_TRY(gg_check_text_id(to, rows->chunk->error));
    }
    rows->ids[0][rows->waiting] = from;
    rows->ids[1][rows->waiting++] = to;
    rows->count++;
    return rows->waiting == GG_WORDS_AT_ONCE ? gg_look_up_waiting_rows(rows) : GG_OK;
}

/* Moves the rows from scratch memory into the block. */
gg_status gg_named_rows_end(gg_named_rows *rows);

/* Gives `count` rows the numbers of their words. Each id has 8 readable bytes behind it. */
gg_status gg_look_up_rows(gg_edge *out, const gg_naming *naming, gg_row_kind kind, gg_span ids[2][GG_WORDS_AT_ONCE],
                          size_t count, int worker, gg_error *error);

/* Turns a block of integers into one of words. */
gg_status gg_intern_integers(const gg_naming *naming, gg_named_block *block, int worker, gg_error *error);

/* Reads a plainly written integer in two's complement and returns its end, or NULL for anything else.
 * It has no branch on the sign, which is random in hashed ids. */
GG_HOT const char *gg_read_id(const char *at, uint64_t *id, bool negative) {
    const char *const digits = at + negative;
    const char *const end = gg_read_digits(digits, id);
    const uint64_t sign = -(uint64_t)negative;
    if (!GG_LIKELY(end && (*digits != '0' || end == at + 1) && (*id & sign) <= GG_SIGNED_BIAS))
        return NULL;
    *id = (*id ^ sign) - sign;
    return end;
}

#endif
