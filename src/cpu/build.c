/* Edge list to CSR on all cores, without atomics.
 *
 * One stable pass deals the arcs into buckets, and a thread then sorts and merges a whole bucket. Files that list their
 * rows in order, as most do, skip the sort by target. */
#include <string.h>

#include "base/counts.h"
#include "base/error.h"
#include "cpu/buckets.h"
#include "cpu/store.h"
#include "cpu/weights.h"

typedef struct builder {
    gg_csr *csr;
    gg_buckets buckets;      /* a finished bucket holds its merged targets and weights at its start */
    uint64_t *merged_starts; /* in the CSR; at first each bucket's count after merging */
    uint32_t *degrees;
    gg_weigher *weigher; /* NULL without weights */
    double **minima;     /* by bucket; NULL where they are its weights */
    atomic_bool out_of_memory;
} builder;

size_t gg_merge_bucket(uint32_t *degrees, const gg_bucket *bucket, uint32_t vertices) {
    const size_t first = bucket->first;
    const size_t count = bucket->count;
    uint64_t *ends = bucket->places;
    gg_edge *arcs = bucket->arcs;
    gg_edge *spare = bucket->scratch;
    if (!bucket->ordered)
        gg_sort_by_target(&arcs, &spare, count, vertices);

    gg_vertex *targets = (gg_vertex *)spare;
    for (size_t i = 0; i < count; i++)
        targets[ends[arcs[i].from - first]++] = arcs[i].to;

    gg_vertex *merged = (gg_vertex *)bucket->arcs;
    size_t kept = 0;
    for (size_t row = 0, i = 0; row < bucket->rows; row++) {
        const size_t row_start = kept;
        for (gg_vertex previous = GG_NO_VERTEX; i < ends[row]; i++) {
            const gg_vertex target = targets[i];
            merged[kept] = target;
            kept += target != previous;
            previous = target;
        }
        degrees[row] = (uint32_t)(kept - row_start);
    }
    return kept;
}

static void sort_bucket(void *context, const gg_bucket *bucket) {
    const builder *work = context;
    work->merged_starts[bucket->index] = gg_merge_bucket(work->degrees + bucket->first, bucket, work->csr->vertices);
}

static void weigh_bucket(void *context, const gg_bucket *bucket) {
    builder *work = context;
    double *minima = (double *)((char *)bucket->scratch + bucket->count * GG_WEIGHING_SCRATCH);
    const gg_merged_rows out = {.weights = work->buckets.weights + work->buckets.starts[bucket->index],
                                .minima = work->weigher->rule == GG_DUPLICATES_BY_USE ? minima : NULL,
                                .targets = (gg_vertex *)bucket->arcs,
                                .degrees = work->degrees + bucket->first};
    const size_t kept = gg_weigh_bucket(out, work->weigher, bucket);
    work->merged_starts[bucket->index] = kept;
    if (!out.minima || kept == bucket->count || memcmp(minima, out.weights, kept * sizeof *minima) == 0)
        return;
    if (GG_NEW(work->minima[bucket->index], kept, NULL) == GG_OK)
        memcpy(work->minima[bucket->index], minima, kept * sizeof *minima);
    else
        work->out_of_memory = true;
}

static gg_status weigh_buckets(builder *work, const gg_job *job) {
    const gg_buckets *buckets = &work->buckets;
    for (size_t i = 0; i < buckets->count; i++)
        if (buckets->starts[i + 1] - buckets->starts[i] > UINT32_MAX)
            return GG_FAIL(job->error, GG_ERROR_LIMIT,
                           "a few vertices have more than 2^32 weighted rows between them; merge the duplicates first");
    GG_TRY(GG_NEW_ZEROED(work->minima, buckets->count, job->error));
    GG_TRY(gg_visit_buckets(buckets, "merging weights", GG_WEIGHING_SCRATCH + sizeof(double), weigh_bucket, work, job));
    GG_TRY(work->out_of_memory ? GG_FAIL(job->error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY) : GG_OK);
    return gg_check_sums(work->weigher, job->error);
}

/* If nothing merged, the buckets' weights are in place already. */
static gg_status allocate_weights(builder *work, gg_error *error) {
    gg_csr *csr = work->csr;
    if (csr->arcs == work->buckets.starts[work->buckets.count]) {
        csr->weights = work->buckets.weights;
        work->buckets.weights = NULL;
        return GG_OK;
    }
    GG_TRY(GG_NEW(csr->weights, csr->arcs, error));
    const bool minima = work->weigher->rule == GG_DUPLICATES_BY_USE && work->weigher->minima_differ;
    return minima ? GG_NEW(csr->minima, csr->arcs, error) : GG_OK;
}

