/* Reverse Cuthill-McKee (Cuthill and McKee, 1969; George, 1971): breadth-first, with the children of a vertex by rising
 * degree, and all of it reversed.
 *
 * The start is pseudo-peripheral (George and Liu, 1979): the least degree in the last level of an earlier search. A
 * large graph gets one such sweep. The bandwidth can differ by half between starts that are equally far out, so a
 * smaller graph tries as many as a fixed amount of work allows, and keeps the narrowest. */
#include "base/error.h"
#include "reorder/ordering.h"
#include "reorder/search.h"

enum { MOST_TRIES = 32, WORK = 1 << 24, GRAIN = 1 << 16 };

static gg_vertex least_degree(const gg_search *search, uint32_t first, uint32_t end) {
    const uint32_t *degrees = search->shared->degrees;
    uint32_t best = first;
    for (uint32_t position = first + 1; position < end; position++)
        best = degrees[position] < degrees[best] ? position : best;
    return search->shared->order[best];
}

static gg_vertex far_end(const gg_search *search) {
    return least_degree(search, search->last_level, search->limit);
}

/* A vertex of low degree near a place that moves by the golden ratio, so that any few rounds are spread out. */
static gg_vertex sample(const gg_search *search, uint32_t first, uint32_t round) {
    const uint64_t size = search->limit - first;
    const uint32_t fraction = round * 0x9E3779B9U;
    const uint32_t place = first + (uint32_t)(fraction * size >> 32);
    return least_degree(search, place, (uint32_t)gg_min(place + 1 + size / MOST_TRIES, search->limit));
}

static bool among(const gg_vertex *vertices, uint32_t count, gg_vertex vertex) {
    for (uint32_t i = 0; i < count; i++)
        if (vertices[i] == vertex)
            return true;
    return false;
}

/* The far end of the last search while that is new, and then others from its last level and from anywhere by turns. */
static gg_vertex next_start(const gg_search *search, const gg_vertex *starts, uint32_t count) {
    const gg_vertex choices[] = {far_end(search), least_degree(search, search->first, search->limit),
                                 sample(search, count % 2 ? search->last_level : search->first, count),
                                 sample(search, search->first, count + MOST_TRIES)};
    for (size_t i = 0; i < GG_LENGTH(choices); i++)
        if (!among(starts, count, choices[i]))
            return choices[i];
    return GG_NO_VERTEX;
}

static gg_status number(gg_search *search, gg_vertex seed) {
    const gg_pattern *pattern = &search->shared->pattern;
    GG_TRY(gg_search_plainly(search, seed));
    if (search->limit - search->first <= 2)
        return GG_OK;
    const uint64_t tries = gg_min(WORK / (pattern->arcs + 8ULL * pattern->vertices), MOST_TRIES);
    gg_vertex starts[MOST_TRIES];
    uint32_t count = 0;
    uint32_t best = 0;
    uint32_t narrowest = UINT32_MAX;
    for (gg_vertex start = far_end(search); start != GG_NO_VERTEX;) {
        GG_TRY(gg_search_from(search, start, true));
        if (search->bandwidth < narrowest) {
            narrowest = search->bandwidth;
            best = count;
        }
        starts[count++] = start;
        start = count < tries && narrowest > 1 ? next_start(search, starts, count) : GG_NO_VERTEX;
    }
    return best + 1 >= count ? GG_OK : gg_search_from(search, starts[best], true);
}

static gg_status find(gg_order_outcome *out, const gg_order_task *task, const gg_job *job) {
    const uint32_t vertices = task->graph->csr.vertices;
    gg_vertex *order = out->occupants;
    GG_TRY(gg_number_components(order, task->graph, number, job));
#pragma omp parallel for num_threads(gg_job_team(job, vertices, GRAIN))
    for (uint32_t position = 0; position < vertices / 2; position++) {
        const gg_vertex vertex = order[position];
        order[position] = order[vertices - 1 - position];
        order[vertices - 1 - position] = vertex;
    }
    return GG_OK;
}

const gg_orderer gg_rcm_orderer = {.about = {.name = "rcm", .summary = "reverse Cuthill-McKee, for a narrow band"},
                                   .find = find};
