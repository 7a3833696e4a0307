/* Rank 0 gives a command, and every rank carries it out, rank 0 among them. All ranks run one build, so a command
 * travels as its bytes. */
#ifndef GG_MPI_COMMANDS_H
#define GG_MPI_COMMANDS_H

#include "mpi/shares.h"

typedef enum gg_command_kind {
    GG_DO_OPEN,
    GG_DO_FREE,
    GG_DO_READ,
    GG_DO_BUILD,
    GG_DO_GENERATE,
    GG_DO_SCATTER,
    GG_DO_GATHER,
    GG_DO_WEIGH,
    GG_DO_BFS,
    GG_DO_PAGERANK,
    GG_DO_COMPONENTS,
    GG_DO_LEAVE,
} gg_command_kind;

typedef struct gg_command {
    gg_command_kind kind;
    uint64_t serial;
    gg_terms terms;
    gg_read_request request;
    gg_blueprint plan;
    gg_generator generator;
    gg_bfs_task bfs;
    gg_pagerank_task pagerank;
    gg_components_task components;

    /* These stay on rank 0, or are for it. */
    const gg_store *whole;
    gg_csr gathered;
    gg_weight_faults faults;
    gg_run_report report;
} gg_command;

/* Rank 0 calls the first, and the others sleep in the second until then. */
void gg_announce(gg_ranks *ranks, gg_command *given);
void gg_await_command(gg_command *out, gg_ranks *ranks);

/* Every rank calls these: the first for GG_DO_OPEN, and the second for a command that concerns a graph. */
gg_status gg_open_everywhere(gg_shares **out, gg_ranks *ranks, gg_error *error);
gg_status gg_carry_out(gg_shares *shares, gg_command *given, const gg_job *outer);

#endif
