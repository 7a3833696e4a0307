/* What every algorithm returns: a table with a row for each vertex, and a report of the run. */
#ifndef GPUGRAPH_RESULT_H
#define GPUGRAPH_RESULT_H

#include <gpugraph/common.h>
#include <gpugraph/write.h>

typedef struct gg_result gg_result;

/** How an answer was reached. The library owns it, and later versions add fields at the end. */
typedef struct gg_run_report {
    gg_backend backend;
    const char *backend_reason;
    bool fell_back;       /**< `auto` wanted the GPU and could not use it. */
    const char *strategy; /**< The rung that ran, or "streamed"; never "auto". */
    const char *mode;     /**< "resident" (the whole graph in one memory), "streamed" or "distributed". */
    const char *device;   /**< The GPU's name, or "" on the CPU. */
    int threads;
    uint64_t device_bytes;  /**< Allocated on the GPU for the graph and its workspaces. */
    double start_seconds;   /**< Starting the GPU, if loading had not. */
    double upload_seconds;  /**< Moving the graph to this back end, if it was built on the other. */
    double setup_seconds;   /**< Workspaces, the transpose and whatever else a graph needs once. */
    double compute_seconds; /**< The whole algorithm with the reset of its state; the median of repeats. */
    double compute_min_seconds, compute_max_seconds;
    double download_seconds;  /**< Copying the answer off the GPU. */
    const char *warning;      /**< Why the usual strategy could not run, or "". */
    double translate_seconds; /**< Putting the answer back into id order, if the graph has an ordering. */
    uint64_t resident_arcs;   /**< If it streamed, the arcs that stayed on the GPU. */
    uint64_t streamed_bytes;  /**< Likewise, what one run sent there. */
    /** If it was distributed, all ranks and those with a GPU. The device and threads are rank 0's. */
    int ranks, gpu_ranks;
    uint64_t exchanged_bytes; /**< Likewise, what all ranks sent to others in one run, the answer's gathering aside. */
    uint64_t exchanges;       /**< How often rank 0 waited for others in it. */
} gg_run_report;

/** Valid until the result is freed. O(1). Threads: shared. */
GG_API const gg_run_report *gg_result_report(const gg_result *result);

/** Lists up to `count` leaders, best first and ties in id order, and returns how many there are: the labels of the
 *  largest components or communities, and otherwise the vertices of the highest value. A vertex with no triangle or
 *  with core number 0 is no leader, and BFS and shortest paths have none. O(V log count). `out` has `count` places.
 *  Threads: shared. */
GG_API size_t gg_result_top(gg_vertex *out, const gg_result *result, size_t count);

/** Checks the result on `graph`, serially and with code that shares nothing with the back ends. That is O(V + E) where
 *  defining properties settle it. Katz and eigenvector centrality, communities, betweenness, triangles and clustering
 *  are computed again, at the cost of a run on one thread. Fails with GG_ERROR_WRONG_ANSWER and names a vertex that is
 *  wrong. Threads: exclusive for the graph, and shared for the result. */
GG_API gg_status gg_result_verify(const gg_result *result, gg_graph *graph, const gg_execution *execution,
                                  gg_error *error);

/** Fails with GG_ERROR_ARGUMENT if `path` promises what gg_result_write() does not make, such as ".gz". O(1).
 *  Threads: any. */
GG_API gg_status gg_result_write_check(const char *path, const gg_write_options *options, gg_error *error);

/** Writes the table with a header, in id order and with `graph`'s ids, to `path` or to standard output for "-". It is
 *  TSV if `path` ends in ".tsv", and otherwise CSV. A file appears whole or not at all. O(V). Fails with GG_ERROR_IO,
 *  or GG_ERROR_ARGUMENT for another graph. Threads: shared. */
GG_API gg_status gg_result_write(const gg_result *result, const gg_graph *graph, const char *path,
                                 const gg_write_options *options, gg_error *error);

/** Accepts NULL. Frees its answer and arrays too. O(1). Threads: exclusive. */
GG_API void gg_result_free(gg_result *result);

#endif
