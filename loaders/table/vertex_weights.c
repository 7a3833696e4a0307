/* Rows of `vertex[,weight]`. The weights are added in the file's order. */
#include <math.h>

#include "base/error.h"
#include "loaders/table/vertex_rows.h"

typedef struct tally {
    double *weights;
    uint64_t rows;
    bool positive; /* whether some weight is */
    gg_marks marks;
} tally;

static bool exists(const void *ids, gg_span id) {
    gg_vertex vertex = 0;
    return gg_find_cell_vertex(&vertex, id, ids, NULL) == GG_OK;
}

static gg_status read_top(gg_vertex_table *out, gg_source *source, const gg_id_map *ids) {
    const gg_vertex_clues clues = {.names = gg_id_map_is_text(ids), .exists = exists, .user = ids};
    return gg_read_vertex_top(out, source, &clues);
}

static gg_status parse(gg_vertex_entry *out, const gg_vertex_row *row, char delimiter, const gg_chunk *chunk) {
    out->weight = 1;
    if (row->value.begin == row->value.end)
        return GG_OK;
    if (row->behind_value.begin)
        GG_TRY(gg_check_split_weight(row->value, row->behind_value, chunk->error));
    return gg_cell_weight(&out->weight, row->value, delimiter, GG_NEED_WEIGHTS, "",
                          &((gg_vertex_batch *)chunk->summary)->marks, chunk);
}

static gg_status collect(void *user, const gg_vertex_batch *batch, const gg_source *source, uint64_t first_line) {
    tally *self = user;
    gg_collect_marks(&self->marks, &batch->marks, first_line);
    for (size_t i = 0; i < batch->count; i++) {
        const gg_vertex_entry row = batch->entries[i];
        self->weights[row.vertex] += row.weight;
        self->positive |= row.weight > 0;
        if (isinf(self->weights[row.vertex]))
            return GG_FAIL_AT(source, first_line + row.line, GG_ERROR_FORMAT,
                              "the weights of this vertex add up to more than 1.8e308; scale all weights down");
    }
    self->rows += batch->count;
    return GG_OK;
}

static gg_status check_whole(const void *user, const gg_source *source) {
    const tally *self = user;
    GG_TRY(gg_check_marks(&self->marks, source));
    if (self->rows == 0)
        return GG_FAIL_AT(source, 0, GG_ERROR_FORMAT,
                          "the file names no vertex; give it rows of an id and perhaps a weight, such as 7 or 7,0.5");
    if (!self->positive)
        return GG_FAIL_AT(source, 0, GG_ERROR_FORMAT, "all weights are zero; make at least one of them positive");
    return GG_OK;
}

gg_status gg_read_vertex_weights(double *weights, const gg_vertex_request *request, const gg_job *job) {
    static const gg_vertex_values values = {read_top, parse, collect, check_whole};
    memset(weights, 0, request->vertices * sizeof *weights);
    return gg_read_vertex_rows(&values, &(tally){.weights = weights}, request, job);
}
