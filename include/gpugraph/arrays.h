/* Graphs from arrays in memory, and a graph's ids and rows as arrays. */
#ifndef GPUGRAPH_ARRAYS_H
#define GPUGRAPH_ARRAYS_H

#include <gpugraph/graph.h>

typedef enum gg_type { GG_INT32 = 1, GG_UINT32, GG_INT64, GG_UINT64, GG_TEXT } gg_type;

/** A view of integers or of text, which owns nothing. It has these fields in every version. */
typedef struct gg_array {
    gg_type type;
    uint64_t count;
    const void *values; /**< Aligned integers without gaps, or the bytes of the text. */
    /** For text, `count` + 1 places in `values`, as in Arrow's large strings: item i runs from offsets[i] up to
     *  offsets[i + 1]. An id has 1 to 65,535 bytes, and none is NUL. */
    const int64_t *offsets;
} gg_array;

typedef struct gg_array_options {
    size_t struct_size;
    const gg_execution *execution;
    gg_direction direction; /**< Directed, unless it is GG_UNDIRECTED or the graph is bipartite. */
    gg_duplicates duplicates;
    const double *weights; /**< One for each target, finite and of either sign; NULL makes a graph without weights. */
    const gg_array *vertices; /**< Further ids, for vertices that may have no edge. If bipartite, of the left side. */
    uint64_t vertex_count;    /**< If bipartite, of the left side. */
    uint64_t right_count;     /**< The vertices of the right side, if it is bipartite and numbered. */
    /** The ids are 0 to `vertex_count` - 1, with or without an edge. Otherwise they are those that occur. */
    bool numbered;
    bool reverse, bipartite, wide_index; /**< As in gg_load_options. */
} gg_array_options;

/** Builds a graph with an edge from each source to the target beside it, on the chosen back end. The rules for ids,
 *  duplicates and loops are those of an edge list in a file, but text stays text even if it spells numbers. O(V + E).
 *  The arrays are copied, and must not change during the call. The caller frees `*out` with gg_graph_free(). Fails with
 *  GG_ERROR_ARGUMENT if their lengths differ or only some hold text, with GG_ERROR_NO_SUCH_VERTEX for an index out of
 *  range, and with GG_ERROR_VALUE for a faulty id or weight. The message names the first such item. Threads: any. */
GG_API gg_status gg_graph_from_edges(gg_graph **out, const gg_array *sources, const gg_array *targets,
                                     const gg_array_options *options, gg_error *error);

/** The same from compressed sparse rows: vertex v has the targets from offsets[v] up to offsets[v + 1], in any order.
 *  The graph is numbered, and has one vertex less than there are offsets, whatever the options say. Fails as that does,
 *  and with GG_ERROR_VALUE unless the offsets ascend from 0 to the number of targets. O(V + E). Threads: any. */
GG_API gg_status gg_graph_from_csr(gg_graph **out, const gg_array *offsets, const gg_array *targets,
                                   const gg_array_options *options, gg_error *error);

/** Gives all ids, by vertex: as GG_INT64, as GG_UINT64 if some are too large for that, or as GG_TEXT if they are text
 *  or the graph is bipartite. The graph owns the values until it is freed. O(V) at the first call, and then O(1). Fails
 *  with GG_ERROR_MEMORY. Threads: exclusive. */
GG_API gg_status gg_graph_ids(gg_array *out, gg_graph *graph, gg_error *error);

/** Copies the graph out as compressed sparse rows, by vertex and with each row ascending. `offsets` has a place for
 *  each vertex and one more, and `targets` and `weights` have one for each of its `arcs`. `weights` may be NULL.
 *  O(V + E). Fails with GG_ERROR_ARGUMENT if asked for weights that the graph lacks. Threads: exclusive. */
GG_API gg_status gg_graph_to_csr(uint64_t *offsets, gg_vertex *targets, double *weights, gg_graph *graph,
                                 const gg_execution *execution, gg_error *error);

#endif
