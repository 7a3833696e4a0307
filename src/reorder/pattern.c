/* One pass finds the arcs that have no opposite and counts them by target, and a second deals them out. */
#include "reorder/pattern.h"

#include "base/error.h"
#include "base/memory.h"

enum { SPAN = 1 << 15, GRAIN = 1 << 14, LOOK_AHEAD = 16 };

/* A task takes SPAN arcs, whatever rows they are in. */
typedef struct span {
    uint64_t begin, end;
} span;

static span span_at(const gg_csr *csr, size_t task) {
    return (span){task * SPAN, gg_min((task + 1) * SPAN, csr->arcs)};
}

static gg_vertex advance(const gg_csr *csr, gg_vertex row, uint64_t arc) {
    while (gg_csr_offset(csr, (uint64_t)row + 1) <= arc)
        row++;
    return row;
}

typedef struct mirroring {
    gg_pattern *pattern;
    uint64_t *one_way; /* a bit for each arc */
    uint32_t *counts;  /* by vertex, the one-way arcs into it that are still to be dealt */
} mirroring;

static bool find_one_way(void *context, size_t task, int worker) {
    (void)worker;
    const mirroring *work = context;
    const gg_csr csr = work->pattern->sides[0];
    const span arcs = span_at(&csr, task);
    gg_vertex from = gg_csr_row_of(&csr, arcs.begin);
    for (uint64_t arc = arcs.begin; arc < arcs.end; arc++) {
        const gg_vertex near = csr.targets[gg_min(arc + LOOK_AHEAD / 2, arcs.end - 1)];
        gg_pattern_prefetch_offsets(work->pattern, csr.targets[gg_min(arc + LOOK_AHEAD, arcs.end - 1)]);
        gg_pattern_prefetch_row(work->pattern, near);
        __builtin_prefetch(work->counts + near);
        from = advance(&csr, from, arc);
        if (gg_csr_find(&csr, csr.targets[arc], from) == GG_NO_ARC) {
            work->one_way[arc / 64] |= 1ULL << arc % 64;
            __atomic_fetch_add(&work->counts[csr.targets[arc]], 1, __ATOMIC_RELAXED);
        }
    }
    return true;
}

/* An atomic waits for all earlier stores, so a round takes its places first and then writes them. */
static bool deal_one_way(void *context, size_t task, int worker) {
    (void)worker;
    const mirroring *work = context;
    const gg_csr csr = work->pattern->sides[0];
    const gg_csr lacking = work->pattern->sides[1];
    const span arcs = span_at(&csr, task);
    gg_vertex from = gg_csr_row_of(&csr, arcs.begin);
    for (uint64_t first = arcs.begin; first < arcs.end; first += 64) {
        const uint64_t word = work->one_way[first / 64];
        uint64_t places[64];
        for (uint64_t bits = word; bits; bits &= bits - 1) {
            const gg_vertex to = csr.targets[first + (unsigned)__builtin_ctzll(bits)];
            __builtin_prefetch(work->counts + to);
            places[__builtin_ctzll(bits)] = gg_csr_offset(&lacking, to);
        }
        for (uint64_t bits = word; bits; bits &= bits - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(bits);
            places[bit] += __atomic_sub_fetch(&work->counts[csr.targets[first + bit]], 1, __ATOMIC_RELAXED);
            __builtin_prefetch(lacking.targets + places[bit]);
        }
        for (uint64_t bits = word; bits; bits &= bits - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(bits);
            from = advance(&csr, from, first + bit);
            lacking.targets[places[bit]] = from;
        }
    }
    return true;
}

