/* Strong components in stages (Multistep; Slota, Rajamanickam and Madduri, IPDPS 2014).
 *
 * A search forwards and one backwards from a hub find the giant component. Trimming then peels the vertices that no
 * cycle passes, and colouring finds many components at once and divides the rest. Colouring sweeps the arcs many times,
 * so `multistep` allows it only what its threads make up for, and leaves the rest to Tarjan's search. */
#include "cpu/strong.h"

#include <gpugraph/bfs.h>

#include <omp.h>
#include <string.h>

#include "base/atomics.h"
#include "base/error.h"
#include "cpu/bfs.h"
#include "cpu/peel.h"

enum { SERIAL, COLOUR, MULTISTEP };
enum { SPARES = 5, GRAIN = 1 << 12, CHUNK = 1024 };
enum { THREADS_TO_COLOUR = 8, SWEEPS_A_THREAD = 2, VERTICES_TO_COLOUR = 1 << 14 };

const gg_strategy gg_cpu_strong_ladder[] = {
    [SERIAL] = {GG_BACKEND_CPU, "serial", "Tarjan's depth-first search on one thread"},
    [COLOUR] = {GG_BACKEND_CPU, "colour", "forward-backward search, then trimming and colouring"},
    [MULTISTEP] = {GG_BACKEND_CPU, "multistep", "the same, and Tarjan's search where colouring is slow"},
    {0},
};

typedef struct labelling {
    gg_cpu_labelling start;
    int rung;
    uint64_t seed;
} labelling;

static int sweepers(const gg_cpu_labelling *work) {
    return gg_job_team(work->job, work->ways[GG_FORWARD].vertices, GRAIN);
}

/* Returns the pivot, and marks for each way the vertices that a search along it can reach by an arc. */
static gg_vertex survey(const gg_cpu_labelling *work, uint64_t *const reachable[GG_WAYS]) {
    const gg_csr out = work->ways[GG_FORWARD];
    const gg_csr in = work->ways[GG_BACKWARD];
    uint64_t highest = 0;
#pragma omp parallel for num_threads(sweepers(work)) firstprivate(out, in) reduction(max : highest)
    for (size_t word = 0; word < gg_divide_up(out.vertices, 64); word++) {
        uint64_t has_in = 0;
        uint64_t has_out = 0;
        for (uint64_t vertex = word * 64; vertex < gg_min(word * 64 + 64, out.vertices); vertex++) {
            has_in |= (uint64_t)(gg_csr_degree(&in, vertex) > 0) << vertex % 64;
            has_out |= (uint64_t)(gg_csr_degree(&out, vertex) > 0) << vertex % 64;
            highest = gg_max(highest, gg_pivot_rank(&out, &in, (gg_vertex)vertex));
        }
        reachable[GG_FORWARD][word] = has_in;
        reachable[GG_BACKWARD][word] = has_out;
    }
    return gg_ranked_vertex(highest);
}

/* The lists are not in use yet, so their room holds the two bitmaps. */
static gg_status search_both_ways(gg_cpu_labelling *work) {
    uint64_t *const reachable[GG_WAYS] = {(void *)work->open, (void *)work->spare};
    const gg_vertex pivot = survey(work, reachable);
    gg_job quiet = *work->job;
    quiet.trace = NULL;
    for (int way = 0; way < GG_WAYS; way++) {
        gg_cpu_store view = *work->store;
        view.base.csr = work->ways[way];
        view.has_in_arcs = reachable[way];
        const gg_bfs_task task = {
            .sources = &pivot, .source_count = 1, .max_depth = GG_UNREACHED, .distances = work->values[way]};
        gg_trace_step(work->job, way == GG_FORWARD ? "forward" : "backward", 0, 1);
        GG_TRY(gg_cpu_bfs_parallel(&(gg_cpu_search){&view, &work->ways[GG_WAYS - 1 - way], &task, &quiet}));
    }
    const gg_cpu_labelling view = *work;
#pragma omp parallel for num_threads(sweepers(work)) firstprivate(view)
    for (gg_vertex vertex = 0; vertex < view.ways[GG_FORWARD].vertices; vertex++) {
        const bool after = view.values[GG_FORWARD][vertex] != GG_UNREACHED;
        const bool before = view.values[GG_BACKWARD][vertex] != GG_UNREACHED;
        view.labels[vertex] = after & before ? pivot : GG_NO_VERTEX;
        view.parts[vertex] = after & before ? GG_NO_PART : 2U * after + before;
        view.open[vertex] = vertex;
    }
    return GG_OK;
}

