/* Matrix Market (Boisvert, Pozo and Remington, NIST). The entry in row i and column j is the edge i -> j.
 *
 * A line goes first to a fast path that knows only well-formed entries. Any other line goes to a careful path, which
 * takes it field by field and says what is wrong. Values are checked, and kept only if weights are wanted. */
#include <inttypes.h>

#include "base/error.h"
#include "loaders/blocks.h"
#include "loaders/format.h"
#include "loaders/mtx_entry.h"
#include "loaders/part_bounds.h"
#include "loaders/scanner.h"
#include "loaders/weight.h"

#define SHORTEST_ENTRY (sizeof "1 1")
#define BYTES_AN_EDGE (sizeof "1") /* at the least: an array's entry, or half of an entry with a mirror image */

typedef struct reader {
    gg_mtx_header header;
    gg_weight_use use; /* GG_NO_WEIGHTS unless the reading gets weights */
    bool negated;      /* whether an entry's mirror image is listed too, with the opposite weight */
    gg_reading *out;
    gg_error *error;
} reader;

typedef struct summary {
    gg_edge_block block;
    gg_slopes slopes;
    uint64_t entries, zeros;
    gg_mtx_losses losses;
} summary;

/* Adds the mirror images that a symmetry implies, each behind its entry, so that the order of rows does not depend on
 * where the text was cut. The block has room for twice the entries. */
static void add_images(gg_edge_block *block, bool negated) {
    const size_t entries = block->count;
    for (size_t i = 0; i < entries; i++)
        block->count += block->edges[i].from != block->edges[i].to;
    for (size_t i = entries, place = block->count; i-- > 0;) {
        const gg_edge entry = block->edges[i];
        const bool image = entry.from != entry.to;
        place -= 1 + image;
        block->edges[place + image] = (gg_edge){entry.to, entry.from};
        block->edges[place] = entry;
        if (block->weights) {
            const double weight = block->weights[i];
            block->weights[place + image] = negated ? 0 - weight : weight;
            block->weights[place] = weight;
        }
    }
}

static gg_status keep_entries(summary *out, const reader *self, gg_edge_block block, int worker, gg_error *error) {
    const bool bipartite = self->out->bipartite;
    if (self->header.values == 0 && block.weights)
        for (size_t i = 0; i < block.count; i++)
            block.weights[i] = 1;
    if (self->negated || (bipartite && self->header.symmetry != GG_MTX_GENERAL))
        add_images(&block, self->negated);
    for (size_t i = 0; bipartite && i < block.count; i++)
        block.edges[i].to += self->header.rows;
    out->slopes = gg_slopes_of(block.edges, block.count);
    return gg_keep_block(&out->block, &self->out->edges.arenas[worker], block, error);
}

static gg_status parse_entries(const void *context, gg_chunk *chunk) {
    const reader *self = context;
    const gg_mtx_header *header = &self->header;
    summary *out = chunk->summary;
    gg_edge_block block = {.edges = chunk->scratch};
    if (self->use)
        block.weights = (double *)(block.edges + gg_span_length(chunk->text) / BYTES_AN_EDGE);
    for (gg_span text = chunk->text; text.begin < text.end; chunk->lines++) {
        const size_t plain = gg_mtx_add_plain_entries(block, &text, header, self->use);
        block.count += plain;
        chunk->lines += plain;
        if (text.begin == text.end)
            break;
        const gg_span line = gg_take_line(&text);
        if (!gg_is_row(line))
            continue;
        gg_mtx_entry entry;
        GG_TRY(gg_mtx_read_entry(&entry, &out->losses, line, header, self->use, chunk->error));
        out->zeros += entry.is_zero;
        if (block.weights)
            block.weights[block.count] = entry.weight;
        block.edges[block.count++] = entry.edge;
    }
    out->entries = block.count;
    if (!header->array)
        return keep_entries(out, self, block, chunk->worker, chunk->error);
    block.edges = NULL;
    return gg_keep_block(&out->block, &self->out->edges.arenas[chunk->worker], block, chunk->error);
}

