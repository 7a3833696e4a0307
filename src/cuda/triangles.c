/* Counting triangles on the card. Every run ranks and orients the graph anew. */
#include "cuda/trace.h"
#include "cuda/triangles_ladder.h"
#include "kernels/reorder.h"

enum { ARCS_A_ROUND = 1 << 27 }; /* the host reports progress between rounds */

GG_DECLARE_TWIN(gg_launch_orient);
GG_DECLARE_TWIN(gg_launch_close_wedges);

typedef struct counting {
    gg_card *card;
    const gg_job *job;
} counting;

static gg_keys vertex_keys(const gg_card *card) {
    const uint64_t vertices = card->base.csr.vertices;
    return (gg_keys){card->triangles.keys, card->triangles.keys + vertices, vertices, GG_KEY_SHIFT};
}

/* Turns the rows' lengths into offsets or, before there is scratch, raises its size. */
static gg_status sum_lengths(gg_card *card, const gg_job *job) {
    struct gg_triangle_memory *memory = &card->triangles;
    const gg_csr *rows = &memory->work.oriented;
    const uint32_t count = rows->vertices + 1;
    return gg_cuda_check(
        rows->wide
            ? gg_launch_wide_prefix_sum(rows->offsets, count, memory->scratch, &memory->scratch_bytes, card->grid)
            : gg_launch_prefix_sum(rows->offsets, count, memory->scratch, &memory->scratch_bytes, card->grid),
        "orienting", job->error);
}

static gg_status sort_keys(gg_card *card, gg_keys *keys, const gg_job *job) {
    struct gg_triangle_memory *memory = &card->triangles;
    return GG_CUDA(gg_launch_sort(keys, GG_KEY_SHIFT, memory->scratch, &memory->scratch_bytes, card->grid), job->error);
}

static gg_status rank_vertices(gg_card *card, const gg_job *job) {
    gg_triangle_count *work = &card->triangles.work;
    const uint64_t vertices = work->csr.vertices;
    gg_keys keys = vertex_keys(card);
    gg_sort_rule rule = {.key = GG_KEY_FALLING_DEGREE, .csr = work->csr, .loops = card->base.census.loops};
    if (gg_needs_inward(rule.key, work->symmetric)) {
        rule.inward = (uint32_t *)keys.spare;
        rule.lone_arcs = keys.spare + vertices;
        GG_TRY(gg_card_clear(card, keys.spare, (vertices + 1) * sizeof *keys.spare, job));
    }
    GG_TRY(GG_CUDA(gg_launch_vertex_keys(&keys, &rule, card->grid), job->error));
    GG_TRY(sort_keys(card, &keys, job));
    const gg_order order = {(gg_vertex *)keys.spare, (gg_vertex *)keys.spare + vertices};
    work->keys = keys.keys;
    work->ranks = order.positions;
    return GG_CUDA(gg_launch_place(&order, &keys, card->grid), job->error);
}

static gg_status bin_all(gg_card *card, const gg_csr *csr, const gg_job *job) {
    GG_TRY(gg_card_clear(card, card->bins.tally, sizeof *card->bins.tally, job));
    return GG_CUDA(gg_launch_bin_vertices(&card->bins, csr, NULL, card->grid), job->error);
}

static gg_status take_step(gg_card *card, gg_orient_step step, const gg_job *job) {
    return gg_cuda_check(GG_TWIN_IF(gg_is_counting(job), gg_launch_orient)(&card->triangles.work, step, card->grid),
                         "orienting", job->error);
}

static gg_status orient(gg_card *card, const gg_job *job) {
    const gg_triangle_count *work = &card->triangles.work;
    const uint64_t core_words = gg_core_row(work->core_size, work->by_arcs);
    GG_TRY(gg_card_clear(card, work->oriented.offsets, gg_csr_offset_bytes(&work->oriented), job));
    GG_TRY(gg_card_clear(card, work->values, work->csr.vertices * sizeof(uint32_t), job));
    GG_TRY(gg_card_clear(card, work->core, core_words * sizeof *work->core, job));
    GG_TRY(bin_all(card, &work->csr, job));
    GG_TRY(take_step(card, GG_ORIENT_MEASURE, job));
    GG_TRY(sum_lengths(card, job));
    return take_step(card, GG_ORIENT_FILL, job);
}

