/* Every component in turn. That of the highest degree is most often nearly the whole graph, and is simply searched.
 * Union-find measures the others, which gives each its run of positions, so that threads can share out the small.
 *
 * Isolated vertices come last. Spread among a few small components, millions of empty rows would fall to the one block
 * that a GPU's SpMV gives to those few arcs. */
#include "base/error.h"
#include "base/memory.h"
#include "reorder/search.h"

enum { BLOCK = 1 << 12, SMALL_ARCS = 1 << 21 };

typedef struct division {
    gg_numbering shared;
    gg_number_fn number;
    gg_vertex *parents; /* by vertex; links point to the lesser, so a root is its component's least vertex */
    uint32_t *sizes;    /* by root */
    struct tally {
        uint32_t components, vertices, isolated, max_degree; /* the first two leave out the isolated */
    } * blocks;       /* first of the roots in each block of vertices, and then of those before it */
    uint32_t *firsts; /* by component and one more, its first position, where its root waits in the order */
    uint32_t components, isolated, max_degree;
} division;

static gg_vertex block_end(const division *work, size_t block) {
    return (gg_vertex)gg_min((block + 1) * BLOCK, work->shared.pattern.vertices);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes */
static gg_vertex find(gg_vertex *parents, gg_vertex vertex) {
    for (;;) {
        const gg_vertex parent = __atomic_load_n(&parents[vertex], __ATOMIC_RELAXED);
        const gg_vertex grandparent = __atomic_load_n(&parents[parent], __ATOMIC_RELAXED);
        if (parent == grandparent)
            return parent;
        __atomic_store_n(&parents[vertex], grandparent, __ATOMIC_RELAXED);
        vertex = grandparent;
    }
}

static void unite(gg_vertex *parents, gg_vertex a, gg_vertex b) {
    for (;;) {
        a = find(parents, a);
        b = find(parents, b);
        gg_vertex high = a > b ? a : b;
        if (a == b || __atomic_compare_exchange_n(&parents[high], &high, a < b ? a : b, false, __ATOMIC_RELAXED,
                                                  __ATOMIC_RELAXED))
            return;
    }
}

static bool plant(void *context, size_t block, int worker) {
    (void)worker;
    const division *work = context;
    for (gg_vertex vertex = (gg_vertex)block * BLOCK, end = block_end(work, block); vertex < end; vertex++) {
        work->parents[vertex] = vertex;
        work->sizes[vertex] = 0;
    }
    return true;
}

static bool link_block(void *context, size_t block, int worker) {
    (void)worker;
    const division *work = context;
    const gg_pattern *pattern = &work->shared.pattern;
    for (gg_vertex vertex = (gg_vertex)block * BLOCK, end = block_end(work, block); vertex < end; vertex++)
        if (work->shared.marks[vertex] == GG_UNSEEN)
            for (gg_row row = gg_pattern_row(pattern, 0, vertex); row.begin < row.end; row.begin++)
                if (*row.begin < vertex || pattern->side_count > 1)
                    unite(work->parents, vertex, *row.begin);
    return true;
}

/* A run of vertices with one root takes one atomic, which spares a second large component the contention. */
static bool measure(void *context, size_t block, int worker) {
    (void)worker;
    const division *work = context;
    gg_vertex root = 0;
    uint32_t run = 0;
    uint32_t max_degree = 0;
    for (gg_vertex vertex = (gg_vertex)block * BLOCK, end = block_end(work, block); vertex < end; vertex++) {
        if (work->shared.marks[vertex] != GG_UNSEEN)
            continue;
        const gg_vertex found = find(work->parents, vertex);
        if (found != root && run > 0) {
            __atomic_fetch_add(&work->sizes[root], run, __ATOMIC_RELAXED);
            run = 0;
        }
        root = found;
        run++;
        max_degree = (uint32_t)gg_max(max_degree, gg_pattern_degree(&work->shared.pattern, vertex));
    }
    __atomic_fetch_add(&work->sizes[root], run, __ATOMIC_RELAXED);
    work->blocks[block] = (struct tally){.max_degree = max_degree};
    return true;
}

static bool count_roots(void *context, size_t block, int worker) {
    (void)worker;
    const division *work = context;
    struct tally tally = work->blocks[block];
    for (gg_vertex vertex = (gg_vertex)block * BLOCK, end = block_end(work, block); vertex < end; vertex++) {
        tally.components += work->sizes[vertex] > 1;
        tally.vertices += work->sizes[vertex] > 1 ? work->sizes[vertex] : 0;
        tally.isolated += work->sizes[vertex] == 1;
    }
    work->blocks[block] = tally;
    return true;
}

static bool seat_roots(void *context, size_t block, int worker) {
    (void)worker;
    const division *work = context;
    struct tally before = work->blocks[block];
    for (gg_vertex vertex = (gg_vertex)block * BLOCK, end = block_end(work, block); vertex < end; vertex++) {
        if (work->sizes[vertex] == 1) {
            const uint32_t from_end = work->isolated - before.isolated++;
            work->firsts[work->components - from_end] = work->shared.pattern.vertices - from_end;
            work->shared.order[work->shared.pattern.vertices - from_end] = vertex;
        } else if (work->sizes[vertex] > 1) {
            work->firsts[before.components++] = before.vertices;
            work->shared.order[before.vertices] = vertex;
            before.vertices += work->sizes[vertex];
        }
    }
    return true;
}

static gg_status find_components(division *work, uint32_t placed) {
    const char *phase = "finding components";
    const gg_job *job = work->shared.job;
    const uint32_t vertices = work->shared.pattern.vertices;
    const size_t blocks = gg_divide_up(vertices, BLOCK);
    GG_TRY(GG_NEW(work->parents, vertices + 1, job->error));
    GG_TRY(GG_NEW(work->sizes, vertices, job->error));
    GG_TRY(GG_NEW(work->blocks, blocks, job->error));
    GG_TRY(gg_parallel_for(job, phase, blocks, plant, work));
    GG_TRY(gg_parallel_for(job, phase, blocks, link_block, work));
    GG_TRY(gg_parallel_for(job, phase, blocks, measure, work));
    GG_TRY(gg_parallel_for(job, phase, blocks, count_roots, work));
    for (size_t block = 0; block < blocks; block++) {
        const struct tally own = work->blocks[block];
        work->blocks[block] =
            (struct tally){.components = work->components, .vertices = placed, .isolated = work->isolated};
        work->isolated += own.isolated;
        work->components += own.components;
        work->max_degree = (uint32_t)gg_max(work->max_degree, own.max_degree);
        placed += own.vertices;
    }
    work->components += work->isolated;
    work->firsts = work->parents;
    work->firsts[0] = 0;
    work->firsts[work->components] = vertices;
    return gg_parallel_for(job, phase, blocks, seat_roots, work);
}

static bool is_small(const division *work, uint32_t component) {
    const uint64_t size = work->firsts[component + 1] - work->firsts[component];
    return size <= GG_LONG_ROW && size * gg_min(size, work->max_degree) <= SMALL_ARCS;
}

static gg_status number_one(const division *work, uint32_t component, int worker) {
    const uint32_t first = work->firsts[component];
    const uint32_t limit = work->firsts[component + 1];
    if (limit - first == 1)
        return GG_OK;
    gg_search search = {&work->shared, first, limit, is_small(work, component), .worker = worker};
    return work->number(&search, work->shared.order[first]);
}

/* The first component that starts at `position` or later, but for the one that is done. */
static uint32_t component_from(const division *work, uint64_t position) {
    uint32_t low = 1;
    for (uint32_t high = work->components; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (work->firsts[middle] < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool number_small(void *context, size_t block, int worker) {
    const division *work = context;
    const uint32_t end = component_from(work, (block + 1) * BLOCK);
    for (uint32_t component = component_from(work, block * BLOCK); component < end; component++)
        if (is_small(work, component))
            (void)number_one(work, component, worker);
    return true;
}

static gg_status number_all(division *work) {
    gg_numbering *shared = &work->shared;
    const gg_job *job = shared->job;
    const uint32_t vertices = shared->pattern.vertices;
    shared->spare_room = gg_min(shared->pattern.max_degree, GG_LONG_ROW);
    shared->key_room = gg_min(shared->pattern.arcs, GG_SLICE_ARCS) + shared->spare_room + 1;
    GG_TRY(GG_NEW(shared->keys, (size_t)job->threads * (shared->key_room + shared->spare_room), job->error));
    GG_TRY(GG_NEW(shared->degrees, vertices, job->error));
    GG_TRY(GG_NEW_ZEROED(shared->marks, vertices, job->error));

    gg_search first = {.shared = shared, .limit = vertices};
    GG_TRY(gg_job_report(job, "searching breadth-first", 0, vertices));
    GG_TRY(work->number(&first, shared->pattern.hub));
    if (first.limit == vertices)
        return GG_OK;
    GG_TRY(find_components(work, first.limit));
    free(work->sizes);
    work->sizes = NULL;
    GG_TRY(gg_parallel_for(job, "searching small components", gg_divide_up(vertices, BLOCK), number_small, work));
    for (uint32_t component = 1; component < work->components; component++) {
        if (!is_small(work, component)) {
            GG_TRY(gg_job_report(job, "searching breadth-first", work->firsts[component], vertices));
            GG_TRY(number_one(work, component, 0));
        }
    }
    return GG_OK;
}

static gg_status run(gg_runs *out, gg_vertex *order, const gg_pattern *pattern, gg_number_fn number,
                     const gg_job *job) {
    division work = {.shared = {.pattern = *pattern, .job = job}, .number = number, .components = 1};
    work.shared.order = order;
    const gg_status status = number_all(&work);
    *out = (gg_runs){work.components, work.parents};
    free(work.shared.degrees);
    free(work.shared.marks);
    free(work.shared.keys);
    free(work.sizes);
    free(work.blocks);
    return status;
}

gg_status gg_number_components(gg_vertex *order, const gg_store *graph, gg_number_fn number, const gg_job *job) {
    gg_pattern pattern;
    gg_runs runs = {0};
    gg_status status = gg_pattern_make(&pattern, graph, job);
    if (status == GG_OK)
        status = run(&runs, order, &pattern, number, job);
    free(runs.firsts);
    gg_pattern_release(&pattern);
    return status;
}

gg_status gg_list_components(gg_runs *out, gg_vertex *order, const gg_pattern *pattern, const gg_job *job) {
    return run(out, order, pattern, gg_search_plainly, job);
}
