/* PageRank by pulling, on all cores, and with another update Katz and eigenvector centrality.
 *
 * A step is bound by gathering what the in-neighbours send, so that is divided by degree once a step, kept in the
 * chosen precision and prefetched across rows. Sums are taken over fixed chunks of vertices and then in order, which
 * gives the same bytes on any number of threads. Where pulling has no room, the sums come from scatter.c. */
#include <math.h>

#include "base/error.h"
#include "cpu/store.h"

enum { SERIAL, PULL, SCATTER };
enum { CHUNK = 1024, LOOK_AHEAD = 48 };
enum { RESIDUAL, MASS }; /* the mass is the rank of sinks, or the sum of the centralities' squares */

#define VERTEX_BYTES 28.0 /* an offset, a rank and two outflows */

const gg_strategy gg_cpu_pagerank_ladder[] = {
    [SERIAL] = {GG_BACKEND_CPU, "serial", "one thread pulls along in-arcs"},
    [PULL] = {GG_BACKEND_CPU, "pull", "all threads pull along in-arcs"},
    [SCATTER] = {GG_BACKEND_CPU, "scatter", "all threads push, with no memory by the arc"},
    {0},
};

typedef struct ranking {
    gg_cpu_store *store;
    const gg_csr *in;      /* under `scatter` the graph itself, for its sizes */
    const double *inflows; /* NULL unless it scatters */
    const gg_pagerank_task *task;
    const gg_job *job;
    int threads;
    const void *sent; /* last step's outflows; NULL at the start */
    void *sending;
    double teleported; /* the rank that lands by teleport in this step */
} ranking;

#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED double gather(const gg_csr *in, const void *sent, const double *shares, gg_vertex vertex, bool single) {
    const uint64_t end = gg_csr_offset(in, vertex + 1);
    const uint64_t ahead = end + LOOK_AHEAD <= in->arcs ? LOOK_AHEAD : 0;
    double sum = 0;
    for (uint64_t arc = gg_csr_offset(in, vertex); arc < end; arc++) {
        const gg_vertex from = in->targets[arc];
        __builtin_prefetch((const char *)sent + in->targets[arc + ahead] * (single ? sizeof(float) : sizeof(double)));
        const double value = single ? ((const float *)sent)[from] : ((const double *)sent)[from];
        sum += shares ? shares[arc] * value : value;
    }
    return sum;
}

/* `plain` promises a pull with 32-bit offsets, no weights and an even teleport, so those branches are dropped. */
SPECIALISED void step_chunk(const ranking *shared, size_t chunk, bool single, bool plain) {
    const ranking work = *shared;
    gg_pagerank_task task = *work.task;
    gg_csr in = *work.in;
    gg_csr out = work.store->base.csr;
    if (plain) {
        in.wide = out.wide = false;
        task.weighting = (gg_weighting){0};
        task.teleport = NULL;
    }
    const double *shares = task.weighting.weights ? work.store->in_shares : NULL;
    const double even = 1.0 / in.vertices;
    const gg_vertex end = (gg_vertex)gg_min((chunk + 1) * CHUNK, in.vertices);
    double residual = 0;
    double sink_rank = 0;
    for (gg_vertex vertex = (gg_vertex)(chunk * CHUNK); vertex < end; vertex++) {
        double rank = work.teleported * (task.teleport ? task.teleport[vertex] : even);
        if (work.sent) {
            rank += task.stopping.damping *
                    (!plain && work.inflows ? work.inflows[vertex] : gather(&in, work.sent, shares, vertex, single));
            residual += fabs(rank - task.ranks[vertex]);
        }
        task.ranks[vertex] = rank;
        sink_rank += gg_send_rank(work.sending, single, &out, task.weighting.totals, vertex, rank);
    }
    work.store->partial_sums[chunk][RESIDUAL] = residual;
    work.store->partial_sums[chunk][MASS] = sink_rank;
}

/* A centrality is sent as it is, so the outflows are its only copy until the end. */
SPECIALISED void step_centralities(const ranking *work, size_t chunk, bool plain) {
    gg_csr in = *work->in;
    in.wide = in.wide && !plain;
    const double *shares = !plain && work->task->weighting.weights ? work->store->in_shares : NULL;
    const gg_coefficients by = work->task->growth->next;
    const double *before = work->sent;
    double *after = work->sending;
    const gg_vertex end = (gg_vertex)gg_min((chunk + 1) * CHUNK, in.vertices);
    double change = 0;
    double squares = 0;
    for (gg_vertex vertex = (gg_vertex)(chunk * CHUNK); vertex < end; vertex++) {
        double value = 1;
        if (before)
            value = gg_next_value(&by, before[vertex],
                                  !plain && work->inflows ? work->inflows[vertex]
                                                          : gather(&in, before, shares, vertex, false));
        change += before ? gg_change_of(&by, before[vertex], value) : 0;
        squares += value * value;
        after[vertex] = value;
    }
    work->store->partial_sums[chunk][RESIDUAL] = change;
    work->store->partial_sums[chunk][MASS] = squares;
}

typedef struct sums {
    double residual, mass;
} sums;

/* A centrality takes the weights as they are, and PageRank as parts of their total. */
static gg_weighting weighting_of(const gg_pagerank_task *task) {
    return (gg_weighting){task->weighting.weights, task->growth ? NULL : task->weighting.totals};
}

