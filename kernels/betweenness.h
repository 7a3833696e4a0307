/* The launcher of betweenness. A batch of sources is one search of as many copies of the graph, whose vertices are
 * called cells: cell c is vertex c % V of copy c / V. */
#ifndef GG_KERNELS_BETWEENNESS_H
#define GG_KERNELS_BETWEENNESS_H

#include "kernels/betweenness_plan.h"
#include "kernels/launch.h"

enum { GG_PATHS_TALLIES = 3 };

/* All that an arc needs of its target, in one load. */
typedef struct __attribute__((aligned(16))) gg_path_cell {
    double value; /* on the way out a path count, and on the way back (1 + dependency) / count */
    uint32_t level;
    uint32_t scale;
} gg_path_cell;

/* Everything that a batch reads and writes, in device memory. */
typedef struct gg_path_batch {
    gg_csr graph;
    const gg_vertex *sources;
    uint32_t source_count; /* at least 1 */
    uint32_t cell_count;

    gg_path_cell *cells;
    double *counts;     /* by cell, on the way back */
    uint32_t *marks;    /* a bit for each cell */
    gg_frontier levels; /* all of them, stacked */

    gg_bin_marks *starts; /* by level */
    gg_paths_tally *tallies;
    double *sums; /* by vertex; each batch adds to them */
} gg_path_batch;

/* How many blocks of the kernel one multiprocessor holds at once. */
GG_LAUNCHER gg_betweenness_occupancy(int *blocks, const gg_csr *csr);

/* All of the grid's blocks must fit on the card at once. */
GG_LAUNCHER gg_launch_betweenness(const gg_path_batch *batch, gg_signal *signal, gg_grid grid);

#endif
