/* The checker of Katz and eigenvector centrality. */
#ifndef GG_VERIFY_CENTRALITY_H
#define GG_VERIFY_CENTRALITY_H

#include <gpugraph/centrality.h>

#include "verify/verify.h"

/* `algorithm` is one of the two. The CSR's weights count if it has any. */
gg_status gg_verify_centrality(gg_fault *fault, const gg_csr *csr, gg_algorithm algorithm,
                               const gg_centrality_answer *answer, const gg_job *job);

#endif
