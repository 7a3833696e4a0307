/* The checker of label propagation. */
#ifndef GG_VERIFY_COMMUNITIES_H
#define GG_VERIFY_COMMUNITIES_H

#include <gpugraph/communities.h>

#include "verify/verify.h"

/* Checks the labels and the modularity. `iterations` is how many were asked for. */
gg_status gg_verify_communities(gg_fault *fault, const gg_csr *csr, bool directed, uint32_t iterations,
                                const gg_communities_answer *answer, const gg_job *job);

#endif
