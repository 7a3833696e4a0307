/* What readers need to know of parts: where one lies, and how to say that a file has none. */
#ifndef GG_LOADERS_PART_BOUNDS_H
#define GG_LOADERS_PART_BOUNDS_H

#include "loaders/format.h"
#include "loaders/parts.h"

#define GG_TEXT_IDS_OBSTACLE "its ids are text"

/* Notes why the file has to be read whole, and returns a failure that only ends the reading. */
gg_status gg_needs_whole(gg_file_part *part, const char *obstacle);

/* Notes the format of a source that is read in part, unless it has no parts. */
gg_status gg_admit_part(const gg_source *source, const gg_format *format);

/* Moves a source from its first row to the first of its part, and sets where the part ends. */
gg_status gg_find_part_bounds(gg_source *source, uint64_t *end);

/* Stands for the part's file in messages, once that is closed. */
static inline gg_source gg_named_source(const gg_file_part *part, const gg_job *job) {
    return (gg_source){.name = part->path, .job = job, .descriptor = -1, .size = part->tally.file_bytes};
}

#endif
