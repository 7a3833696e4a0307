/* Direction-optimising search on all cores (Beamer, Asanovic and Patterson, SC 2012).
 *
 * A small frontier pushes along its arcs. When it holds a good share of the arcs that are left, each unvisited vertex
 * looks for a visited in-neighbour instead, and stops at the first. Such a neighbour can only be in the frontier, so
 * the bitmap of visited vertices serves as the frontier too. A thin level stays on one thread, without atomics. */
#include <omp.h>
#include <string.h>

#include "base/error.h"
#include "cpu/bfs.h"

enum {
    PULL_RATIO = 15,      /* pull once the frontier has this many times fewer arcs than are left */
    ARCS_FOR_TEAM = 1024, /* below twice this, waking the threads costs more than they save */
    FEW_ROWS = 256,       /* a frontier this small is shared out by arcs, since one row may hold most of them */
    BATCH = 1024,
    LOOK_AHEAD = 8,
    LEVELS_A_REPORT = 4096,
};

typedef struct search_state {
    gg_csr out;
    uint32_t *distances;
    gg_vertex *parents;
    gg_vertex *queue;
    uint64_t *visited;
    uint64_t *earlier; /* after a pull: the vertices that were visited before it */
    size_t words;
    size_t head, tail;                /* the frontier's place in the queue */
    uint32_t level;                   /* the distance of the vertices being found */
    uint64_t examined, atomics, lost; /* in this level */
} search_state;

/* A frontier's size. */
typedef struct yield {
    uint64_t vertices, arcs;
} yield;

/* One thread's discoveries, which join the queue a batch at a time. */
typedef struct batch {
    size_t count;
    uint64_t arcs, lost;
    gg_vertex vertices[BATCH];
} batch;

static inline bool has_bit(const uint64_t *bitmap, gg_vertex vertex) {
    return __atomic_load_n(&bitmap[vertex / 64], __ATOMIC_RELAXED) >> vertex % 64 & 1;
}

static inline uint32_t record(const search_state *state, gg_vertex vertex, gg_vertex parent) {
    state->distances[vertex] = state->level;
    if (state->parents)
        state->parents[vertex] = parent;
    return gg_csr_degree(&state->out, vertex);
}

static void flush(search_state *state, batch *found) {
    const size_t place = __atomic_fetch_add(&state->tail, found->count, __ATOMIC_RELAXED);
    memcpy(state->queue + place, found->vertices, found->count * sizeof(gg_vertex));
    found->count = 0;
}

static inline void prefetch_row(const gg_csr *csr, uint64_t vertex) {
    __builtin_prefetch(&csr->targets[gg_csr_offset(csr, vertex)]);
}

static inline uint64_t visit_alone(search_state *state, gg_vertex vertex, gg_vertex parent) {
    state->visited[vertex / 64] |= (uint64_t)1 << vertex % 64;
    state->queue[state->tail++] = vertex;
    return record(state, vertex, parent);
}

static uint64_t push_alone(search_state *state, size_t frontier_end) {
    uint64_t arcs = 0;
    for (size_t i = state->head; i < frontier_end; i++) {
        if (i + LOOK_AHEAD < frontier_end)
            prefetch_row(&state->out, state->queue[i + LOOK_AHEAD]);
        const gg_vertex from = state->queue[i];
        const uint64_t end = gg_csr_offset(&state->out, from + 1);
        for (uint64_t arc = gg_csr_offset(&state->out, from); arc < end; arc++)
            if (!has_bit(state->visited, state->out.targets[arc]))
                arcs += visit_alone(state, state->out.targets[arc], from);
    }
    return arcs;
}

static void finish_batch(const search_state *view, search_state *shared, batch *found) {
    for (size_t i = 0; i < found->count; i++) {
        view->distances[found->vertices[i]] = view->level;
        found->arcs += gg_csr_degree(&view->out, found->vertices[i]);
    }
    flush(shared, found);
}

