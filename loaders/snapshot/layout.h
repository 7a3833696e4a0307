/* The bytes of a snapshot: a header, an index of sections and of their blocks' checksums, and the sections.
 * docs/snapshots.md is the specification. Files exist, so no value here may ever change. */
#ifndef GG_LOADERS_SNAPSHOT_LAYOUT_H
#define GG_LOADERS_SNAPSHOT_LAYOUT_H

#include <stddef.h>

#include "base/arithmetic.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a snapshot is little-endian, and is used as it lies");

#define GG_GGR_SIGNATURE "\x89GGR\r\n\x1A\n"

enum { GG_GGR_VERSION = 1, GG_GGR_ALIGNMENT = 64, GG_GGR_MAX_SECTIONS = 1024 };
enum { GG_GGR_MIN_BLOCK_SHIFT = 6, GG_GGR_MAX_BLOCK_SHIFT = 30 };

enum {
    GG_GGR_SYMMETRIC = 1,
    GG_GGR_UNDIRECTED = 2,
    GG_GGR_BIPARTITE = 4,
    GG_GGR_ONE_WAY = 8,
    GG_GGR_KNOWN_FLAGS = 15,
};

enum { GG_GGR_UNSIGNED_IDS, GG_GGR_SIGNED_IDS, GG_GGR_TEXT_IDS };

/* In a header, `merging` is 0 if the rule did not matter, and otherwise one more than its gg_duplicates. */
enum { GG_GGR_MAX_MERGING = 5 };

typedef struct gg_ggr_header {
    char signature[8];
    uint32_t version, flags;
    uint64_t file_bytes;
    uint64_t vertices, arcs, loops, duplicates, weightless_rows;
    uint64_t right_vertices;
    uint64_t first_ids[2];
    uint64_t blocks;
    uint32_t sections;
    uint8_t block_shift, merging, id_kinds[2];
    uint64_t reserved;
    uint64_t index_checksum, checksum;
} gg_ggr_header;

enum { GG_GGR_REQUIRED = 1 };

typedef struct gg_ggr_section {
    char name[8];
    uint32_t flags, item_bytes;
    uint64_t offset, bytes;
} gg_ggr_section;

/* The one item of the section "method". */
typedef struct gg_ggr_method {
    char name[32];
    uint64_t parts, edge_cut;
} gg_ggr_method;

_Static_assert(sizeof(gg_ggr_header) == 128 && sizeof(gg_ggr_section) == 32 && sizeof(gg_ggr_method) == 48,
               "they have no padding");

/* The sections that this version knows. Each is checked with the help of those before it. */
typedef enum gg_part {
    GG_PART_METHOD,
    GG_PART_ORDER,
    GG_PART_OFFSETS,
    GG_PART_TARGETS,
    GG_PART_WEIGHTS,
    GG_PART_MINIMA,
    GG_PART_IDS,
    GG_PART_RIGHT_IDS,
    GG_PART_TEXT,
    GG_PART_RIGHT_TEXT,
    GG_PARTS,
} gg_part;

/* Padded with NUL to the length of a section's name. */
static inline const char *gg_part_name(gg_part part) {
    static const char names[GG_PARTS][8] = {"method", "order", "offsets", "targets", "weights",
                                            "minima", "ids",   "r-ids",   "text",    "r-text"};
    return names[part];
}

static inline uint64_t gg_ggr_index_bytes(const gg_ggr_header *header) {
    return header->sections * sizeof(gg_ggr_section) + header->blocks * sizeof(uint64_t);
}

static inline uint64_t gg_ggr_blocks_in(const gg_ggr_header *header, const gg_ggr_section *section) {
    return gg_divide_up(section->bytes, (uint64_t)1 << header->block_shift);
}

#endif