static bool copy_bucket(void *context, size_t bucket, int worker) {
    (void)worker;
    const builder *work = context;
    const gg_buckets *buckets = &work->buckets;
    const size_t first = bucket << buckets->shift;
    const size_t last = first + gg_rows_in_bucket(buckets, bucket);
    const uint64_t start = work->merged_starts[bucket];
    uint64_t offset = start;
    for (size_t row = first; row < last; row++) {
        gg_csr_set_offset(work->csr, row, offset);
        offset += work->degrees[row];
    }
    memcpy(work->csr->targets + start, buckets->arcs + buckets->starts[bucket], (offset - start) * sizeof(gg_vertex));
    if (!buckets->weights)
        return true;
    const double *weights = buckets->weights + buckets->starts[bucket];
    memcpy(work->csr->weights + start, weights, (offset - start) * sizeof *weights);
    if (work->csr->minima)
        memcpy(work->csr->minima + start, work->minima[bucket] ? work->minima[bucket] : weights,
               (offset - start) * sizeof *weights);
    return true;
}

static gg_status finish_rows(builder *work, bool wide, const gg_job *job) {
    gg_csr *csr = work->csr;
    const size_t buckets = work->buckets.count;
    GG_TRY(GG_NEW(work->merged_starts, buckets, job->error));
    GG_TRY(GG_NEW(work->degrees, csr->vertices, job->error));
    GG_TRY(work->weigher ? weigh_buckets(work, job)
                         : gg_visit_buckets(&work->buckets, "sorting arcs", sizeof(gg_edge), sort_bucket, work, job));
    csr->arcs = gg_accumulate_counts(work->merged_starts, buckets, 1, 0);
    csr->wide = wide || gg_csr_needs_wide(csr->arcs);
    GG_TRY(gg_csr_allocate(csr, job->error));
    GG_TRY(work->weigher ? allocate_weights(work, job->error) : GG_OK);
    gg_csr_set_offset(csr, csr->vertices, csr->arcs);
    return gg_parallel_for(job, "building rows", buckets, copy_bucket, work);
}

gg_status gg_cpu_require_build_memory(uint32_t vertices, uint64_t rows, const gg_recipe *recipe, const gg_job *job) {
    /* A row stands in the list and as one or two arcs. A vertex has an offset, a queue place and two results. */
    const double bytes = (double)rows * (recipe->mirror ? 24 : 16) + 16.0 * vertices;
    return gg_require_memory(bytes, "this graph", job->error);
}

static gg_status build(builder *work, gg_edge_list *edges, const gg_recipe *recipe, const gg_job *job) {
    gg_status status = gg_deal_arcs(&work->buckets, edges, edges->vertices, recipe, work->weigher != NULL, job);
    gg_edge_list_release(edges);
    if (status == GG_OK)
        status = finish_rows(work, recipe->wide, job);
    for (size_t i = 0; work->minima && i < work->buckets.count; i++)
        free(work->minima[i]);
    free(work->minima);
    free(work->degrees);
    free(work->merged_starts);
    gg_buckets_release(&work->buckets);
    return status;
}

gg_status gg_cpu_build_csr(gg_csr *out, gg_edge_list *edges, const gg_recipe *recipe, const gg_job *job) {
    *out = (gg_csr){.vertices = edges->vertices};
    GG_TRY(gg_cpu_require_build_memory(edges->vertices, gg_edge_list_count(edges), recipe, job));
    return build(&(builder){.csr = out}, edges, recipe, job);
}

gg_status gg_cpu_build_weighted(gg_csr *out, gg_merging *merging, gg_edge_list *edges, const gg_recipe *recipe,
                                const gg_job *job) {
    *out = (gg_csr){.vertices = edges->vertices};
    /* An arc and its weight stand in the buckets, and beside that in the list or in the CSR. */
    const double arcs = (double)gg_edge_list_count(edges) * (recipe->mirror ? 2 : 1);
    GG_TRY(gg_require_memory(32 * arcs + 16.0 * edges->vertices, "this graph with its weights", job->error));
    gg_weigher weigher = {.vertices = edges->vertices, .mirror = recipe->mirror, .rule = merging->rule};
    const gg_status status = build(&(builder){.csr = out, .weigher = &weigher}, edges, recipe, job);
    merging->mattered |= weigher.rule_mattered;
    if (status != GG_OK)
        gg_csr_release(out);
    return status;
}
