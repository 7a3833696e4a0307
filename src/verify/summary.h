/* Checkers of the figures that sum up an answer. Each trusts the answer's column, so that is checked first. */
#ifndef GG_VERIFY_SUMMARY_H
#define GG_VERIFY_SUMMARY_H

#include <gpugraph/communities.h>
#include <gpugraph/components.h>
#include <gpugraph/cores.h>

#include "verify/verify.h"

gg_status gg_verify_bfs_summary(gg_fault *fault, const gg_bfs_answer *answer, uint32_t vertices, gg_error *error);
gg_status gg_verify_sssp_summary(gg_fault *fault, const gg_sssp_answer *answer, uint32_t vertices);
gg_status gg_verify_cores_summary(gg_fault *fault, const gg_cores_answer *answer, uint32_t vertices, gg_error *error);
gg_status gg_verify_components_summary(gg_fault *fault, const gg_components_answer *answer, uint32_t vertices,
                                       gg_error *error);
gg_status gg_verify_communities_summary(gg_fault *fault, const gg_communities_answer *answer, uint32_t vertices,
                                        gg_error *error);

/* Whether a ranking that took `taken` steps was right to end for that reason. If `exact`, it had to take all. */
gg_status gg_verify_steps(gg_fault *fault, gg_stop stop, uint32_t taken, uint32_t allowed, bool exact);

#endif
