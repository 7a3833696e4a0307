/* From rows that lie anywhere to shares.
 *
 * The ranks count arcs by bins of vertices, which gives the bounds, and then send their rows to the owners in rounds of
 * bounded size. An owner lists what it gets by sender and round, which is the file's order, as weights need. */
#include <string.h>

#include "base/counts.h"
#include "base/error.h"
#include "cpu/buckets.h"
#include "cpu/store.h"
#include "cpu/weights.h"
#include "mpi/shares.h"

enum { BIN_BITS = 16, ROUND_ROWS = 1 << 19 };

typedef struct dealer {
    gg_shares *shares;
    const gg_job *job;
    const gg_edge_list *rows;
    gg_recipe recipe;
    bool weighted;
    /* Weights merge by which end a row begins at, so a weighted edge travels as the row it was, to both owners. */
    bool whole_rows;
    unsigned shift; /* a vertex's bin is vertex >> shift */
    uint32_t bins;
    uint64_t *sums;    /* by bin */
    uint32_t *owners;  /* by bin */
    uint64_t *cursors; /* by block of the round and by rank */
    gg_edge *outbox;
    double *weights;
    gg_edge_list received;
} dealer;

static void add_counts(void *into, const void *more, size_t count, const gg_job *job) {
    (void)job;
    for (size_t i = 0; i < count; i++)
        ((uint64_t *)into)[i] += ((const uint64_t *)more)[i];
}

static void count_arcs(const dealer *work, uint64_t *by_thread) {
    const gg_recipe recipe = work->recipe;
    const unsigned shift = work->shift;
    const size_t threads = (size_t)work->job->threads;
#pragma omp parallel for num_threads(work->job->threads)
    for (size_t thread = 0; thread < threads; thread++) {
        uint64_t *counts = by_thread + thread * work->bins;
        for (size_t index = thread; index < work->rows->block_count; index += threads) {
            const gg_edge_block block = work->rows->blocks[index];
            for (size_t i = 0; i < block.count; i++) {
                counts[block.edges[i].from >> shift] += recipe.mirror || !recipe.reverse;
                counts[block.edges[i].to >> shift] += recipe.mirror || recipe.reverse;
            }
        }
    }
    for (size_t thread = 0; thread < threads; thread++)
        add_counts(work->sums, by_thread + thread * work->bins, work->bins, work->job);
}

/* The sums become the offsets of a CSR with a row for each bin. `scratch` has a place for each. */
static void choose_bounds(dealer *work, uint64_t *scratch) {
    gg_shares *shares = work->shares;
    gg_ranks *ranks = shares->ranks;
    gg_balance_rows(shares, &(gg_csr){.vertices = work->bins});
    const gg_sliced sums = gg_by_vertex(shares, work->sums, sizeof *work->sums);
    gg_fold_slices(ranks, sums, scratch, add_counts, work->job);
    gg_spread_slices(ranks, sums);
    const uint64_t arcs = gg_accumulate_counts(work->sums, (size_t)work->bins + 1, 1, 0);
    gg_balance_rows(shares, &(gg_csr){.vertices = work->bins, .arcs = arcs, .wide = true, .offsets = work->sums});
    for (int rank = 0; rank < ranks->count; rank++)
        for (uint32_t bin = shares->bounds[rank]; bin < shares->bounds[rank + 1]; bin++)
            work->owners[bin] = (uint32_t)rank;
    for (int rank = 0; rank <= ranks->count; rank++)
        shares->bounds[rank] = (gg_vertex)gg_min((uint64_t)shares->bounds[rank] << work->shift, work->rows->vertices);
    gg_take_bounds(shares);
}

static gg_status allocate_bins(dealer *work, uint64_t **by_thread) {
    gg_error *error = work->job->error;
    GG_TRY(GG_NEW_ZEROED(work->sums, (uint64_t)work->bins + 1, error));
    GG_TRY(GG_NEW(work->owners, work->bins, error));
    return GG_NEW_ZEROED(*by_thread, (uint64_t)work->job->threads * work->bins, error);
}