static gg_status mirror(mirroring *work, const gg_job *job) {
    const gg_csr *csr = &work->pattern->sides[0];
    gg_csr *lacking = &work->pattern->sides[1];
    const size_t tasks = gg_divide_up(csr->arcs, SPAN);
    GG_TRY(GG_NEW_ZEROED(work->one_way, gg_divide_up(csr->arcs, 64), job->error));
    GG_TRY(GG_NEW_ZEROED(work->counts, csr->vertices, job->error));
    GG_TRY(gg_parallel_for(job, "finding one-way edges", tasks, find_one_way, work));

    uint64_t total = 0;
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
        total += work->counts[vertex];
    if (total == 0)
        return GG_OK;
    *lacking = (gg_csr){.vertices = csr->vertices, .arcs = total, .wide = csr->wide};
    GG_TRY(gg_require_memory((double)(csr->arcs + total) * sizeof(gg_vertex), "ordering this graph", job->error));
    GG_TRY(gg_csr_allocate(lacking, job->error));
    gg_csr_set_offset(lacking, 0, 0);
    for (uint64_t vertex = 0, offset = 0; vertex < csr->vertices; vertex++) {
        offset += work->counts[vertex];
        gg_csr_set_offset(lacking, vertex + 1, offset);
    }
    work->pattern->side_count = 2;
    work->pattern->arcs += total;
    return gg_parallel_for(job, "mirroring one-way edges", tasks, deal_one_way, work);
}

static bool mark_loops(void *context, size_t task, int worker) {
    (void)worker;
    const gg_pattern *pattern = context;
    for (uint64_t vertex = task * GRAIN; vertex < gg_min((task + 1) * GRAIN, pattern->vertices); vertex++)
        pattern->looped[vertex / 64] |= (uint64_t)gg_csr_has_loop(&pattern->sides[0], (gg_vertex)vertex) << vertex % 64;
    return true;
}

static void find_hub(gg_pattern *pattern, const gg_job *job) {
    uint64_t highest = 0;
#pragma omp parallel for num_threads(gg_job_team(job, pattern->vertices, GRAIN)) reduction(max : highest)
    for (gg_vertex vertex = 0; vertex < pattern->vertices; vertex++)
        highest = gg_max(highest, gg_degree_rank(vertex, gg_pattern_degree(pattern, vertex)));
    pattern->hub = gg_ranked_vertex(highest);
    pattern->max_degree = (uint32_t)(highest >> 32);
}

gg_status gg_pattern_make(gg_pattern *out, const gg_store *graph, const gg_job *job) {
    const gg_csr *csr = &graph->csr;
    *out = (gg_pattern){
        .sides = {*csr}, .side_count = 1, .vertices = csr->vertices, .arcs = csr->arcs - graph->census.loops};
    if (!graph->symmetric) {
        mirroring work = {.pattern = out};
        const gg_status status = mirror(&work, job);
        free(work.one_way);
        free(work.counts);
        GG_TRY(status);
    }
    if (graph->census.loops > 0) {
        GG_TRY(GG_NEW_ZEROED(out->looped, gg_divide_up(csr->vertices, 64), job->error));
        GG_TRY(gg_parallel_for(job, "finding loops", gg_divide_up(csr->vertices, GRAIN), mark_loops, out));
    }
    find_hub(out, job);
    return GG_OK;
}

void gg_pattern_release(gg_pattern *pattern) {
    gg_csr_release(&pattern->sides[1]);
    free(pattern->looped);
    *pattern = (gg_pattern){0};
}

typedef struct cutting {
    const gg_csr *csr;
    const uint32_t *labels;
    uint64_t arcs;
} cutting;

static bool count_cut(void *context, size_t task, int worker) {
    (void)worker;
    cutting *work = context;
    const gg_csr csr = *work->csr;
    const span arcs = span_at(&csr, task);
    gg_vertex from = gg_csr_row_of(&csr, arcs.begin);
    uint64_t cut = 0;
    for (uint64_t arc = arcs.begin; arc < arcs.end; arc++) {
        from = advance(&csr, from, arc);
        cut += work->labels[from] != work->labels[csr.targets[arc]];
    }
    __atomic_fetch_add(&work->arcs, cut, __ATOMIC_RELAXED);
    return true;
}

gg_status gg_pattern_cut(uint64_t *out, const gg_pattern *pattern, const uint32_t *labels, const gg_job *job) {
    cutting work = {.labels = labels};
    for (int side = 0; side < pattern->side_count; side++) {
        work.csr = &pattern->sides[side];
        GG_TRY(gg_parallel_for(job, "counting cut edges", gg_divide_up(work.csr->arcs, SPAN), count_cut, &work));
    }
    *out = work.arcs / 2;
    return GG_OK;
}
