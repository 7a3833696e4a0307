/* Copying a CSR into another ordering.
 *
 * A task gathers a run of new rows that fits a core's cache. It sorts all their arcs by target at once and deals them
 * back to their rows, which costs the same for each arc whatever the degrees. */
#include <stdatomic.h>
#include <string.h>

#include "base/counts.h"
#include "base/error.h"
#include "cpu/buckets.h"
#include "cpu/store.h"

#define PHASE "moving rows"

enum { TASK_ARCS = 1 << 14, TASK_ROWS = 1 << 14, ROWS_AHEAD = 8 };

typedef struct mover {
    const gg_csr *old;
    gg_csr *new;
    const gg_order *order;
    uint64_t *run_starts; /* by TASK_ROWS rows */
    atomic_bool out_of_memory;
} mover;

/* Leaves each offset counted from the start of its run. */
static bool count_run(void *context, size_t run, int worker) {
    (void)worker;
    const mover *work = context;
    uint64_t arcs = 0;
    for (uint64_t row = run * TASK_ROWS; row < gg_min((run + 1) * TASK_ROWS, work->new->vertices); row++) {
        gg_csr_set_offset(work->new, row, arcs);
        arcs += gg_csr_degree(work->old, work->order->occupants[row]);
    }
    work->run_starts[run] = arcs;
    return true;
}

static gg_status lay_out_rows(mover *work, const gg_job *job) {
    const gg_csr *new = work->new;
    const size_t runs = gg_divide_up(new->vertices, TASK_ROWS);
    GG_TRY(GG_NEW(work->run_starts, runs, job->error));
    GG_TRY(gg_parallel_for(job, PHASE, runs, count_run, work));
    gg_csr_set_offset(new, new->vertices, gg_accumulate_counts(work->run_starts, runs, 1, 0));
#pragma omp parallel for num_threads(gg_job_team(job, new->vertices, TASK_ROWS))
    for (gg_vertex row = 0; row < new->vertices; row++)
        gg_csr_set_offset(new, row, gg_csr_offset(new, row) + work->run_starts[row / TASK_ROWS]);
    return GG_OK;
}

typedef struct batch {
    gg_vertex first_row, end_row;
    uint64_t first_arc;
    uint32_t arcs;
    gg_edge *entries, *spare; /* an arc's number in the batch, and its target */
    uint32_t *places;         /* by that number: where its row starts, and in the end where it went */
} batch;

static void gather(const mover *work, const batch *rows) {
    const gg_csr *old = work->old;
    const gg_vertex *occupants = work->order->occupants;
    uint32_t count = 0;
    for (gg_vertex row = rows->first_row; row < rows->end_row; row++) {
        if (row + 2 * ROWS_AHEAD < old->vertices) {
            __builtin_prefetch((const char *)old->offsets + occupants[row + 2 * ROWS_AHEAD] * gg_csr_offset_size(old));
            __builtin_prefetch(old->targets + gg_csr_offset(old, occupants[row + ROWS_AHEAD]));
        }
        const gg_vertex *targets = old->targets + gg_csr_offset(old, occupants[row]);
        const uint32_t start = count;
        for (const uint32_t end = start + gg_csr_degree(old, occupants[row]); count < end; count++) {
            rows->entries[count] = (gg_edge){count, targets[count - start]};
            rows->places[count] = start;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        rows->entries[i].to = work->order->positions[rows->entries[i].to];
}

static void deal(const mover *work, const batch *rows) {
    uint32_t *filled = memset(rows->spare, 0, rows->arcs * sizeof *filled); /* by the start of a row */
    gg_vertex *targets = work->new->targets + rows->first_arc;
    for (uint32_t i = 0; i < rows->arcs; i++) {
        uint32_t *place = &rows->places[rows->entries[i].from];
        const uint32_t start = *place;
        *place = start + filled[start]++;
        targets[*place] = rows->entries[i].to;
    }
}

static void carry(double *to, const double *from, const mover *work, const batch *rows) {
    const uint32_t *place = rows->places;
    for (gg_vertex row = rows->first_row; row < rows->end_row; row++) {
        const gg_vertex vertex = work->order->occupants[row];
        for (uint64_t arc = gg_csr_offset(work->old, vertex); arc < gg_csr_offset(work->old, vertex + 1); arc++)
            to[rows->first_arc + *place++] = from[arc];
    }
}

/* The first row that starts at `arc` or later. */
static gg_vertex row_from(const gg_csr *csr, uint64_t arc) {
    return arc == 0 ? 0 : gg_csr_row_of(csr, gg_min(arc, csr->arcs) - 1) + 1;
}

static bool move_rows(void *context, size_t task, int worker) {
    (void)worker;
    mover *work = context;
    const gg_csr *new = work->new;
    batch rows = {.first_row = row_from(new, task * TASK_ARCS), .end_row = row_from(new, (task + 1) * TASK_ARCS)};
    rows.first_arc = gg_csr_offset(new, rows.first_row);
    rows.arcs = (uint32_t)(gg_csr_offset(new, rows.end_row) - rows.first_arc);
    if (rows.arcs == 0)
        return true;
    gg_edge *scratch = gg_allocate(rows.arcs, 2 * sizeof(gg_edge) + sizeof(uint32_t), NULL);
    if (!scratch) {
        work->out_of_memory = true;
        return false;
    }
    rows.entries = scratch;
    rows.spare = scratch + rows.arcs;
    rows.places = (uint32_t *)(rows.spare + rows.arcs);
    gather(work, &rows);
    gg_sort_by_target(&rows.entries, &rows.spare, rows.arcs, new->vertices);
    deal(work, &rows);
    if (new->weights)
        carry(new->weights, work->old->weights, work, &rows);
    if (new->minima)
        carry(new->minima, work->old->minima, work, &rows);
    free(scratch);
    return true;
}

static gg_status permute(mover *work, const gg_job *job) {
    const gg_csr *old = work->old;
    gg_csr *new = work->new;
    const size_t arc_bytes =
        sizeof(gg_vertex) + sizeof(double) * (size_t)((old->weights != NULL) + (old->minima != NULL));
    GG_TRY(gg_require_memory((double)arc_bytes * (double)old->arcs * (old->borrowed ? 1 : 2), "reordering this graph",
                             job->error));
    GG_TRY(gg_csr_allocate(new, job->error));
    if (old->weights)
        GG_TRY(GG_NEW(new->weights, old->arcs, job->error));
    if (old->minima)
        GG_TRY(GG_NEW(new->minima, old->arcs, job->error));
    GG_TRY(lay_out_rows(work, job));
    gg_touch(new->targets, old->arcs * sizeof(gg_vertex), gg_job_team(job, old->arcs, TASK_ARCS));
    GG_TRY(gg_parallel_for(job, PHASE, gg_divide_up(old->arcs, TASK_ARCS), move_rows, work));
    return work->out_of_memory ? GG_FAIL(job->error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY) : GG_OK;
}

gg_status gg_cpu_permute(gg_csr *out, const gg_csr *csr, const gg_order *order, const gg_job *job) {
    *out = (gg_csr){.vertices = csr->vertices, .arcs = csr->arcs, .wide = csr->wide};
    mover work = {.old = csr, .new = out, .order = order};
    const gg_status status = permute(&work, job);
    free(work.run_starts);
    if (status != GG_OK)
        gg_csr_release(out);
    return status;
}
