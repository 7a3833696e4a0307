/* Checks a BFS answer without searching.
 *
 * If the sources are at 0 and no arc leads more than one level down, no distance is too large. If every other reached
 * vertex has an arc from the level above, a path of that length exists and no distance is too small. */
#include "verify/verify.h"

#include "base/error.h"
#include "base/memory.h"

enum { IS_SOURCE = 1, HAS_ARC_FROM_ABOVE = 2, HAS_ARC_FROM_PARENT = 4 };

static gg_status check_arcs(gg_fault *fault, uint8_t *facts, const gg_csr *csr, const gg_bfs_answer *answer,
                            uint32_t max_depth, const gg_job *job) {
    for (gg_vertex from = 0; from < csr->vertices; from++) {
        if (from % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", from, csr->vertices));
        const uint32_t distance = answer->distances[from];
        if (distance >= max_depth)
            continue;
        const uint64_t end = gg_csr_offset(csr, from + 1);
        for (uint64_t arc = gg_csr_offset(csr, from); arc < end; arc++) {
            const gg_vertex to = csr->targets[arc];
            __builtin_prefetch(&answer->distances[gg_coming_target(csr, arc)]);
            if (answer->distances[to] > distance + 1)
                return gg_wrong(fault, to, "is nearer to a source than its distance says");
            if (answer->distances[to] != distance + 1)
                continue;
            facts[to] |= HAS_ARC_FROM_ABOVE;
            if (answer->parents && answer->parents[to] == from)
                facts[to] |= HAS_ARC_FROM_PARENT;
        }
    }
    return GG_OK;
}

static const char *problem_with(gg_vertex vertex, unsigned facts, const gg_bfs_answer *answer) {
    const uint32_t distance = answer->distances[vertex];
    const gg_vertex *parents = answer->parents;
    if (facts & IS_SOURCE) {
        if (distance != 0)
            return "is a source but is not at distance 0";
        return parents && parents[vertex] != vertex ? "is a source but is not its own parent" : NULL;
    }
    if (distance == GG_UNREACHED)
        return parents && parents[vertex] != GG_NO_VERTEX ? "is unreached but has a parent" : NULL;
    if (!(facts & HAS_ARC_FROM_ABOVE))
        return "has no path as short as its distance within the depth searched";
    return parents && !(facts & HAS_ARC_FROM_PARENT) ? "has a parent that is not its neighbour one level up" : NULL;
}

gg_status gg_verify_bfs(gg_fault *fault, const gg_csr *csr, const gg_bfs_answer *answer, uint32_t max_depth,
                        const gg_job *job) {
    uint8_t *facts = NULL;
    GG_TRY(GG_NEW_ZEROED(facts, csr->vertices, job->error));
    for (size_t i = 0; i < answer->source_count; i++)
        facts[answer->sources[i]] = IS_SOURCE;
    gg_status status = check_arcs(fault, facts, csr, answer, max_depth, job);
    for (gg_vertex vertex = 0; vertex < csr->vertices && status == GG_OK; vertex++) {
        const char *problem = problem_with(vertex, facts[vertex], answer);
        if (problem)
            status = gg_wrong(fault, vertex, problem);
    }
    free(facts);
    return status;
}
