/* Whether a graph has a cycle. */
#ifndef GG_API_CYCLES_H
#define GG_API_CYCLES_H

#include "base/job.h"
#include "graph/csr.h"

/* Sets `*out` to the number of vertices on a longest path of a host CSR, or to 0 if it has a cycle or a loop. With
 * `weights`, which are by arc, an arc of weight 0 does not count. O(V + E), on one thread. */
gg_status gg_acyclic_levels(uint32_t *out, const gg_csr *csr, const double *weights, const gg_job *job);

#endif
