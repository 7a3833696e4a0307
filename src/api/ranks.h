/* Graphs whose rows are spread over ranks. */
#ifndef GG_API_RANKS_H
#define GG_API_RANKS_H

#include "api/maker.h"
#include "api/result.h"
#include "mpi/spread.h"

/* Gives the maker's graph its shares, which are still empty, and keeps the making off rank 0's GPU. */
gg_status gg_maker_open_shares(gg_maker *work);

/* Reads a file into the shares. If that takes one rank to read it whole, it sets `*obstacle` and leaves them empty. */
gg_status gg_load_shares(const char **obstacle, gg_maker *work, const char *path, const gg_load_options *options);

/* Moves a graph from the host to new shares, and notes why it was not read in parts. */
gg_status gg_scatter_graph(gg_maker *work, const char *obstacle);

/* As gg_graph_weighting(), for a run on the shares. */
gg_status gg_weighting_of_shares(gg_weighting *out, gg_graph *graph, const gg_job *job);

/* Chooses between the ranks' GPUs and CPUs, and runs the method on the shares. */
gg_status gg_run_on_shares(gg_result *result, gg_graph *graph, const char *strategy, const gg_call *call);

#endif
