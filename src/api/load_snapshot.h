/* Making a graph handle from a snapshot, as the same options would make it from the rows that the snapshot came from.
 */
#ifndef GG_API_LOAD_SNAPSHOT_H
#define GG_API_LOAD_SNAPSHOT_H

#include "api/maker.h"
#include "loaders/snapshot/snapshot.h"

/* Chooses the back end, when only the header has been read. */
void gg_expect_snapshot(gg_maker *work, const gg_snapshot *snapshot, const gg_load_options *options);

/* Makes the stores of a graph that has its snapshot, its ids and its direction. */
gg_status gg_build_snapshot(gg_maker *work, const gg_load_options *options);

bool gg_snapshot_needs_rebuilding(const gg_snapshot *snapshot, const gg_load_options *options);

/* Moves the snapshot's ordering, if it has one, to the graph. */
void gg_take_snapshot_order(gg_graph *graph);

/* Adds to a described graph's info what its snapshot knows of the original rows. `weighs_ones` tells whether it needs
 * weights and the snapshot gave it none. */
void gg_describe_snapshot(gg_graph *graph, const gg_load_options *options, bool weighs_ones);

/* Under an ordering, corrects the info's vertex of the highest degree, which a census has by position. */
void gg_find_first_hub(gg_graph *graph, const gg_csr *csr, const gg_job *job);

#endif
