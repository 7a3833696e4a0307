/* What a back end is: one table of functions that make graphs and run whole algorithms on them. */
#ifndef GG_GRAPH_BACKEND_H
#define GG_GRAPH_BACKEND_H

#include <gpugraph/device.h>
#include <gpugraph/graph.h>
#include <gpugraph/result.h>

#include "base/range.h"
#include "base/timer.h"
#include "base/trace.h"
#include "graph/betweenness.h"
#include "graph/centrality.h"
#include "graph/communities.h"
#include "graph/cores.h"
#include "graph/csr.h"
#include "graph/edge_list.h"
#include "graph/generator.h"
#include "graph/order.h"
#include "graph/paths.h"
#include "graph/ranking.h"
#include "graph/sort_rule.h"
#include "graph/survey.h"
#include "graph/triangles.h"

/* A graph in one back end's memory. Each back end begins its own struct with this, and caches more behind it. */
typedef struct gg_store {
    gg_csr csr;
    gg_census census;
    bool symmetric; /* the graph is its own transpose */
} gg_store;

/* How rows become arcs, and where. */
typedef struct gg_recipe {
    bool mirror;  /* each row gives both arcs */
    bool reverse; /* each row is turned round */
    bool wide;    /* 64-bit offsets even where 32 would do */
    int device;
} gg_recipe;

typedef struct gg_bfs_task {
    int strategy;             /* an index into the back end's ladder, or GG_STRATEGY_AUTO */
    const gg_vertex *sources; /* ascending, without repeats; none only in an empty graph */
    size_t source_count;
    uint32_t max_depth; /* GG_UNREACHED for no limit */
    uint32_t repeat;
    uint32_t *distances; /* the answer, in host memory */
    gg_vertex *parents;  /* likewise, or NULL */
} gg_bfs_task;

/* Katz and eigenvector centrality are this task too, in double precision and without a teleport. */
typedef struct gg_pagerank_task {
    int strategy;
    uint32_t repeat;
    gg_stopping stopping;
    bool single;
    bool keep_order;        /* the user chose an ordering, so the back end does not renumber */
    gg_weighting weighting; /* in host memory, and the same at every run on a graph */
    const double *teleport; /* in host memory, by vertex, with a sum of 1; NULL for an even one */
    double *ranks;          /* the answer, in host memory */
    gg_convergence *outcome;
    gg_recurrence recurrence;
    gg_growth *growth; /* more of a centrality's outcome; NULL for PageRank */
} gg_pagerank_task;

typedef struct gg_components_task {
    int strategy;
    uint32_t repeat;
    gg_vertex *labels; /* the answer, in host memory */
} gg_components_task;

enum { GG_STRATEGY_AUTO = -1, GG_ALGORITHMS = GG_ALGORITHM_COMMUNITIES + 1 };

/* A function that fails leaves nothing behind, and leaves its store usable. */
typedef struct gg_backend_table {
    /* By algorithm; each ends with an entry that has no name. */
    const gg_strategy *const *ladders;

    /* May release `edges` early to save memory, unless the failure is one that another back end could recover from.
     * Adds the time spent moving edges to `*upload_seconds`. */
    gg_status (*build)(gg_store **out, gg_edge_list *edges, const gg_recipe *recipe, double *upload_seconds,
                       const gg_job *job);
    gg_status (*generate)(gg_store **out, const gg_generator *generator, const gg_recipe *recipe, const gg_job *job);
    void (*free)(gg_store *store);

    /* Copies between this back end's memory and the host's. NULL where they are the same. */
    gg_status (*upload)(gg_store **out, const gg_store *host, int device, const gg_job *job);
    gg_status (*download)(gg_csr *out, gg_store *store, const gg_job *job);

    /* Fills in both arrays of `order`. Ties stay in the order that they had. */
    gg_status (*sort_vertices)(const gg_order *order, gg_store *store, gg_sort_key key, uint64_t seed,
                               const gg_job *job);
    /* Moves each vertex to its position in place, and drops what was cached. NULL on the host, which makes a copy. */
    gg_status (*permute)(gg_store *store, const gg_order *order, const gg_job *job);
    /* The cells are in host memory. */
    gg_status (*survey)(gg_survey *out, const gg_density *density, gg_store *store, const gg_job *job);
    /* The cache next to one core or multiprocessor. */
    uint64_t (*cache_bytes)(const gg_store *store);

    /* An algorithm fills in the report's strategy, warning, device, set-up, compute and download. */
    gg_status (*betweenness)(gg_store *store, const gg_betweenness_task *task, gg_run_report *report,
                             const gg_job *job);
    gg_status (*bfs)(gg_store *store, const gg_bfs_task *task, gg_run_report *report, const gg_job *job);
    gg_status (*sssp)(gg_store *store, const gg_sssp_task *task, gg_run_report *report, const gg_job *job);
    gg_status (*pagerank)(gg_store *store, const gg_pagerank_task *task, gg_run_report *report, const gg_job *job);
    gg_status (*components)(gg_store *store, const gg_components_task *task, gg_run_report *report, const gg_job *job);
    gg_status (*strong)(gg_store *store, const gg_components_task *task, gg_run_report *report, const gg_job *job);
    gg_status (*cores)(gg_store *store, const gg_cores_task *task, gg_run_report *report, const gg_job *job);
    gg_status (*communities)(gg_store *store, const gg_communities_task *task, gg_run_report *report,
                             const gg_job *job);
    gg_status (*triangles)(gg_store *store, const gg_triangles_task *task, gg_run_report *report, const gg_job *job);
} gg_backend_table;

/* Times `run` as gg_measure() does, into the report's compute fields. For a trace it then runs it once more. */
static inline gg_status gg_measure_compute(gg_run_report *report, uint32_t repeat, gg_status (*run)(void *context),
                                           void *context, const gg_job *job) {
    gg_spread spread = {0};
    const gg_status status = GG_IN_RANGE("compute", gg_measure(&spread, repeat, run, context, job));
    report->compute_seconds = spread.median;
    report->compute_min_seconds = spread.least;
    report->compute_max_seconds = spread.most;
    if (status != GG_OK || !job->trace)
        return status;
    return GG_IN_RANGE("trace", gg_trace_run(GG_TRACE_COUNTS | GG_TRACE_TIMES, run, context, job));
}

#endif
