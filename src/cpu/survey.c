/* Measuring locality, in equal runs of arcs. */
#include <string.h>

#include "base/error.h"
#include "cpu/store.h"

enum { TASK_ARCS = 1 << 16 };

typedef struct surveyor {
    const gg_csr *csr;
    gg_density density;
    gg_survey *sums; /* by worker */
} surveyor;

/* Each lane is compared with the one `back` before it, for all lanes at once. */
static uint64_t count_sectors(const gg_vertex *targets, uint64_t arcs) {
    gg_vertex padded[2 * GG_GATHER_ARCS];
    gg_vertex *sectors = (gg_vertex *)memset(padded, 0xff, sizeof padded) + GG_GATHER_ARCS;
    uint64_t distinct = 0;
    for (uint64_t first = 0; first < arcs; first += GG_GATHER_ARCS) {
        for (int lane = 0; lane < GG_GATHER_ARCS; lane++)
            sectors[lane] = targets[gg_min(first + (unsigned)lane, arcs - 1)] / GG_SECTOR_VERTICES;
        uint32_t seen[GG_GATHER_ARCS] = {0};
        for (int back = 1; back < GG_GATHER_ARCS; back++)
#pragma omp simd
            for (int lane = 0; lane < GG_GATHER_ARCS; lane++)
                seen[lane] |= sectors[lane] == sectors[lane - back] ? UINT32_MAX : 0;
        for (int lane = 0; lane < GG_GATHER_ARCS; lane++)
            distinct += !seen[lane];
    }
    return distinct;
}

static void measure_gaps(gg_survey *sums, const gg_csr *csr, uint64_t arc, uint64_t end) {
    uint64_t log_gaps = 0;
    uint64_t bandwidth = sums->bandwidth;
    for (gg_vertex row = gg_csr_row_of(csr, arc); arc < end; row++) {
        gg_vertex previous = arc == gg_csr_offset(csr, row) ? row : csr->targets[arc - 1];
        for (const uint64_t stop = gg_min(gg_csr_offset(csr, row + 1), end); arc < stop; arc++) {
            bandwidth = gg_max(bandwidth, gg_distance(row, csr->targets[arc]));
            log_gaps += gg_log_gap(gg_distance(previous, csr->targets[arc]));
            previous = csr->targets[arc];
        }
    }
    sums->log_gaps += log_gaps;
    sums->bandwidth = bandwidth;
}

/* It counts one row of cells at a time by itself, and then adds that to the shared ones. */
static void count_cells(const gg_density *density, const gg_csr *csr, uint64_t arc, uint64_t end) {
    const uint32_t side = density->side;
    const uint32_t vertices = csr->vertices;
    while (arc < end) {
        const uint64_t band = gg_cell_of(gg_csr_row_of(csr, arc), vertices, side);
        const uint64_t stop = gg_min(gg_csr_offset(csr, gg_divide_up((band + 1) * vertices, side)), end);
        uint32_t counts[GG_MAX_SIDE];
        memset(counts, 0, side * sizeof *counts);
        for (; arc < stop; arc++)
            counts[gg_cell_of(csr->targets[arc], vertices, side)]++;
        for (uint32_t column = 0; column < side; column++)
            if (counts[column] > 0)
                __atomic_fetch_add(&density->cells[band * side + column], counts[column], __ATOMIC_RELAXED);
    }
}

static bool survey_run(void *context, size_t task, int worker) {
    const surveyor *work = context;
    const uint64_t begin = task * (uint64_t)TASK_ARCS;
    const uint64_t end = gg_min(begin + TASK_ARCS, work->csr->arcs);
    measure_gaps(&work->sums[worker], work->csr, begin, end);
    work->sums[worker].sectors += count_sectors(work->csr->targets + begin, end - begin);
    if (work->density.cells)
        count_cells(&work->density, work->csr, begin, end);
    return true;
}

gg_status gg_cpu_survey(gg_survey *out, const gg_density *density, gg_store *store, const gg_job *job) {
    surveyor work = {.csr = &store->csr, .density = *density};
    GG_TRY(GG_NEW_ZEROED(work.sums, (uint64_t)job->threads, job->error));
    if (density->cells)
        memset(density->cells, 0, sizeof *density->cells * density->side * density->side);
    const gg_status status =
        gg_parallel_for(job, "measuring locality", gg_divide_up(store->csr.arcs, TASK_ARCS), survey_run, &work);
    *out = (gg_survey){0};
    for (int worker = 0; worker < job->threads; worker++) {
        out->bandwidth = gg_max(out->bandwidth, work.sums[worker].bandwidth);
        out->log_gaps += work.sums[worker].log_gaps;
        out->sectors += work.sums[worker].sectors;
    }
    free(work.sums);
    return status;
}
