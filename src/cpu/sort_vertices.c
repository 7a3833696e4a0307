/* Sorting the vertices by a key. */
#include "base/atomics.h"
#include "base/error.h"
#include "base/sort.h"
#include "cpu/store.h"

#define PHASE "sorting vertices"

enum { TASK_ROWS = 2048, GRAIN = 1 << 14 };

static bool tell_targets(void *context, size_t task, int worker) {
    (void)worker;
    const gg_sort_rule *rule = context;
    const gg_csr *csr = &rule->csr;
    uint64_t lone_arcs = 0;
    for (gg_vertex from = (gg_vertex)task * TASK_ROWS; from < gg_min((task + 1) * TASK_ROWS, csr->vertices); from++) {
        for (uint64_t arc = gg_csr_offset(csr, from); arc < gg_csr_offset(csr, from + 1); arc++) {
            const gg_vertex to = csr->targets[arc];
            if (to == from)
                continue;
            if (rule->key == GG_KEY_LEAST_NEIGHBOUR) {
                gg_raise_to(&rule->inward[to], ~from);
            } else if (gg_is_lone(csr, from, to)) {
                __atomic_fetch_add(&rule->inward[to], 1, __ATOMIC_RELAXED);
                lone_arcs++;
            }
        }
    }
    __atomic_fetch_add(rule->lone_arcs, lone_arcs, __ATOMIC_RELAXED);
    return true;
}

static gg_status sort(const gg_order *order, uint64_t **keys, gg_sort_rule *rule, const gg_job *job) {
    const uint32_t vertices = rule->csr.vertices;
    if (rule->lone_arcs) {
        GG_TRY(GG_NEW_ZEROED(rule->inward, vertices, job->error));
        GG_TRY(gg_parallel_for(job, PHASE, gg_divide_up(vertices, TASK_ROWS), tell_targets, rule));
    }
    GG_TRY(GG_NEW(*keys, vertices, job->error));
    uint64_t greatest = 0;
#pragma omp parallel for num_threads(gg_job_team(job, vertices, GRAIN)) reduction(max : greatest)
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        (*keys)[vertex] = gg_keyed_vertex(rule, vertex);
        greatest = gg_max(greatest, (*keys)[vertex]);
    }
    GG_TRY(gg_sort_keys(keys, vertices, GG_KEY_SHIFT, greatest, PHASE, job));
#pragma omp parallel for num_threads(gg_job_team(job, vertices, GRAIN))
    for (gg_vertex position = 0; position < vertices; position++) {
        order->occupants[position] = (gg_vertex)(*keys)[position];
        order->positions[order->occupants[position]] = position;
    }
    return GG_OK;
}

gg_status gg_cpu_sort_vertices(const gg_order *order, gg_store *store, gg_sort_key key, uint64_t seed,
                               const gg_job *job) {
    uint64_t lone_arcs = 0;
    gg_sort_rule rule = {.key = key,
                         .seed = seed,
                         .csr = store->csr,
                         .loops = store->census.loops,
                         .lone_arcs = gg_needs_inward(key, store->symmetric) ? &lone_arcs : NULL};
    uint64_t *keys = NULL;
    const gg_status status = sort(order, &keys, &rule, job);
    free(keys);
    free(rule.inward);
    return status;
}