/* Pushes along part `part` of `parts` of a row. `view` is this thread's copy of `*shared`. */
static inline void push_row(const search_state *view, search_state *shared, batch *found, gg_vertex from, uint64_t part,
                            uint64_t parts) {
    const uint64_t begin = gg_csr_offset(&view->out, from);
    const uint64_t degree = gg_csr_degree(&view->out, from);
    const uint64_t end = begin + degree * (part + 1) / parts;
    for (uint64_t arc = begin + degree * part / parts; arc < end; arc++) {
        const gg_vertex to = view->out.targets[arc];
        const uint64_t bit = (uint64_t)1 << to % 64;
        if (has_bit(view->visited, to))
            continue;
        if (__atomic_fetch_or(&view->visited[to / 64], bit, __ATOMIC_RELAXED) & bit) {
            found->lost++;
            continue;
        }
        /* An atomic waits for earlier stores, so the stores that miss the cache are left for later. */
        __builtin_prefetch(&view->distances[to], 1);
        __builtin_prefetch((const char *)view->out.offsets + to * gg_csr_offset_size(&view->out));
        if (view->parents)
            view->parents[to] = from;
        found->vertices[found->count++] = to;
        if (found->count == BATCH)
            finish_batch(view, shared, found);
    }
}

static uint64_t push_together(search_state *state, size_t frontier_end, int threads) {
    const search_state view = *state;
    const size_t count = frontier_end - view.head;
    uint64_t arcs = 0;
    uint64_t lost = 0;
#pragma omp parallel num_threads(threads) firstprivate(view) reduction(+ : arcs, lost)
    {
        batch found;
        found.count = found.arcs = found.lost = 0;
        if (count <= FEW_ROWS) {
            for (size_t i = view.head; i < frontier_end; i++)
                push_row(&view, state, &found, view.queue[i], (uint64_t)omp_get_thread_num(),
                         (uint64_t)omp_get_num_threads());
        } else {
#pragma omp for schedule(dynamic, gg_min(256, 1 + count / (size_t)threads / 2)) nowait
            for (size_t i = view.head; i < frontier_end; i++) {
                if (i + LOOK_AHEAD < frontier_end)
                    prefetch_row(&view.out, view.queue[i + LOOK_AHEAD]);
                push_row(&view, state, &found, view.queue[i], 0, 1);
            }
        }
        finish_batch(&view, state, &found);
        arcs += found.arcs;
        lost += found.lost;
    }
    state->lost = lost;
    state->atomics = lost + state->tail - frontier_end;
    return arcs;
}

static yield push(search_state *state, int threads) {
    const size_t frontier_end = state->tail;
    const uint64_t arcs = threads > 1 ? push_together(state, frontier_end, threads) : push_alone(state, frontier_end);
    state->head = frontier_end;
    return (yield){state->tail - frontier_end, arcs};
}

static inline gg_vertex lowest_vertex(size_t word, uint64_t bits) {
    return (gg_vertex)(word * 64 + (size_t)__builtin_ctzll(bits));
}

static yield pull(search_state *state, const gg_csr *in_arcs, const uint64_t *has_in_arcs, int threads) {
    const search_state view = *state;
    const gg_csr in = *in_arcs;
    uint64_t vertices = 0;
    uint64_t arcs = 0;
    uint64_t missed = 0;
#pragma omp parallel for num_threads(threads) schedule(dynamic, 64) firstprivate(view, in) reduction(+ : vertices, arcs, missed)
    for (size_t word = 0; word < view.words; word++) {
        uint64_t ahead = word + 1 < view.words ? has_in_arcs[word + 1] & ~view.visited[word + 1] : 0;
        for (; ahead; ahead &= ahead - 1)
            prefetch_row(&in, lowest_vertex(word + 1, ahead));
        uint64_t found = 0;
        for (uint64_t waiting = has_in_arcs[word] & ~view.visited[word]; waiting; waiting &= waiting - 1) {
            const gg_vertex vertex = lowest_vertex(word, waiting);
            const uint64_t end = gg_csr_offset(&in, vertex + 1);
            const uint64_t begin = gg_csr_offset(&in, vertex);
            uint64_t arc = begin;
            while (arc < end && !has_bit(view.visited, in.targets[arc]))
                arc++;
            missed += arc - begin;
            if (arc < end) {
                found |= (uint64_t)1 << vertex % 64;
                vertices++;
                arcs += record(&view, vertex, in.targets[arc]);
            }
        }
        view.earlier[word] = view.visited[word] | found;
    }
    state->examined = missed + vertices;
    state->visited = view.earlier;
    state->earlier = view.visited;
    state->head = state->tail;
    return (yield){vertices, arcs};
}