/* Drops the labelled vertices from the list and from their parts. Each thread packs a span, and moves it into place. */
static void drop_labelled(gg_cpu_labelling *work) {
    const gg_cpu_labelling view = *work;
    size_t total = 0;
#pragma omp parallel num_threads(gg_job_team(work->job, view.open_count, GRAIN)) firstprivate(view)
    {
        const size_t threads = (size_t)omp_get_num_threads();
        const size_t begin = view.open_count * (size_t)omp_get_thread_num() / threads;
        const size_t end = view.open_count * ((size_t)omp_get_thread_num() + 1) / threads;
        size_t kept = 0;
        for (size_t i = begin; i < end; i++) {
            const gg_vertex vertex = view.open[i];
            const bool is_open = view.labels[vertex] == GG_NO_VERTEX;
            view.open[begin + kept] = vertex;
            view.parts[vertex] |= is_open ? 0 : GG_NO_PART;
            kept += is_open;
        }
        memcpy(view.spare + __atomic_fetch_add(&total, kept, __ATOMIC_RELAXED), view.open + begin,
               kept * sizeof(gg_vertex));
    }
    work->open = view.spare;
    work->spare = view.open;
    work->open_count = total;
}

static inline uint32_t count_in_part(const gg_csr *csr, const uint32_t *parts, gg_vertex vertex) {
    uint32_t count = 0;
    for (uint64_t arc = gg_csr_offset(csr, vertex), end = gg_csr_offset(csr, vertex + 1); arc < end; arc++)
        count += (parts[csr->targets[arc]] == parts[vertex]) & (csr->targets[arc] != vertex);
    return count;
}

static gg_status trim(gg_cpu_labelling *work, uint32_t round) {
    gg_trace_step(work->job, "count", round, 0);
    drop_labelled(work);
    const gg_cpu_labelling view = *work;
#pragma omp parallel for num_threads(gg_job_team(work->job, view.open_count, CHUNK)) firstprivate(view)                \
    schedule(dynamic, CHUNK)
    for (size_t i = 0; i < view.open_count; i++)
        for (int way = 0; way < GG_WAYS; way++)
            view.values[way][view.open[i]] = count_in_part(&view.ways[GG_WAYS - 1 - way], view.parts, view.open[i]);
    gg_cpu_peeling peeling = {.sides = {view.ways[GG_FORWARD], view.ways[GG_BACKWARD]},
                              .side_count = GG_WAYS,
                              .counts = {view.values[GG_FORWARD], view.values[GG_BACKWARD]},
                              .parts = view.parts,
                              .marks = view.labels,
                              .open = view.open,
                              .spare = view.spare,
                              .open_count = view.open_count,
                              .queue = view.store->queue,
                              .job = view.job};
    uint32_t next = 0;
    GG_TRY(gg_cpu_peel(&next, &peeling, 0));
    if (peeling.open_count > 0)
        drop_labelled(work); /* from the list before the scan, whose vertices all need their parts cleared */
    else
        work->open_count = 0;
    return GG_OK;
}

/* A component's label is one of its vertices, whose own entry first collects the least of them. */
static void label_by_first(const gg_cpu_labelling *work) {
    gg_vertex *labels = work->labels;
    const uint32_t vertices = work->ways[GG_FORWARD].vertices;
#pragma omp parallel num_threads(sweepers(work))
    {
#pragma omp for
        for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
            const gg_vertex label = __atomic_load_n(&labels[vertex], __ATOMIC_RELAXED);
            if (vertex < label)
                gg_lower_to(&labels[label], vertex);
        }
#pragma omp for
        for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
            const gg_vertex first = __atomic_load_n(&labels[labels[vertex]], __ATOMIC_RELAXED);
            if (first < labels[vertex])
                __atomic_store_n(&labels[vertex], first, __ATOMIC_RELAXED);
        }
    }
}