static gg_status balance(dealer *work) {
    const uint32_t vertices = work->rows->vertices;
    work->shift = (unsigned)gg_excess(gg_bit_width(gg_excess(vertices, 1)), BIN_BITS);
    work->bins = (uint32_t)gg_divide_up(vertices, (uint64_t)1 << work->shift);
    uint64_t *by_thread = NULL;
    const gg_status status = gg_agree(work->shares->ranks, allocate_bins(work, &by_thread), work->job->error);
    if (status == GG_OK) {
        count_arcs(work, by_thread);
        choose_bounds(work, by_thread);
    }
    free(by_thread);
    return status;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written where there are weights */
static inline void post(gg_edge *outbox, double *weights, uint64_t place, gg_edge edge, const double *weight) {
    if (outbox)
        outbox[place] = edge;
    if (weights)
        weights[place] = *weight;
}

/* Counts a block's rows by owner or, given an outbox, also puts them in place. */
static inline void sort_out(const dealer *shared, gg_edge_block block, uint64_t *cursors, gg_edge *outbox,
                            double *weights) {
    const dealer work = *shared;
    for (size_t i = 0; i < block.count; i++) {
        const gg_edge row = block.edges[i];
        const gg_edge arc = work.recipe.reverse ? (gg_edge){row.to, row.from} : row;
        const double *weight = weights ? &block.weights[i] : NULL;
        const uint32_t owner = work.owners[arc.from >> work.shift];
        post(outbox, weights, cursors[owner]++, arc, weight);
        if (!work.recipe.mirror)
            continue;
        const uint32_t other = work.owners[arc.to >> work.shift];
        if (!work.whole_rows)
            post(outbox, NULL, cursors[other]++, (gg_edge){arc.to, arc.from}, NULL);
        else if (other != owner)
            post(outbox, weights, cursors[other]++, arc, weight);
    }
}

/* Far enough apart that no two blocks' cursors share a cache line. */
static size_t cursor_stride(const dealer *work) {
    return (size_t)work->shares->ranks->count + 8;
}

/* Fills the outbox by owner, and `given` with how much each gets. */
static void pack(const dealer *work, const gg_edge_block *blocks, size_t count) {
    gg_ranks *ranks = work->shares->ranks;
    const size_t stride = cursor_stride(work);
    memset(work->cursors, 0, count * stride * sizeof *work->cursors);
#pragma omp parallel for num_threads(gg_job_team(work->job, count, 1)) schedule(dynamic)
    for (size_t i = 0; i < count; i++)
        sort_out(work, blocks[i], work->cursors + i * stride, NULL, NULL);
    uint64_t total = 0;
    for (int rank = 0; rank < ranks->count; rank++) {
        const uint64_t before = total;
        total = gg_accumulate_counts(work->cursors + rank, count, stride, total);
        ranks->given[rank] = total - before;
    }
#pragma omp parallel for num_threads(gg_job_team(work->job, count, 1)) schedule(dynamic)
    for (size_t i = 0; i < count; i++)
        sort_out(work, blocks[i], work->cursors + i * stride, work->outbox, work->weights);
}

static gg_edge_block *block_from(const dealer *work, int rank, size_t round) {
    const size_t rounds = work->received.block_count / (size_t)work->shares->ranks->count;
    return &work->received.blocks[(size_t)rank * rounds + round];
}

static gg_status make_room(dealer *work, size_t round) {
    const gg_ranks *ranks = work->shares->ranks;
    gg_arena *arena = work->received.arenas;
    for (int rank = 0; rank < ranks->count; rank++) {
        gg_edge_block *block = block_from(work, rank, round);
        block->edges = gg_arena_take(arena, ranks->got[rank] * sizeof(gg_edge));
        block->weights = work->weighted ? gg_arena_take(arena, ranks->got[rank] * sizeof(double)) : NULL;
        if (!block->edges || (work->weighted && !block->weights))
            return GG_FAIL(work->job->error, GG_ERROR_MEMORY, "out of memory for a share; use more machines");
        block->count = ranks->got[rank];
    }
    return GG_OK;
}

static void deliver(const dealer *work, size_t round, bool weights) {
    _Static_assert(sizeof(gg_edge) == sizeof(double), "a parcel of either has the same size");
    gg_ranks *ranks = work->shares->ranks;
    char *next = weights ? (char *)work->weights : (char *)work->outbox;
    for (int rank = 0; rank < ranks->count; next += ranks->given[rank++] * sizeof(gg_edge)) {
        const gg_edge_block *block = block_from(work, rank, round);
        ranks->out[rank] = (gg_parcel){next, ranks->given[rank] * sizeof(gg_edge)};
        ranks->in[rank] = (gg_parcel){weights ? (void *)block->weights : block->edges, block->count * sizeof(gg_edge)};
    }
    gg_swap(ranks);
}

/* The end of the round that begins at `block`. */
static size_t end_of_round(const gg_edge_list *rows, size_t block, uint64_t *count) {
    for (*count = 0; block < rows->block_count && *count < ROUND_ROWS; block++)
        *count += rows->blocks[block].count;
    return block;
}

static gg_status allocate_outbox(dealer *work, uint64_t *rounds) {
    gg_error *error = work->job->error;
    uint64_t most_rows = 0;
    uint64_t most_blocks = 0;
    for (size_t block = 0; block < work->rows->block_count; ++*rounds) {
        uint64_t rows = 0;
        const size_t end = end_of_round(work->rows, block, &rows);
        most_rows = gg_max(most_rows, rows);
        most_blocks = gg_max(most_blocks, end - block);
        block = end;
    }
    GG_TRY(GG_NEW(work->cursors, (most_blocks + 1) * cursor_stride(work), error));
    GG_TRY(GG_NEW(work->outbox, 2 * most_rows, error));
    return work->weighted ? GG_NEW(work->weights, 2 * most_rows, error) : GG_OK;
}

static gg_status exchange(dealer *work, uint64_t *all_rows) {
    gg_ranks *ranks = work->shares->ranks;
    const gg_job *job = work->job;
    gg_poll sizes = {.counts = {gg_edge_list_count(work->rows)}};
    const gg_status allocated = allocate_outbox(work, &sizes.counts[1]);
    GG_TRY(gg_vote(ranks, &sizes, allocated, job->error));
    *all_rows = sizes.counts[0];
    size_t rounds = 0;
    for (int rank = 0; rank < ranks->count; rank++)
        rounds = gg_max(rounds, ranks->polls[rank].counts[1]);
    GG_TRY(gg_agree(ranks, gg_edge_list_init(&work->received, rounds * (size_t)ranks->count, job), job->error));
    work->received.vertices = work->rows->vertices;
    for (size_t round = 0, block = 0; round < rounds; round++) {
        uint64_t rows = 0;
        const size_t end = end_of_round(work->rows, block, &rows);
        pack(work, work->rows->blocks + block, end - block);
        block = end;
        gg_trade(ranks);
        const gg_status status = gg_job_report(job, "dealing rows", round, rounds);
        GG_TRY(gg_agree(ranks, status == GG_OK ? make_room(work, round) : status, job->error));
        deliver(work, round, false);
        if (work->weighted)
            deliver(work, round, true);
    }
    return GG_OK;
}

static void *keep_only(void *array, uint64_t first, uint64_t count, size_t size) {
    if (!array)
        return NULL;
    memmove(array, (char *)array + first * size, count * size);
    void *shrunk = realloc(array, gg_max(count * size, 1));
    return shrunk ? shrunk : array;
}

/* Drops the mirror images that fell into other ranks' rows. */
static void trim(gg_csr *csr, const gg_shares *shares) {
    const uint64_t first = gg_csr_offset(csr, shares->first);
    csr->arcs = gg_csr_offset(csr, shares->end) - first;
    for (uint64_t vertex = 0; vertex <= csr->vertices; vertex++)
        gg_csr_set_offset(csr, vertex, gg_min(gg_excess(gg_csr_offset(csr, vertex), first), csr->arcs));
    csr->targets = keep_only(csr->targets, first, csr->arcs, sizeof *csr->targets);
    csr->weights = keep_only(csr->weights, first, csr->arcs, sizeof *csr->weights);
    csr->minima = keep_only(csr->minima, first, csr->arcs, sizeof *csr->minima);
}

static gg_status build(gg_csr *own, dealer *work, gg_merging *merging) {
    const gg_recipe recipe = {.mirror = work->whole_rows, .wide = work->recipe.wide};
    GG_TRY(work->weighted ? gg_cpu_build_weighted(own, merging, &work->received, &recipe, work->job)
                          : gg_cpu_build_csr(own, &work->received, &recipe, work->job));
    if (work->whole_rows)
        trim(own, work->shares);
    return GG_OK;
}

gg_status gg_deal_rows(gg_shares *shares, gg_edge_list *rows, gg_blueprint *plan, const gg_job *job) {
    const bool weighted = plan->weights != GG_WEIGHTS_NONE;
    dealer work = {.shares = shares,
                   .job = job,
                   .rows = rows,
                   .recipe = plan->recipe,
                   .weighted = weighted,
                   .whole_rows = weighted && plan->recipe.mirror};
    gg_status status = balance(&work);
    if (status == GG_OK)
        status = exchange(&work, &plan->rows);
    gg_edge_list_release(rows);
    free(work.sums);
    free(work.owners);
    free(work.cursors);
    free(work.outbox);
    free(work.weights);
    if (status == GG_OK) {
        gg_csr own = {0};
        const gg_status built = build(&own, &work, &plan->merging);
        status = gg_adopt_share(shares, &own, built, plan->recipe.mirror, job);
    }
    gg_edge_list_release(&work.received);
    GG_TRY(status);
    gg_poll mattered = {.counts = {plan->merging.mattered}};
    GG_TRY(gg_vote(shares->ranks, &mattered, GG_OK, job->error));
    plan->merging.mattered = mattered.counts[0] > 0;
    return GG_OK;
}
