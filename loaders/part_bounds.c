#include "loaders/part_bounds.h"

#include "base/error.h"
#include "base/text.h"
#include "loaders/chunks.h"

enum { PIECE_BYTES = 4096 };

gg_status gg_needs_whole(gg_file_part *part, const char *obstacle) {
    gg_append(part->tally.obstacle, sizeof part->tally.obstacle, "", obstacle);
    return GG_ERROR_FORMAT;
}

gg_status gg_admit_part(const gg_source *source, const gg_format *format) {
    gg_file_part *part = source->part;
    part->format = format;
    part->local_ids = format->takes_vertices;
    part->tally.file_bytes = source->size;
    if (format->conclude || format->binary)
        return GG_OK;
    (void)gg_needs_whole(part, "its format is ");
    return gg_needs_whole(part, format->name);
}

/* Where part `index` begins: at the first start of a line in or behind its even share of the bytes. */
static gg_status find_border(uint64_t *out, const gg_source *source, uint32_t index) {
    const uint64_t bytes = source->size - source->position;
    const uint32_t count = source->part->count;
    *out = source->position + bytes / count * index + bytes % count * index / count;
    while (*out > source->position && *out < source->size) {
        char piece[PIECE_BYTES];
        gg_error cause;
        const size_t length = gg_min(sizeof piece, source->size - *out + 1);
        if (gg_source_copy(source, *out - 1, length, piece, &cause) != GG_OK)
            return GG_FAIL_AT(source, 0, GG_ERROR_IO, "%s", cause.message);
        for (size_t i = 1; i < length; i++, ++*out)
            if (gg_begins_line(piece + i))
                return GG_OK;
    }
    return GG_OK;
}

gg_status gg_find_part_bounds(gg_source *source, uint64_t *end) {
    uint64_t begin = 0;
    GG_TRY(find_border(&begin, source, source->part->index));
    GG_TRY(find_border(end, source, source->part->index + 1));
    source->position = begin;
    return GG_OK;
}
