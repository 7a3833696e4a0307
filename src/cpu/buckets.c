#include "cpu/buckets.h"

#include <stdatomic.h>
#include <string.h>

#include "base/counts.h"
#include "base/error.h"

enum { BUCKET_ITEMS = 1 << 15, MAX_BUCKETS = 1 << 12, SPANS_A_THREAD = 8, MAX_RADIX_BITS = 11 };

typedef struct dealer {
    const gg_edge_list *edges;
    gg_recipe recipe;
    gg_buckets *buckets;
    size_t spans;      /* runs of blocks, each dealt by one thread */
    uint64_t *cursors; /* by span and bucket: a count, and then the next place */
} dealer;

/* Counts a span's arcs by bucket or, given `arcs` and perhaps `weights`, also puts them in place. */
static inline void deal(const dealer *work, size_t span, gg_edge *arcs, double *weights) {
    uint64_t *cursors = work->cursors + span * work->buckets->count;
    const unsigned shift = work->buckets->shift;
    const gg_recipe recipe = work->recipe;
    const size_t blocks = work->edges->block_count;
    for (size_t index = blocks * span / work->spans; index < blocks * (span + 1) / work->spans; index++) {
        const gg_edge_block block = work->edges->blocks[index];
        for (size_t i = 0; i < block.count; i++) {
            const gg_edge row = block.edges[i];
            const gg_edge arc = recipe.reverse ? (gg_edge){row.to, row.from} : row;
            const uint64_t place = cursors[arc.from >> shift]++;
            if (arcs)
                arcs[place] = arc;
            if (weights)
                weights[place] = block.weights[i];
            if (!recipe.mirror)
                continue;
            const uint64_t mirror_place = cursors[arc.to >> shift]++;
            if (arcs)
                arcs[mirror_place] = (gg_edge){weights ? arc.to | GG_IMAGE_BIT : arc.to, arc.from};
            if (weights)
                weights[mirror_place] = block.weights[i];
        }
    }
}

static bool count_span(void *context, size_t span, int worker) {
    (void)worker;
    deal(context, span, NULL, NULL);
    return true;
}

static bool place_span(void *context, size_t span, int worker) {
    (void)worker;
    const gg_buckets *buckets = ((const dealer *)context)->buckets;
    if (buckets->weights)
        deal(context, span, buckets->arcs, buckets->weights);
    else
        deal(context, span, buckets->arcs, NULL);
    return true;
}

static gg_status deal_spans(dealer *work, const gg_job *job) {
    gg_buckets *buckets = work->buckets;
    GG_TRY(gg_parallel_for(job, "counting arcs", work->spans, count_span, work));
    for (size_t i = 0; i < buckets->count; i++)
        buckets->starts[i + 1] =
            gg_accumulate_counts(work->cursors + i, work->spans, buckets->count, buckets->starts[i]);
    return gg_parallel_for(job, "placing arcs", work->spans, place_span, work);
}

gg_status gg_fill_buckets(gg_buckets *buckets, const gg_edge_list *edges, const gg_recipe *recipe, const gg_job *job) {
    dealer work = {.edges = edges, .recipe = *recipe, .buckets = buckets};
    work.spans = gg_min(edges->block_count, (uint64_t)SPANS_A_THREAD * (uint64_t)job->threads);
    GG_TRY(GG_NEW_ZEROED(work.cursors, work.spans * buckets->count, job->error));
    const gg_status status = deal_spans(&work, job);
    free(work.cursors);
    return status;
}

gg_status gg_deal_arcs(gg_buckets *out, const gg_edge_list *edges, uint32_t vertices, const gg_recipe *recipe,
                       bool weights, const gg_job *job) {
    const uint64_t arcs = gg_edge_list_count(edges) * (recipe->mirror ? 2 : 1);
    const uint64_t wanted = gg_min(1 + (arcs + vertices) / BUCKET_ITEMS, MAX_BUCKETS);
    *out = (gg_buckets){.vertices = vertices, .shift = gg_bit_width(gg_excess(vertices, 1) / wanted)};
    out->count = gg_divide_up(vertices, (uint64_t)1 << out->shift);
    GG_TRY(GG_NEW_ZEROED(out->starts, out->count + 1, job->error));
    GG_TRY(GG_NEW(out->arcs, arcs, job->error));
    if (weights)
        GG_TRY(GG_NEW(out->weights, arcs, job->error));
    return gg_fill_buckets(out, edges, recipe, job);
}

