/* Betweenness on the CPU: threads share the levels of one search, or each takes sources of its own. */
#include "cpu/betweenness.h"

#include <string.h>

#include "base/error.h"

enum { SERIAL, LEVELS, SOURCES };
enum { SMALL_VERTICES = 1 << 19, CACHE_LINE = 64 };

const gg_strategy gg_cpu_betweenness_ladder[] = {
    [SERIAL] = {GG_BACKEND_CPU, "serial", "one thread, a source at a time"},
    [LEVELS] = {GG_BACKEND_CPU, "levels", "all threads share each level of one source"},
    [SOURCES] = {GG_BACKEND_CPU, "sources", "each thread takes sources of its own"},
    {0},
};

typedef struct scoring {
    gg_cpu_store *store;
    const gg_betweenness_task *task;
    const gg_job *job;
    gg_csr in;
    int rung;
    int workers; /* searches at once */
} scoring;

static uint64_t worker_bytes(const gg_csr *csr) {
    const uint64_t bytes = csr->vertices * (2 * sizeof(double) + 3 * sizeof(uint32_t)) +
                           csr->arcs / GG_PATHS_ARCS_FOR_TEAM * sizeof(gg_queue_span);
    return (bytes / CACHE_LINE + 2) * CACHE_LINE;
}

static gg_path_search search_of(const scoring *run, int worker) {
    const gg_csr *csr = &run->store->base.csr;
    gg_path_search search = {.out = *csr,
                             .in = run->in,
                             .threads = run->rung == LEVELS ? run->job->threads : 1,
                             .job = run->job,
                             .source_count = run->task->source_count};
    double *reals = run->store->path_memory + (uint64_t)worker * worker_bytes(csr) / sizeof(double);
    search.values = reals;
    search.sums = worker == 0 ? run->task->sums : reals + csr->vertices;
    search.levels = (uint32_t *)(reals + 2 * (uint64_t)csr->vertices);
    search.scales = search.levels + csr->vertices;
    search.queue = search.scales + csr->vertices;
    search.shared_levels = (gg_queue_span *)(search.queue + csr->vertices);
    return search;
}

static void clear(const scoring *run) {
    enum { PIECE = 1 << 16 };
    const uint32_t vertices = run->store->base.csr.vertices;
    const uint64_t pieces = gg_divide_up(vertices, PIECE);
    const uint64_t count = pieces * (uint64_t)run->workers;
#pragma omp parallel for num_threads(run->rung == SERIAL ? 1 : gg_job_team(run->job, count, 1))
    for (uint64_t piece = 0; piece < count; piece++) {
        const gg_path_search search = search_of(run, (int)(piece / pieces));
        const uint64_t first = piece % pieces * PIECE;
        const uint64_t length = gg_min(PIECE, vertices - first);
        memset(search.levels + first, 0xff, length * sizeof *search.levels);
        memset(search.scales + first, 0, length * sizeof *search.scales);
        memset(search.sums + first, 0, length * sizeof *search.sums);
    }
}

static bool search_alone(void *context, size_t index, int worker) {
    const scoring *run = context;
    gg_path_search search = search_of(run, worker);
    search.job = &(gg_job){.threads = 1};
    return gg_cpu_add_dependencies(&search, run->task->sources[index]) == GG_OK;
}

static void merge_sums(const scoring *run) {
    const uint32_t vertices = run->store->base.csr.vertices;
#pragma omp parallel num_threads(gg_job_team(run->job, vertices, 1 << 12))
    for (int worker = 1; worker < run->workers; worker++) {
        const double *sums = search_of(run, worker).sums;
#pragma omp for schedule(static) nowait
        for (gg_vertex vertex = 0; vertex < vertices; vertex++)
            run->task->sums[vertex] += sums[vertex];
    }
}

static gg_status run_once(void *context) {
    const scoring *run = context;
    const uint32_t count = run->task->source_count;
    gg_trace_step(run->job, "start", 0, 0);
    clear(run);
    if (run->rung == SOURCES) {
        gg_job team = *run->job;
        team.threads = run->workers;
        gg_trace_step(run->job, "sources", 1, count);
        GG_TRY(gg_parallel_for(&team, GG_BETWEENNESS_PHASE, count, search_alone, context));
        merge_sums(run);
        return GG_OK;
    }
    for (gg_path_search search = search_of(run, 0); search.finished < count; search.finished++) {
        GG_TRY(gg_job_report(run->job, GG_BETWEENNESS_PHASE, search.finished, count));
        gg_trace_step(run->job, "sources", search.finished + 1, 1);
        GG_TRY(gg_cpu_add_dependencies(&search, run->task->sources[search.finished]));
    }
    return GG_OK;
}

/* As many as have work and fit into a quarter of the machine's memory. */
static int count_workers(const scoring *run) {
    const uint64_t bytes = worker_bytes(&run->store->base.csr);
    uint64_t workers = gg_min((uint64_t)run->job->threads, run->task->source_count);
    while (workers > 1 && gg_require_memory(4.0 * (double)(workers * bytes), "", NULL) != GG_OK)
        workers--;
    return (int)gg_max(workers, 1);
}

/* Searches of their own need no barrier and no transpose, but on a large graph they crowd each other out of the cache.
 */
static int choose_rung(const scoring *run, int workers) {
    const gg_store *graph = &run->store->base;
    if (gg_has_thin_levels(graph->census.max_degree) && 4 * workers >= run->job->threads && workers > 1)
        return SOURCES;
    return graph->csr.vertices <= SMALL_VERTICES && workers == run->job->threads ? SOURCES : LEVELS;
}

static gg_status set_up(scoring *run) {
    gg_cpu_store *store = run->store;
    const int workers = count_workers(run);
    run->rung = run->task->strategy == GG_STRATEGY_AUTO ? choose_rung(run, workers) : run->task->strategy;
    run->workers = run->rung == SOURCES ? workers : 1;
    if (run->rung == LEVELS && run->job->threads > 1) {
        const gg_csr *in = NULL;
        GG_TRY(gg_cpu_transpose(&in, store, run->job));
        run->in = *in;
    }
    if (store->path_workers >= run->workers)
        return GG_OK;
    free(store->path_memory);
    store->path_workers = 0;
    const uint64_t bytes = (uint64_t)run->workers * worker_bytes(&store->base.csr);
    GG_TRY(GG_NEW(store->path_memory, bytes / sizeof(double), run->job->error));
    store->path_workers = run->workers;
    return GG_OK;
}

gg_status gg_cpu_betweenness(gg_store *store, const gg_betweenness_task *task, gg_run_report *report,
                             const gg_job *job) {
    scoring run = {.store = (gg_cpu_store *)store, .task = task, .job = job};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(&run)));
    report->setup_seconds = gg_lap(&mark);
    report->strategy = gg_cpu_betweenness_ladder[run.rung].name;
    if (run.rung != LEVELS)
        report->threads = run.workers;
    *task->batch = (uint64_t)run.workers;
    return gg_measure_compute(report, task->repeat, run_once, &run, job);
}