static gg_status collect_entries(void *context, const void *yield, uint64_t first_line) {
    (void)first_line;
    reader *self = context;
    const summary *chunk = yield;
    self->out->totals.rows += chunk->entries;
    self->out->totals.zeros += chunk->zeros;
    gg_add_losses(&self->out->totals.losses, chunk->losses);
    return gg_add_block(self->out, chunk->block, chunk->slopes, self->error);
}

/* Gives a block of an array its edges, from the entry `*next` on. */
static gg_status list_block(gg_edge_block *block, reader *self, gg_edge *next, gg_edge_block scratch) {
    const gg_mtx_header *header = &self->header;
    const bool triangle = header->symmetry != GG_MTX_GENERAL;
    const gg_vertex below = header->symmetry == GG_MTX_SKEW_SYMMETRIC;
    scratch.count = block->count;
    for (size_t i = 0; i < block->count; i++) {
        scratch.edges[i] = *next;
        if (scratch.weights)
            scratch.weights[i] = block->weights[i];
        if (++next->from == header->rows)
            *next = (gg_edge){triangle ? next->to + 1 + below : 0, next->to + 1};
    }
    summary listed = {0};
    GG_TRY(keep_entries(&listed, self, scratch, 0, self->error));
    *block = listed.block;
    self->out->rises |= listed.slopes.rises;
    self->out->falls |= listed.slopes.falls;
    return GG_OK;
}

/* An array has an edge for each stored entry, so its shape alone says which they are. Until now its blocks have had
 * only counts and weights. */
static gg_status list_array(reader *self, const gg_job *job) {
    const gg_edge_list *list = &self->out->edges;
    size_t room = 0;
    for (size_t i = 0; i < list->block_count; i++)
        room = gg_max(room, 2 * list->blocks[i].count);
    gg_edge_block scratch = {0};
    gg_status status = GG_NEW(scratch.edges, room, job->error);
    if (status == GG_OK && self->use)
        status = GG_NEW(scratch.weights, room, job->error);
    gg_edge next = {self->header.symmetry == GG_MTX_SKEW_SYMMETRIC, 0}; /* whose diagonal is not stored */
    for (size_t i = 0; i < list->block_count && status == GG_OK; i++) {
        status = list_block(&list->blocks[i], self, &next, scratch);
        if (status == GG_OK)
            status = gg_job_report(job, "listing entries", i, list->block_count);
    }
    free(scratch.edges);
    free(scratch.weights);
    return status;
}

static gg_status require_real_weights(const gg_mtx_header *header, const gg_source *source) {
    if (header->values > 1)
        return GG_FAIL_AT(source, header->banner_line, GG_ERROR_FORMAT,
                          "the matrix is complex, and a weight is one real number; " GG_UNWEIGHTED_ADVICE);
    if (header->symmetry == GG_MTX_SKEW_SYMMETRIC)
        return GG_FAIL_AT(source, header->banner_line, GG_ERROR_FORMAT,
                          "the matrix is skew-symmetric, so half of its weights are negative; " GG_UNWEIGHTED_ADVICE);
    return GG_OK;
}

/* No undirected edge weighs w one way and -w the other, so a skew-symmetric matrix keeps its values only as arcs. */
static void keep_skew_values(reader *self, const gg_read_request *request) {
    gg_reading *out = self->out;
    self->negated = out->bipartite || request->direction != GG_UNDIRECTED;
    if (!self->negated) {
        gg_reading_note(out, "the matrix is skew-symmetric, and each edge has the weight of its stored entry; without "
                             "--undirected the opposite weights are kept too");
    } else if (!out->bipartite) {
        out->direction = GG_DIRECTED;
        gg_reading_note(out, "the matrix is skew-symmetric, so each entry became two arcs of opposite weights; "
                             "--undirected keeps one edge for it");
    }
}