/* Lists what the last pull found, for a push to start from. */
static void queue_pulled(search_state *state, int threads) {
#pragma omp parallel num_threads(threads)
    {
        batch found;
        found.count = 0;
#pragma omp for nowait
        for (size_t word = 0; word < state->words; word++)
            for (uint64_t fresh = state->visited[word] & ~state->earlier[word]; fresh; fresh &= fresh - 1) {
                found.vertices[found.count++] = lowest_vertex(word, fresh);
                if (found.count == BATCH)
                    flush(state, &found);
            }
        flush(state, &found);
    }
}

static yield start(search_state *state, const gg_bfs_task *task, int threads) {
    enum { PAGE_WORDS = 1 << 10 };
#pragma omp parallel for num_threads(threads)
    for (size_t word = 0; word < state->words; word += PAGE_WORDS) {
        const size_t count = gg_min((size_t)PAGE_WORDS * 64, state->out.vertices - word * 64);
        memset(state->visited + word, 0, gg_divide_up(count, 64) * sizeof(uint64_t));
        memset(state->distances + word * 64, 0xff, count * sizeof(uint32_t));
        if (state->parents)
            memset(state->parents + word * 64, 0xff, count * sizeof(gg_vertex));
    }
    yield frontier = {task->source_count, 0};
    for (size_t i = 0; i < task->source_count; i++)
        frontier.arcs += visit_alone(state, task->sources[i], task->sources[i]);
    return frontier;
}

gg_status gg_cpu_bfs_parallel(void *context) {
    const gg_cpu_search *search = context;
    const gg_cpu_store *store = search->store;
    const gg_bfs_task *task = search->task;
    const size_t words = gg_divide_up(store->base.csr.vertices, 64);
    const int sweepers = gg_job_team(search->job, store->base.csr.vertices + store->base.csr.arcs / 8, 1 << 14);
    search_state state = {.out = store->base.csr,
                          .distances = task->distances,
                          .parents = task->parents,
                          .queue = store->queue,
                          .visited = store->bitmaps,
                          .earlier = store->bitmaps + words,
                          .words = words};
    gg_trace_step(search->job, "start", 0, 0);
    yield frontier = start(&state, task, sweepers);
    yield left = {state.out.vertices, state.out.arcs};
    while (frontier.arcs > 0 && state.level < task->max_depth) {
        left = (yield){left.vertices - frontier.vertices, left.arcs - frontier.arcs};
        if (frontier.arcs >= ARCS_FOR_TEAM || state.level % LEVELS_A_REPORT == 0)
            GG_TRY(gg_job_report(search->job, "searching", state.out.vertices - left.vertices, state.out.vertices));
        const bool pulls = search->in && frontier.arcs > left.arcs / PULL_RATIO + words / 4;
        gg_trace_level(search->job, pulls ? "pull" : "push", state.level++, frontier.vertices);
        state.examined = frontier.arcs;
        state.atomics = state.lost = 0;
        if (!pulls && state.head == state.tail)
            queue_pulled(&state, sweepers);
        frontier = pulls ? pull(&state, search->in, store->has_in_arcs, sweepers)
                         : push(&state, gg_job_team(search->job, frontier.arcs, ARCS_FOR_TEAM));
        if (search->job->trace)
            gg_trace_add(search->job,
                         &(gg_trace_row){.arcs = state.examined, .atomics = state.atomics, .atomics_lost = state.lost});
    }
    return GG_OK;
}
