/* A table that gives values to the vertices of a graph. Threads parse the rows and look up their ids, and the rows are
 * then taken in the file's order. */
#ifndef GG_LOADERS_TABLE_VERTEX_ROWS_H
#define GG_LOADERS_TABLE_VERTEX_ROWS_H

#include "loaders/table/marks.h"
#include "loaders/table/vertex_table.h"

typedef struct gg_vertex_entry {
    gg_vertex vertex;
    uint32_t line; /* of the chunk, from 0 */
    union {
        double weight;
        uint64_t position;
    };
} gg_vertex_entry;

/* The summary of a chunk: its rows up to the first fault. */
typedef struct gg_vertex_batch {
    const gg_vertex_entry *entries;
    size_t count;
    gg_marks marks;
} gg_vertex_batch;

/* What sets one kind of table apart. */
typedef struct gg_vertex_values {
    gg_status (*read_top)(gg_vertex_table *out, gg_source *source, const gg_id_map *ids);
    /* Sets the entry's value. Called in parallel. */
    gg_status (*parse)(gg_vertex_entry *out, const gg_vertex_row *row, char delimiter, const gg_chunk *chunk);
    gg_status (*collect)(void *user, const gg_vertex_batch *batch, const gg_source *source, uint64_t first_line);
    gg_status (*check_whole)(const void *user, const gg_source *source);
} gg_vertex_values;

gg_status gg_read_vertex_rows(const gg_vertex_values *values, void *user, const gg_vertex_request *request,
                              const gg_job *job);

gg_status gg_find_cell_vertex(gg_vertex *out, gg_span cell, const gg_id_map *ids, gg_error *error);

#endif
