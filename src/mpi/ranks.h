/* The ranks of a run, and the ways in which they talk.
 *
 * All ranks make these calls in the same order. So a rank never returns early with a failure of its own: it carries the
 * failure to the next vote, and all leave from there with the same status and message. */
#ifndef GG_MPI_RANKS_H
#define GG_MPI_RANKS_H

#include <gpugraph/ranks.h>

#include "base/job.h"
#include "mpi/link.h"

/* What a rank brings to a vote. The outcome is the sum of all, in the order of the ranks. */
typedef struct gg_poll {
    uint64_t counts[2];
    double sums[2];
    uint64_t status;
} gg_poll;

struct gg_ranks {
    const gg_link_table *link;
    int index, count;
    int local_index, local_count; /* among the ranks on this machine */
    int threads;                  /* this rank's part of the cores that it may use */
    uint64_t sent_bytes, rounds;  /* so far */
    gg_poll *polls;               /* by rank, from the last vote */
    uint64_t *given, *got;        /* by rank, for gg_trade() */
    gg_parcel *out, *in;          /* by rank, for the next gg_swap() */
    void **requests;
    struct gg_shares *graphs; /* a list */
    uint64_t graphs_made;
};

/* Sets `*out` to NULL unless a launcher has started several ranks, and `*index` in any case. */
gg_status gg_ranks_open(gg_ranks **out, int *index, gg_error *error);
void gg_ranks_close(gg_ranks *ranks);

/* Fails on all ranks as the first that failed did. Otherwise it replaces `*poll` by the sum of all. */
gg_status gg_vote(gg_ranks *ranks, gg_poll *poll, gg_status status, gg_error *error);

/* A vote on the status alone. The last line tells analysers that no rank goes on after its own failure. */
static inline gg_status gg_agree(gg_ranks *ranks, gg_status status, gg_error *error) {
    const gg_status agreed = gg_vote(ranks, &(gg_poll){0}, status, error);
    return agreed == GG_OK ? status : agreed;
}

/* Moves each rank's `given[r]` to rank r's `got`. */
void gg_trade(gg_ranks *ranks);

/* Delivers the parcels in `out` to those in `in`, a rank's own among them, and empties both. */
void gg_swap(gg_ranks *ranks);

/* For a single parcel. */
void gg_send(gg_ranks *ranks, int to, const void *bytes, uint64_t size);
void gg_receive(gg_ranks *ranks, int from, void *bytes, uint64_t size);

/* An array of which rank r owns the items from bounds[r] up to bounds[r + 1]. Each rank has room for all. */
typedef struct gg_sliced {
    void *items;
    size_t item_size;
    const uint32_t *bounds;
} gg_sliced;

/* Each slice goes from its owner to all ranks; from its owner to rank 0; and from rank 0 to its owner. */
void gg_spread_slices(gg_ranks *ranks, gg_sliced array);
void gg_gather_slices(gg_ranks *ranks, gg_sliced array);
void gg_scatter_slices(gg_ranks *ranks, gg_sliced array);

typedef void (*gg_combine_fn)(void *into, const void *more, size_t count, const gg_job *job);

/* Each owner combines into its slice what the others have there, in a fixed order. `inbox` has room for that slice. */
void gg_fold_slices(gg_ranks *ranks, gg_sliced array, void *inbox, gg_combine_fn combine, const gg_job *job);

#endif
