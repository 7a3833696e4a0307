/* Core numbers by peeling: the vertices of least degree leave first. The serial rung keeps them sorted by degree
 * (Batagelj and Zaversnik, 2003), and the parallel one goes level by level. */
#include <string.h>

#include "base/error.h"
#include "cpu/peel.h"

enum { SERIAL, PEEL };
enum { SPARES = 3, GRAIN = 1 << 14, VERTICES_A_REPORT = 1 << 14 };

const gg_strategy gg_cpu_cores_ladder[] = {
    [SERIAL] = {GG_BACKEND_CPU, "serial", "one thread keeps the vertices in buckets by degree"},
    [PEEL] = {GG_BACKEND_CPU, "peel", "all threads peel a level in rounds"},
    {0},
};

typedef struct peeler {
    const gg_cpu_store *store;
    uint32_t *cores;
    const gg_job *job;
} peeler;

typedef struct buckets {
    gg_vertex *sorted;
    uint32_t *places;  /* by vertex, in `sorted` */
    uint32_t *starts;  /* by degree, likewise */
    uint32_t *degrees; /* by vertex */
} buckets;

static void fill_buckets(const buckets *order, const gg_pattern *graph) {
    memset(order->starts, 0, ((size_t)graph->max_degree + 1) * sizeof *order->starts);
    for (gg_vertex vertex = 0; vertex < graph->vertices; vertex++) {
        order->degrees[vertex] = gg_pattern_degree(graph, vertex);
        order->starts[order->degrees[vertex]]++;
    }
    for (uint32_t degree = 0; degree < graph->max_degree; degree++)
        order->starts[degree + 1] += order->starts[degree];
    for (gg_vertex vertex = graph->vertices; vertex-- > 0;) {
        order->places[vertex] = --order->starts[order->degrees[vertex]];
        order->sorted[order->places[vertex]] = vertex;
    }
}

/* It swaps with the first of its bucket, and the border moves past it. */
static inline void demote(const buckets *order, gg_vertex vertex) {
    const uint32_t front = order->starts[order->degrees[vertex]--]++;
    const gg_vertex first = order->sorted[front];
    order->sorted[order->places[vertex]] = first;
    order->places[first] = order->places[vertex];
    order->sorted[front] = vertex;
    order->places[vertex] = front;
}

static gg_status run_serial(void *context) {
    const peeler *run = context;
    const gg_pattern *graph = &run->store->simple;
    const buckets order = {run->store->queue, run->store->spares[0], run->store->spares[1], run->cores};
    gg_trace_step(run->job, "peel", 0, graph->vertices);
    gg_trace_add(run->job, &(gg_trace_row){.arcs = graph->arcs});
    if (graph->vertices > 0)
        fill_buckets(&order, graph);
    for (uint32_t place = 0; place < graph->vertices; place++) {
        if (place % VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(run->job, "peeling", place, graph->vertices));
        const gg_vertex from = order.sorted[place];
        const uint32_t core = order.degrees[from];
        for (int side = 0; side < graph->side_count; side++)
            for (gg_row row = gg_pattern_row(graph, side, from); row.begin < row.end; row.begin++)
                if (order.degrees[*row.begin] > core)
                    demote(&order, *row.begin);
    }
    return GG_OK;
}

static gg_status run_in_levels(void *context) {
    const peeler *run = context;
    const gg_pattern *graph = &run->store->simple;
    uint32_t *const *spares = run->store->spares;
    gg_cpu_peeling work = {.sides = {graph->sides[0], graph->sides[1]},
                           .side_count = graph->side_count,
                           .counts = {spares[0], spares[0]},
                           .marks = run->cores,
                           .open = spares[1],
                           .spare = spares[2],
                           .open_count = graph->vertices,
                           .queue = run->store->queue,
                           .job = run->job};
    gg_trace_step(run->job, "start", 0, 0);
#pragma omp parallel for num_threads(gg_job_team(run->job, graph->vertices, GRAIN))
    for (gg_vertex vertex = 0; vertex < graph->vertices; vertex++) {
        work.counts[0][vertex] = gg_pattern_degree(graph, vertex);
        work.open[vertex] = vertex;
    }
    for (uint32_t level = 0; level != GG_UNPEELED;)
        GG_TRY(gg_cpu_peel(&level, &work, level));
    return GG_OK;
}

static gg_status set_up(gg_cpu_store *store, const gg_job *job) {
    GG_TRY(gg_cpu_reserve_scratch(store, job));
    GG_TRY(gg_cpu_reserve_spares(store, SPARES, job));
    if (store->simple.side_count > 0)
        return GG_OK;
    const gg_status status = gg_pattern_make(&store->simple, &store->base, job);
    if (status != GG_OK)
        gg_pattern_release(&store->simple);
    return status;
}

gg_status gg_cpu_cores(gg_store *store, const gg_cores_task *task, gg_run_report *report, const gg_job *job) {
    gg_cpu_store *cpu = (gg_cpu_store *)store;
    const int rung = task->strategy == GG_STRATEGY_AUTO ? PEEL : task->strategy;
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(cpu, job)));
    report->setup_seconds = gg_lap(&mark);
    report->strategy = gg_cpu_cores_ladder[rung].name;
    if (rung == SERIAL)
        report->threads = 1;
    peeler run = {cpu, task->cores, job};
    return gg_measure_compute(report, task->repeat, rung == SERIAL ? run_serial : run_in_levels, &run, job);
}
