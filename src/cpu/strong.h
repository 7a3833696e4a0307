/* What the CPU's stages of strong components share. */
#ifndef GG_CPU_STRONG_H
#define GG_CPU_STRONG_H

#include "cpu/store.h"
#include "graph/colours.h"

typedef struct gg_cpu_labelling {
    const gg_cpu_store *store;
    gg_csr ways[GG_WAYS]; /* by out-arcs and by in-arcs */
    gg_vertex *labels;    /* GG_NO_VERTEX while a vertex is open, and then any one vertex of its component */
    uint32_t *parts;
    uint32_t *values[GG_WAYS]; /* by vertex: distances, counts or colours, as a stage needs */
    gg_vertex *open, *spare;   /* a list with every open vertex, and room for another */
    size_t open_count;
    const gg_job *job;
} gg_cpu_labelling;

/* Labels every open vertex on one thread. It needs only the out-arcs, and no parts. */
gg_status gg_cpu_tarjan(gg_cpu_labelling *work);

/* One round of colouring, on a list with only open vertices. Each sweep takes the list's length from `*allowance`, and
 * if that runs out the round leaves it at 0 and changes nothing. */
gg_status gg_cpu_colour(gg_cpu_labelling *work, gg_palette palette, uint64_t *allowance);

#endif
