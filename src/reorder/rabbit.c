/* Rabbit Order (Arai, Shiokawa, Yamamuro, Onizuka and Iwamura, IPDPS 2016). By rising degree, each vertex merges, with
 * all that has merged into it, into the neighbouring community that gains the most modularity, if any gains. A
 * depth-first walk of the dendrogram then keeps communities together at every scale.
 *
 * The paper's threads race. Here a batch chooses in parallel and merges in order, so that the result depends on the
 * graph alone. A vertex whose choice an earlier merge has outdated chooses again with the next batch. */
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "reorder/dendrogram.h"

enum { LARGEST_BATCH = 1 << 12, LEAST_BATCHES = 256, TASK_ARCS = 256, LOOK_AHEAD = 8, GRAIN = 1 << 14 };

typedef struct choice {
    gg_vertex root;
    bool repeated;
    gg_link best;    /* to itself if no merge gains */
    uint64_t volume; /* its own when it chose */
} choice;

typedef struct aggregation {
    gg_dendrogram tree;
    gg_tally *tallies; /* by worker */
    choice *batch;
    uint32_t batch_size, task_size;
    gg_watch watch; /* it counts the vertices that are settled */
} aggregation;

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    while (b > 0) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Equal degrees are taken in strides of the golden ratio. In id order a batch of a mesh would be all neighbours. */
static gg_status line_up(gg_vertex *queue, const gg_pattern *pattern, const gg_job *job) {
    const uint32_t vertices = pattern->vertices;
    uint64_t stride = vertices * 0x9E3779B9ULL >> 32;
    while (common_divisor(stride, vertices) != 1)
        stride++;
    uint64_t *keys = NULL;
    GG_TRY(GG_NEW(keys, vertices, job->error));
#pragma omp parallel for num_threads(gg_job_team(job, vertices, GRAIN))
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        keys[vertex * stride % vertices] = (uint64_t)gg_pattern_degree(pattern, vertex) << 32 | vertex;
    const gg_status status =
        gg_sort_keys(&keys, vertices, 32, (uint64_t)pattern->max_degree << 32, "sorting by degree", job);
#pragma omp parallel for num_threads(gg_job_team(job, vertices, GRAIN))
    for (uint32_t i = 0; i < vertices; i++)
        queue[i] = (gg_vertex)keys[i];
    free(keys);
    return status;
}

/* The rise in modularity, times a constant. */
static double gain(const gg_dendrogram *tree, gg_vertex root, gg_link link) {
    return (double)link.edges * (double)tree->pattern->arcs -
           (double)tree->members[root].volume * (double)tree->members[link.target].volume;
}

static gg_link best_link(const gg_dendrogram *tree, gg_vertex root, const gg_tally *tally) {
    gg_link best = {.target = root};
    double most = 0;
    for (uint32_t i = 0; i < tally->count; i++) {
        __builtin_prefetch(tree->members + tally->links[gg_min(i + 2 * LOOK_AHEAD, tally->count - 1)].target);
        const gg_link link = tally->links[i];
        const double rise = gain(tree, root, link);
        if (rise > most || (rise == most && rise > 0 && link.target < best.target)) {
            most = rise;
            best = link;
        }
    }
    return best;
}

static bool choose(void *context, size_t task, int worker) {
    aggregation *work = context;
    const gg_dendrogram *tree = &work->tree;
    choice *begin = work->batch + task * work->task_size;
    const choice *end = work->batch + gg_min((task + 1) * work->task_size, work->batch_size);
    for (const choice *each = begin; each < end; each++) {
        __builtin_prefetch(tree->members + each->root);
        gg_pattern_prefetch_row(tree->pattern, each->root);
    }
    for (choice *each = begin; each < end; each++) {
        if (!gg_dendrogram_tally(&work->tallies[worker], tree, each->root, &work->watch))
            return false;
        each->best = best_link(tree, each->root, &work->tallies[worker]);
        each->volume = tree->members[each->root].volume;
    }
    return true;
}

