/* What the algorithms on shares have in common: a rank's GPU or CPU, the clock, and the count of traffic. */
#ifndef GG_MPI_RUN_H
#define GG_MPI_RUN_H

#include "graph/steps.h"
#include "mpi/shares.h"

typedef struct gg_run gg_run;

/* An algorithm begins its own struct with this, and sets the fields down to `report`. */
struct gg_run {
    gg_status (*allocate)(gg_run *run); /* these two are one rank's alone */
    gg_status (*prepare)(gg_run *run);  /* readies `steps`, and is called again for the CPU's if a GPU's fail */
    gg_status (*compute)(gg_run *run);
    gg_shares *shares;
    gg_job job;
    bool flows, weights; /* whether its steps are PageRank's, and with weights */
    gg_run_report *report;

    const gg_steps_table *steps;
    gg_store *store; /* that they work on */
    int card_users;  /* the ranks on this one's GPU, once it has been picked */
    bool began;
    uint64_t sent_bytes, rounds; /* in the latest computation */
};

/* Gets every rank ready, on its GPU if it has one and that is wanted. */
gg_status gg_run_set_up(gg_run *run);

/* If `status` is a failure of a GPU that the run can do without, it moves to the CPU and returns true. One rank alone.
 */
bool gg_run_leaves_gpu(gg_run *run, gg_status status);

/* Times the computation, and fills in the report but for the strategy and the download. */
gg_status gg_run_measure(gg_run *run, uint32_t repeat);

#endif
