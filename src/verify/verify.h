/* Serial checkers of a result's defining properties. They share no code with a back end. */
#ifndef GG_VERIFY_VERIFY_H
#define GG_VERIFY_VERIFY_H

#include <gpugraph/betweenness.h>
#include <gpugraph/bfs.h>
#include <gpugraph/pagerank.h>
#include <gpugraph/sssp.h>
#include <gpugraph/triangles.h>

#include "base/job.h"
#include "graph/csr.h"

/* What is wrong with an answer, for the caller to put into the user's ids. */
typedef struct gg_fault {
    gg_vertex vertex;
    const char *problem; /* completes "vertex 7 ..." */
} gg_fault;

enum { GG_VERIFY_VERTICES_A_REPORT = 1 << 14 };

static inline gg_status gg_wrong(gg_fault *fault, gg_vertex vertex, const char *problem) {
    *fault = (gg_fault){vertex, problem};
    return GG_ERROR_WRONG_ANSWER;
}

/* The target of an arc a little further on, whose data a checker prefetches. One thread would otherwise wait for memory
 * at every arc of a large graph. */
static inline gg_vertex gg_coming_target(const gg_csr *csr, uint64_t arc) {
    return csr->targets[gg_min(arc + 48, csr->arcs - 1)];
}

/* Each fails with GG_ERROR_WRONG_ANSWER and fills in `*fault`, leaving the message to the caller. */
gg_status gg_verify_bfs(gg_fault *fault, const gg_csr *csr, const gg_bfs_answer *answer, uint32_t max_depth,
                        const gg_job *job);

/* In a CSR without weights, each arc is 1 long. */
gg_status gg_verify_sssp(gg_fault *fault, const gg_csr *csr, const gg_sssp_answer *answer, double max_distance,
                         const gg_job *job);

gg_status gg_verify_betweenness(gg_fault *fault, const gg_csr *csr, const gg_betweenness_answer *answer, bool directed,
                                const gg_job *job);

/* `teleport` is NULL for an even one. The CSR's weights count only if `weighted`. */
gg_status gg_verify_pagerank(gg_fault *fault, const gg_csr *csr, const gg_pagerank_answer *answer, bool weighted,
                             const double *teleport, const gg_job *job);

gg_status gg_verify_components(gg_fault *fault, const gg_csr *csr, const gg_vertex *labels, const gg_job *job);

gg_status gg_verify_strong(gg_fault *fault, const gg_csr *csr, const gg_vertex *labels, const gg_job *job);

gg_status gg_verify_cores(gg_fault *fault, const gg_csr *csr, const uint32_t *cores, const gg_job *job);

gg_status gg_verify_triangles(gg_fault *fault, const gg_csr *csr, const gg_triangles_answer *answer, const gg_job *job);
gg_status gg_verify_clustering(gg_fault *fault, const gg_csr *csr, const gg_clustering_answer *answer,
                               const gg_job *job);

#endif
