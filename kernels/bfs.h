/* The launchers of breadth-first search, one for each rung. */
#ifndef GG_KERNELS_BFS_H
#define GG_KERNELS_BFS_H

#include <gpugraph/bfs.h>

#include "kernels/bfs_plan.h"
#include "kernels/launch.h"

enum { GG_BFS_TALLIES = 3 };

typedef struct gg_bfs_stamp {
    uint64_t nanoseconds;
    gg_bfs_step step;
    uint32_t level;
} gg_bfs_stamp;

/* Everything that a search reads and writes, in device memory. */
typedef struct gg_bfs_search {
    gg_csr out;
    gg_vertex *sources; /* ascending, without repeats */
    uint32_t source_count;
    uint32_t *distances; /* with room for a multiple of 32 */
    uint32_t *visited[2];
    gg_frontier frontier;
    gg_bfs_tally *tallies;

    /* For pulling and for parents. */
    gg_csr in;
    uint32_t *has_in_arcs; /* a bitmap */
    gg_vertex *hints;      /* by vertex: an in-neighbour that is likely to be visited early */
    gg_vertex *parents;

    /* If not NULL, the resident kernel stamps the start of each row of a trace, and the end. It has room for
     * GG_MAX_TRACE_ROWS and one more, which later stamps overwrite. */
    gg_bfs_stamp *stamps;
} gg_bfs_search;

/* Fills in `has_in_arcs` and `hints`. */
GG_LAUNCHER gg_launch_bfs_hints(const gg_bfs_search *search, gg_grid grid);

/* These take the cursor's step, and add to the first tally. */
GG_LAUNCHER gg_launch_bfs_naive(const gg_bfs_search *search, const gg_bfs_cursor *cursor, gg_grid grid);
GG_LAUNCHER gg_launch_bfs_binned(const gg_bfs_search *search, const gg_bfs_cursor *cursor, gg_grid grid);
GG_LAUNCHER gg_launch_bfs_direction(const gg_bfs_search *search, const gg_bfs_cursor *cursor, gg_grid grid);
GG_LAUNCHER gg_launch_bfs_spmv(const gg_bfs_search *search, const gg_bfs_cursor *cursor, gg_grid grid);

/* How many blocks of the resident kernel one multiprocessor holds at once. */
GG_LAUNCHER gg_bfs_resident_occupancy(int *blocks, const gg_csr *csr);

/* Takes every step. All of the grid's blocks must fit on the card at once. */
GG_LAUNCHER gg_launch_bfs_resident(const gg_bfs_search *search, const gg_bfs_plan *plan, const gg_bfs_cursor *start,
                                   gg_signal *signal, gg_grid grid);

/* One of its steps alone, counted. It adds to the first tally. */
GG_LAUNCHER gg_launch_bfs_resident_step(const gg_bfs_search *search, const gg_bfs_plan *plan,
                                        const gg_bfs_cursor *cursor, gg_grid grid);

/* Fills in `parents` from finished distances. */
GG_LAUNCHER gg_launch_bfs_parents(const gg_bfs_search *search, gg_grid grid);

#endif
