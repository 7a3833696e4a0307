/* Peeling on all cores: a vertex leaves when one of its counts falls to the level, and that lowers its neighbours'.
 * Core numbers and the trimming of strong components are both this. */
#ifndef GG_CPU_PEEL_H
#define GG_CPU_PEEL_H

#include "cpu/store.h"

#define GG_UNPEELED UINT32_MAX

typedef struct gg_cpu_peeling {
    gg_csr sides[2]; /* a vertex that leaves lowers the counts along its rows on these */
    int side_count;
    uint32_t *counts[2];   /* by side and vertex; both may be one array */
    const uint32_t *parts; /* if not NULL, only arcs within a part count, and a vertex is marked with itself */
    uint32_t *marks;       /* by vertex, the level at which it left, or GG_UNPEELED */
    gg_vertex *open;       /* those that had not left at the last scan */
    gg_vertex *spare;      /* as large; the two swap */
    size_t open_count;
    gg_vertex *queue; /* a place for each vertex */
    const gg_job *job;
} gg_cpu_peeling;

/* Drops from `open` what has left, and peels to the end all that `level` allows. No count may be below it yet.
 * Sets `*next` to the next level that could peel something, or to GG_UNPEELED if nothing is open. */
gg_status gg_cpu_peel(uint32_t *next, gg_cpu_peeling *work, uint32_t level);

#endif
