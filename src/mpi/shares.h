/* One rank's share of a graph, and the work that all ranks do together on theirs.
 *
 * A rank owns a range of rows. Its share is a CSR over all vertices in which the other rows are empty, so the code for
 * a whole graph runs on it. Functions here are called by every rank and fail on all alike, unless they say otherwise.
 */
#ifndef GG_MPI_SHARES_H
#define GG_MPI_SHARES_H

#include <limits.h>

#include "loaders/parts.h"
#include "mpi/ranks.h"
#include "mpi/spread.h"

enum { GG_REQUEST_TEXTS = 5 };

struct gg_shares {
    gg_store whole;
    gg_ranks *ranks; /* NULL once they are dismissed */
    gg_shares *next;
    uint64_t serial;
    gg_terms terms;
    gg_vertex *bounds;    /* each rank's first row, and then the number of vertices */
    gg_vertex first, end; /* of this rank's rows */
    uint64_t most_arcs;
    gg_store *own; /* of the CPU back end, and never marked as symmetric */
    gg_file_part part;
    char request_texts[GG_REQUEST_TEXTS][PATH_MAX]; /* which the part points into */
    char obstacle[GG_OBSTACLE_SIZE];
    uint32_t checked_loops; /* in a snapshot's rows that the share borrows */
    gg_generator generator;
    double *totals;

    gg_store *card; /* a copy of `own` on a GPU, or NULL */
    int device;
    gg_error no_gpu; /* why a rank did without the GPU that the last run wanted */
};

static inline gg_sliced gg_by_vertex(const gg_shares *shares, void *items, size_t item_size) {
    return (gg_sliced){items, item_size, shares->bounds};
}

/* These two concern one rank alone. */
gg_status gg_shares_new(gg_shares **out, gg_ranks *ranks, gg_error *error);
void gg_shares_delete(gg_shares *shares);

/* Sets `first` and `end` from the bounds. */
void gg_take_bounds(gg_shares *shares);

/* Sets bounds that give the ranks equal numbers of a whole graph's arcs, from its offsets. One rank alone. */
void gg_balance_rows(gg_shares *shares, const gg_csr *whole);

/* Makes the offsets of a share from those of a CSR that has its rows, and points into that one's other arrays. One rank
 * alone. */
gg_status gg_borrow_rows(gg_csr *out, const gg_shares *shares, const gg_csr *from, bool wide, const gg_job *job);

/* Takes over `own`, which was made with the outcome `made`, and describes the whole graph. */
gg_status gg_adopt_share(gg_shares *shares, gg_csr *own, gg_status made, bool symmetric, const gg_job *job);

/* Balances the rows that the ranks have listed, sends each to its owner, and builds the shares. Releases the list. */
gg_status gg_deal_rows(gg_shares *shares, gg_edge_list *rows, gg_blueprint *plan, const gg_job *job);

gg_status gg_read_share(gg_shares *shares, const gg_read_request *request, const gg_job *job);
gg_status gg_build_share(gg_shares *shares, gg_blueprint *plan, const gg_job *job);
gg_status gg_generate_share(gg_shares *shares, const gg_generator *generator, const gg_recipe *recipe,
                            const gg_job *job);

/* Only rank 0 has a `whole` or gets an `out`. */
gg_status gg_scatter_shares(gg_shares *shares, const gg_store *whole, const gg_job *job);
gg_status gg_gather_shares(gg_csr *out, gg_shares *shares, const gg_job *job);

gg_status gg_weigh_share(gg_weight_faults *faults, gg_shares *shares, const gg_job *job);

/* The other ranks get a copy of rank 0's task, whose pointers only tell them which arrays it has. */
gg_status gg_share_bfs(gg_shares *shares, gg_bfs_task task, gg_run_report *report, const gg_job *job);
gg_status gg_share_pagerank(gg_shares *shares, gg_pagerank_task task, gg_run_report *report, const gg_job *job);
gg_status gg_share_components(gg_shares *shares, gg_components_task task, gg_run_report *report, const gg_job *job);

#endif
