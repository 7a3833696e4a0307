/* The steps of reading a snapshot, in their order. Each trusts only what those before it have checked. */
#ifndef GG_LOADERS_SNAPSHOT_READER_H
#define GG_LOADERS_SNAPSHOT_READER_H

#include <inttypes.h>

#include "base/error.h"
#include "graph/id_map.h"
#include "loaders/snapshot/checksum.h"
#include "loaders/snapshot/layout.h"
#include "loaders/snapshot/snapshot.h"
#include "loaders/source.h"

typedef struct gg_ggr_reader {
    gg_source *source;
    gg_snapshot *snapshot;
    gg_checksum_fn checksum;
    gg_ggr_header header;
    const gg_ggr_section *sections;
    const gg_ggr_section *parts[GG_PARTS]; /* NULL for those that the file lacks */
    gg_id_range ids[2];
    const gg_ggr_method *method; /* these two are NULL if the file lacks them */
    const gg_vertex *occupants;
    uint32_t keys[2]; /* of the fingerprint of symmetry */
} gg_ggr_reader;

#define GG_GGR_FAIL(reader, ...) GG_FAIL_AT((reader)->source, 0, GG_ERROR_FORMAT, __VA_ARGS__)

/* Bytes that are not those which were written. */
#define GG_GGR_DAMAGED(reader, format, ...)                                                                            \
    GG_GGR_FAIL(reader, "the snapshot is damaged: " format "; copy or convert it again", __VA_ARGS__)

/* Right checksums over wrong content. */
#define GG_GGR_INVALID(reader, format, ...)                                                                            \
    GG_GGR_FAIL(reader, "the snapshot was written wrongly: " format "; convert the graph again", __VA_ARGS__)

#define GG_GGR_NEWER(reader, format, ...)                                                                              \
    GG_GGR_FAIL(reader, "the snapshot is newer than gpugraph " GG_VERSION ": " format "; upgrade gpugraph", __VA_ARGS__)

/* Fills `header`, and all of the snapshot but its arrays. It consumes nothing. */
gg_status gg_ggr_read_header(gg_ggr_reader *reader);

/* Fails unless the header declares `bytes`, which is the size of the file. */
gg_status gg_ggr_check_size(const gg_ggr_reader *reader, uint64_t bytes);

/* Brings the whole file into the snapshot's image. */
gg_status gg_ggr_take_image(gg_ggr_reader *reader);

/* Has the pages of part of the image mapped in one go. False if the file cannot supply them. */
bool gg_ggr_prefault(const char *bytes, size_t length);

/* Fills `sections`, `parts`, `ids`, `method`, `occupants` and the snapshot's arrays. */
gg_status gg_ggr_read_index(gg_ggr_reader *reader);

/* It differs from run to run, so that no file can be made to suit the keys. A valid file passes with any. */
uint64_t gg_ggr_draw_seed(void);
void gg_ggr_set_keys(gg_ggr_reader *reader, uint64_t seed);

/* Verifies the checksum and the content of every block, on all threads. Without `arcs` it leaves out the sections that
 * go by arc, and those that it does not know. */
gg_status gg_ggr_check_blocks(const gg_ggr_reader *reader, bool arcs);

/* Fills the snapshot's `order` and `method`, unless the ordering is no permutation. */
gg_status gg_ggr_take_order(const gg_ggr_reader *reader);

/* What the blocks of a section add up to. */
typedef struct gg_ggr_tally {
    uint64_t loops;
    uint32_t imbalance; /* 0 if every arc has its mirror image */
} gg_ggr_tally;

/* Verifies the items of a section from `first` up to `end`, and the checksums of the blocks that hold them. */
gg_status gg_ggr_check_items(gg_ggr_tally *out, const gg_ggr_reader *reader, gg_part part, uint64_t first,
                             uint64_t end);

/* Judges what all the items of a section add up to. */
gg_status gg_ggr_check_tally(const gg_ggr_reader *reader, gg_part part, gg_ggr_tally tally);

/* Checks the items of a section from `begin` up to `end`, and returns what is wrong with them, or NULL. It looks back
 * into earlier blocks and never ahead, so the first fault in a file is always the true one. */
typedef const char *gg_ggr_check(const gg_ggr_reader *reader, gg_part part, uint64_t begin, uint64_t end,
                                 gg_ggr_tally *tally);

gg_ggr_check gg_ggr_check_offsets, gg_ggr_check_targets, gg_ggr_check_weights, gg_ggr_check_ids, gg_ggr_check_text,
    gg_ggr_check_method;

#endif
