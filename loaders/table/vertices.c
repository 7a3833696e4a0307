#include "loaders/table/vertices.h"

#include "base/error.h"
#include "loaders/table/vertex_table.h"

#define SHORTEST_ROW (sizeof "1")

typedef struct reader {
    gg_naming *naming;
    gg_source source;
    gg_vertex_table table;
} reader;

typedef struct summary {
    gg_named_block sides[2];
} summary;

/* Takes "L:" or "R:" off an id of a bipartite graph. */
static gg_status take_side(size_t *side, gg_span *id, gg_error *error) {
    *side = *id->begin == 'R';
    if (gg_span_length(*id) <= GG_SIDE_BYTES || id->begin[1] != ':' || (!*side && *id->begin != 'L'))
        return GG_FAIL(error, GG_ERROR_FORMAT,
                       "the graph is bipartite, and the id %s has no side; put L: or R: before it", gg_quote(*id).text);
    id->begin += GG_SIDE_BYTES;
    return GG_OK;
}

static gg_status parse_rows(const void *context, gg_chunk *chunk) {
    const reader *self = context;
    summary *out = chunk->summary;
    const size_t room = gg_span_length(chunk->text) / SHORTEST_ROW;
    gg_named_rows sides[2];
    for (size_t side = 0; side < 2; side++)
        gg_named_rows_begin(&sides[side], self->naming, chunk, &out->sides[side],
                            side ? GG_RIGHT_VERTICES : GG_LEFT_VERTICES,
                            (char *)chunk->scratch + side * room * GG_SCRATCH_A_ROW, room, false);
    for (gg_span text = chunk->text; text.begin < text.end;) {
        gg_vertex_row row;
        size_t side = 0;
        GG_TRY(gg_take_vertex_row(&row, &text, &self->table, chunk->error));
        if (row.id.begin && self->naming->reading->bipartite)
            GG_TRY(take_side(&side, &row.id, chunk->error));
        if (row.id.begin)
            GG_TRY(gg_add_named_row(&sides[side], row.id, row.id));
        chunk->lines += 1 + row.breaks;
    }
    GG_TRY(gg_named_rows_end(&sides[0]));
    return gg_named_rows_end(&sides[1]);
}

static gg_status collect_rows(void *context, const void *yield, uint64_t first_line) {
    reader *self = context;
    const summary *chunk = yield;
    return gg_naming_collect(self->naming, chunk->sides, GG_LENGTH(chunk->sides), &self->source, first_line);
}

static gg_status read_all(reader *self, char delimiter, const gg_read_request *request) {
    GG_TRY(gg_source_open(&self->source, request->vertices, NULL, self->naming->job));
    self->source.drained = request->drain ? &self->naming->reading->edges : NULL;
    GG_TRY(gg_read_vertex_top(&self->table, &self->source,
                              &(gg_vertex_clues){.names = delimiter != GG_BLANKS, .reading = self->naming->reading}));
    const gg_scan scan = {
        .parse = parse_rows,
        .collect = collect_rows,
        .context = self,
        .summary_bytes = sizeof(summary),
        .scratch_per_byte = 2 * GG_SCRATCH_A_ROW / SHORTEST_ROW,
        .chunk_bytes = request->chunk_bytes,
        .quotes = gg_scanned_quotes(self->table.delimiter),
    };
    return gg_scan_rows(&self->source, &scan);
}

gg_status gg_read_further_vertices(gg_naming *naming, char delimiter, const gg_read_request *request) {
    if (!request->vertices)
        return GG_OK;
    reader self = {.naming = naming};
    const gg_status status = gg_source_finish(&self.source, read_all(&self, delimiter, request));
    gg_source_close(&self.source);
    return status;
}
