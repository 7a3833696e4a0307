/* Writing graphs, and the options of everything that is written. */
#ifndef GPUGRAPH_WRITE_H
#define GPUGRAPH_WRITE_H

#include <gpugraph/graph.h>

/** The files beside a graph's file have its whole name and then one of these. */
#define GG_ID_MAP_SUFFIX ".ids.csv"
#define GG_VERTICES_SUFFIX ".vertices.csv"

#define GG_PATH_SIZE 4096

/** What a call wrote. The caller owns it and sets `struct_size`. A result fills only `format` and `guarded_ids`. */
typedef struct gg_write_report {
    size_t struct_size;
    const char *format;
    uint64_t guarded_ids; /**< Ids that got an apostrophe, so that a spreadsheet does not run them. */
    bool weights;
    /** If not "", the graph's file has numbers in place of ids, and this file has the rows `number,id`. */
    char id_map[GG_PATH_SIZE];
    /** If not "", this file lists the `isolated_vertices` that the graph's file lacks. */
    char vertices[GG_PATH_SIZE];
    uint64_t isolated_vertices;
    bool removed_id_map, removed_vertices; /**< Such a file of an earlier graph lay there, and is gone. */
    /** With `vertices`, the fields of gg_load_options that read the graph back. They are 0 where detection does. */
    const char *load_format;
    bool load_bipartite;
    const char *note; /**< What else to know about the file, or "". */
} gg_write_report;

typedef struct gg_write_options {
    size_t struct_size;
    const gg_execution *execution;
    /** NULL goes by the extension. Results: "csv" or "tsv". Graphs: those, "mtx" (the default for "-"), "edges",
     *  "metis", "dimacs", "adjacency" or "ggr". */
    const char *format;
    bool omit_parents;       /**< Leaves out a result's parent column. */
    gg_write_report *report; /**< Filled on success, unless it is NULL. */
    bool omit_weights;       /**< Leaves out a graph's weights. */
    bool raw_ids;            /**< Writes ids to CSV and TSV without the guard against formulas. */
    /** A graph in a text format gets its positions as ids, and an id map. Otherwise only a snapshot keeps an ordering.
     */
    bool by_position;
    bool dry_run; /**< gg_graph_write() refuses what the format cannot hold, and writes and reports nothing. */
} gg_write_options;

/** Fails with GG_ERROR_ARGUMENT if gg_graph_write() would not know the format, or if `path` promises compression. Fails
 *  with GG_ERROR_FORMAT if `by_position` needs an id map beside a stream. It changes no file. O(1). Threads: any. */
GG_API gg_status gg_graph_write_check(const char *path, const gg_write_options *options, gg_error *error);

/** Writes the graph to `path`, or to standard output for "-". O(V + E). Ids and isolated vertices that the format
 *  cannot hold go into files beside it, which the report names, and such files of an earlier graph are removed. All of
 *  that happens together or not at all. Fails with GG_ERROR_FORMAT, before it writes, if the format cannot hold the
 *  direction, the loops or the weights, or if a stream would need a file beside it; and with GG_ERROR_IO if some other
 *  file has the name of one. Threads: exclusive. */
GG_API gg_status gg_graph_write(gg_graph *graph, const char *path, const gg_write_options *options, gg_error *error);

/** Writes the caller's own bytes as the library writes its files: whole or not at all, and to standard output for "-".
 *  Fails with GG_ERROR_IO. O(size). Threads: any. */
GG_API gg_status gg_write_bytes(const char *path, const void *bytes, size_t size, const gg_execution *execution,
                                gg_error *error);

#endif
