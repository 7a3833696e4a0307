/* A graph that is spread over ranks, as the API sees it on rank 0. Each call sets the other ranks to the same work. */
#ifndef GG_MPI_SPREAD_H
#define GG_MPI_SPREAD_H

#include <gpugraph/ranks.h>

#include "graph/backend.h"
#include "graph/origin.h"
#include "loaders/loaders.h"

/* What the calls of one graph or one run ask of every rank. */
typedef struct gg_terms {
    int threads; /* 0 for the rank's part of its machine */
    bool wants_gpu, needs_gpu;
    int device;
    bool same_device;
    uint64_t device_memory;
} gg_terms;

/* It begins with a store that describes the whole graph and has no arrays. */
typedef struct gg_shares gg_shares;

static inline gg_store *gg_shares_store(gg_shares *shares) {
    return (gg_store *)shares;
}

/* As gg_ranks_join(). The other ranks return only once rank 0 has dismissed them, which closes the ranks. */
gg_status gg_ranks_enter(gg_ranks **out, bool *leads, gg_error *error);
int gg_ranks_size(const gg_ranks *ranks);
void gg_ranks_dismiss(gg_ranks *ranks);

/* An empty graph on every rank, for one of the three ways below to fill. Free it even if that fails. */
gg_status gg_shares_open(gg_shares **out, gg_ranks *ranks, const gg_job *job);
void gg_shares_free(gg_shares *shares);

/* Sets the terms of the calls that follow. */
void gg_shares_set_terms(gg_shares *shares, const gg_terms *terms);

/* Each rank reads its part of a file. `*out` is rank 0's, and belongs to the shares, though the caller may take its ids
 * at once and its snapshot after gg_shares_build(). If the file cannot be read in parts, `*obstacle` says why. */
gg_status gg_shares_read(gg_reading **out, const char **obstacle, gg_shares *shares, const gg_read_request *request,
                         const gg_job *job);

typedef enum gg_weight_source {
    GG_WEIGHTS_NONE,
    GG_WEIGHTS_READ,        /* all that the file has */
    GG_WEIGHTS_FIRST_ARRAY, /* these two are a snapshot's weights without its minima, and the reverse */
    GG_WEIGHTS_MINIMA,
    GG_WEIGHTS_ONES,
} gg_weight_source;

typedef struct gg_blueprint {
    gg_recipe recipe;
    bool rebuild; /* whether a snapshot's arcs are taken as rows, which then have no weights */
    gg_weight_source weights;
    gg_merging merging; /* its `mattered` is raised if it did */
    uint64_t rows;      /* set to how many all ranks had */
} gg_blueprint;

/* Makes the shares from what was read. */
gg_status gg_shares_build(gg_shares *shares, gg_blueprint *plan, const gg_job *job);

gg_status gg_shares_generate(gg_shares *shares, const gg_generator *generator, const gg_recipe *recipe,
                             const gg_job *job);

/* Cuts up a graph that rank 0 has whole, and the reverse. */
gg_status gg_shares_scatter(gg_shares *shares, const gg_store *whole, const gg_job *job);
gg_status gg_shares_gather(gg_csr *out, gg_shares *shares, const gg_job *job);

/* What keeps a graph's weights from being used as shares of a rank. */
typedef struct gg_weight_faults {
    gg_edge negative;     /* the first such arc, or GG_NO_VERTEX twice */
    gg_vertex overflowed; /* the first vertex whose total does, or GG_NO_VERTEX */
} gg_weight_faults;

/* Makes sure of the weights and of their totals by vertex, which the shares own. Only `totals` may be read. */
gg_status gg_shares_weigh(gg_weighting *out, gg_weight_faults *faults, gg_shares *shares, const gg_job *job);

int gg_shares_threads(const gg_shares *shares);
uint64_t gg_shares_most_arcs(const gg_shares *shares);

/* It has `bfs`, `pagerank` and `components`, which also fill in the report's back end, threads, ranks and traffic.
 * Its warning is why some rank did without the GPU that was wanted. */
extern const gg_backend_table gg_shares_backend;

#endif
