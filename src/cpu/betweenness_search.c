/* The dependencies on one source (Brandes, Journal of Mathematical Sociology 2001).
 *
 * A breadth-first search counts shortest paths, and a pass back through its queue sums dependencies from successors
 * (Madduri and others, IPDPS 2009). One thread pushes counts along arcs. A team lets each vertex of the next level pull
 * its count, so that no sum needs an atomic, and finds that level from whichever side has fewer arcs. */
#include <gpugraph/bfs.h>

#include <string.h>

#include "base/error.h"
#include "cpu/betweenness.h"

enum { BATCH = 256, LOOK_AHEAD = 4, VERTICES_A_REPORT = 1 << 16 };

typedef struct walk {
    gg_path_search search;
    uint32_t head, tail; /* the frontier's place in the queue */
    uint32_t level;      /* the frontier's */
    uint32_t shared;     /* levels so far that the team took */
    bool scaled;         /* whether any scale is above 0 */
} walk;

/* One thread's discoveries, which join the queue a batch at a time. */
typedef struct batch {
    uint32_t count;
    gg_vertex vertices[BATCH];
} batch;

static inline uint32_t level_of(const gg_path_search *search, gg_vertex vertex) {
    return __atomic_load_n(&search->levels[vertex], __ATOMIC_RELAXED);
}

static inline void prefetch_row(const gg_csr *csr, gg_vertex vertex) {
    __builtin_prefetch(csr->targets + gg_csr_offset(csr, vertex));
}

static inline void add_scaled(double *value, uint32_t *scale, double more, uint32_t its_scale) {
    const uint32_t common = *scale > its_scale ? *scale : its_scale;
    *value = gg_rescaled(*value, common - *scale) + gg_rescaled(more, common - its_scale);
    *scale = common;
}

/* Takes a finished count up a scale if it has outgrown its own, and returns whether it did. */
static inline bool carry(const gg_path_search *search, gg_vertex vertex) {
    if (search->values[vertex] <= GG_COUNT_STEP)
        return false;
    search->values[vertex] = gg_rescaled(search->values[vertex], 1);
    search->scales[vertex]++;
    return true;
}

/* Sums the values of a row's targets at `level`. A branch on each level would be a coin toss, and each wrong guess
 * would hold up the loads behind it, so the targets are sifted first. */
static inline double sum_row(const gg_path_search *search, const gg_csr *csr, gg_vertex vertex, uint32_t level) {
    const uint32_t *levels = search->levels;
    const gg_vertex *target = csr->targets + gg_csr_offset(csr, vertex);
    const gg_vertex *end = csr->targets + gg_csr_offset(csr, vertex + 1);
    double sum = 0;
    while (target < end) {
        gg_vertex kept[BATCH];
        size_t count = 0;
        for (const gg_vertex *stop = end - target > BATCH ? target + BATCH : end; target < stop; target++) {
            kept[count] = *target;
            count += __atomic_load_n(&levels[*target], __ATOMIC_RELAXED) == level;
        }
        for (size_t i = 0; i < count; i++)
            sum += search->values[kept[i]]; /* NOLINT(*ArraySubscript): `count` only passes what was set */
    }
    return sum;
}

/* Returns the arcs of the next level. */
static uint64_t push_alone(walk *state) {
    const gg_path_search search = state->search;
    const uint32_t end = state->tail;
    const uint32_t next = state->level + 1;
    uint32_t tail = end;
    uint64_t arcs = 0;
    for (uint32_t i = state->head; i < end; i++) {
        const gg_vertex from = search.queue[i];
        if (i + LOOK_AHEAD < tail)
            prefetch_row(&search.out, search.queue[i + LOOK_AHEAD]);
        const bool scaled = state->scaled |= carry(&search, from);
        const double count = search.values[from];
        const uint64_t last = gg_csr_offset(&search.out, from + 1);
        for (uint64_t arc = gg_csr_offset(&search.out, from); arc < last; arc++) {
            const gg_vertex to = search.out.targets[arc];
            if (search.levels[to] < next)
                continue;
            if (search.levels[to] == GG_UNREACHED) {
                search.levels[to] = next;
                search.values[to] = 0;
                search.queue[tail++] = to;
                arcs += gg_csr_degree(&search.out, to);
            }
            if (scaled)
                add_scaled(&search.values[to], &search.scales[to], count, search.scales[from]);
            else
                search.values[to] += count;
        }
    }
    state->tail = tail;
    return arcs;
}

