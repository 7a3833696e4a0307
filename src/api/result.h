/* The result handle, and the steps that every algorithm's public function takes to fill one. */
#ifndef GG_API_RESULT_H
#define GG_API_RESULT_H

#include "api/graph.h"
#include "api/method.h"
#include "verify/verify.h"

typedef enum gg_column_type {
    GG_COLUMN_COUNT,  /* uint32_t; UINT32_MAX is an empty cell */
    GG_COLUMN_VERTEX, /* gg_vertex, written as its id; GG_NO_VERTEX is an empty cell */
    GG_COLUMN_DOUBLE,
    GG_COLUMN_FLOAT,      /* held as double, and written with the digits of a float */
    GG_COLUMN_WIDE_COUNT, /* uint64_t */
    GG_COLUMN_DISTANCE,   /* double; a whole number is written in full, and infinity is an empty cell */
} gg_column_type;

typedef struct gg_column {
    const char *name; /* NULL past the last column */
    gg_column_type type;
    void *values; /* by vertex; the result owns them */
} gg_column;

enum { GG_MAX_COLUMNS = 2 };

/* Each algorithm begins its own struct with this. */
struct gg_result {
    const gg_method *method;
    uint32_t vertices;
    bool reads_weights;
    gg_column columns[GG_MAX_COLUMNS];
    gg_column scores; /* what gg_result_top() goes by, if it has values; a count of 0 is no leader */
    gg_run_report report;
    gg_trace trace;
    gg_choice choice;
    char device[256];
    char warning[GG_MESSAGE_SIZE];
};

static inline bool gg_column_is_real(const gg_column *column) {
    return column->type == GG_COLUMN_DOUBLE || column->type == GG_COLUMN_FLOAT || column->type == GG_COLUMN_DISTANCE;
}

/* A `prefers_cpu` for algorithms that take a step for each hop. */
const char *gg_object_to_chains(const gg_store *store);

static inline size_t gg_cell_size(const gg_column *column) {
    return gg_column_is_real(column) || column->type == GG_COLUMN_WIDE_COUNT ? sizeof(uint64_t) : sizeof(uint32_t);
}

/* Allocates a zeroed result of `size` bytes for `graph`, or returns NULL. */
void *gg_result_new(size_t size, const gg_method *method, const gg_graph *graph, gg_error *error);

/* Adds a column and returns its values, which are not yet set, or NULL. */
void *gg_result_add_column(gg_result *result, const char *name, gg_column_type type, gg_error *error);

/* Picks the back end, brings the graph there and runs the method, on the CPU after all if `auto` must.
 * The columns come out by vertex. */
gg_status gg_result_compute(gg_result *result, gg_graph *graph, const char *strategy, gg_call *call);

/* Turns columns that are by position, and the positions in them, into vertices. */
gg_status gg_result_translate(gg_result *result, const gg_order *order, const gg_job *job);

/* Hands over a new result if `status` is GG_OK, and otherwise frees it. Returns `status`. */
gg_status gg_result_deliver(gg_result **out, gg_result *result, gg_status status);

/* Refuses a graph that cannot be the one that the result came from. */
gg_status gg_result_match(const gg_result *result, const gg_graph *graph, gg_error *error);

#endif
