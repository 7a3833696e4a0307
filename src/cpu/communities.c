/* Synchronous label propagation (Raghavan, Albert and Kumara, 2007), with the ties of LDBC Graphalytics.
 *
 * A thread gathers a vertex's votes and then counts them. Once few labels change, only the neighbours of those that
 * did are counted again. A row too long for one thread's table waits, and all threads then share it. */
#include "cpu/communities.h"

#include <omp.h>
#include <string.h>

#include "base/error.h"
#include "cpu/store.h"

enum { SERIAL, ACTIVE };
enum { LONGEST_OWN_ROW = 1 << 18, LOOK_AHEAD = 48, WORDS_A_CHUNK = 8 };

const gg_strategy gg_cpu_communities_ladder[] = {
    [SERIAL] = {GG_BACKEND_CPU, "serial", "one thread counts every vertex's votes"},
    [ACTIVE] = {GG_BACKEND_CPU, "active", "all threads count where a neighbour changed"},
    {0},
};

typedef struct election {
    gg_electorate graph;
    const gg_communities_task *task;
    const gg_job *job;
    int threads;
    bool skips;                 /* the vertices that no change has reached */
    gg_vertex *next;            /* by vertex; equal to the labels between iterations */
    uint64_t *changed, *active; /* bitmaps */
    uint64_t *by_label;         /* zeros, for a long row's counts and at the end for the volumes */
    uint64_t *long_rows;
    uint64_t *desks; /* for each thread, a table and then room for votes */
    uint64_t table_words, desk_words;
} election;

typedef struct effort {
    uint64_t vertices, votes;
} effort;

static inline size_t words_of(const election *work) {
    return gg_divide_up(work->graph.out.vertices, 64);
}

static inline void gather(gg_vertex *votes, const gg_vertex *voters, uint32_t count, const gg_csr *csr,
                          const gg_vertex *labels) {
    const size_t ahead = (uint64_t)(voters - csr->targets) + count + LOOK_AHEAD <= csr->arcs ? LOOK_AHEAD : 0;
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(labels + voters[i + ahead]);
        votes[i] = labels[voters[i]];
    }
}

/* At first no two labels are the same, so in a symmetric graph all tie. Without an ordering a row has them in order. */
static inline gg_vertex least_label(const gg_voters *row, const gg_vertex *occupants) {
    gg_vertex least = occupants ? GG_NO_VERTEX : row->out[0];
    for (uint32_t i = 0; occupants && i < row->count; i++)
        least = (gg_vertex)gg_min(least, occupants[row->out[i]]);
    return least;
}

static inline gg_vertex elect(const election *work, const gg_voters *row, uint64_t *desk) {
    gg_vertex *votes = (gg_vertex *)(desk + work->table_words);
    gather(votes, row->out, row->out_count, &work->graph.out, work->task->labels);
    if (!work->graph.symmetric)
        gather(votes + row->out_count, row->in, row->count - row->out_count, &work->graph.in, work->task->labels);
    return gg_cpu_commonest(votes, row->count, desk);
}

/* Sets the next labels of the active vertices, and returns the votes that it read. */
static uint64_t vote(election work, bool all_tie) {
    size_t long_rows = 0;
    uint64_t votes = 0;
#pragma omp parallel for num_threads(work.threads) firstprivate(work) schedule(dynamic, WORDS_A_CHUNK) reduction(+ : votes)
    for (size_t word = 0; word < words_of(&work); word++) {
        uint64_t *desk = work.desks + (uint64_t)omp_get_thread_num() * work.desk_words;
        for (uint64_t bits = work.active[word]; bits; bits &= bits - 1) {
            const gg_vertex vertex = (gg_vertex)(word * 64) + (gg_vertex)__builtin_ctzll(bits);
            const gg_voters row = gg_voters_of(&work.graph, vertex);
            if (row.count == 0)
                continue;
            votes += all_tie && !work.task->occupants ? 1 : row.count;
            if (all_tie)
                work.next[vertex] = least_label(&row, work.task->occupants);
            else if (row.count <= LONGEST_OWN_ROW)
                work.next[vertex] = elect(&work, &row, desk);
            else
                work.long_rows[__atomic_fetch_add(&long_rows, 1, __ATOMIC_RELAXED)] = vertex;
        }
    }
    for (size_t i = 0; i < long_rows; i++) {
        const gg_voters row = gg_voters_of(&work.graph, (gg_vertex)work.long_rows[i]);
        work.next[work.long_rows[i]] = gg_cpu_commonest_together(&row, work.task->labels, work.by_label, work.threads);
    }
    return votes;
}

/* Takes over the next labels, and returns what changed. */
static effort commit(election work) {
    gg_vertex *labels = work.task->labels;
    uint64_t vertices = 0;
    uint64_t votes = 0;
#pragma omp parallel for num_threads(work.threads) firstprivate(work) reduction(+ : vertices, votes)
    for (size_t word = 0; word < words_of(&work); word++) {
        uint64_t changed = 0;
        for (uint64_t bits = work.active[word]; bits; bits &= bits - 1) {
            const gg_vertex vertex = (gg_vertex)(word * 64) + (gg_vertex)__builtin_ctzll(bits);
            const uint64_t differs = labels[vertex] != work.next[vertex];
            changed |= differs << vertex % 64;
            vertices += differs;
            votes += differs * gg_voters_of(&work.graph, vertex).count;
            labels[vertex] = work.next[vertex];
        }
        work.changed[word] = changed;
    }
    return (effort){vertices, votes};
}

