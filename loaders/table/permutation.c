/* Rows of `vertex,position`. Two columns of numbers read as well the other way round, so only the header can tell a
 * permutation from its inverse. */
#include <inttypes.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "loaders/table/vertex_rows.h"

typedef struct tally {
    const gg_vertex_request *request;
    gg_vertex *positions;
    uint64_t *lines; /* by position; 0 while it is free */
    uint64_t rows, last_line;
} tally;

typedef struct shown_id {
    char text[GG_SHOWN_ID_BYTES];
} shown_id;

static shown_id show(const tally *self, gg_vertex vertex) {
    shown_id id;
    (void)gg_id_map_spell(self->request->ids, vertex, id.text, sizeof id.text);
    return id;
}

static gg_status read_top(gg_vertex_table *out, gg_source *source, const gg_id_map *ids) {
    (void)ids;
    return gg_read_named_top(out, source, "position",
                             "without it, an ordering cannot be told from its inverse; put that line above rows of a "
                             "vertex's id and its new place from 0");
}

/* R writes 100000 as 1e+05, and pandas may write 7 as 7.0. One that was rounded shows as a repeat. */
static bool read_whole_real(uint64_t *out, gg_span cell) {
    double value = 0;
    if (gg_get_double(cell.begin, cell.end, &value) != cell.end || !(value >= 0 && value < 0x1p53))
        return false;
    *out = (uint64_t)value;
    return (double)*out == value;
}

static gg_status parse(gg_vertex_entry *out, const gg_vertex_row *row, char delimiter, const gg_chunk *chunk) {
    (void)delimiter;
    const gg_span cell = gg_trim(row->value);
    if (cell.begin == cell.end)
        return GG_FAIL(chunk->error, GG_ERROR_FORMAT, "vertex %s has no position; give it a whole number from 0",
                       gg_quote(row->id).text);
    if (gg_span_to_unsigned(cell, &out->position) || read_whole_real(&out->position, cell))
        return GG_OK;
    return GG_FAIL(chunk->error, GG_ERROR_FORMAT, "the position %s is %s; number the positions 0, 1, 2 and so on",
                   gg_quote(cell).text, gg_span_is_digits(cell) ? "too large" : "not a whole number from 0");
}

static gg_status place(tally *self, gg_vertex_entry row, const gg_source *source, uint64_t line) {
    const uint32_t vertices = self->request->vertices;
    if (self->positions[row.vertex] != GG_NO_VERTEX)
        return GG_FAIL_AT(source, line, GG_ERROR_FORMAT,
                          "vertex %s has a position already, on line %" PRIu64 "; give each vertex one row",
                          show(self, row.vertex).text, self->lines[self->positions[row.vertex]]);
    if (row.position >= vertices)
        return GG_FAIL_AT(source, line, GG_ERROR_FORMAT, "position %" PRIu64 " is past the last, %" PRIu32 "; %s",
                          row.position, vertices - 1,
                          row.position == vertices && !self->lines[0]
                              ? "if the positions count from 1, subtract 1 from each"
                              : "number the positions from 0 without gaps");
    if (self->lines[row.position])
        return GG_FAIL_AT(source, line, GG_ERROR_FORMAT,
                          "position %" PRIu64 " is taken already, on line %" PRIu64 "; use each from 0 to %" PRIu32
                          " once",
                          row.position, self->lines[row.position], vertices - 1);
    self->positions[row.vertex] = (gg_vertex)row.position;
    self->lines[row.position] = self->last_line = line;
    return GG_OK;
}

static gg_status collect(void *user, const gg_vertex_batch *batch, const gg_source *source, uint64_t first_line) {
    tally *self = user;
    for (size_t i = 0; i < batch->count; i++)
        GG_TRY(place(self, batch->entries[i], source, first_line + batch->entries[i].line));
    self->rows += batch->count;
    return GG_OK;
}

static gg_status check_whole(const void *user, const gg_source *source) {
    const tally *self = user;
    if (self->rows == self->request->vertices)
        return GG_OK;
    gg_vertex missing = 0;
    gg_vertex vacant = 0;
    while (self->positions[missing] != GG_NO_VERTEX)
        missing++;
    while (self->lines[vacant])
        vacant++;
    return GG_FAIL_AT(source, self->last_line, GG_ERROR_FORMAT,
                      "the rows end after %" PRIu64 " of %" PRIu32 " vertices, without vertex %s or position %" PRIu32
                      "; give each vertex a row, even one without edges",
                      self->rows, self->request->vertices, show(self, missing).text, vacant);
}

gg_status gg_read_permutation(gg_vertex *positions, const gg_vertex_request *request, const gg_job *job) {
    static const gg_vertex_values values = {read_top, parse, collect, check_whole};
    tally self = {.request = request, .positions = positions};
    GG_TRY(GG_NEW_ZEROED(self.lines, request->vertices, job->error));
    memset(positions, 0xff, request->vertices * sizeof *positions);
    const gg_status status = gg_read_vertex_rows(&values, &self, request, job);
    free(self.lines);
    return status;
}
