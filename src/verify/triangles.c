/* Checks triangles and clustering by counting again (Chiba and Nishizeki, SIAM J. Comput. 1985).
 *
 * Each edge is listed at its end with fewer arcs. A vertex marks those that it lists, and looks for the marks in their
 * lists. That takes O(E^1.5) steps, where asking about every pair of neighbours would never end at a hub. */
#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "verify/verify.h"

#define TOLERANCE 1e-9 /* relative */

enum { VERTICES_A_REPORT = 256 };

typedef struct recount {
    const gg_csr *csr;
    bool by_arcs;      /* two vertices that are joined both ways are two links */
    uint32_t *touches; /* by vertex, its arcs in and out */
    uint32_t *neighbours;
    uint64_t *starts; /* of the lists */
    gg_vertex *listed;
    uint8_t *listed_links, *marks;
    uint64_t *links;   /* by vertex, those among its neighbours */
    uint64_t *closing; /* room for the places of one list */
} recount;

/* The first time, it finds the lengths of the lists. The second time, it fills them from their ends. */
static void list_edge(const recount *work, gg_vertex from, gg_vertex to, bool returns) {
    const bool here = gg_degree_rank(from, work->touches[from]) < gg_degree_rank(to, work->touches[to]);
    if (work->listed) {
        const uint64_t place = --work->starts[here ? from : to];
        work->listed[place] = here ? to : from;
        work->listed_links[place] = returns ? 2 : 1;
    } else {
        work->starts[here ? from : to]++;
        work->neighbours[from]++;
        work->neighbours[to]++;
    }
}

