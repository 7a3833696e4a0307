/* The launchers of the search for shortest paths. */
#ifndef GG_KERNELS_SSSP_H
#define GG_KERNELS_SSSP_H

#include "kernels/launch.h"
#include "kernels/sssp_plan.h"

enum { GG_SSSP_TALLIES = 3 };

/* Everything that a search reads and writes, in device memory. */
typedef struct gg_sssp_search {
    gg_csr out;
    gg_length_form form;
    void *lengths;
    double limit;
    gg_vertex *sources;
    uint32_t source_count;
    void *distances;
    uint32_t *pending, *selected; /* bitmaps */
    gg_frontier frontier;
    gg_sssp_tally *tallies;
    gg_vertex *parents;
} gg_sssp_search;

/* Takes the cursor's step, and adds to the first tally. */
GG_LAUNCHER gg_launch_sssp_step(const gg_sssp_search *search, const gg_sssp_plan *plan, const gg_sssp_cursor *cursor,
                                gg_grid grid);

/* How many blocks of the resident kernel one multiprocessor holds at once. */
GG_LAUNCHER gg_sssp_resident_occupancy(int *blocks, const gg_sssp_search *search);

/* Takes every step. All of the grid's blocks must fit on the card at once. */
GG_LAUNCHER gg_launch_sssp_resident(const gg_sssp_search *search, const gg_sssp_plan *plan, gg_signal *signal,
                                    gg_grid grid);

/* From finished distances, gives each vertex a nearer parent if it has one, and otherwise GG_NO_VERTEX. */
GG_LAUNCHER gg_launch_sssp_parents(const gg_sssp_search *search, gg_grid grid);

#endif
