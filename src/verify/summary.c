/* A summary is often all that a user reads, and every back end shares the code that makes it. So it is counted again.
 */
#include "verify/summary.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"

static gg_status verdict(gg_fault *fault, bool right) {
    return right ? GG_OK : gg_wrong(fault, 0, "and the others have the right values, but the summary of them is wrong");
}

/* How often the values of a column occur. */
typedef struct histogram {
    uint64_t total, distinct, singles;
    uint32_t greatest_value, greatest_count;
    bool as_claimed;
} histogram;

/* Values are below the number of vertices, or else not counted. `claimed` has the counts of the first `length`. */
static gg_status count_values(histogram *out, const uint32_t *values, uint32_t vertices, const uint32_t *claimed,
                              uint64_t length, gg_error *error) {
    uint32_t *counts = NULL;
    GG_TRY(GG_NEW_ZEROED(counts, vertices, error));
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (values[vertex] < vertices)
            counts[values[vertex]]++;
    *out = (histogram){.as_claimed = true};
    for (uint32_t value = 0; value < vertices; value++) {
        const uint32_t count = counts[value];
        out->total += count;
        out->distinct += count > 0;
        out->singles += count == 1;
        out->greatest_value = count > 0 ? value : out->greatest_value;
        out->greatest_count = count > out->greatest_count ? count : out->greatest_count;
        out->as_claimed &= count == (value < length ? claimed[value] : 0);
    }
    free(counts);
    return GG_OK;
}

gg_status gg_verify_bfs_summary(gg_fault *fault, const gg_bfs_answer *answer, uint32_t vertices, gg_error *error) {
    histogram levels;
    GG_TRY(count_values(&levels, answer->distances, vertices, answer->level_sizes, answer->depth + 1ULL, error));
    return verdict(fault,
                   levels.as_claimed && answer->reached == levels.total && answer->depth == levels.greatest_value);
}

gg_status gg_verify_sssp_summary(gg_fault *fault, const gg_sssp_answer *answer, uint32_t vertices) {
    uint64_t reached = 0;
    gg_vertex farthest = GG_NO_VERTEX;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (isfinite(answer->distances[vertex]) &&
            (reached++ == 0 || answer->distances[vertex] > answer->distances[farthest]))
            farthest = vertex;
    return verdict(fault, answer->reached == reached && answer->farthest == farthest);
}

gg_status gg_verify_cores_summary(gg_fault *fault, const gg_cores_answer *answer, uint32_t vertices, gg_error *error) {
    histogram shells;
    GG_TRY(count_values(&shells, answer->cores, vertices, answer->shell_sizes, answer->degeneracy + 1ULL, error));
    return verdict(fault, shells.as_claimed && answer->degeneracy == shells.greatest_value);
}

gg_status gg_verify_components_summary(gg_fault *fault, const gg_components_answer *answer, uint32_t vertices,
                                       gg_error *error) {
    histogram groups;
    GG_TRY(count_values(&groups, answer->labels, vertices, answer->sizes, vertices, error));
    return verdict(fault, groups.as_claimed && answer->components == groups.distinct &&
                              answer->largest == groups.greatest_count && answer->singles == groups.singles);
}

gg_status gg_verify_communities_summary(gg_fault *fault, const gg_communities_answer *answer, uint32_t vertices,
                                        gg_error *error) {
    const gg_components_answer groups = {answer->labels, answer->sizes, answer->communities, answer->largest,
                                         answer->singles};
    return gg_verify_components_summary(fault, &groups, vertices, error);
}

gg_status gg_verify_steps(gg_fault *fault, gg_stop stop, uint32_t taken, uint32_t allowed, bool exact) {
    const bool may_end_early = !exact && stop != GG_STOP_ITERATIONS;
    if (taken == allowed || (may_end_early && taken < allowed))
        return GG_OK;
    return gg_wrong(fault, 0, "and the others have the values of another number of steps than were asked for");
}