static void activate_all(const election *work) {
    const uint32_t vertices = work->graph.out.vertices;
    memset(work->active, 0xff, words_of(work) * sizeof *work->active);
    if (vertices % 64)
        work->active[vertices / 64] = ((uint64_t)1 << vertices % 64) - 1;
}

static void activate_neighbours(election work) {
    memset(work.active, 0, words_of(&work) * sizeof *work.active);
#pragma omp parallel for num_threads(work.threads) firstprivate(work) schedule(dynamic, 8 * WORDS_A_CHUNK)
    for (size_t word = 0; word < words_of(&work); word++) {
        for (uint64_t bits = work.changed[word]; bits; bits &= bits - 1) {
            const gg_voters row = gg_voters_of(&work.graph, (gg_vertex)(word * 64) + (gg_vertex)__builtin_ctzll(bits));
            for (uint32_t i = 0; i < row.count; i++) {
                const gg_vertex neighbour = *gg_voter_at(&row, i);
                const uint64_t bit = (uint64_t)1 << neighbour % 64;
                if (!(__atomic_load_n(&work.active[neighbour / 64], __ATOMIC_RELAXED) & bit))
                    __atomic_fetch_or(&work.active[neighbour / 64], bit, __ATOMIC_RELAXED);
            }
        }
    }
}

static uint64_t count_active(const election *work) {
    uint64_t count = 0;
    for (size_t word = 0; word < words_of(work); word++)
        count += (uint64_t)__builtin_popcountll(work->active[word]);
    return count;
}

static gg_status run(void *context) {
    const election *work = context;
    const gg_communities_task *task = work->task;
    const gg_job *job = work->job;
    gg_communities_outcome *outcome = task->outcome;
    gg_trace_step(job, "start", 0, 0);
#pragma omp parallel for num_threads(work->threads)
    for (gg_vertex position = 0; position < work->graph.out.vertices; position++)
        task->labels[position] = work->next[position] = task->occupants ? task->occupants[position] : position;
    *outcome = (gg_communities_outcome){0};
    effort changed = {work->graph.out.vertices, gg_all_votes(&work->graph)};
    for (; outcome->iterations < task->iterations && changed.vertices > 0; outcome->iterations++) {
        GG_TRY(gg_job_report(job, "propagating", outcome->iterations, task->iterations));
        if (work->skips && gg_few_changed(&work->graph, changed.votes))
            activate_neighbours(*work);
        else
            activate_all(work);
        gg_trace_step(job, "vote", outcome->iterations + 1, gg_trace_pass(job) ? count_active(work) : 0);
        gg_trace_add(job, &(gg_trace_row){.arcs = vote(*work, work->graph.symmetric && outcome->iterations == 0)});
        changed = commit(*work);
    }
    outcome->changed = (uint32_t)changed.vertices;
    return GG_OK;
}

static gg_status set_up(election *work, gg_cpu_store *store) {
    const gg_csr *out = &store->base.csr;
    const bool symmetric = store->base.symmetric;
    const gg_csr *in = NULL;
    GG_TRY(gg_require_memory(40.0 * out->vertices + (symmetric ? 4.0 : 8.0) * (double)out->arcs, "label propagation",
                             work->job->error));
    GG_TRY(gg_cpu_transpose(&in, store, work->job));
    GG_TRY(gg_cpu_reserve_scratch(store, work->job));
    work->graph = (gg_electorate){*out, *in, symmetric};
    work->next = store->queue;
    work->changed = store->bitmaps;
    work->active = store->bitmaps + words_of(work);

    const uint64_t most_votes = (uint64_t)store->base.census.max_degree + (symmetric ? 0 : out->vertices);
    const uint32_t longest = (uint32_t)gg_min(most_votes, LONGEST_OWN_ROW);
    const uint64_t label_words = (symmetric ? 1 : 2) * (uint64_t)out->vertices;
    const uint64_t row_words = gg_all_votes(&work->graph) / LONGEST_OWN_ROW;
    work->table_words = gg_cpu_table_words(longest);
    work->desk_words = work->table_words + longest / 2 + 16; /* and a cache line between two threads */
    const uint64_t words = label_words + row_words + (uint64_t)work->threads * work->desk_words;
    if (store->voting_words < words) {
        free(store->voting);
        store->voting_words = 0;
        GG_TRY(GG_NEW(store->voting, words, work->job->error));
        store->voting_words = words;
    }
    work->by_label = store->voting;
    work->long_rows = work->by_label + label_words;
    work->desks = work->long_rows + row_words;
#pragma omp parallel for num_threads(work->threads)
    for (uint64_t i = 0; i < label_words; i++)
        work->by_label[i] = 0;
    return GG_OK;
}

gg_status gg_cpu_communities(gg_store *store, const gg_communities_task *task, gg_run_report *report,
                             const gg_job *job) {
    const int rung = task->strategy == GG_STRATEGY_AUTO ? ACTIVE : task->strategy;
    const int team = gg_job_team(job, store->csr.arcs + store->csr.vertices, 1 << 14);
    election work = {.task = task, .job = job, .threads = rung == SERIAL ? 1 : team, .skips = rung == ACTIVE};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("setup", set_up(&work, (gg_cpu_store *)store)));
    report->setup_seconds = gg_lap(&mark);
    report->strategy = gg_cpu_communities_ladder[rung].name;
    if (rung == SERIAL)
        report->threads = 1;
    GG_TRY(gg_measure_compute(report, task->repeat, run, &work, job));
    mark = gg_now();
    gg_range_begin("modularity");
    task->outcome->sums = gg_cpu_modularity(&work.graph, task, work.by_label, work.threads);
    report->setup_seconds += gg_lap(&mark);
    return gg_range_end(GG_OK);
}
