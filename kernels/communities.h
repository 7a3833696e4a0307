/* The launchers of label propagation. An iteration bins the active vertices, counts their votes and commits. */
#ifndef GG_KERNELS_COMMUNITIES_H
#define GG_KERNELS_COMMUNITIES_H

#include "graph/communities.h"
#include "kernels/bins.h"

/* Everything that label propagation reads and writes, in device memory. */
typedef struct gg_election {
    gg_electorate graph;
    /* For binning: its degrees count all of a vertex's voters. In a directed graph it has no targets, and 32-bit
     * offsets that may wrap. */
    gg_csr turnout;
    gg_bins bins;
    gg_vertex *labels, *next; /* equal between iterations */
    uint32_t *kept, *idle;    /* bitmaps: whose label stayed, and whose neighbours' labels all did */
    gg_tally *changed;        /* the vertices, and their votes as arcs */
    uint64_t *hub_tables;     /* ballots, and zero between batches */
    uint64_t *hub_winners;    /* likewise, by a hub's first chunk in its batch */
    gg_modularity_sums *sums;
} gg_election;

/* A row of several chunks merges their counts in a table in device memory, with this many slots for each. */
enum { GG_CHUNK_SLOTS = GG_CHUNK_ARCS * 3 / 2 };

/* There are no more labels than vertices. */
GG_PORTABLE uint32_t gg_hub_slots(uint64_t votes, uint32_t vertices) {
    return (uint32_t)gg_min(gg_divide_up(votes, GG_CHUNK_ARCS) * GG_CHUNK_SLOTS, (uint64_t)vertices * 3 / 2 + 1);
}

/* The rows of the block bin whose first chunks are from `begin` and before `end`. Their last are before `reach`. */
typedef struct gg_chunk_batch {
    uint32_t begin, end, reach;
} gg_chunk_batch;

GG_LAUNCHER gg_launch_sum_offsets(const gg_election *work, gg_grid grid);

/* `occupants` may be NULL. */
GG_LAUNCHER gg_launch_first_labels(const gg_election *work, const gg_vertex *occupants, gg_grid grid);

/* These set next labels. The first is the whole first iteration of a symmetric graph without an ordering, and the
 * others are for the vertices in the bins. `all_tie` promises that no row has a label twice. */
GG_LAUNCHER gg_launch_vote_first(const gg_election *work, gg_grid grid);
GG_LAUNCHER gg_launch_vote_rows(const gg_election *work, const gg_tally *binned, bool all_tie, gg_grid grid);
GG_LAUNCHER gg_launch_vote_chunks(const gg_election *work, gg_chunk_batch batch, bool all_tie, gg_grid grid);

/* Takes over the next labels, and sets `kept` and `changed`. */
GG_LAUNCHER gg_launch_commit_labels(const gg_election *work, gg_grid grid);

/* Bins the voters of the vertices that changed or, without `few_changed`, all vertices. */
GG_LAUNCHER gg_launch_bin_active(const gg_election *work, bool few_changed, gg_grid grid);

/* Sets `sums`. `volumes` has room for each label, and if the graph is not symmetric, twice that. */
GG_LAUNCHER gg_launch_modularity(const gg_election *work, bool doubles_loops, uint64_t *volumes, gg_grid grid);

#endif
