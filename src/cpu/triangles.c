/* Triangles and clustering on the graph oriented by degree (compact-forward; Latapy, TCS 2008).
 *
 * For each entry of a row, the entries before it are intersected with that entry's own row. A row of the core is asked
 * bit by bit, a much longer row is bisected, and any other is scanned through a filter. The three corners' counts are
 * summed over the row, so a triangle costs no atomic. */
#include <string.h>

#include "base/error.h"
#include "cpu/store.h"

enum { SERIAL, ORIENTED };
enum { SEARCH_RATIO = 16, LONG_TASK_ROWS = 1024, SHORT_TASK_ROWS = 32, GRAIN = 1 << 14, LINE_ENTRIES = 16 };

const gg_strategy gg_cpu_triangles_ladder[] = {
    [SERIAL] = {GG_BACKEND_CPU, "serial", "one thread merges the lists of the graph oriented by degree"},
    [ORIENTED] = {GG_BACKEND_CPU, "oriented", "a bit matrix, a search or a scan, by the lists' lengths"},
    {0},
};

typedef struct counting {
    gg_oriented *graph;
    const gg_triangles_task *task;
    bool merges;
    uint32_t task_rows;
    const gg_job *job;
} counting;

/* One intersection: the entries of `row` before `count` against the row of the entry at `count`. */
typedef struct meeting {
    const uint32_t *row;
    uint32_t count;
    uint32_t *credits; /* by place in `row` */
    uint32_t weight;   /* the links to the entry at `count` */
    uint32_t for_owner, for_entry;
} meeting;

/* A corner is credited with the side that faces it. `links` may be 0. */
static inline void credit(meeting *meet, uint32_t place, uint32_t links, bool by_arcs) {
    const uint32_t closed = by_arcs ? links > 0 : links;
    meet->for_owner += links;
    meet->for_entry += by_arcs ? closed * gg_entry_links(meet->row[place]) : closed;
    meet->credits[place] += by_arcs ? closed * meet->weight : closed;
}

static inline void meet_core(meeting *meet, const uint32_t *words, bool by_arcs) {
    for (uint32_t place = 0; place < meet->count; place++) {
        const uint32_t rank = gg_entry_rank(meet->row[place]);
        credit(meet, place, gg_core_links(words[gg_core_word(rank, by_arcs)], rank, by_arcs), by_arcs);
    }
}

static inline void meet_by_search(meeting *meet, gg_oriented_row other) {
    for (uint32_t place = 0, found = 0; place < meet->count; place++)
        credit(meet, place, gg_seek_links(other.entries, other.length, &found, gg_entry_rank(meet->row[place])), true);
}

/* Without a filter it is a plain merge. The entry at `count` is above all of `other`, and ends each advance. */
static inline void meet_by_scan(meeting *meet, gg_oriented_row other, const uint8_t *filter) {
    for (uint32_t i = 0, place = 0; i < other.length; i++) {
        const uint32_t rank = gg_entry_rank(other.entries[i]);
        if (filter && !filter[rank % GG_FILTER_SLOTS])
            continue;
        while (gg_entry_rank(meet->row[place]) < rank)
            place++;
        if (gg_entry_rank(meet->row[place]) == rank)
            credit(meet, place, gg_entry_links(other.entries[i]), true);
    }
}

static inline void intersect(meeting *meet, const gg_oriented *graph, const uint8_t *filter) {
    const uint32_t rank = gg_entry_rank(meet->row[meet->count]);
    if (!filter)
        meet_by_scan(meet, graph->rows[rank], NULL);
    else if (rank < graph->core_size && graph->by_arcs)
        meet_core(meet, graph->core + gg_core_row(rank, true), true);
    else if (rank < graph->core_size)
        meet_core(meet, graph->core + gg_core_row(rank, false), false);
    else if (graph->rows[rank].length > (uint64_t)SEARCH_RATIO * meet->count)
        meet_by_search(meet, graph->rows[rank]);
    else
        meet_by_scan(meet, graph->rows[rank], filter);
}

static inline void add_links(const gg_oriented *graph, gg_triangle_worker *mine, uint32_t rank, uint64_t links) {
    if (rank < GG_OWN_HUBS)
        mine->hub_links[rank] += links;
    else if (links > 0)
        __atomic_fetch_add(&graph->links[rank], links, __ATOMIC_RELAXED);
}

static void count_row(const gg_oriented *graph, uint32_t rank, bool merges, int worker) {
    const gg_oriented_row row = graph->rows[rank];
    gg_triangle_worker *mine = &graph->workers[worker];
    uint32_t *credits = graph->scratch + (size_t)worker * graph->longest;
    for (uint32_t place = 0; place < row.length; place++) {
        const uint32_t other = gg_entry_rank(row.entries[place]);
        mine->filter[other % GG_FILTER_SLOTS] = 1;
        if (other >= graph->core_size && place > 0) {
            __builtin_prefetch(graph->rows[other].entries);
            __builtin_prefetch(graph->rows[other].entries + gg_min(graph->rows[other].length, LINE_ENTRIES));
        }
    }
    uint64_t links = 0;
    credits[0] = 0;
    for (uint32_t place = 1; place < row.length; place++) {
        meeting meet = {row.entries, place, credits, gg_entry_links(row.entries[place]), 0, 0};
        intersect(&meet, graph, merges ? NULL : mine->filter);
        links += meet.for_owner;
        credits[place] = meet.for_entry;
    }
    for (uint32_t place = 0; place < row.length; place++) {
        mine->filter[gg_entry_rank(row.entries[place]) % GG_FILTER_SLOTS] = 0;
        if (links > 0)
            add_links(graph, mine, gg_entry_rank(row.entries[place]), credits[place]);
    }
    add_links(graph, mine, rank, links);
}

