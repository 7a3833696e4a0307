/* Connected components by union-find with sampling (Afforest; Sutton, Ben-Nun and Barak, IPDPS 2018).
 *
 * Two neighbours of each vertex reveal the giant component, and its vertices skip the rest of their edges. */
#include "base/error.h"
#include "cpu/store.h"
#include "cpu/union_find.h"

enum { SERIAL, AFFOREST };
enum { SAMPLES = 64, LOOK_AHEAD = 16, CHUNK = 1 << 12, VERTICES_A_REPORT = 1 << 16 };

const gg_strategy gg_cpu_components_ladder[] = {
    [SERIAL] = {GG_BACKEND_CPU, "serial", "one thread unites the ends of every edge"},
    [AFFOREST] = {GG_BACKEND_CPU, "afforest", "lock-free union-find with sampling"},
    {0},
};

typedef struct forest {
    gg_csr csr;
    bool symmetric;
    gg_vertex *parents;
    gg_vertex *samples; /* by vertex, the neighbour to link next */
    uint64_t *in_giant;
    int threads;
    const gg_job *job;
} forest;

static void report_effort(const gg_job *job, gg_link_effort done) {
    if (job->trace)
#pragma omp critical
        gg_trace_add(job, &(gg_trace_row){.arcs = done.arcs, .atomics = done.atomics, .atomics_lost = done.lost});
}

static void flatten_all(const forest *work) {
#pragma omp parallel for num_threads(work->threads) schedule(dynamic, CHUNK)
    for (gg_vertex vertex = 0; vertex < work->csr.vertices; vertex++)
        (void)gg_flatten(work->parents, vertex);
}

static gg_status run_serial(void *context) {
    const forest work = *(const forest *)context;
    gg_link_effort done = {.arcs = work.csr.arcs};
    gg_trace_step(work.job, "unite", 1, work.csr.vertices);
    for (gg_vertex vertex = 0; vertex < work.csr.vertices; vertex++)
        work.parents[vertex] = vertex;
    for (gg_vertex from = 0; from < work.csr.vertices; from++) {
        if (from % VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(work.job, "linking", from, work.csr.vertices));
        for (uint64_t arc = gg_csr_offset(&work.csr, from); arc < gg_csr_offset(&work.csr, from + 1); arc++)
            if (!work.symmetric || work.csr.targets[arc] < from)
                gg_unite(work.parents, from, work.csr.targets[arc], &done);
    }
    report_effort(work.job, done);
    flatten_all(&work);
    return GG_OK;
}

/* The first link needs no atomic: each vertex points at its least neighbour, if that is less than itself. */
static void link_samples(forest work) {
    const gg_vertex vertices = work.csr.vertices;
#pragma omp parallel num_threads(work.threads) firstprivate(work)
    {
        gg_link_effort done = {0};
#pragma omp for schedule(dynamic, CHUNK)
        for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
            __builtin_prefetch(work.csr.targets + gg_csr_offset(&work.csr, gg_min(vertex + LOOK_AHEAD, vertices)));
            const gg_vertex *row = work.csr.targets + gg_csr_offset(&work.csr, vertex);
            const uint32_t degree = gg_csr_degree(&work.csr, vertex);
            const bool links = degree > 0 && row[0] < vertex;
            work.parents[vertex] = links ? row[0] : vertex;
            work.samples[vertex] = degree > links ? row[links] : vertex;
            done.arcs += gg_min(degree, links + 1U);
        }
#pragma omp for schedule(dynamic, CHUNK)
        for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
            const gg_vertex ahead = (gg_vertex)gg_min(vertex + LOOK_AHEAD, vertices - 1);
            __builtin_prefetch(work.parents + work.samples[ahead]);
            __builtin_prefetch(work.parents + gg_parent_of(work.parents, ahead));
            gg_unite(work.parents, vertex, work.samples[vertex], &done);
        }
        report_effort(work.job, done);
    }
}

