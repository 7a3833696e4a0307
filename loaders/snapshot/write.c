/* Writing a .ggr snapshot. The checksums come before the sections, so all threads hash first, and then the arrays go
 * out as they lie in memory. Nothing in the file depends on the time, the threads or the back end. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/text.h"
#include "loaders/snapshot/checksum.h"
#include "loaders/snapshot/layout.h"
#include "loaders/snapshot/snapshot.h"
#include "loaders/write/writers.h"

enum { BLOCK_SHIFT = 18, BLOCK_BYTES = 1 << BLOCK_SHIFT }; /* it stays in a core's cache while it is checked */
enum { PAGE_BYTES = 4096, PIECE_BYTES = 2 << 20 };         /* the most that one fault maps */

typedef struct plan {
    gg_ggr_header header;
    gg_ggr_section sections[GG_PARTS];
    const char *contents[GG_PARTS]; /* by section */
    const gg_snapshot *image;
    gg_ggr_method method;
    gg_checksum_fn checksum;
    uint64_t *index; /* the table, and then `checksums` */
    uint64_t *checksums;
} plan;

static void add_section(plan *file, gg_part part, const void *items, uint64_t count, uint32_t item_bytes) {
    gg_ggr_section *section = &file->sections[file->header.sections];
    *section = (gg_ggr_section){.flags = GG_GGR_REQUIRED, .item_bytes = item_bytes, .bytes = count * item_bytes};
    memcpy(section->name, gg_part_name(part), sizeof section->name);
    file->contents[file->header.sections++] = items;
    file->header.blocks += gg_ggr_blocks_in(&file->header, section);
}

/* The same ids give the same bytes, whichever reader found them: signed only if one is negative, and listed only if
 * they have gaps. */
static void add_ids(plan *file, const gg_id_range *ids, unsigned side) {
    if (ids->count == 0)
        return;
    if (ids->text) {
        file->header.id_kinds[side] = GG_GGR_TEXT_IDS;
        add_section(file, GG_PART_IDS + side, ids->steps, (uint64_t)ids->count + 1, sizeof *ids->steps);
        add_section(file, GG_PART_TEXT + side, ids->text, ids->steps[ids->count], 1);
        return;
    }
    file->header.id_kinds[side] = ids->first < ids->bias ? GG_GGR_SIGNED_IDS : GG_GGR_UNSIGNED_IDS;
    file->header.first_ids[side] = ids->first - ids->bias;
    if (ids->steps && ids->steps[ids->count - 1] >= ids->count)
        add_section(file, GG_PART_IDS + side, ids->steps, ids->count, sizeof *ids->steps);
}

static void add_order(plan *file, const gg_write_request *request) {
    const gg_order_origin *method = &request->method;
    if (!method->name)
        return;
    file->method = (gg_ggr_method){.parts = method->parts, .edge_cut = method->edge_cut};
    gg_append(file->method.name, sizeof file->method.name, "", method->name);
    add_section(file, GG_PART_METHOD, &file->method, 1, sizeof file->method);
    if (request->order.occupants)
        add_section(file, GG_PART_ORDER, request->order.occupants, request->csr->vertices, sizeof(gg_vertex));
}

static gg_ggr_header header_of(const gg_write_request *request) {
    const gg_origin *origin = &request->origin;
    const bool weighted = request->csr->weights != NULL;
    gg_ggr_header header = {
        .version = GG_GGR_VERSION,
        .flags = (origin->symmetric ? GG_GGR_SYMMETRIC : 0U) | (request->directed ? 0U : GG_GGR_UNDIRECTED) |
                 (gg_id_map_is_bipartite(request->ids) ? GG_GGR_BIPARTITE : 0U) |
                 (origin->one_way ? GG_GGR_ONE_WAY : 0U),
        .vertices = request->csr->vertices,
        .arcs = request->csr->arcs,
        .loops = origin->loops,
        .duplicates = origin->duplicates,
        .weightless_rows = weighted ? origin->weightless_rows : 0,
        .right_vertices = gg_id_map_side(request->ids, 1)->count,
        .block_shift = BLOCK_SHIFT,
        .merging = (uint8_t)(weighted && origin->merging.mattered ? origin->merging.rule + 1 : 0),
    };
    memcpy(header.signature, GG_GGR_SIGNATURE, sizeof header.signature);
    return header;
}