void gg_buckets_release(gg_buckets *buckets) {
    free(buckets->starts);
    free(buckets->arcs);
    free(buckets->weights);
    *buckets = (gg_buckets){0};
}

typedef struct scratch {
    void *bytes;
    size_t size;
} scratch;

typedef struct tour {
    const gg_buckets *buckets;
    size_t scratch_per_arc;
    gg_bucket_fn visit;
    void *context;
    scratch *scratches; /* by worker */
    atomic_bool out_of_memory;
} tour;

static void *scratch_of(scratch *memory, size_t size) {
    if (memory->size < size) {
        free(memory->bytes);
        memory->bytes = gg_allocate(size + size / 4, 1, NULL);
        memory->size = memory->bytes ? size + size / 4 : 0;
    }
    return memory->bytes;
}

void gg_prepare_bucket(gg_bucket *bucket, void *memory) {
    const size_t first = bucket->first;
    const size_t count = bucket->count;
    const gg_edge *arcs = bucket->arcs;
    uint64_t *places = memory;
    gg_vertex *latest = (gg_vertex *)(places + bucket->rows); /* until the visitor has the scratch memory */
    memset(places, 0, bucket->rows * (sizeof *places + sizeof *latest));
    bool ordered = true;
    for (size_t i = 0; i < count; i++) {
        const size_t row = (arcs[i].from & ~GG_IMAGE_BIT) - first;
        places[row]++;
        ordered &= arcs[i].to >= latest[row];
        latest[row] = arcs[i].to;
    }
    gg_accumulate_counts(places, bucket->rows, 1, 0);
    bucket->places = places;
    bucket->ordered = ordered;
    bucket->scratch = latest;
}

static bool visit_bucket(void *context, size_t index, int worker) {
    tour *work = context;
    const gg_buckets *all = work->buckets;
    const size_t start = all->starts[index];
    gg_bucket bucket = {.index = index,
                        .first = index << all->shift,
                        .rows = gg_rows_in_bucket(all, index),
                        .count = all->starts[index + 1] - start,
                        .arcs = all->arcs + start,
                        .weights = all->weights ? all->weights + start : NULL};
    void *memory =
        scratch_of(&work->scratches[worker], gg_bucket_bytes(bucket.rows, bucket.count, work->scratch_per_arc));
    if (!memory) {
        work->out_of_memory = true;
        return false;
    }
    gg_prepare_bucket(&bucket, memory);
    work->visit(work->context, &bucket);
    return true;
}

gg_status gg_visit_buckets(const gg_buckets *buckets, const char *phase, size_t scratch_per_arc, gg_bucket_fn visit,
                           void *context, const gg_job *job) {
    tour work = {.buckets = buckets, .scratch_per_arc = scratch_per_arc, .visit = visit, .context = context};
    GG_TRY(GG_NEW_ZEROED(work.scratches, (size_t)job->threads, job->error));
    const gg_status status = gg_parallel_for(job, phase, buckets->count, visit_bucket, &work);
    for (int worker = 0; worker < job->threads; worker++)
        free(work.scratches[worker].bytes);
    free(work.scratches);
    if (status == GG_OK && work.out_of_memory)
        return GG_FAIL(job->error, GG_ERROR_MEMORY, "out of memory while %s; try fewer threads", phase);
    return status;
}

void gg_sort_by_target(gg_edge **arcs, gg_edge **spare, size_t count, uint32_t vertices) {
    const unsigned bits = gg_bit_width(vertices - 1);
    const unsigned digit_bits = (unsigned)gg_divide_up(bits, gg_max(1, gg_divide_up(bits, MAX_RADIX_BITS)));
    const uint32_t mask = (1U << digit_bits) - 1;
    for (unsigned low = 0; low < bits; low += digit_bits) {
        gg_edge *from = *arcs;
        gg_edge *to = *spare;
        uint64_t places[1 << MAX_RADIX_BITS] = {0};
        for (size_t i = 0; i < count; i++)
            places[from[i].to >> low & mask]++;
        gg_accumulate_counts(places, (size_t)mask + 1, 1, 0);
        for (size_t i = 0; i < count; i++)
            to[places[from[i].to >> low & mask]++] = from[i];
        *arcs = to;
        *spare = from;
    }
}