static void flush(walk *state, batch *found) {
    const uint32_t place = __atomic_fetch_add(&state->tail, found->count, __ATOMIC_RELAXED);
    memcpy(state->search.queue + place, found->vertices, found->count * sizeof(gg_vertex));
    found->count = 0;
}

static inline void enqueue(walk *state, batch *found, gg_vertex vertex) {
    found->vertices[found->count++] = vertex;
    if (found->count == BATCH)
        flush(state, found);
}

/* Sums a vertex's count from its in-neighbours in the frontier. Returns whether it has any. */
static inline bool pull(const walk *view, gg_vertex vertex) {
    const gg_path_search *search = &view->search;
    if (!view->scaled)
        return (search->values[vertex] = sum_row(search, &search->in, vertex, view->level)) > 0;
    search->values[vertex] = 0;
    for (uint64_t arc = gg_csr_offset(&search->in, vertex); arc < gg_csr_offset(&search->in, vertex + 1); arc++) {
        const gg_vertex from = search->in.targets[arc];
        if (level_of(search, from) == view->level)
            add_scaled(&search->values[vertex], &search->scales[vertex], search->values[from], search->scales[from]);
    }
    return search->values[vertex] > 0;
}

static int share_of(uint32_t vertices, int threads) {
    return (int)gg_min(vertices / (8 * (uint32_t)threads) + 1, BATCH);
}

/* The frontier claims the next level, which then pulls its counts. */
static uint64_t push_together(walk *state) {
    const walk view = *state;
    const gg_path_search *search = &view.search;
    uint64_t arcs = 0;
    bool carried = false;
#pragma omp parallel num_threads(search->threads) reduction(+ : arcs) reduction(| : carried)
    {
        batch found;
        found.count = 0;
#pragma omp for schedule(dynamic, share_of(view.tail - view.head, search->threads)) nowait
        for (uint32_t i = view.head; i < view.tail; i++) {
            const gg_vertex from = search->queue[i];
            const uint64_t last = gg_csr_offset(&search->out, from + 1);
            for (uint64_t arc = gg_csr_offset(&search->out, from); arc < last; arc++) {
                const gg_vertex to = search->out.targets[arc];
                if (level_of(search, to) == GG_UNREACHED &&
                    __atomic_exchange_n(&search->levels[to], view.level + 1, __ATOMIC_RELAXED) == GG_UNREACHED)
                    enqueue(state, &found, to);
            }
        }
        flush(state, &found);
#pragma omp barrier
#pragma omp for schedule(dynamic, share_of(state->tail - view.tail, search->threads)) nowait
        for (uint32_t i = view.tail; i < state->tail; i++) {
            const gg_vertex vertex = search->queue[i];
            if (i + LOOK_AHEAD < state->tail)
                prefetch_row(&search->in, search->queue[i + LOOK_AHEAD]);
            pull(&view, vertex);
            carried |= carry(search, vertex);
            arcs += gg_csr_degree(&search->out, vertex);
        }
    }
    state->scaled |= carried;
    return arcs;
}

/* Every vertex that is still unreached pulls, and those that get a count are the next level. */
static uint64_t pull_together(walk *state) {
    const walk view = *state;
    const gg_path_search *search = &view.search;
    uint64_t arcs = 0;
    bool carried = false;
#pragma omp parallel num_threads(search->threads) reduction(+ : arcs) reduction(| : carried)
    {
        batch found;
        found.count = 0;
#pragma omp for schedule(dynamic, 4 * share_of(search->in.vertices / 4, search->threads)) nowait
        for (gg_vertex vertex = 0; vertex < search->in.vertices; vertex++) {
            if (level_of(search, vertex) != GG_UNREACHED || !pull(&view, vertex))
                continue;
            __atomic_store_n(&search->levels[vertex], view.level + 1, __ATOMIC_RELAXED);
            enqueue(state, &found, vertex);
            carried |= carry(search, vertex);
            arcs += gg_csr_degree(&search->out, vertex);
        }
        flush(state, &found);
    }
    state->scaled |= carried;
    return arcs;
}