static gg_status list_edges(const recount *work, const gg_job *job) {
    const gg_csr *csr = work->csr;
    for (gg_vertex from = 0; from < csr->vertices; from++) {
        if (from % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", 0, csr->vertices));
        for (uint64_t arc = gg_csr_offset(csr, from); arc < gg_csr_offset(csr, from + 1); arc++) {
            const gg_vertex to = csr->targets[arc];
            const bool returns = (to <= from || work->by_arcs) && gg_csr_find(csr, to, from) != GG_NO_ARC;
            if (returns && to <= from)
                continue;
            list_edge(work, from, to, returns);
        }
    }
    return GG_OK;
}

static void count_at(recount work, gg_vertex first) {
    const uint64_t begin = work.starts[first];
    const uint64_t end = work.starts[first + 1];
    for (uint64_t edge = begin; edge < end; edge++)
        work.marks[work.listed[edge]] = work.listed_links[edge];
    for (uint64_t edge = begin; edge < end; edge++) {
        const gg_vertex second = work.listed[edge];
        if (edge + 1 < end)
            __builtin_prefetch(work.listed + work.starts[work.listed[edge + 1]]);
        size_t found = 0; /* noted without a branch, which could not be predicted */
        for (uint64_t next = work.starts[second], last = work.starts[second + 1]; next < last; next++) {
            work.closing[found] = next;
            found += work.marks[work.listed[next]] > 0;
        }
        uint64_t at_first = 0;
        uint64_t at_second = 0;
        for (const uint64_t *next = work.closing; next < work.closing + found; next++) {
            at_first += work.listed_links[*next];
            at_second += work.marks[work.listed[*next]];
            work.links[work.listed[*next]] += work.listed_links[edge];
        }
        work.links[first] += at_first;
        work.links[second] += at_second;
    }
    for (uint64_t edge = begin; edge < end; edge++)
        work.marks[work.listed[edge]] = 0;
}

static gg_status count(recount *work, const gg_job *job) {
    const gg_csr *csr = work->csr;
    GG_TRY(GG_NEW(work->touches, csr->vertices, job->error));
    GG_TRY(GG_NEW(work->closing, csr->vertices, job->error));
    GG_TRY(GG_NEW_ZEROED(work->neighbours, csr->vertices, job->error));
    GG_TRY(GG_NEW_ZEROED(work->starts, (uint64_t)csr->vertices + 1, job->error));
    GG_TRY(GG_NEW_ZEROED(work->marks, csr->vertices, job->error));
    GG_TRY(GG_NEW_ZEROED(work->links, csr->vertices, job->error));
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
        work->touches[vertex] = gg_csr_degree(csr, vertex);
    for (uint64_t arc = 0; arc < csr->arcs; arc++)
        work->touches[csr->targets[arc]]++;
    GG_TRY(list_edges(work, job));
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
        work->starts[vertex + 1] += work->starts[vertex];
    GG_TRY(GG_NEW(work->listed, work->starts[csr->vertices], job->error));
    GG_TRY(GG_NEW(work->listed_links, work->starts[csr->vertices], job->error));
    GG_TRY(list_edges(work, job));
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++) {
        if (vertex % VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", vertex, csr->vertices));
        count_at(*work, vertex);
    }
    return GG_OK;
}

static gg_status release(const recount *work, gg_status status) {
    free(work->touches);
    free(work->neighbours);
    free(work->starts);
    free(work->listed);
    free(work->listed_links);
    free(work->marks);
    free(work->links);
    free(work->closing);
    return status;
}

static uint64_t ordered_pairs(const recount *work, gg_vertex vertex) {
    const uint64_t neighbours = work->neighbours[vertex];
    return neighbours * neighbours - neighbours;
}

static bool is_ratio(double value, double part, uint64_t whole) {
    const double ratio = whole > 0 ? part / (double)whole : 0;
    return fabs(value - ratio) <= TOLERANCE * ratio;
}

static gg_status check_triangles(gg_fault *fault, const recount *work, const gg_triangles_answer *answer) {
    uint64_t closed = 0;
    uint64_t wedges = 0;
    uint64_t corners = 0;
    for (gg_vertex vertex = 0; vertex < work->csr->vertices; vertex++) {
        if (answer->counts[vertex] != work->links[vertex])
            return gg_wrong(fault, vertex, "is in another number of triangles");
        closed += work->links[vertex];
        wedges += ordered_pairs(work, vertex) / 2;
        corners += work->links[vertex] > 0;
    }
    if (answer->triangles != closed / 3 || answer->wedges != wedges || answer->vertices_in_triangles != corners ||
        !is_ratio(answer->transitivity, (double)closed, wedges))
        return gg_wrong(fault, 0, "and the others have counts that do not add up to the totals");
    return GG_OK;
}

static gg_status check_clustering(gg_fault *fault, const recount *work, const gg_clustering_answer *answer) {
    uint64_t links = 0;
    uint64_t pairs = 0;
    long double sum = 0;
    for (gg_vertex vertex = 0; vertex < work->csr->vertices; vertex++) {
        if (!is_ratio(answer->coefficients[vertex], (double)work->links[vertex], ordered_pairs(work, vertex)))
            return gg_wrong(fault, vertex, "has another share of arcs among its neighbours");
        links += work->links[vertex];
        pairs += ordered_pairs(work, vertex);
        sum += answer->coefficients[vertex];
    }
    if (!is_ratio(answer->average, (double)sum, work->csr->vertices) ||
        !is_ratio(answer->transitivity, (double)links, pairs))
        return gg_wrong(fault, 0, "and the others have coefficients that do not add up to the averages");
    return GG_OK;
}

gg_status gg_verify_triangles(gg_fault *fault, const gg_csr *csr, const gg_triangles_answer *answer,
                              const gg_job *job) {
    recount work = {.csr = csr};
    const gg_status status = count(&work, job);
    return release(&work, status == GG_OK ? check_triangles(fault, &work, answer) : status);
}

gg_status gg_verify_clustering(gg_fault *fault, const gg_csr *csr, const gg_clustering_answer *answer,
                               const gg_job *job) {
    recount work = {.csr = csr, .by_arcs = true};
    const gg_status status = count(&work, job);
    return release(&work, status == GG_OK ? check_clustering(fault, &work, answer) : status);
}