/* The commonest root among the ends of arcs that are spread over the graph. */
static gg_vertex find_giant(const forest *work) {
    gg_vertex roots[SAMPLES];
    gg_vertex giant = 0;
    for (unsigned i = 0, most = 0; i < SAMPLES && work->csr.arcs > 0; i++) {
        roots[i] = gg_find_root(work->parents, work->csr.targets[gg_random(0, i) % work->csr.arcs]);
        unsigned count = 0;
        for (unsigned j = 0; j <= i; j++)
            count += roots[j] == roots[i];
        giant = count > most ? roots[i] : giant;
        most = count > most ? count : most;
    }
    return giant;
}

static void mark_giant(forest work, gg_vertex giant) {
#pragma omp parallel for num_threads(work.threads) firstprivate(work) schedule(dynamic, CHUNK / 64)
    for (size_t word = 0; word < gg_divide_up(work.csr.vertices, 64); word++) {
        uint64_t bits = 0;
        for (uint64_t vertex = word * 64; vertex < gg_min(word * 64 + 64, work.csr.vertices); vertex++)
            bits |= (uint64_t)(gg_flatten(work.parents, (gg_vertex)vertex) == giant) << vertex % 64;
        work.in_giant[word] = bits;
    }
}

/* In a directed graph an arc out of the giant has no mirror, so its vertices look at their arcs too: a bit for each. */
static void link_rest(forest work) {
#pragma omp parallel num_threads(work.threads) firstprivate(work)
    {
        gg_link_effort done = {0};
#pragma omp for schedule(dynamic, CHUNK) nowait
        for (gg_vertex from = 0; from < work.csr.vertices; from++) {
            const uint64_t inside = work.in_giant[from / 64] >> from % 64 & 1;
            if (inside && work.symmetric)
                continue;
            const uint64_t end = gg_csr_offset(&work.csr, from + 1);
            done.arcs += gg_csr_degree(&work.csr, from);
            for (uint64_t arc = gg_csr_offset(&work.csr, from); arc < end; arc++) {
                const gg_vertex to = work.csr.targets[arc];
                if (!(inside & work.in_giant[to / 64] >> to % 64))
                    gg_unite(work.parents, from, to, &done);
            }
        }
        report_effort(work.job, done);
    }
}

/* The vertices whose arcs link_rest() looks at. */
static uint64_t count_rest(const forest *work) {
    uint64_t count = work->csr.vertices;
    for (size_t word = 0; work->symmetric && word < gg_divide_up(work->csr.vertices, 64); word++)
        count -= (uint64_t)__builtin_popcountll(work->in_giant[word]);
    return count;
}

static gg_status run_afforest(void *context) {
    const forest *work = context;
    GG_TRY(gg_job_report(work->job, "linking", 0, 2));
    gg_trace_step(work->job, "sample", 1, work->csr.vertices);
    link_samples(*work);
    gg_trace_step(work->job, "giant", 2, work->csr.vertices);
    mark_giant(*work, find_giant(work));
    GG_TRY(gg_job_report(work->job, "linking", 1, 2));
    gg_trace_step(work->job, "unite", 3, gg_trace_pass(work->job) ? count_rest(work) : 0);
    link_rest(*work);
    flatten_all(work);
    return GG_OK;
}

gg_status gg_cpu_components(gg_store *store, const gg_components_task *task, gg_run_report *report, const gg_job *job) {
    gg_cpu_store *cpu = (gg_cpu_store *)store;
    const int rung = task->strategy == GG_STRATEGY_AUTO ? AFFOREST : task->strategy;
    double mark = gg_now();
    GG_TRY(gg_cpu_reserve_scratch(cpu, job));
    report->setup_seconds = gg_lap(&mark);
    report->strategy = gg_cpu_components_ladder[rung].name;
    if (rung == SERIAL)
        report->threads = 1;
    forest work = {.csr = store->csr,
                   .symmetric = store->symmetric,
                   .parents = task->labels,
                   .samples = cpu->queue,
                   .in_giant = cpu->bitmaps,
                   .threads = rung == SERIAL ? 1 : gg_job_team(job, store->csr.vertices, CHUNK),
                   .job = job};
    return gg_measure_compute(report, task->repeat, rung == SERIAL ? run_serial : run_afforest, &work, job);
}