static gg_status report(const gg_path_search *search) {
    return gg_job_report(search->job, GG_BETWEENNESS_PHASE, search->finished, search->source_count);
}

static gg_status count_paths(walk *state, gg_vertex source) {
    const gg_path_search *search = &state->search;
    search->levels[source] = 0;
    search->values[source] = 1;
    search->queue[state->tail++] = source;
    uint64_t left = search->out.arcs;
    for (uint64_t arcs = gg_csr_degree(&search->out, source); arcs > 0; state->level++) {
        const uint32_t end = state->tail;
        const bool shares = search->threads > 1 && arcs >= GG_PATHS_ARCS_FOR_TEAM;
        if (shares || end / VERTICES_A_REPORT != state->head / VERTICES_A_REPORT)
            GG_TRY(report(search));
        left -= arcs;
        if (shares) {
            search->shared_levels[state->shared++] = (gg_queue_span){state->head, end};
            arcs = 8 * arcs > left + search->out.vertices ? pull_together(state) : push_together(state);
        } else {
            arcs = push_alone(state);
        }
        state->head = end;
    }
    return GG_OK;
}

static inline void depend(const walk *state, uint32_t place) {
    const gg_path_search *search = &state->search;
    const gg_vertex vertex = search->queue[place];
    const uint32_t next = search->levels[vertex] + 1;
    if (place >= LOOK_AHEAD)
        prefetch_row(&search->out, search->queue[place - LOOK_AHEAD]);
    double sum = 0;
    if (!state->scaled) {
        sum = sum_row(search, &search->out, vertex, next);
    } else {
        for (uint64_t arc = gg_csr_offset(&search->out, vertex); arc < gg_csr_offset(&search->out, vertex + 1); arc++) {
            const gg_vertex to = search->out.targets[arc];
            if (search->levels[to] == next)
                sum += gg_rescaled(search->values[to], search->scales[to] - search->scales[vertex]);
        }
    }
    search->sums[vertex] += search->values[vertex] * sum;
    search->values[vertex] = 1 / search->values[vertex] + sum;
}

static gg_status sum_dependencies(const walk *state) {
    const gg_path_search *search = &state->search;
    uint32_t shared = state->shared;
    for (uint32_t end = state->tail; end > 1;) {
        const gg_queue_span span = shared > 0 ? search->shared_levels[shared - 1] : (gg_queue_span){0};
        if (span.end == end || end % VERTICES_A_REPORT == 0)
            GG_TRY(report(search));
        if (span.end != end) {
            depend(state, --end);
            continue;
        }
#pragma omp parallel for num_threads(search->threads) schedule(dynamic, share_of(end - span.begin, search->threads))
        for (uint32_t i = 0; i < end - span.begin; i++)
            depend(state, end - 1 - i);
        end = span.begin;
        shared--;
    }
    return GG_OK;
}

static inline void forget(const walk *state, gg_vertex vertex) {
    state->search.levels[vertex] = GG_UNREACHED;
    if (state->scaled)
        state->search.scales[vertex] = 0;
}

gg_status gg_cpu_add_dependencies(const gg_path_search *search, gg_vertex source) {
    walk state = {.search = *search};
    GG_TRY(count_paths(&state, source));
    GG_TRY(sum_dependencies(&state));
    if (state.shared > 0 && state.tail > search->out.vertices / 16) {
#pragma omp parallel for num_threads(search->threads)
        for (gg_vertex vertex = 0; vertex < search->out.vertices; vertex++)
            forget(&state, vertex);
    } else {
        for (uint32_t i = 0; i < state.tail; i++)
            forget(&state, search->queue[i]);
    }
    return GG_OK;
}
