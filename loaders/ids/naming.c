/* The half of naming that joins the chunks' blocks into a reading. */
#include "loaders/ids/naming.h"

#include <inttypes.h>

#include "base/error.h"
#include "loaders/blocks.h"
#include "loaders/ids/ranking.h"
#include "loaders/ids/renumber.h"
#include "loaders/part_bounds.h"

gg_status gg_naming_begin(gg_naming *naming, gg_reading *reading, const gg_job *job) {
    *naming = (gg_naming){.reading = reading, .job = job};
    GG_TRY(GG_NEW_ZEROED(naming->arenas, (size_t)job->threads, job->error));
    naming->words[0] = gg_dictionary_new(job);
    naming->words[1] = reading->bipartite ? gg_dictionary_new(job) : naming->words[0];
    return naming->words[0] && naming->words[1] ? GG_OK : GG_ERROR_MEMORY;
}

void gg_naming_release(gg_naming *naming) {
    if (naming->words[1] != naming->words[0])
        gg_dictionary_free(naming->words[1]);
    gg_dictionary_free(naming->words[0]);
    for (int i = 0; naming->arenas && i < naming->job->threads; i++)
        gg_arena_release(&naming->arenas[i]);
    free(naming->arenas);
    free(naming->blocks);
}

gg_status gg_naming_collect(gg_naming *naming, const gg_named_block *block, const gg_source *source,
                            uint64_t first_line) {
    uint64_t *rows = &naming->reading->totals.rows;
    if (source->part && block->text)
        return gg_needs_whole(source->part, GG_TEXT_IDS_OBSTACLE);
    if (block->lowers.count == 0)
        return GG_OK;
    if (block->text_line && !naming->text && *rows + block->text_row > 1)
        gg_reading_note(naming->reading,
                        "all ids are text, in byte order, because %s in line %" PRIu64
                        " of %s is no plain integer; mend that row if they should be numbers",
                        block->text_id.text, first_line + block->text_line - 1, source->name);
    naming->text |= block->text_line > 0;
    *rows += block->kind == GG_EDGE_ROWS ? block->lowers.count : 0;
    gg_named_block *grown = gg_make_room(naming->blocks, naming->count, sizeof *grown, naming->job->error);
    if (!grown)
        return GG_ERROR_MEMORY;
    naming->blocks = grown;
    naming->blocks[naming->count++] = *block;
    return GG_OK;
}

static gg_status hand_over_edges(const gg_naming *naming, gg_weight_use use) {
    gg_reading *out = naming->reading;
    out->weighted = use == GG_NEED_WEIGHTS;
    for (size_t i = 0; i < naming->count; i++)
        out->weighted |= naming->blocks[i].lowers.weights != NULL;
    for (const gg_named_block *block = naming->blocks; block != naming->blocks + naming->count; block++) {
        gg_edge_block edges = block->lowers;
        if (block->kind != GG_EDGE_ROWS)
            continue;
        out->weightless_rows += edges.weights ? block->weightless_rows : out->weighted * edges.count;
        if (out->weighted && !edges.weights)
            GG_TRY(gg_weigh_as_one(&edges, &out->edges.arenas[0], naming->job->error));
        GG_TRY(gg_add_block(out, edges, (gg_slopes){0}, naming->job->error)); /* slopes wait for the numbering */
    }
    return GG_OK;
}

static gg_status number(gg_id_range sides[2], gg_naming *naming, gg_file_part *part) {
    bool text = false;
    bool negative = false;
    bool above_int64 = false;
    for (size_t i = 0; i < naming->count; i++) {
        text |= naming->blocks[i].text;
        negative |= naming->blocks[i].negative;
        above_int64 |= naming->blocks[i].above_int64;
    }
    if (part) {
        part->tally.negative = negative;
        part->tally.above_int64 = above_int64;
    }
    if (!text && !(negative && above_int64))
        return gg_number_integers(sides, naming, negative ? GG_SIGNED_BIAS : 0);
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
    GG_TRY(hand_over_edges(naming, use));
    gg_status status = number(sides, naming, source->part);
    if (status == GG_ERROR_LIMIT || (uint64_t)sides[0].count + sides[1].count > GG_MAX_VERTICES)
        status = GG_FAIL_AT(source, 0, GG_ERROR_LIMIT, GG_TOO_MANY_IDS, GG_MAX_VERTICES);
    if (status != GG_OK) {
        gg_id_range_release(&sides[0]);
        gg_id_range_release(&sides[1]);
        return status;
    }
    out->edges.vertices = sides[0].count + sides[1].count;
    out->ids = gg_id_map_of(&sides[0], out->bipartite ? &sides[1] : NULL, naming->job->error);
    return out->ids ? gg_find_slopes(out, naming->job) : GG_ERROR_MEMORY;
}