static gg_status count(gg_card *card, const gg_job *job) {
    const gg_triangle_count *work = &card->triangles.work;
    const uint32_t rounds = (uint32_t)(1 + work->csr.arcs / ARCS_A_ROUND);
    GG_TRY(gg_card_clear(card, work->links, work->csr.vertices * sizeof *work->links, job));
    GG_TRY(gg_card_clear(card, work->closure, sizeof *work->closure, job));
    for (uint32_t round = 0; round < rounds; round++) {
        GG_TRY(GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error));
        GG_TRY(gg_job_report(job, "counting", round, rounds));
        GG_TRY(gg_card_clear(card, card->bins.tally, sizeof *card->bins.tally, job));
        GG_TRY(gg_cuda_check(GG_TWIN_IF(gg_is_counting(job), gg_launch_close_wedges)(work, round, rounds, card->grid),
                             "counting", job->error));
    }
    GG_TRY(GG_CUDA(gg_launch_write_links(work, card->grid), job->error));
    return GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error);
}

static gg_status run_once(void *context) {
    gg_card *card = ((const counting *)context)->card;
    const gg_job *job = ((const counting *)context)->job;
    const uint32_t vertices = card->base.csr.vertices;
    GG_TRY(gg_job_report(job, "orienting", 0, 0));
    if (vertices > 0) {
        GG_TRY(gg_card_trace_step(card, "rank", 1, vertices, job));
        GG_TRY(rank_vertices(card, job));
        GG_TRY(gg_card_trace_step(card, "orient", 2, vertices, job));
        GG_TRY(orient(card, job));
        GG_TRY(gg_card_trace_step(card, "sort", 3, vertices, job));
        GG_TRY(bin_all(card, &card->triangles.work.oriented, job));
        GG_TRY(take_step(card, GG_ORIENT_SORT, job));
    }
    GG_TRY(gg_card_trace_step(card, "count", 4, vertices, job));
    return count(card, job);
}

static gg_status set_up(gg_card *card, const gg_triangles_task *task, const gg_job *job) {
    struct gg_triangle_memory *memory = &card->triangles;
    gg_triangle_count *work = &memory->work;
    const gg_csr *csr = &card->base.csr;
    const bool symmetric = card->base.symmetric;
    GG_TRY(gg_card_enter(card, job));
    GG_TRY(gg_card_reserve_bins(card, job));
    work->csr = *csr;
    work->symmetric = symmetric;
    work->by_arcs = gg_links_are_arcs(task, symmetric);
    work->clustering = task->clustering;
    work->core_size = gg_core_size(csr, symmetric, work->by_arcs);
    work->bins = card->bins;
    work->oriented.vertices = csr->vertices;
    work->oriented.arcs = symmetric ? csr->arcs / 2 : csr->arcs;
    work->oriented.wide = csr->wide;
    GG_TRY(gg_card_reserve_csr(card, &work->oriented, job));
    GG_TRY(GG_CARD_RESERVE(card, work->core, gg_core_capacity(csr, symmetric), job));
    GG_TRY(GG_CARD_RESERVE(card, work->links, csr->vertices, job));
    GG_TRY(GG_CARD_RESERVE(card, work->values, csr->vertices, job));
    GG_TRY(GG_CARD_RESERVE(card, work->closure, 1, job));
    GG_TRY(GG_CARD_RESERVE(card, memory->keys, 2 * (uint64_t)csr->vertices + 1, job));
    if (memory->scratch || csr->vertices == 0)
        return GG_OK;
    gg_keys keys = vertex_keys(card);
    GG_TRY(sort_keys(card, &keys, job));
    GG_TRY(sum_lengths(card, job));
    return gg_card_reserve(card, &memory->scratch, memory->scratch_bytes, job);
}

gg_status gg_cuda_triangles(gg_store *store, const gg_triangles_task *task, gg_run_report *report, const gg_job *job) {
    gg_card *card = (gg_card *)store;
    const gg_triangle_count *work = &card->triangles.work;
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(card, task, job)));
    report->setup_seconds = gg_lap(&mark);
    gg_card_describe_run(card, &gg_cuda_triangles_ladder[GG_TRIANGLES_ORIENTED], report);
    GG_TRY(gg_card_measure(card, report, task->repeat, run_once, &(counting){card, job}, job));
    mark = gg_now();
    GG_TRY(gg_card_receive(card, task->closure, work->closure, sizeof *work->closure, job));
    GG_TRY(GG_IN_RANGE("download", gg_card_receive(card, task->values, work->values,
                                                   store->csr.vertices * sizeof *work->values, job)));
    report->download_seconds = gg_lap(&mark);
    return GG_OK;
}
