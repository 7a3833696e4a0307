/* The half of naming that joins the chunks' blocks into a reading. */
#include "loaders/ids/naming.h"

#include <inttypes.h>

#include "base/error.h"
#include "loaders/blocks.h"
#include "loaders/ids/ranking.h"
#include "loaders/ids/renumber.h"
#include "loaders/ids/shelf.h"
#include "loaders/part_bounds.h"

#define FEW_IDS_BYTES ((uint64_t)2 << 20)

gg_status gg_naming_begin(gg_naming *naming, gg_reading *reading, const gg_job *job) {
    *naming = (gg_naming){.reading = reading, .job = job};
    GG_TRY(gg_require_id_memory(naming, FEW_IDS_BYTES, "converting it, even with few ids,", job->error));
    GG_TRY(GG_NEW_ZEROED(naming->arenas, (size_t)job->threads, job->error));
    naming->words[0] = gg_dictionary_new(job);
    naming->words[1] = reading->bipartite ? gg_dictionary_new(job) : naming->words[0];
    return naming->words[0] && naming->words[1] ? GG_OK : GG_ERROR_MEMORY;
}

static void free_words(gg_naming *naming) {
    if (naming->words[1] != naming->words[0])
        gg_dictionary_free(naming->words[1]);
    gg_dictionary_free(naming->words[0]);
    naming->words[0] = naming->words[1] = NULL;
}

void gg_naming_release(gg_naming *naming) {
    free_words(naming);
    for (int i = 0; naming->arenas && i < naming->job->threads; i++)
        gg_arena_release(&naming->arenas[i]);
    free(naming->arenas);
    free(naming->blocks);
    free(naming->places);
    gg_spill_close(&naming->shelf);
}

/* Names the first id that is no integer, unless the file opens with it. */
static void note_text(const gg_naming *naming, const gg_named_block *blocks, size_t count, const gg_source *source,
                      uint64_t first_line) {
    const gg_named_block *first = NULL;
    uint64_t opening_line = naming->side_rows[0] + naming->side_rows[1] > 0 ? 0 : UINT64_MAX;
    for (const gg_named_block *block = blocks; block < blocks + count; block++) {
        if (block->lowers.count == 0)
            continue;
        opening_line = gg_min(opening_line, block->opening_line);
        if (block->text_line && (!first || block->text_line < first->text_line))
            first = block;
    }
    if (first && opening_line < first->text_line)
        gg_reading_note(naming->reading,
                        "all ids are text, in byte order, because %s in line %" PRIu64
                        " of %s is no plain integer; mend that row if they should be numbers",
                        first->text_id.text, first_line + first->text_line - 1, source->name);
}

static gg_status collect_block(gg_naming *naming, const gg_named_block *block, const gg_source *source) {
    if (source->part && block->text)
        return gg_needs_whole(source->part, GG_TEXT_IDS_OBSTACLE);
    if (block->lowers.count == 0)
        return GG_OK;
    naming->text |= block->text_line > 0;
    naming->reading->totals.rows += block->kind == GG_EDGE_ROWS ? block->lowers.count : 0;
    naming->side_rows[0] += block->kind == GG_RIGHT_VERTICES ? 0 : block->lowers.count;
    naming->side_rows[1] += block->kind == GG_LEFT_VERTICES ? 0 : block->lowers.count;
    naming->weights |= block->lowers.weights != NULL;
    naming->words_seen |= block->text;
    naming->negative |= block->negative;
    naming->above_int64 |= block->above_int64;
    if (block->text)
        GG_TRY(gg_require_word_memory(naming, naming->job->error));
    return gg_shelve_block(naming, block);
}

gg_status gg_naming_collect(gg_naming *naming, const gg_named_block *blocks, size_t count, const gg_source *source,
                            uint64_t first_line) {
    if (!naming->text)
        note_text(naming, blocks, count, source, first_line);
    for (size_t i = 0; i < count; i++)
        GG_TRY(collect_block(naming, &blocks[i], source));
    return GG_OK;
}

static gg_status hand_over(const gg_naming *naming, const gg_named_block *block) {
    gg_reading *out = naming->reading;
    gg_edge_block edges = block->lowers;
    if (block->kind != GG_EDGE_ROWS)
        return GG_OK;
    out->weightless_rows += edges.weights ? block->weightless_rows : out->weighted * edges.count;
    if (out->drain)
        gg_arena_rewind(&out->edges.arenas[0]);
    if (out->weighted && !edges.weights)
        GG_TRY(gg_weigh_as_one(&edges, &out->edges.arenas[0], naming->job->error));
    const bool sloped = out->drain && !(out->rises && out->falls); /* rows that are kept are searched on all threads */
    return gg_add_block(out, edges, sloped ? gg_slopes_of(edges.edges, edges.count) : (gg_slopes){0},
                        naming->job->error);
}

static gg_status begin_draining(gg_naming *naming, const gg_id_range sides[2]) {
    const gg_reading *reading = naming->reading;
    free_words(naming);
    const uint64_t held = gg_id_bytes(&sides[0]) + gg_id_bytes(&sides[1]) + 2 * naming->count * sizeof *naming->places;
    return reading->drain->begin(reading->drain->user, reading->totals.rows, held);
}

static gg_status number(gg_id_range sides[2], gg_naming *naming, gg_file_part *part) {
    if (part) {
        part->tally.negative = naming->negative;
        part->tally.above_int64 = naming->above_int64;
    }
    if (!naming->words_seen && !(naming->negative && naming->above_int64))
        return gg_number_integers(sides, naming, naming->negative ? GG_SIGNED_BIAS : 0);
    if (part)
        return gg_needs_whole(part, GG_TEXT_IDS_OBSTACLE);
    if (!naming->text)
        gg_reading_note(naming->reading,
                        "all ids are text, in byte order, because some are negative and some are above "
                        "2^63 - 1, and no 64-bit type holds both");
    return gg_number_words(sides, naming);
}

gg_status gg_naming_finish(gg_naming *naming, gg_weight_use use, const gg_source *source) {
    gg_reading *out = naming->reading;
    gg_id_range sides[2] = {0};
    gg_status status = number(sides, naming, source->part);
    if (status == GG_ERROR_LIMIT || (uint64_t)sides[0].count + sides[1].count > GG_MAX_VERTICES)
        status = GG_FAIL_AT(source, 0, GG_ERROR_LIMIT, GG_TOO_MANY_IDS, GG_MAX_VERTICES);
    if (status != GG_OK) {
        gg_id_range_release(&sides[0]);
        gg_id_range_release(&sides[1]);
        return status;
    }
    out->edges.vertices = sides[0].count + sides[1].count;
    out->weighted = use == GG_NEED_WEIGHTS || naming->weights;
    out->ids = gg_id_map_of(&sides[0], out->bipartite ? &sides[1] : NULL, naming->job->error);
    if (!out->ids)
        return GG_ERROR_MEMORY;
    if (out->drain)
        GG_TRY(begin_draining(naming, sides));
    GG_TRY(gg_replay_blocks(naming, hand_over));
    return out->drain ? GG_OK : gg_find_slopes(out, naming->job);
}
