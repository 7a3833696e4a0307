/* Spreading graphs over the processes, or ranks, that Open MPI's `mpirun` starts.
 *
 * Rank 0 runs the program as it would alone, and gets every answer and every failure. The others only work for it:
 *
 *     gg_ranks *ranks = NULL;
 *     bool leads = true;
 *     gg_status status = gg_ranks_join(&ranks, &leads, &error);
 *     if (!leads)
 *         return 0;
 *     gg_execution execution = {.struct_size = sizeof execution, .ranks = ranks};
 *
 * Each rank holds a share of the rows of a graph that is made with that execution. Algorithms for which
 * gg_ranks_can_run() is true run on the shares, and refuse a strategy, a trace and `chunk_arcs`. Every other call that
 * needs arcs, gg_result_verify() among them, first gathers the whole graph on rank 0. After gg_graph_reorder() or
 * gg_graph_locality() it is only there.
 *
 * One thread at a time may use the ranks and their graphs, and the one that joined them frees them. If a rank dies, the
 * launcher ends all the others. A program that starts MPI itself needs MPI_THREAD_FUNNELED, or MPI_THREAD_SERIALIZED to
 * use the ranks from other threads, and calls gg_ranks_free() before MPI_Finalize(). */
#ifndef GPUGRAPH_RANKS_H
#define GPUGRAPH_RANKS_H

#include <gpugraph/common.h>

/** Every rank calls this, once. Where no launcher has started several ranks it leaves MPI alone, and sets `*out` to
 *  NULL. On rank 0 it returns at once, with `*leads` true, and the caller frees `*out` with gg_ranks_free(). On the
 *  others it returns only after that, with `*leads` false. It starts and ends MPI unless the program has started it.
 *  Fails with GG_ERROR_IO if the build or the machine lacks Open MPI or if MPI has ended, and sets `*leads` even then.
 *  It takes as long as starting MPI does. Threads: exclusive, for the whole process. */
GG_API gg_status gg_ranks_join(gg_ranks **out, bool *leads, gg_error *error);

/** 1 for NULL. O(1). Threads: shared. */
GG_API int gg_ranks_count(const gg_ranks *ranks);

/** True for BFS, PageRank, weak components and the Katz and eigenvector centralities. O(1). Threads: any. */
GG_API bool gg_ranks_can_run(gg_algorithm algorithm);

/** Dismisses the other ranks. Graphs on them then have no arcs, but their ids and results stay usable. Accepts NULL. It
 *  takes as long as ending MPI does. Threads: exclusive. */
GG_API void gg_ranks_free(gg_ranks *ranks);

#endif