static gg_status take_header(reader *self, gg_source *source, const gg_read_request *request) {
    static const char *const reasons[] = {"the file says general", "the file says symmetric",
                                          "the file says skew-symmetric", "the file says hermitian"};
    gg_reading *out = self->out;
    const gg_mtx_header *header = &self->header;
    GG_TRY(gg_mtx_read_header(&self->header, source, out->bipartite));
    if (source->part && header->array)
        return gg_needs_whole(source->part, "it is a dense array");
    if (out->drain && header->array)
        return gg_refuse_drain(out->drain, source, "a dense array");
    out->totals = (gg_totals){.declared = header->entries, .declared_line = header->size_line};
    self->use = request->weights == GG_ANY_WEIGHTS && header->values == 0 ? GG_NO_WEIGHTS : request->weights;
    if (self->use == GG_NEED_WEIGHTS)
        GG_TRY(require_real_weights(header, source));
    out->weighted = self->use != GG_NO_WEIGHTS;
    out->direction = header->symmetry == GG_MTX_GENERAL ? GG_DIRECTED : GG_UNDIRECTED;
    out->direction_reason = reasons[header->symmetry];
    if (self->use == GG_ANY_WEIGHTS && header->symmetry == GG_MTX_SKEW_SYMMETRIC)
        keep_skew_values(self, request);
    return GG_OK;
}

static gg_status conclude(gg_reading *reading, const gg_source *source, gg_weight_use weights) {
    const gg_totals *totals = &reading->totals;
    if (totals->rows != totals->declared)
        return GG_FAIL_AT(source, totals->declared_line, GG_ERROR_FORMAT,
                          "the size line declares %" PRIu64 " entries and the file has %" PRIu64 "; %s",
                          totals->declared, totals->rows,
                          totals->rows < totals->declared ? "it may be cut off, so get it again or mend the size line"
                                                          : "mend the size line or remove the extra entries");
    if (totals->zeros > 0)
        gg_explain(&reading->warning,
                   "%s is a dense array, so every entry is an edge, and %" PRIu64 " of the %" PRIu64
                   " are zeros; to leave those out, save it as a sparse matrix, which has the coordinate layout",
                   source->name, totals->zeros, totals->rows);
    if (weights != GG_NO_WEIGHTS)
        gg_mtx_note_losses(reading, totals->losses);
    return GG_OK;
}

static gg_status read_mtx(gg_reading *out, gg_source *source, const gg_read_request *request) {
    reader self = {.out = out, .error = source->job->error};
    const gg_mtx_header *header = &self.header;
    GG_TRY(take_header(&self, source, request));
    out->edges.vertices = out->bipartite ? header->rows + header->columns : header->rows;
    GG_TRY(
        gg_announce_declared_rows(out, source, request, header->entries, header->array ? sizeof "1" : SHORTEST_ENTRY));

    const gg_scan scan = {
        .parse = parse_entries,
        .collect = collect_entries,
        .context = &self,
        .summary_bytes = sizeof(summary),
        .scratch_per_byte = (sizeof(gg_edge) + (self.use ? sizeof(double) : 0)) / BYTES_AN_EDGE,
        .chunk_bytes = request->chunk_bytes,
    };
    GG_TRY(gg_scan_rows(source, &scan));
    if (!source->part)
        GG_TRY(conclude(out, source, request->weights));
    if (header->array)
        GG_TRY(list_array(&self, source->job));
    out->weightless_rows = self.use && header->values == 0 ? out->totals.rows : 0;

    const gg_id_range rows = {.count = header->rows, .first = 1};
    const gg_id_range columns = {.count = header->columns, .first = 1};
    out->ids = gg_id_map_of(&rows, out->bipartite ? &columns : NULL, self.error);
    return out->ids ? GG_OK : GG_ERROR_MEMORY;
}

static const char *const extensions[] = {".mtx", NULL};

const gg_format gg_mtx_format = {.name = "mtx",
                                 .extensions = extensions,
                                 .claims = gg_mtx_claims,
                                 .read = read_mtx,
                                 .conclude = conclude,
                                 .drains = true};