static void lay_out(plan *file, const gg_write_request *request) {
    const gg_csr *csr = request->csr;
    file->header = header_of(request);
    add_section(file, GG_PART_OFFSETS, csr->offsets, (uint64_t)csr->vertices + 1, (uint32_t)gg_csr_offset_size(csr));
    add_section(file, GG_PART_TARGETS, csr->targets, csr->arcs, sizeof *csr->targets);
    if (csr->weights)
        add_section(file, GG_PART_WEIGHTS, csr->weights, csr->arcs, sizeof *csr->weights);
    if (csr->weights && csr->minima)
        add_section(file, GG_PART_MINIMA, csr->minima, csr->arcs, sizeof *csr->minima);
    add_ids(file, gg_id_map_side(request->ids, 0), 0);
    add_ids(file, gg_id_map_side(request->ids, 1), 1);
    add_order(file, request);
    uint64_t end = sizeof file->header + gg_ggr_index_bytes(&file->header);
    for (gg_ggr_section *section = file->sections; section < file->sections + file->header.sections; section++) {
        const uint64_t alignment = section->bytes >= PAGE_BYTES ? PAGE_BYTES : GG_GGR_ALIGNMENT;
        section->offset = gg_divide_up(end, alignment) * alignment;
        end = section->offset + section->bytes;
    }
    file->header.file_bytes = end;
}

static size_t pieces_in(const gg_ggr_section *section) {
    return gg_divide_up(section->bytes, PIECE_BYTES);
}

static bool hash_piece(void *context, size_t piece, int worker) {
    (void)worker;
    const plan *file = context;
    const gg_ggr_section *section = file->sections;
    uint64_t *checksums = file->checksums;
    for (; piece >= pieces_in(section); piece -= pieces_in(section++))
        checksums += gg_ggr_blocks_in(&file->header, section);
    const char *bytes = file->contents[section - file->sections];
    const uint64_t begin = piece * PIECE_BYTES;
    const uint64_t end = gg_min(begin + PIECE_BYTES, section->bytes);
    for (uint64_t at = begin; at < end; at += BLOCK_BYTES)
        checksums[at / BLOCK_BYTES] = file->checksum(bytes + at, gg_min(BLOCK_BYTES, end - at));
    gg_snapshot_unload(file->image, bytes + begin, end - begin);
    return true;
}

static gg_status seal(plan *file, const gg_job *job) {
    gg_ggr_header *header = &file->header;
    GG_TRY(GG_NEW(file->index, gg_ggr_index_bytes(header) / sizeof *file->index, job->error));
    file->checksums = mempcpy(file->index, file->sections, header->sections * sizeof *file->sections);
    size_t pieces = 0;
    for (size_t i = 0; i < header->sections; i++)
        pieces += pieces_in(&file->sections[i]);
    gg_job team = *job;
    if (file->image && file->image->spilled)
        team.threads = (int)gg_min((uint64_t)job->threads, (uint64_t)file->image->most_threads);
    GG_TRY(gg_parallel_for(&team, "making checksums", pieces, hash_piece, file));
    header->index_checksum = file->checksum(file->index, gg_ggr_index_bytes(header));
    header->checksum = file->checksum(header, offsetof(gg_ggr_header, checksum));
    return GG_OK;
}

static gg_status send(const gg_output *output, const plan *file, const gg_job *job) {
    static const char padding[PAGE_BYTES];
    const gg_ggr_header *header = &file->header;
    GG_TRY(gg_output_write(output, header, sizeof *header, job));
    GG_TRY(gg_output_write(output, file->index, gg_ggr_index_bytes(header), job));
    uint64_t end = sizeof *header + gg_ggr_index_bytes(header);
    for (size_t i = 0; i < header->sections; i++) {
        const gg_ggr_section *section = &file->sections[i];
        GG_TRY(gg_output_write(output, padding, section->offset - end, job));
        for (uint64_t at = 0; at < section->bytes; at += PIECE_BYTES) {
            GG_TRY(gg_job_report(job, "writing", section->offset + at, header->file_bytes));
            const size_t length = gg_min(PIECE_BYTES, section->bytes - at);
            GG_TRY(gg_output_write(output, file->contents[i] + at, length, job));
            gg_snapshot_unload(file->image, file->contents[i] + at, length);
        }
        end = section->offset + section->bytes;
    }
    return GG_OK;
}

static gg_status write_snapshot(const gg_output *output, const gg_write_request *request, const gg_job *job) {
    plan file = {.image = request->image};
    GG_TRY(gg_find_checksum(&file.checksum, request->path, job->error));
    lay_out(&file, request);
    gg_status status = seal(&file, job);
    if (status == GG_OK)
        status = send(output, &file, job);
    free(file.index);
    return status;
}

static const char *const extensions[] = {".ggr", NULL};

const gg_writer gg_ggr_writer = {.name = "ggr", .extensions = extensions, .write = write_snapshot};
