/* Building a CSR whose arcs do not fit in memory. As many rows as fit are dealt into buckets and written to a temporary
 * file, as one run. Then a few buckets at a time are gathered from all runs, and sorted and merged as in memory.
 * Arcs keep the order of the rows, so the result is the same for every budget. */
#ifndef GG_CPU_RUNS_H
#define GG_CPU_RUNS_H

#include "base/budget.h"
#include "base/spill.h"
#include "cpu/buckets.h"
#include "graph/origin.h"

/* A run is the starts of its buckets and their end, then its arcs, and then any weights. */
typedef struct gg_stored_run {
    uint64_t place, arcs;
} gg_stored_run;

/* The caller sets the first four fields of a zeroed struct. */
typedef struct gg_runs {
    const gg_budget *budget;
    const gg_job *job;
    gg_recipe recipe;
    uint64_t held; /* of the budget's room, by others */
    gg_spill file;
    uint64_t file_bytes;
    gg_stored_run *list;
    size_t count;
    uint64_t rows, arcs; /* in all, before merging */
    uint64_t *totals;    /* of arcs, by bucket */
    bool weighted;
    gg_buckets buckets;    /* of the next run */
    gg_edge_block waiting; /* its rows; the block owns the memory of both */
    size_t capacity;
} gg_runs;

/* Refuses a budget that is too small for this many vertices and rows. Release the runs even on failure. */
gg_status gg_runs_begin(gg_runs *runs, uint32_t vertices, uint64_t rows);

/* Either all blocks have weights or none has. */
gg_status gg_runs_add(gg_runs *runs, gg_edge_block block);

/* Writes the last run, and frees its memory. */
gg_status gg_runs_end(gg_runs *runs);

void gg_runs_release(gg_runs *runs);

/* The memory of the offsets while this many arcs are merged. */
static inline uint64_t gg_runs_offset_bytes(const gg_runs *runs, uint64_t arcs) {
    return ((uint64_t)runs->buckets.vertices + 1) * (runs->recipe.wide || gg_csr_needs_wide(arcs) ? 8 : 4);
}

/* A CSR that owns its offsets, and borrows the rest from a mapping of a temporary file. */
typedef struct gg_spilled_csr {
    gg_csr csr;
    uint32_t loops;
    void *image;
    size_t image_bytes;
} gg_spilled_csr;

/* Merges ended runs. Without `merging` the CSR has no weights, and otherwise they merge as in gg_cpu_build_weighted().
 * On failure `*out` holds nothing. */
gg_status gg_merge_runs(gg_spilled_csr *out, const gg_runs *runs, gg_merging *merging);

#endif
