/* A graph's arcs turned round, for the checkers that walk backwards. */
#ifndef GG_VERIFY_IN_ARCS_H
#define GG_VERIFY_IN_ARCS_H

#include "verify/verify.h"

/* Its rows ascend. Release `*out` even on failure. */
gg_status gg_verify_in_arcs(gg_csr *out, const gg_csr *csr, const gg_job *job);

#endif
