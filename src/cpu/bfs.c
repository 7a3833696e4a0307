/* BFS on the CPU: picks a rung, makes what it needs and times it. */
#include "cpu/bfs.h"

#include "base/error.h"

enum { SERIAL, TOP_DOWN, DIRECTION };

const gg_strategy gg_cpu_bfs_ladder[] = {
    [SERIAL] = {GG_BACKEND_CPU, "serial", "one thread and one queue"},
    [TOP_DOWN] = {GG_BACKEND_CPU, "top-down", "all threads push from the frontier"},
    [DIRECTION] = {GG_BACKEND_CPU, "direction", "all threads, pulling when the frontier is large"},
    {0},
};

/* A transpose costs as much as ten searches, so a single search of a directed graph does without. */
static int choose_rung(const gg_cpu_store *store, const gg_bfs_task *task) {
    const double bytes = gg_cpu_transpose_bytes(store);
    return bytes == 0 || (task->repeat > 0 && gg_cpu_has_room(store, bytes)) ? DIRECTION : TOP_DOWN;
}

static gg_status mark_in_arcs(gg_cpu_store *store, const gg_csr *in, const gg_job *job) {
    const size_t words = gg_divide_up(in->vertices, 64);
    GG_TRY(GG_NEW(store->has_in_arcs, words, job->error));
#pragma omp parallel for num_threads(gg_job_team(job, words, 1 << 10))
    for (size_t word = 0; word < words; word++) {
        uint64_t bits = 0;
        for (uint64_t vertex = word * 64; vertex < gg_min(word * 64 + 64, in->vertices); vertex++)
            bits |= (uint64_t)(gg_csr_degree(in, vertex) > 0) << vertex % 64;
        store->has_in_arcs[word] = bits;
    }
    return GG_OK;
}

static gg_status set_up(gg_cpu_search *search, gg_cpu_store *store, int rung) {
    const gg_job *job = search->job;
    GG_TRY(gg_cpu_reserve_scratch(store, job));
    if (rung != DIRECTION)
        return GG_OK;
    GG_TRY(gg_cpu_transpose(&search->in, store, job));
    return store->has_in_arcs ? GG_OK : mark_in_arcs(store, search->in, job);
}

gg_status gg_cpu_bfs(gg_store *store, const gg_bfs_task *task, gg_run_report *report, const gg_job *job) {
    gg_cpu_store *cpu = (gg_cpu_store *)store;
    const int rung = task->strategy == GG_STRATEGY_AUTO ? choose_rung(cpu, task) : task->strategy;
    gg_cpu_search search = {.store = cpu, .task = task, .job = job};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(&search, cpu, rung)));
    report->setup_seconds = gg_lap(&mark);
    report->strategy = gg_cpu_bfs_ladder[rung].name;
    if (rung == SERIAL)
        report->threads = 1;
    return gg_measure_compute(report, task->repeat, rung == SERIAL ? gg_cpu_bfs_serial : gg_cpu_bfs_parallel, &search,
                              job);
}
