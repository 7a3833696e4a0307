/* Between a whole graph on rank 0 and the shares. */
#include "base/error.h"
#include "mpi/shares.h"

typedef struct shape {
    uint32_t vertices;
    uint64_t arcs;
    bool wide, symmetric, weights, minima;
} shape;

enum { ARC_ARRAYS = 3 };

/* Some of a CSR's targets, weights or minima. */
static gg_parcel arcs_of(const gg_csr *csr, int array, uint64_t first, uint64_t count) {
    void *const arrays[ARC_ARRAYS] = {csr->targets, csr->weights, csr->minima};
    const size_t size = array == 0 ? sizeof(gg_vertex) : sizeof(double);
    return arrays[array] ? (gg_parcel){(char *)arrays[array] + first * size, count * size} : (gg_parcel){0};
}

/* `whole` is read only on rank 0. */
static void move_arcs(gg_shares *shares, const gg_csr *whole, const gg_csr *own, bool to_owners) {
    gg_ranks *ranks = shares->ranks;
    gg_parcel *at_root = to_owners ? ranks->out : ranks->in;
    gg_parcel *at_owner = to_owners ? ranks->in : ranks->out;
    for (int array = 0; array < ARC_ARRAYS; array++) {
        for (int rank = 0; rank < ranks->count && ranks->index == 0; rank++) {
            const uint64_t first = gg_csr_offset(whole, shares->bounds[rank]);
            at_root[rank] = arcs_of(whole, array, first, gg_csr_offset(whole, shares->bounds[rank + 1]) - first);
        }
        at_owner[0] = arcs_of(own, array, 0, own->arcs);
        gg_swap(ranks);
    }
}

static gg_status allocate_arcs(gg_csr *csr, const shape *like, gg_error *error) {
    csr->borrowed = 0;
    csr->targets = NULL;
    csr->weights = csr->minima = NULL;
    GG_TRY(GG_NEW(csr->targets, csr->arcs, error));
    GG_TRY(like->weights ? GG_NEW(csr->weights, csr->arcs, error) : GG_OK);
    return like->minima ? GG_NEW(csr->minima, csr->arcs, error) : GG_OK;
}

static gg_status allocate_offsets(gg_csr *csr, gg_error *error) {
    csr->offsets = gg_allocate((uint64_t)csr->vertices + 1, gg_csr_offset_size(csr), error);
    return csr->offsets ? GG_OK : GG_ERROR_MEMORY;
}

static gg_status receive_share(gg_csr *own, gg_shares *shares, const gg_csr *whole, const shape *like,
                               const gg_job *job) {
    gg_ranks *ranks = shares->ranks;
    ranks->link->broadcast(whole->offsets, gg_csr_offset_bytes(whole), 0);
    gg_balance_rows(shares, whole);
    gg_status status = gg_borrow_rows(own, shares, whole, whole->wide, job);
    GG_TRY(gg_agree(ranks, status == GG_OK ? allocate_arcs(own, like, job->error) : status, job->error));
    move_arcs(shares, whole, own, true);
    return GG_OK;
}

gg_status gg_scatter_shares(gg_shares *shares, const gg_store *whole, const gg_job *job) {
    gg_ranks *ranks = shares->ranks;
    gg_csr csr = whole ? whole->csr : (gg_csr){0};
    shape like = {csr.vertices, csr.arcs, csr.wide, whole && whole->symmetric, csr.weights, csr.minima};
    ranks->link->broadcast(&like, sizeof like, 0);
    if (whole)
        csr.borrowed = GG_ALL_ARRAYS;
    else
        csr = (gg_csr){.vertices = like.vertices, .arcs = like.arcs, .wide = like.wide};
    gg_csr own = {0};
    gg_status status = gg_agree(ranks, whole ? GG_OK : allocate_offsets(&csr, job->error), job->error);
    if (status == GG_OK)
        status = receive_share(&own, shares, &csr, &like, job);
    gg_csr_release(&csr);
    if (status == GG_OK)
        return gg_adopt_share(shares, &own, GG_OK, like.symmetric, job);
    gg_csr_release(&own);
    return status;
}

static gg_status allocate_whole(gg_csr *out, const shape *like, gg_error *error) {
    *out = (gg_csr){.vertices = like->vertices, .arcs = like->arcs, .wide = like->wide};
    const double bytes = (double)like->arcs * (4 + 8 * like->weights + 8 * like->minima) + 8.0 * like->vertices;
    GG_TRY(gg_require_memory(bytes, "gathering the whole graph on rank 0", error));
    GG_TRY(allocate_offsets(out, error));
    return allocate_arcs(out, like, error);
}

static void gather_offsets(const gg_csr *out, gg_shares *shares, uint32_t *degrees) {
    for (gg_vertex vertex = shares->first; vertex < shares->end; vertex++)
        degrees[vertex] = gg_csr_degree(&shares->own->csr, vertex);
    gg_gather_slices(shares->ranks, gg_by_vertex(shares, degrees, sizeof *degrees));
    if (shares->ranks->index != 0)
        return;
    uint64_t offset = 0;
    for (gg_vertex vertex = 0; vertex < out->vertices; offset += degrees[vertex++])
        gg_csr_set_offset(out, vertex, offset);
    gg_csr_set_offset(out, out->vertices, offset);
}

gg_status gg_gather_shares(gg_csr *out, gg_shares *shares, const gg_job *job) {
    gg_ranks *ranks = shares->ranks;
    const gg_csr *whole = &shares->whole.csr;
    gg_csr own = shares->own->csr;
    gg_poll having = {.counts = {own.weights != NULL, own.minima != NULL}};
    *out = (gg_csr){0};
    GG_TRY(gg_vote(ranks, &having, GG_OK, job->error));
    const bool weights = having.counts[0] == (uint64_t)ranks->count;
    const shape like = {whole->vertices, whole->arcs, whole->wide, false, weights, having.counts[1] > 0};
    own.weights = weights ? own.weights : NULL;
    own.minima = like.minima && !own.minima ? own.weights : own.minima;
    uint32_t *degrees = NULL;
    gg_status status = GG_NEW(degrees, whole->vertices, job->error);
    if (status == GG_OK && ranks->index == 0)
        status = allocate_whole(out, &like, job->error);
    status = gg_agree(ranks, status, job->error);
    if (status == GG_OK) {
        gather_offsets(out, shares, degrees);
        move_arcs(shares, out, &own, false);
    } else {
        gg_csr_release(out);
    }
    free(degrees);
    return status;
}
