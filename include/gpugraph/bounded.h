/* Loading text that is larger than memory, as a rule to make a snapshot of it. */
#ifndef GPUGRAPH_BOUNDED_H
#define GPUGRAPH_BOUNDED_H

#include <gpugraph/graph.h>

typedef struct gg_bounded_options {
    size_t struct_size;
    /** The most bytes of host memory to take. With 0, a graph that fits is loaded as by gg_graph_load(), and a regular
     *  file that may not fit gets half of the machine's memory. */
    uint64_t memory;
    /** Where the temporary files go. NULL means TMPDIR, or else /var/tmp. */
    const char *folder;
} gg_bounded_options;

/** Loads the same graph as gg_graph_load(), on the CPU, with its arcs in a temporary file that is mapped. O(V + E).
 *  gg_graph_write() makes a snapshot of it within the same memory. Its temporary files have no names, so nothing is
 *  left of them once the graph is freed or the process ends. Fails with GG_ERROR_MEMORY and the amount needed if
 *  `memory` is too little, with GG_ERROR_IO if the disk is full, and with GG_ERROR_FORMAT for METIS, a dense array or a
 *  snapshot. It refuses an execution that has ranks. On success the caller frees `*out` with gg_graph_free().
 *  Threads: any. */
GG_API gg_status gg_graph_load_bounded(gg_graph **out, const char *path, const gg_load_options *options,
                                       const gg_bounded_options *bounds, gg_error *error);

#endif
