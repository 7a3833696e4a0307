/* A scan of the open vertices starts a level, and rounds over one queue finish it (ParK; Dasari, Ranjan and Zubair,
 * IEEE BigData 2014). A thin round stays on one thread, without atomics. */
#include "cpu/peel.h"

#include <omp.h>
#include <string.h>

#include "base/error.h"

enum {
    ARCS_FOR_TEAM = 2048,
    VERTICES_FOR_TEAM = 4096,
    FEW_ROWS = 64, /* a round this small is shared out by arcs, since one row may hold most of them */
    BATCH = 512,
    LOOK_AHEAD = 8,
    ARCS_AHEAD = 24,
    WORK_A_REPORT = 1 << 16,
};

/* One thread's additions to a list, which join it a batch at a time. */
typedef struct batch {
    gg_vertex *list;
    size_t *length;
    size_t count;
    gg_vertex vertices[BATCH];
} batch;

static inline void begin_batch(batch *found, gg_vertex *list, size_t *length) {
    found->list = list;
    found->length = length;
    found->count = 0;
}

static void flush(batch *found) {
    const size_t place = __atomic_fetch_add(found->length, found->count, __ATOMIC_RELAXED);
    memcpy(found->list + place, found->vertices, found->count * sizeof(gg_vertex));
    found->count = 0;
}

static inline void append(batch *found, gg_vertex vertex) {
    found->vertices[found->count++] = vertex;
    if (found->count == BATCH)
        flush(found);
}

/* Queues the vertices that are at the level, and returns the least count of the others. */
static uint32_t scan(gg_cpu_peeling *work, uint32_t level, size_t *tail) {
    const gg_cpu_peeling view = *work;
    uint32_t least = GG_UNPEELED;
    size_t kept = 0;
#pragma omp parallel num_threads(gg_job_team(work->job, view.open_count, VERTICES_FOR_TEAM)) firstprivate(view)        \
    reduction(min                                                                                                      \
              : least)
    {
        batch leaving;
        batch staying;
        begin_batch(&leaving, view.queue, tail);
        begin_batch(&staying, view.spare, &kept);
#pragma omp for nowait
        for (size_t i = 0; i < view.open_count; i++) {
            const gg_vertex vertex = view.open[i];
            const uint32_t count = (uint32_t)gg_min(view.counts[0][vertex], view.counts[1][vertex]);
            if (count == level) {
                view.marks[vertex] = view.parts ? vertex : level;
                append(&leaving, vertex);
            } else if (count > level) {
                least = count < least ? count : least;
                append(&staying, vertex);
            }
        }
        flush(&leaving);
        flush(&staying);
    }
    work->open = view.spare;
    work->spare = view.open;
    work->open_count = kept;
    return least;
}

/* In trimming, a vertex's arcs on one side are what its count on the other side counts. */
static inline bool has_work(const gg_cpu_peeling *work, int side, gg_vertex vertex) {
    return !work->parts || __atomic_load_n(&work->counts[1 - side][vertex], __ATOMIC_RELAXED) > 0;
}

/* Lowers the counts along share `share` of `shares` of a vertex's rows. */
static inline __attribute__((always_inline)) void release(const gg_cpu_peeling *work, batch *found, uint32_t level,
                                                          gg_vertex from, uint64_t share, uint64_t shares, bool alone) {
    for (int side = 0; side < work->side_count; side++) {
        if (!has_work(work, side, from))
            continue;
        uint32_t *counts = work->counts[side];
        const gg_vertex *row = work->sides[side].targets + gg_csr_offset(&work->sides[side], from);
        const uint64_t degree = gg_csr_degree(&work->sides[side], from);
        for (uint64_t i = degree * share / shares, end = degree * (share + 1) / shares; i < end; i++) {
            const gg_vertex to = row[i];
            if (i + ARCS_AHEAD < end)
                __builtin_prefetch(&counts[row[i + ARCS_AHEAD]]);
            if (__atomic_load_n(&counts[to], __ATOMIC_RELAXED) <= level || to == from ||
                (work->parts && work->parts[to] != work->parts[from]))
                continue;
            if ((alone ? --counts[to] : __atomic_sub_fetch(&counts[to], 1, __ATOMIC_RELAXED)) != level)
                continue;
            if (!work->parts)
                work->marks[to] = level;
            else if (__atomic_exchange_n(&work->marks[to], to, __ATOMIC_RELAXED) != GG_UNPEELED)
                continue; /* its other count got there first */
            append(found, to);
        }
    }
}

