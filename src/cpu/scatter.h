/* The sum of what each vertex's in-neighbours send, from the out-arcs alone. It reads them once and in order, and takes
 * no memory by the arc, so it suits a mapped graph that is larger than memory. */
#ifndef GG_CPU_SCATTER_H
#define GG_CPU_SCATTER_H

#include "base/job.h"
#include "graph/ranking.h"

typedef struct gg_scatter {
    double *inflows; /* by vertex */
    gg_vertex *targets;
    double *values;
    uint32_t *cursors;
} gg_scatter;

/* Fills a zeroed struct, or the rest of one. Release it even on failure. */
gg_status gg_scatter_reserve(gg_scatter *work, const gg_csr *csr, gg_error *error);
void gg_scatter_release(gg_scatter *work);

/* `sent` has floats if `single`, and otherwise doubles. A sum has the bits that pulling would give. */
void gg_scatter_values(const gg_scatter *work, const gg_csr *csr, const gg_weighting *weighting, const void *sent,
                       bool single, int threads);

#endif
