/* METIS scans all vertices again for each component that it meets, which takes hours for a few million. So where a
 * large graph has many components, METIS gets only those that are large. The crumbs then top up its parts, or follow
 * its dissection. */
#include "base/error.h"
#include "base/memory.h"
#include "reorder/metis_library.h"
#include "reorder/search.h"

enum { LARGE_GRAPH = 1 << 17, MANY_COMPONENTS = 1 << 10 };

typedef struct sifting {
    const gg_pattern *pattern;
    gg_runs components;
    gg_vertex *order; /* by component */
    gg_vertex *ranks;
    uint32_t *sizes; /* by part */
} sifting;

static gg_status label(uint32_t *labels, const gg_subgraph *graph, uint32_t parts, uint64_t seed, const gg_job *job) {
    if (parts != 1 && graph->vertices > 0 && graph->pattern->arcs > 0)
        return gg_metis_call(labels, graph, parts, seed, job);
    for (gg_vertex vertex = 0; vertex < graph->pattern->vertices; vertex++)
        labels[vertex] = parts > 0 ? 0 : vertex;
    return gg_job_report(job, "preparing for METIS", 0, 0);
}

static bool is_crumb(const sifting *work, uint32_t component) {
    const uint32_t *firsts = work->components.firsts;
    return firsts[component + 1] - firsts[component] <= work->pattern->vertices / MANY_COMPONENTS;
}

/* Returns how many vertices are not in crumbs. */
static uint32_t rank_the_rest(const sifting *work) {
    const uint32_t *firsts = work->components.firsts;
    for (uint32_t component = 0; component < work->components.count; component++)
        for (uint32_t position = firsts[component]; position < firsts[component + 1]; position++)
            work->ranks[work->order[position]] = is_crumb(work, component) ? GG_NO_VERTEX : 0;
    uint32_t count = 0;
    for (gg_vertex vertex = 0; vertex < work->pattern->vertices; vertex++)
        if (work->ranks[vertex] != GG_NO_VERTEX)
            work->ranks[vertex] = count++;
    return count;
}

static void append_crumbs(uint32_t *positions, const sifting *work, uint32_t next) {
    for (uint32_t i = 0; i < work->pattern->vertices; i++)
        if (work->ranks[work->order[i]] == GG_NO_VERTEX)
            positions[work->order[i]] = next++;
}

/* A part may overflow by a 32nd, which is about METIS's own tolerance, to keep a crumb whole. */
static void deal_crumbs(uint32_t *labels, const sifting *work, uint32_t parts) {
    const uint32_t *firsts = work->components.firsts;
    const uint64_t full = gg_divide_up(work->pattern->vertices, parts);
    for (gg_vertex vertex = 0; vertex < work->pattern->vertices; vertex++)
        if (work->ranks[vertex] != GG_NO_VERTEX)
            work->sizes[labels[vertex]]++;
    for (uint32_t component = 0, part = 0; component < work->components.count; component++) {
        for (uint32_t i = firsts[component]; i < firsts[component + 1] && is_crumb(work, component); i++) {
            while (work->sizes[part] >= full + (i > firsts[component] ? full / 32 : 0))
                part++;
            labels[work->order[i]] = part;
            work->sizes[part]++;
        }
    }
}

static gg_status sift(uint32_t *labels, sifting *work, uint32_t parts, uint64_t seed, const gg_job *job) {
    const gg_pattern *pattern = work->pattern;
    if (pattern->vertices >= LARGE_GRAPH && parts != 1) {
        GG_TRY(GG_NEW(work->order, pattern->vertices, job->error));
        GG_TRY(gg_list_components(&work->components, work->order, pattern, job));
    }
    if (work->components.count <= MANY_COMPONENTS)
        return label(labels, &(gg_subgraph){pattern, pattern->vertices, NULL}, parts, seed, job);
    GG_TRY(GG_NEW(work->ranks, pattern->vertices, job->error));
    GG_TRY(GG_NEW_ZEROED(work->sizes, parts, job->error));
    const gg_subgraph rest = {pattern, rank_the_rest(work), work->ranks};
    const uint64_t share = gg_divide_up((uint64_t)parts * rest.vertices, pattern->vertices);
    GG_TRY(label(labels, &rest, (uint32_t)share, seed, job));
    if (parts > 0)
        deal_crumbs(labels, work, parts);
    else
        append_crumbs(labels, work, rest.vertices);
    return GG_OK;
}

gg_status gg_metis_label(uint32_t *labels, const gg_pattern *pattern, uint32_t parts, uint64_t seed,
                         const gg_job *job) {
    sifting work = {.pattern = pattern};
    const gg_status status = sift(labels, &work, parts, seed, job);
    free(work.components.firsts);
    free(work.order);
    free(work.ranks);
    free(work.sizes);
    return status;
}
