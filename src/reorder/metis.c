/* Multilevel k-way partitioning by METIS (Karypis and Kumar, JPDC 1998): parts of equal size with few edges between
 * them, one after another and each in id order.
 *
 * METIS prints complaints about very small parts, and may leave some empty. So it is asked for no more than it can
 * make, and the largest parts are then cut into runs until there are as many as were wanted. */
#include "base/error.h"
#include "base/memory.h"
#include "reorder/metis_library.h"
#include "reorder/ordering.h"

enum {
    BYTES_A_VERTEX = 16, /* PageRank's old and new value */
    SMALLEST_PART = 8,
};

typedef struct partition {
    gg_pattern pattern;
    uint32_t wanted, asked;
    uint32_t *labels; /* by vertex */
    uint32_t *ends;   /* by part that METIS was asked for, the position after it */
} partition;

static uint32_t wanted_parts(const gg_order_task *task) {
    const uint64_t vertices = task->graph->csr.vertices;
    const uint64_t fitting = gg_max(gg_divide_up(vertices * BYTES_A_VERTEX, gg_max(task->cache_bytes, 1)), 2);
    return (uint32_t)gg_min(task->parts ? task->parts : fitting, vertices);
}

static void sort_by_part(gg_vertex *order, const partition *work) {
    for (gg_vertex vertex = 0; vertex < work->pattern.vertices; vertex++)
        work->ends[work->labels[vertex]]++;
    for (uint32_t part = 0, position = 0; part < work->asked; part++) {
        const uint32_t size = work->ends[part];
        work->ends[part] = position;
        position += size;
    }
    for (gg_vertex vertex = 0; vertex < work->pattern.vertices; vertex++)
        order[work->ends[work->labels[vertex]]++] = vertex;
}

static uint32_t size_of(const partition *work, uint32_t part) {
    return work->ends[part] - (part > 0 ? work->ends[part - 1] : 0);
}

static uint64_t count_runs(const partition *work, uint64_t longest) {
    uint64_t runs = 0;
    for (uint32_t part = 0; part < work->asked; part++)
        runs += gg_divide_up(size_of(work, part), longest);
    return runs;
}

/* Labels the vertices anew with exactly the wanted number of runs, the longest of which is as short as can be. */
static void cut_into_runs(const partition *work, const gg_vertex *order) {
    uint64_t longest = 1;
    for (uint64_t enough = work->pattern.vertices; longest < enough;) {
        const uint64_t middle = (longest + enough) / 2;
        if (count_runs(work, middle) > work->wanted)
            longest = middle + 1;
        else
            enough = middle;
    }
    uint64_t missing = work->wanted - count_runs(work, longest);
    for (uint32_t part = 0, label = 0; part < work->asked; part++) {
        const uint64_t size = size_of(work, part);
        const uint64_t least = gg_divide_up(size, longest);
        const uint64_t runs = gg_min(least + missing, gg_divide_up(size, gg_max(longest - 1, 1)));
        for (uint64_t i = 0; i < size; i++)
            work->labels[*order++] = label + (uint32_t)(i * runs / size);
        missing -= runs - least;
        label += (uint32_t)runs;
    }
}

static gg_status divide(gg_order_outcome *out, partition *work, const gg_order_task *task, const gg_job *job) {
    const gg_pattern *pattern = &work->pattern;
    GG_TRY(gg_pattern_make(&work->pattern, task->graph, job));
    const uint64_t most = gg_max(pattern->vertices / SMALLEST_PART, 2);
    work->wanted = wanted_parts(task);
    work->asked = work->wanted < pattern->vertices ? (uint32_t)gg_min(work->wanted, most) : 1;
    GG_TRY(GG_NEW(work->labels, pattern->vertices, job->error));
    GG_TRY(GG_NEW_ZEROED(work->ends, work->asked, job->error));
    GG_TRY(gg_metis_label(work->labels, pattern, work->asked, task->seed, job));
    sort_by_part(out->occupants, work);
    cut_into_runs(work, out->occupants);
    out->parts = work->wanted;
    return gg_pattern_cut(&out->edge_cut, pattern, work->labels, job);
}

static gg_status find(gg_order_outcome *out, const gg_order_task *task, const gg_job *job) {
    partition work = {0};
    const gg_status status = divide(out, &work, task, job);
    gg_pattern_release(&work.pattern);
    free(work.labels);
    free(work.ends);
    return status;
}

const gg_orderer gg_metis_orderer = {
    .about = {.name = "metis", .summary = "METIS's parts, each of which fits the cache", .takes_parts = true},
    .find = find,
    .admit = gg_metis_admit};
