#include "loaders/table/vertex_rows.h"

#include "base/error.h"
#include "loaders/blocks.h"

#define SHORTEST_ROW (sizeof "1")

typedef struct reader {
    const gg_vertex_values *values;
    void *user;
    const gg_vertex_request *request;
    gg_source source;
    gg_vertex_table table;
    gg_arena *arenas; /* by worker */
} reader;

gg_status gg_find_cell_vertex(gg_vertex *out, gg_span cell, const gg_id_map *ids, gg_error *error) {
    if (memchr(cell.begin, '\0', gg_span_length(cell)))
        return GG_FAIL(error, GG_ERROR_FORMAT, "expected an id, found %s; mend or remove the row", gg_quote(cell).text);
    char *id = strndup(cell.begin, gg_span_length(cell));
    if (!id)
        return GG_FAIL(error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
    const gg_status status = gg_id_map_find(out, ids, id, error);
    free(id);
    return status;
}

static gg_status parse_entries(size_t *count, const reader *self, gg_chunk *chunk) {
    for (gg_span text = chunk->text; text.begin < text.end;) {
        gg_vertex_row row;
        GG_TRY(gg_take_vertex_row(&row, &text, &self->table, chunk->error));
        if (row.id.begin) {
            gg_vertex_entry *entry = (gg_vertex_entry *)chunk->scratch + *count;
            entry->line = (uint32_t)chunk->lines;
            GG_TRY(gg_find_cell_vertex(&entry->vertex, row.id, self->request->ids, chunk->error));
            GG_TRY(self->values->parse(entry, &row, self->table.delimiter, chunk));
            ++*count;
        }
        chunk->lines += 1 + row.breaks;
    }
    return GG_OK;
}

/* The rows above a fault are kept, since an earlier fault may show when they are collected. */
static gg_status parse_rows(const void *context, gg_chunk *chunk) {
    const reader *self = context;
    gg_vertex_batch *out = chunk->summary;
    size_t count = 0;
    const gg_status status = parse_entries(&count, self, chunk);
    out->entries = gg_keep(&self->arenas[chunk->worker], chunk->scratch, count * sizeof *out->entries);
    if (!out->entries)
        return GG_FAIL(chunk->error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
    out->count = count;
    return status;
}

static gg_status collect_rows(void *context, const void *batch, uint64_t first_line) {
    const reader *self = context;
    return self->values->collect(self->user, batch, &self->source, first_line);
}

static gg_status read_table(reader *self, const gg_job *job) {
    GG_TRY(gg_source_open(&self->source, self->request->path, NULL, job));
    GG_TRY(self->values->read_top(&self->table, &self->source, self->request->ids));
    GG_TRY(GG_NEW_ZEROED(self->arenas, (size_t)job->threads, job->error));
    const gg_scan scan = {
        .parse = parse_rows,
        .collect = collect_rows,
        .context = self,
        .summary_bytes = sizeof(gg_vertex_batch),
        .scratch_per_byte = sizeof(gg_vertex_entry) / SHORTEST_ROW,
        .chunk_bytes = self->request->chunk_bytes,
        .quotes = gg_scanned_quotes(self->table.delimiter),
    };
    const gg_status status = gg_scan_rows(&self->source, &scan);
    for (int i = 0; i < job->threads; i++)
        gg_arena_release(&self->arenas[i]);
    free(self->arenas);
    return status == GG_OK ? self->values->check_whole(self->user, &self->source) : status;
}

gg_status gg_read_vertex_rows(const gg_vertex_values *values, void *user, const gg_vertex_request *request,
                              const gg_job *job) {
    reader self = {.values = values, .user = user, .request = request};
    const gg_status status = gg_source_finish(&self.source, read_table(&self, job));
    gg_source_close(&self.source);
    return status;
}