static uint64_t allowance_of(const labelling *run, size_t open_count) {
    const uint64_t threads = (uint64_t)run->start.job->threads;
    if (run->rung == COLOUR)
        return UINT64_MAX;
    return threads >= THREADS_TO_COLOUR ? SWEEPS_A_THREAD * threads * open_count : 0;
}

static gg_status run_in_stages(void *context) {
    const labelling *run = context;
    gg_cpu_labelling work = run->start;
    if (work.open_count == 0)
        return GG_OK;
    gg_trace_step(work.job, "start", 0, 0);
    GG_TRY(search_both_ways(&work));
    GG_TRY(trim(&work, 1));
    uint64_t allowance = allowance_of(run, work.open_count);
    const size_t fewest = run->rung == COLOUR ? 1 : VERTICES_TO_COLOUR;
    for (uint32_t round = 1; work.open_count >= fewest && allowance > 0; round++) {
        gg_trace_step(work.job, "colour", round, work.open_count);
        GG_TRY(gg_cpu_colour(&work, gg_palette_of(run->seed, round), &allowance));
        if (allowance > 0)
            GG_TRY(trim(&work, round + 1));
    }
    if (work.open_count > 0) {
        gg_trace_step(work.job, "tarjan", 0, work.open_count);
        GG_TRY(gg_cpu_tarjan(&work));
    }
    gg_trace_step(work.job, "label", 0, work.ways[GG_FORWARD].vertices);
    label_by_first(&work);
    return GG_OK;
}

static gg_status run_serial(void *context) {
    gg_cpu_labelling work = ((const labelling *)context)->start;
    gg_trace_step(work.job, "tarjan", 0, work.open_count);
    gg_trace_add(work.job, &(gg_trace_row){.arcs = work.ways[GG_FORWARD].arcs});
    memset(work.labels, 0xff, work.open_count * sizeof *work.labels);
    return gg_cpu_tarjan(&work);
}

static gg_status set_up(labelling *run, gg_cpu_store *store, const gg_components_task *task, const gg_job *job) {
    const gg_csr *in = &store->base.csr;
    GG_TRY(gg_cpu_reserve_scratch(store, job));
    GG_TRY(gg_cpu_reserve_spares(store, SPARES, job));
    if (run->rung != SERIAL)
        GG_TRY(gg_cpu_transpose(&in, store, job));
    run->start = (gg_cpu_labelling){.store = store,
                                    .ways = {store->base.csr, *in},
                                    .labels = task->labels,
                                    .parts = store->spares[0],
                                    .values = {store->spares[1], store->spares[2]},
                                    .open = store->spares[3],
                                    .spare = store->spares[4],
                                    .open_count = in->vertices,
                                    .job = job};
    return GG_OK;
}

/* On a few threads the transpose costs more than Tarjan's whole search, so a single run does without. */
static int choose_rung(const gg_cpu_store *store, const gg_components_task *task, const gg_job *job) {
    const bool has_in_arcs = store->base.symmetric || store->transpose.offsets || task->repeat > 0;
    return has_in_arcs || job->threads >= THREADS_TO_COLOUR ? MULTISTEP : SERIAL;
}

gg_status gg_cpu_strong(gg_store *store, const gg_components_task *task, gg_run_report *report, const gg_job *job) {
    gg_cpu_store *cpu = (gg_cpu_store *)store;
    double mark = gg_now();
    labelling run = {.rung = task->strategy == GG_STRATEGY_AUTO ? choose_rung(cpu, task, job) : task->strategy,
                     .seed = gg_colour_seed(mark)};
    GG_TRY(GG_IN_RANGE("setup", set_up(&run, cpu, task, job)));
    report->setup_seconds = gg_lap(&mark);
    report->strategy = gg_cpu_strong_ladder[run.rung].name;
    if (run.rung == SERIAL)
        report->threads = 1;
    return gg_measure_compute(report, task->repeat, run.rung == SERIAL ? run_serial : run_in_stages, &run, job);
}