static sums step(ranking *work) {
    const size_t chunks = gg_divide_up(work->in->vertices, CHUNK);
    const bool plain = !work->in->wide && !work->task->weighting.weights && !work->task->teleport && !work->inflows;
    const gg_weighting weighting = weighting_of(work->task);
    if (work->inflows && work->sent)
        gg_scatter_values(&work->store->scatter, work->in, &weighting, work->sent,
                          work->task->single && !work->task->growth, work->threads);
#pragma omp parallel for num_threads(work->threads) schedule(dynamic, 1 + chunks / 1024)
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        if (work->task->growth && plain)
            step_centralities(work, chunk, true);
        else if (work->task->growth)
            step_centralities(work, chunk, false);
        else if (!plain)
            step_chunk(work, chunk, work->task->single, false);
        else if (work->task->single)
            step_chunk(work, chunk, true, true);
        else
            step_chunk(work, chunk, false, true);
    }
    sums total = {0};
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        total.residual += work->store->partial_sums[chunk][RESIDUAL];
        total.mass += work->store->partial_sums[chunk][MASS];
    }
    double *outflows = work->store->outflows;
    work->teleported = gg_teleported(work->task, total.mass);
    work->sent = work->sending;
    work->sending = work->sent == outflows ? outflows + work->in->vertices : outflows;
    return total;
}

static void normalise(const ranking *work) {
    const double *values = work->sent;
    const double norm = work->task->growth->norm;
#pragma omp parallel for num_threads(work->threads)
    for (gg_vertex vertex = 0; vertex < work->in->vertices; vertex++)
        work->task->ranks[vertex] = values[vertex] / norm;
}

static gg_status run(void *context) {
    ranking work = *(const ranking *)context;
    const gg_stopping *rule = &work.task->stopping;
    gg_convergence *outcome = work.task->outcome;
    gg_growth *growth = work.task->growth;
    *outcome = (gg_convergence){0};
    if (growth)
        gg_begin_growth(growth, &work.task->recurrence, work.in->vertices);
    gg_trace_step(work.job, "start", 0, 0);
    (void)step(&work);
    while (!outcome->stop) {
        GG_TRY(gg_job_report(work.job, "iterating", outcome->iterations, rule->exact ? rule->max_iterations : 0));
        gg_trace_step(work.job, work.inflows ? "scatter" : "pull", outcome->iterations + 1, work.in->vertices);
        const sums total = step(&work);
        if (growth)
            gg_grow(growth, outcome, &work.task->recurrence, rule, total.residual, total.mass);
        else
            gg_converge(outcome, rule, total.residual);
        gg_trace_add(work.job, &(gg_trace_row){.arcs = work.in->arcs});
        gg_trace_residual(work.job, outcome->residual);
    }
    if (growth)
        normalise(&work);
    return GG_OK;
}

/* Pulling needs the transpose of a directed graph, and then the share of each arc of a weighted one. */
static int choose_rung(const gg_cpu_store *store, const gg_pagerank_task *task) {
    const gg_csr *csr = &store->base.csr;
    const double shares = task->weighting.weights && !store->in_shares ? sizeof(double) * (double)csr->arcs : 0;
    const double bytes = fmax(gg_cpu_transpose_bytes(store), shares);
    return bytes == 0 || gg_cpu_has_room(store, bytes + VERTEX_BYTES * csr->vertices) ? PULL : SCATTER;
}

static gg_status set_up(ranking *work, int rung) {
    gg_cpu_store *store = work->store;
    const gg_csr *out = &store->base.csr;
    gg_error *error = work->job->error;
    GG_TRY(gg_require_memory((VERTEX_BYTES + (rung == SCATTER ? sizeof(double) : 0)) * out->vertices,
                             work->task->growth ? "this centrality" : "PageRank", error));
    work->in = out;
    GG_TRY(rung == SCATTER ? gg_scatter_reserve(&store->scatter, out, error)
                           : gg_cpu_transpose(&work->in, store, work->job));
    work->inflows = rung == SCATTER ? store->scatter.inflows : NULL;
    if (!store->outflows)
        GG_TRY(GG_NEW(store->outflows, 2 * (uint64_t)out->vertices, error));
    if (!store->partial_sums)
        GG_TRY(GG_NEW(store->partial_sums, gg_divide_up(out->vertices, CHUNK), error));
    work->sending = store->outflows;
    const bool plain = work->task->growth != NULL;
    const gg_weighting weighting = weighting_of(work->task);
    if (rung == SCATTER || !weighting.weights || (store->in_shares && store->has_plain_shares == plain))
        return GG_OK;
    if (!store->in_shares)
        GG_TRY(GG_NEW(store->in_shares, out->arcs, error));
    store->has_plain_shares = plain;
#pragma omp parallel for num_threads(work->threads) schedule(dynamic, CHUNK)
    for (gg_vertex to = 0; to < out->vertices; to++)
        for (uint64_t arc = gg_csr_offset(work->in, to); arc < gg_csr_offset(work->in, to + 1); arc++)
            store->in_shares[arc] = gg_in_share(out, work->in, &weighting, to, arc);
    return GG_OK;
}

gg_status gg_cpu_pagerank(gg_store *store, const gg_pagerank_task *task, gg_run_report *report, const gg_job *job) {
    const int rung = task->strategy == GG_STRATEGY_AUTO ? choose_rung((gg_cpu_store *)store, task) : task->strategy;
    const int team = gg_job_team(job, store->csr.arcs + store->csr.vertices, 1 << 14);
    ranking work = {.store = (gg_cpu_store *)store,
                    .task = task,
                    .job = job,
                    .threads = rung == SERIAL ? 1 : team,
                    .teleported = 1};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(&work, rung)));
    report->setup_seconds = gg_lap(&mark);
    report->strategy = gg_cpu_pagerank_ladder[rung].name;
    if (rung == SERIAL)
        report->threads = 1;
    return gg_measure_compute(report, task->repeat, run, &work, job);
}