static bool count_rows(void *context, size_t task, int worker) {
    const counting *work = context;
    const gg_oriented graph = *work->graph;
    const uint64_t end = gg_min((task + 1) * work->task_rows, graph.out.vertices);
    for (uint64_t vertex = task * work->task_rows; vertex < end; vertex++)
        if (graph.rows[graph.ranks[vertex]].length > 1)
            count_row(&graph, graph.ranks[vertex], work->merges, worker);
    return true;
}

static void write_answer(const counting *work) {
    const gg_oriented graph = *work->graph;
    const gg_triangles_task task = *work->task;
    const uint32_t vertices = graph.out.vertices;
    uint64_t all_links = 0;
    uint64_t all_possible = 0;
#pragma omp parallel for num_threads(gg_job_team(work->job, vertices, GRAIN)) reduction(+ : all_links, all_possible)
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        const uint32_t rank = graph.ranks[vertex];
        const uint64_t possible = gg_possible_links(graph.rows[rank].neighbours, graph.by_arcs);
        uint64_t links = graph.links[rank];
        for (int worker = 0; rank < GG_OWN_HUBS && worker < work->job->threads; worker++)
            links += graph.workers[worker].hub_links[rank];
        if (task.clustering)
            ((double *)task.values)[vertex] = gg_link_share(links, possible);
        else
            ((uint64_t *)task.values)[vertex] = links;
        all_links += links;
        all_possible += possible;
    }
    *task.closure = (gg_closure){all_links, all_possible};
}

/* For a trace: the pairs of entries that the rows have. */
static uint64_t count_pairs(const gg_oriented *graph) {
    uint64_t pairs = 0;
    for (uint32_t rank = 0; rank < graph->out.vertices; rank++)
        pairs += gg_possible_links(graph->rows[rank].length, false);
    return pairs;
}

static gg_status run_once(void *context) {
    const counting *work = context;
    const gg_job *job = work->job;
    gg_oriented *graph = work->graph;
    const uint32_t vertices = graph->out.vertices;
    gg_trace_step(job, "rank", 1, vertices);
    GG_TRY(gg_oriented_rank(graph, job));
    gg_trace_step(job, "orient", 2, vertices);
    GG_TRY(gg_oriented_fill(graph, job));
    gg_trace_add(job, &(gg_trace_row){.arcs = graph->out.arcs * (graph->symmetric ? 1 : 2)});
    gg_trace_step(job, "count", 3, vertices);
    for (int worker = 0; worker < job->threads; worker++)
        memset(graph->workers[worker].hub_links, 0, gg_min(vertices, GG_OWN_HUBS) * sizeof(uint64_t));
    GG_TRY(gg_parallel_for(job, "counting", gg_divide_up(vertices, work->task_rows), count_rows, context));
    write_answer(work);
    if (gg_trace_pass(job))
        gg_trace_add(job, &(gg_trace_row){.arcs = count_pairs(graph)});
    return GG_OK;
}

gg_status gg_cpu_triangles(gg_store *store, const gg_triangles_task *task, gg_run_report *report, const gg_job *job) {
    gg_cpu_store *cpu = (gg_cpu_store *)store;
    const int rung = task->strategy == GG_STRATEGY_AUTO ? ORIENTED : task->strategy;
    gg_job team = *job;
    if (rung == SERIAL)
        report->threads = team.threads = 1;
    double mark = gg_now();
    const gg_csr *in = NULL;
    GG_TRY(GG_IN_RANGE("setup", gg_cpu_transpose(&in, cpu, job)));
    GG_TRY(gg_oriented_reserve(&cpu->oriented, store, in, &team));
    report->setup_seconds = gg_lap(&mark);
    report->strategy = gg_cpu_triangles_ladder[rung].name;
    gg_oriented *graph = &cpu->oriented;
    graph->by_arcs = gg_links_are_arcs(task, store->symmetric);
    graph->core_size = rung == SERIAL ? 0 : gg_core_size(&store->csr, store->symmetric, graph->by_arcs);
    /* Long rows take long, and an ordering may have put them all together. */
    const bool has_long_rows = store->census.max_degree > 2 * SHORT_TASK_ROWS;
    counting work = {graph, task, rung == SERIAL, has_long_rows ? SHORT_TASK_ROWS : LONG_TASK_ROWS, &team};
    return gg_measure_compute(report, task->repeat, run_once, &work, &team);
}
