/* The life of a share, and the bounds between shares. */
#include "mpi/shares.h"

#include "base/error.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"

gg_status gg_shares_new(gg_shares **out, gg_ranks *ranks, gg_error *error) {
    const uint64_t serial = ++ranks->graphs_made;
    gg_shares *shares = NULL;
    GG_TRY(GG_NEW_ZEROED(shares, 1, error));
    shares->ranks = ranks;
    shares->serial = serial;
    shares->next = ranks->graphs;
    *out = ranks->graphs = shares;
    return GG_NEW_ZEROED(shares->bounds, (size_t)ranks->count + 1, error);
}

void gg_shares_delete(gg_shares *shares) {
    if (shares->ranks) {
        gg_shares **link = &shares->ranks->graphs;
        while (*link != shares)
            link = &(*link)->next;
        *link = shares->next;
    }
    if (shares->card)
        gg_cuda_backend.free(shares->card);
    if (shares->own)
        gg_cpu_backend.free(shares->own);
    gg_file_part_release(&shares->part);
    free(shares->totals);
    free(shares->bounds);
    free(shares);
}

void gg_take_bounds(gg_shares *shares) {
    shares->first = shares->bounds[shares->ranks->index];
    shares->end = shares->bounds[shares->ranks->index + 1];
}

/* The start of a row that is nearest to `arc`. */
static gg_vertex row_nearest(const gg_csr *csr, uint64_t arc) {
    const gg_vertex row = gg_csr_row_of(csr, arc);
    return row + (arc - gg_csr_offset(csr, row) > gg_csr_offset(csr, row + 1) - arc);
}

void gg_balance_rows(gg_shares *shares, const gg_csr *whole) {
    const uint64_t count = (uint64_t)shares->ranks->count;
    shares->bounds[0] = 0;
    for (uint64_t rank = 1; rank < count; rank++)
        shares->bounds[rank] = whole->arcs > 0 ? row_nearest(whole, whole->arcs * rank / count)
                                               : (gg_vertex)(whole->vertices * rank / count);
    shares->bounds[count] = whole->vertices;
    gg_take_bounds(shares);
}

gg_status gg_borrow_rows(gg_csr *out, const gg_shares *shares, const gg_csr *from, bool wide, const gg_job *job) {
    const gg_vertex first = shares->first;
    const gg_vertex end = shares->end;
    const uint64_t skipped = gg_csr_offset(from, first);
    const uint64_t arcs = gg_csr_offset(from, end) - skipped;
    *out = (gg_csr){.vertices = from->vertices,
                    .arcs = arcs,
                    .wide = wide || gg_csr_needs_wide(arcs),
                    .targets = from->targets ? from->targets + skipped : NULL,
                    .weights = from->weights ? from->weights + skipped : NULL,
                    .minima = from->minima ? from->minima + skipped : NULL,
                    .borrowed = GG_TARGETS | GG_WEIGHTS | GG_MINIMA};
    out->offsets = gg_allocate((uint64_t)out->vertices + 1, gg_csr_offset_size(out), job->error);
    if (!out->offsets)
        return GG_ERROR_MEMORY;
#pragma omp parallel for num_threads(gg_job_team(job, out->vertices, 1 << 16))
    for (uint64_t vertex = 0; vertex <= out->vertices; vertex++)
        gg_csr_set_offset(out, vertex, gg_csr_offset(from, gg_min(gg_max(vertex, first), end)) - skipped);
    return GG_OK;
}

typedef struct summary {
    gg_census census;
    uint64_t arcs, wide;
} summary;

static void add_up(gg_shares *shares, const summary *all, bool symmetric) {
    gg_store *whole = &shares->whole;
    *whole = (gg_store){.csr.vertices = shares->own->csr.vertices, .symmetric = symmetric};
    whole->census.classes[0] = whole->csr.vertices;
    uint64_t highest = 0;
    shares->most_arcs = 0;
    for (const summary *each = all; each < all + shares->ranks->count; each++) {
        whole->csr.arcs += each->arcs;
        whole->csr.wide |= each->wide || gg_csr_needs_wide(whole->csr.arcs);
        whole->census.loops += each->census.loops;
        for (size_t i = 1; i < GG_DEGREE_CLASSES; i++) {
            whole->census.classes[i] += each->census.classes[i];
            whole->census.classes[0] -= each->census.classes[i];
        }
        highest = gg_max(highest, gg_degree_rank(each->census.max_degree_vertex, each->census.max_degree));
        shares->most_arcs = gg_max(shares->most_arcs, each->arcs);
    }
    gg_census_set_highest(&whole->census, highest);
}

gg_status gg_adopt_share(gg_shares *shares, gg_csr *own, gg_status made, bool symmetric, const gg_job *job) {
    gg_ranks *ranks = shares->ranks;
    summary *all = NULL;
    gg_status status = made;
    if (status == GG_OK)
        status = own->borrowed & GG_TARGETS ? gg_cpu_adopt_counted(&shares->own, own, false, shares->checked_loops, job)
                                            : gg_cpu_adopt(&shares->own, own, false, job);
    else
        gg_csr_release(own);
    status = gg_agree(ranks, status == GG_OK ? GG_NEW(all, (size_t)ranks->count, job->error) : status, job->error);
    if (status == GG_OK) {
        const summary mine = {shares->own->census, shares->own->csr.arcs, shares->own->csr.wide};
        ranks->link->gather_all(all, &mine, sizeof mine);
        add_up(shares, all, symmetric);
    }
    free(all);
    return status;
}

gg_status gg_weigh_share(gg_weight_faults *faults, gg_shares *shares, const gg_job *job) {
    gg_ranks *ranks = shares->ranks;
    const gg_csr *csr = &shares->own->csr;
    gg_status status = gg_cpu_weigh(shares->own, &shares->generator, job); /* a file's are there already */
    if (status == GG_OK && !shares->totals)
        status = GG_NEW(shares->totals, csr->vertices, job->error);
    GG_TRY(gg_agree(ranks, status, job->error));
    const uint64_t arc = gg_cpu_find_negative(csr, job);
    gg_poll mine = {{arc == GG_NO_ARC ? UINT64_MAX : (uint64_t)gg_csr_row_of(csr, arc) << 32 | csr->targets[arc],
                     gg_cpu_total_weights(shares->totals, csr, job)},
                    {0},
                    GG_OK};
    GG_TRY(gg_vote(ranks, &mine, GG_OK, job->error));
    uint64_t negative = UINT64_MAX;
    faults->overflowed = GG_NO_VERTEX;
    for (int rank = 0; rank < ranks->count; rank++) {
        negative = gg_min(negative, ranks->polls[rank].counts[0]);
        faults->overflowed = (gg_vertex)gg_min(faults->overflowed, ranks->polls[rank].counts[1]);
    }
    faults->negative = (gg_edge){(gg_vertex)(negative >> 32), (gg_vertex)negative};
    gg_spread_slices(ranks, gg_by_vertex(shares, shares->totals, sizeof(double)));
    return GG_OK;
}
