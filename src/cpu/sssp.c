/* Shortest paths on the CPU: picks a rung, makes what it needs and times it. */
#include "cpu/sssp.h"

#include <math.h>

#include "base/error.h"

enum { SERIAL, DELTA_STEPPING };

const gg_strategy gg_cpu_sssp_ladder[] = {
    [SERIAL] = {GG_BACKEND_CPU, "serial", "Dijkstra's method on one thread"},
    [DELTA_STEPPING] = {GG_BACKEND_CPU, "delta-stepping", "all threads, a bucket of distances at a time"},
    {0},
};

static gg_status run(void *context) {
    const gg_cpu_paths *search = context;
    const gg_sssp_task *task = &search->task;
    const gg_length_form form = task->lengths.form;
    const gg_code unreached = gg_encode(form, INFINITY);
    void *distances = task->distances;
    gg_trace_step(search->job, "start", 0, 0);
#pragma omp parallel for num_threads(gg_job_team(search->job, search->out.vertices, 1 << 16))
    for (gg_vertex vertex = 0; vertex < search->out.vertices; vertex++)
        gg_set_code(form, distances, vertex, unreached);
    for (size_t i = 0; i < task->source_count; i++)
        gg_set_code(form, distances, task->sources[i], 0);
    GG_TRY(task->strategy == SERIAL ? gg_cpu_dijkstra(search) : gg_cpu_delta_step(search));
    if (!task->parents)
        return GG_OK;
    gg_trace_step(search->job, "parents", 0, 0);
    return gg_cpu_nearer_parents(search);
}

static gg_status reserve_heap(gg_cpu_store *store, const gg_job *job) {
    GG_TRY(gg_cpu_reserve_scratch(store, job));
    return store->heap_places ? GG_OK : GG_NEW(store->heap_places, store->base.csr.vertices, job->error);
}

gg_status gg_cpu_sssp(gg_store *store, const gg_sssp_task *task, gg_run_report *report, const gg_job *job) {
    const int rung = task->strategy == SERIAL ? SERIAL : DELTA_STEPPING;
    gg_job team = *job;
    gg_cpu_paths search = {(gg_cpu_store *)store, &team, store->csr, *task,
                           gg_encode(task->lengths.form, fabs(task->limit))};
    double mark = gg_now();
    if (rung == SERIAL) {
        report->threads = team.threads = 1;
        GG_TRY(GG_IN_RANGE("setup", reserve_heap(search.store, job)));
    }
    report->setup_seconds = gg_lap(&mark);
    report->strategy = gg_cpu_sssp_ladder[rung].name;
    return gg_measure_compute(report, task->repeat, run, &search, job);
}
