/* All that sets one algorithm apart, in the steps that all share. Its own file defines one of these. */
#ifndef GG_API_METHOD_H
#define GG_API_METHOD_H

#include "api/call.h"
#include "cpu/cpu.h"
#include "verify/verify.h"

/* For the choice of a back end. The figures are fitted to the whole-command times in docs/performance.md. */
typedef struct gg_cost {
    double seconds_an_arc;        /* of one CPU thread, for each of a call's `searches` */
    double seconds_a_deep_vertex; /* which more threads do not shorten, as they wait for each other at every level */
    bool opens_cusparse;          /* whether the GPU's default strategy does */
} gg_cost;

/* The GPU memory that the default strategy takes beside the graph. A run that needs more, such as for a transpose that
 * it could do without, finds out from its first allocation that fails, and streams then. */
typedef struct gg_appetite {
    uint8_t vertex_bytes, arc_bytes, weighted_arc_bytes;
    bool transposes;               /* a directed graph */
    uint8_t streamed_vertex_bytes; /* 0 unless gg_cuda_streaming has its function */
} gg_appetite;

typedef struct gg_method {
    gg_algorithm algorithm;
    const char *name;                            /* for messages */
    const gg_strategy *cpu_ladder, *cuda_ladder; /* each ends with a rung that has no name */
    gg_cost cost;
    gg_appetite appetite;
    bool spreads; /* whether gg_shares_backend has its function */
    /* A reason to leave a GPU alone though the graph is on it, or NULL. It may be NULL itself. */
    const char *(*prefers_cpu)(const gg_store *store);
    /* Calls the back end's function, to fill the result's columns by position. */
    gg_status (*run)(gg_result *result, const gg_backend_table *table, gg_store *store, int strategy,
                     const gg_call *call);
    /* The CSR is in id order, and has weights only if the result's `reads_weights` is set. */
    gg_status (*verify)(gg_fault *fault, const gg_result *result, const gg_csr *csr, const gg_job *job);
    /* Frees what the result holds beside its columns. It may be NULL. */
    void (*release)(gg_result *result);
} gg_method;

#define GG_VARIANT_METHOD(id, name) extern const gg_method gg_##name##_method;
#define GG_OWN_METHOD(id, name, task_type) GG_VARIANT_METHOD(id, name)
GG_EACH_ALGORITHM(GG_OWN_METHOD, GG_VARIANT_METHOD)

/* NULL if there is no such algorithm. They are numbered from 0 without gaps. */
const gg_method *gg_method_of(gg_algorithm algorithm);

static inline bool gg_can_stream(const gg_method *method) {
    return method->appetite.streamed_vertex_bytes > 0;
}

/* The strategy of that name on a back end's ladder, as an index; GG_STRATEGY_AUTO if it is not there. */
int gg_strategy_index(const gg_method *method, gg_backend backend, const char *name);

#endif