static inline __attribute__((always_inline)) void look_ahead(const gg_cpu_peeling *work, size_t place, size_t end) {
    if (place + LOOK_AHEAD >= end)
        return;
    const gg_csr *csr = &work->sides[0];
    __builtin_prefetch(csr->targets + gg_csr_offset(csr, work->queue[place + LOOK_AHEAD]));
    const gg_vertex near = work->queue[place + LOOK_AHEAD / 4];
    const uint64_t begin = gg_csr_offset(csr, near);
    for (uint64_t arc = begin; arc < begin + gg_min(gg_csr_degree(csr, near), ARCS_AHEAD); arc++)
        __builtin_prefetch(&work->counts[0][csr->targets[arc]]);
}

static void peel_alone(const gg_cpu_peeling *work, uint32_t level, size_t head, size_t *tail) {
    batch found;
    begin_batch(&found, work->queue, tail);
    for (size_t i = head, end = *tail; i < end; i++) {
        look_ahead(work, i, end);
        release(work, &found, level, work->queue[i], 0, 1, true);
    }
    flush(&found);
}

static void peel_together(gg_cpu_peeling view, uint32_t level, size_t head, size_t *tail) {
    const size_t end = *tail;
#pragma omp parallel num_threads(view.job->threads) firstprivate(view)
    {
        batch found;
        begin_batch(&found, view.queue, tail);
        if (end - head <= FEW_ROWS) {
            for (size_t i = head; i < end; i++)
                release(&view, &found, level, view.queue[i], (uint64_t)omp_get_thread_num(),
                        (uint64_t)omp_get_num_threads(), false);
        } else {
#pragma omp for schedule(dynamic, gg_min(256, 1 + (end - head) / (size_t)view.job->threads / 8)) nowait
            for (size_t i = head; i < end; i++) {
                look_ahead(&view, i, end);
                release(&view, &found, level, view.queue[i], 0, 1, false);
            }
        }
        flush(&found);
    }
}

/* It stops counting at `enough`. */
static uint64_t arcs_between(const gg_cpu_peeling *work, size_t head, size_t tail, uint64_t enough) {
    uint64_t arcs = 0;
    for (size_t i = head; i < tail && arcs < enough; i++)
        for (int side = 0; side < work->side_count; side++)
            arcs += gg_csr_degree(&work->sides[side], work->queue[i]);
    return arcs;
}

gg_status gg_cpu_peel(uint32_t *next, gg_cpu_peeling *work, uint32_t level) {
    const gg_job *job = work->job;
    const uint32_t vertices = work->sides[0].vertices;
    const char *phase = work->parts ? "trimming" : "peeling";
    size_t tail = 0;
    GG_TRY(gg_job_report(job, phase, vertices - work->open_count, vertices));
    gg_trace_step(job, "scan", level, work->open_count);
    *next = scan(work, level, &tail);
    if (tail == 0 || work->open_count == 0)
        return GG_OK;
    *next = level + 1;
    const size_t gone_before = vertices - work->open_count - tail;
    for (size_t head = 0, unreported = 0; head < tail;) {
        const size_t end = tail;
        if (job->trace) {
            gg_trace_step(job, work->parts ? "trim" : "peel", level, end - head);
            gg_trace_add(job, &(gg_trace_row){.arcs = arcs_between(work, head, end, UINT64_MAX)});
        }
        const uint64_t effort = end - head + arcs_between(work, head, end, WORK_A_REPORT);
        if (gg_job_team(job, effort, ARCS_FOR_TEAM) > 1)
            peel_together(*work, level, head, &tail);
        else
            peel_alone(work, level, head, &tail);
        head = end;
        unreported += effort;
        if (unreported >= WORK_A_REPORT) {
            unreported = 0;
            GG_TRY(gg_job_report(job, phase, gone_before + head, vertices));
        }
    }
    return GG_OK;
}