/* A gain that has gone is a reason to wait only once, or a clique would settle one vertex a batch. */
static bool settle(const gg_dendrogram *tree, const choice *chosen) {
    if (tree->members[chosen->root].volume != chosen->volume)
        return false;
    if (chosen->best.target == chosen->root)
        return true;
    const gg_link link = {gg_dendrogram_root(tree, chosen->best.target), chosen->best.edges};
    if (!chosen->repeated && gain(tree, chosen->root, link) <= 0)
        return false;
    gg_dendrogram_merge(tree, chosen->root, link.target);
    return true;
}

/* Leaves in the batch those that have to choose again. */
static void settle_batch(aggregation *work) {
    const gg_dendrogram *tree = &work->tree;
    const uint32_t count = work->batch_size;
    work->batch_size = 0;
    for (uint32_t i = 0; i < count; i++) {
        const choice *far = &work->batch[gg_min(i + 2 * LOOK_AHEAD, count - 1)];
        const choice *near = &work->batch[gg_min(i + LOOK_AHEAD, count - 1)];
        __builtin_prefetch(tree->members + far->root);
        __builtin_prefetch(tree->members + far->best.target);
        __builtin_prefetch(tree->leaders + far->best.target);
        __builtin_prefetch(tree->members + tree->members[near->best.target].last);
        if (settle(tree, &work->batch[i]))
            work->watch.done++;
        else
            work->batch[work->batch_size++] = (choice){.root = work->batch[i].root, .repeated = true};
    }
}

static gg_status aggregate(aggregation *work, const gg_vertex *queue) {
    const gg_pattern *pattern = work->tree.pattern;
    const uint64_t full = gg_min(gg_divide_up(pattern->vertices, LEAST_BATCHES), LARGEST_BATCH);
    const gg_job *job = work->watch.job;
    GG_TRY(GG_NEW(work->batch, full, job->error));
    GG_TRY(GG_NEW_ZEROED(work->tallies, (size_t)job->threads, job->error));
    for (uint32_t next = 0; work->watch.done < pattern->vertices;) {
        while (work->batch_size < full && next < pattern->vertices)
            work->batch[work->batch_size++] = (choice){.root = queue[next++]};
        const uint64_t degree = gg_pattern_degree(pattern, queue[next - 1]);
        work->task_size = (uint32_t)gg_divide_up(TASK_ARCS, degree + 4);
        const int team = gg_job_team(job, work->batch_size * (degree + 4), 4ULL * TASK_ARCS);
        GG_TRY(gg_watch_tasks(&work->watch, team, gg_divide_up(work->batch_size, work->task_size), choose, work));
        if (work->watch.stopped)
            return GG_FAIL(job->error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY);
        settle_batch(work);
    }
    return GG_OK;
}

static gg_status find(gg_order_outcome *out, const gg_order_task *task, const gg_job *job) {
    gg_pattern pattern;
    aggregation work = {.watch = {.job = job, .phase = "merging communities", .total = task->graph->csr.vertices}};
    gg_status status = gg_pattern_make(&pattern, task->graph, job);
    if (status == GG_OK)
        status = line_up(out->occupants, &pattern, job);
    if (status == GG_OK)
        status = gg_dendrogram_make(&work.tree, &pattern, job);
    if (status == GG_OK)
        status = aggregate(&work, out->occupants);
    for (int worker = 0; work.tallies && worker < job->threads; worker++)
        gg_tally_release(&work.tallies[worker]);
    if (status == GG_OK)
        status = gg_dendrogram_walk(out, &work.tree, job);
    free(work.tallies);
    free(work.batch);
    gg_dendrogram_release(&work.tree);
    gg_pattern_release(&pattern);
    return status;
}

const gg_orderer gg_rabbit_orderer = {
    .about = {.name = "rabbit", .summary = "communities within communities, by modularity"}, .find = find};
