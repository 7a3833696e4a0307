/* A snapshot's table of sections: that they tile the file, and that each has the size which the header implies. */
#include "loaders/snapshot/reader.h"

static bool is_zero(const char *bytes, uint64_t length) {
    return length == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, length - 1) == 0);
}

/* `end` is that of the section before. No checksum covers the gap, so it has to be zero. */
static gg_status check_place(const gg_ggr_reader *reader, const gg_ggr_section *section, uint64_t end) {
    const uint64_t size = reader->header.file_bytes;
    if (section->offset < end || section->offset % GG_GGR_ALIGNMENT || section->offset > size ||
        section->bytes > size - section->offset)
        return GG_GGR_INVALID(reader, "the section \"%.8s\" is out of place", section->name);
    if (!is_zero((const char *)reader->snapshot->image + end, section->offset - end))
        return GG_GGR_DAMAGED(reader, "the padding before byte %" PRIu64 " is not zero", section->offset);
    return GG_OK;
}

static gg_status identify(gg_ggr_reader *reader, const gg_ggr_section *section) {
    gg_part part = 0;
    while (part < GG_PARTS && memcmp(section->name, gg_part_name(part), sizeof section->name) != 0)
        part++;
    if (section->flags > GG_GGR_REQUIRED || (part == GG_PARTS && section->flags == GG_GGR_REQUIRED))
        return GG_GGR_NEWER(reader, "it needs a reader that knows its section \"%.8s\"", section->name);
    if (part == GG_PARTS)
        return GG_OK;
    if (reader->parts[part])
        return GG_GGR_INVALID(reader, "it has the section \"%.8s\" twice", section->name);
    reader->parts[part] = section;
    return GG_OK;
}

static gg_status read_table(gg_ggr_reader *reader) {
    const gg_ggr_header *header = &reader->header;
    reader->sections = (const gg_ggr_section *)((const gg_ggr_header *)reader->snapshot->image + 1);
    if (reader->checksum(reader->sections, gg_ggr_index_bytes(header)) != header->index_checksum)
        return GG_GGR_DAMAGED(reader, "%s", "its index fails its checksum");
    uint64_t end = sizeof *header + gg_ggr_index_bytes(header);
    uint64_t blocks = 0;
    for (const gg_ggr_section *section = reader->sections; section < reader->sections + header->sections; section++) {
        GG_TRY(check_place(reader, section, end));
        GG_TRY(identify(reader, section));
        end = section->offset + section->bytes;
        blocks += gg_ggr_blocks_in(header, section);
    }
    if (end != header->file_bytes || blocks != header->blocks)
        return GG_GGR_INVALID(reader, "%s", "its sections do not add up to the file");
    return GG_OK;
}

typedef enum presence { NEVER, PERHAPS, ALWAYS } presence;

static gg_status check_part(const gg_ggr_reader *reader, gg_part part, presence wanted, uint64_t items,
                            size_t item_bytes) {
    const gg_ggr_section *section = reader->parts[part];
    if (wanted == (section ? NEVER : ALWAYS))
        return GG_GGR_INVALID(reader, "the section \"%s\" %s", gg_part_name(part),
                              section ? "contradicts the header" : "is missing");
    if (section && (section->item_bytes != item_bytes || section->bytes != items * item_bytes))
        return GG_GGR_INVALID(reader, "the section \"%s\" has the wrong size", gg_part_name(part));
    return GG_OK;
}

static void *items_of(const gg_ggr_reader *reader, gg_part part) {
    return reader->parts[part] ? (char *)reader->snapshot->image + reader->parts[part]->offset : NULL;
}

static gg_status find_rows(const gg_ggr_reader *reader) {
    gg_csr *csr = &reader->snapshot->csr;
    const gg_merging merging = reader->snapshot->origin.merging;
    const bool may_have_minima = merging.mattered && merging.rule == GG_DUPLICATES_BY_USE;
    csr->wide = reader->parts[GG_PART_OFFSETS] && reader->parts[GG_PART_OFFSETS]->item_bytes == sizeof(uint64_t);
    GG_TRY(check_part(reader, GG_PART_OFFSETS, ALWAYS, (uint64_t)csr->vertices + 1, gg_csr_offset_size(csr)));
    GG_TRY(check_part(reader, GG_PART_TARGETS, ALWAYS, csr->arcs, sizeof(gg_vertex)));
    GG_TRY(check_part(reader, GG_PART_WEIGHTS, merging.mattered ? ALWAYS : PERHAPS, csr->arcs, sizeof(double)));
    GG_TRY(check_part(reader, GG_PART_MINIMA, may_have_minima ? PERHAPS : NEVER, csr->arcs, sizeof(double)));
    csr->offsets = items_of(reader, GG_PART_OFFSETS);
    csr->targets = items_of(reader, GG_PART_TARGETS);
    csr->weights = items_of(reader, GG_PART_WEIGHTS);
    csr->minima = items_of(reader, GG_PART_MINIMA);
    csr->borrowed = GG_ALL_ARRAYS;
    return GG_OK;
}

static gg_status find_ids(gg_ggr_reader *reader, unsigned side) {
    const gg_ggr_header *header = &reader->header;
    const uint64_t count = side ? header->right_vertices : header->vertices - header->right_vertices;
    const uint64_t bias = header->id_kinds[side] == GG_GGR_SIGNED_IDS ? GG_SIGNED_BIAS : 0;
    const bool text = header->id_kinds[side] == GG_GGR_TEXT_IDS;
    const gg_ggr_section *bytes = reader->parts[GG_PART_TEXT + side];
    GG_TRY(check_part(reader, GG_PART_IDS + side, text ? ALWAYS : PERHAPS, count + text, sizeof(uint64_t)));
    GG_TRY(check_part(reader, GG_PART_TEXT + side, text ? ALWAYS : NEVER, bytes ? bytes->bytes : 0, 1));
    reader->ids[side] = (gg_id_range){.count = (uint32_t)count,
                                      .bias = bias,
                                      .first = header->first_ids[side] + bias,
                                      .steps = items_of(reader, GG_PART_IDS + side),
                                      .text = items_of(reader, GG_PART_TEXT + side),
                                      .borrowed = true};
    if (count == 0 && (header->id_kinds[side] != GG_GGR_UNSIGNED_IDS || reader->ids[side].steps))
        return GG_GGR_INVALID(reader, "%s", "it has ids for a side without vertices");
    if (text && header->first_ids[side] != 0)
        return GG_GGR_INVALID(reader, "%s", "it has a least integer for ids that are text");
    if (gg_excess(count, 1) > UINT64_MAX - reader->ids[side].first)
        return GG_GGR_INVALID(reader, "%s", "its ids do not fit 64 bits");
    return GG_OK;
}

static gg_status find_order(gg_ggr_reader *reader) {
    GG_TRY(check_part(reader, GG_PART_ORDER, PERHAPS, reader->header.vertices, sizeof(gg_vertex)));
    GG_TRY(
        check_part(reader, GG_PART_METHOD, reader->parts[GG_PART_ORDER] ? ALWAYS : PERHAPS, 1, sizeof(gg_ggr_method)));
    reader->occupants = items_of(reader, GG_PART_ORDER);
    reader->method = items_of(reader, GG_PART_METHOD);
    return GG_OK;
}

gg_status gg_ggr_read_index(gg_ggr_reader *reader) {
    GG_TRY(read_table(reader));
    GG_TRY(find_rows(reader));
    GG_TRY(find_order(reader));
    GG_TRY(find_ids(reader, 0));
    return find_ids(reader, 1);
}
