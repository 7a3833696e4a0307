/* On a graph that stays on the GPU this takes longer than the search, so the usual case is one pass without a branch.
 */
#include "api/histogram.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"

enum { SMALL = 1 << 14, GRAIN = 1 << 16 };
enum { LEFT_OUT = 0, LARGE = SMALL - 1 }; /* the bins before and behind those of the values from 0 */

static inline uint32_t bin_of(uint32_t value) {
    return value + 1 < LARGE ? value + 1 : LARGE;
}

/* Neighbours go into separate counters, since equal values would otherwise wait for each other. */
static void count_small(uint32_t *bins, const uint32_t *values, uint32_t count, const gg_job *job) {
    bins[bin_of(values[count - 1])] += count % 2;
#pragma omp parallel num_threads(gg_job_team(job, count, GRAIN))
    {
        uint32_t own[SMALL][2] = {0};
#pragma omp for nowait
        for (size_t pair = 0; pair < count / 2; pair++) {
            own[bin_of(values[2 * pair])][0]++;
            own[bin_of(values[2 * pair + 1])][1]++;
        }
        for (size_t bin = 0; bin < SMALL; bin++)
            if (own[bin][0] + own[bin][1] > 0)
                __atomic_fetch_add(&bins[bin], own[bin][0] + own[bin][1], __ATOMIC_RELAXED);
    }
}

static gg_status count_any(gg_histogram *out, const uint32_t *values, uint32_t count, const gg_job *job) {
    uint32_t greatest = 0;
#pragma omp parallel for num_threads(gg_job_team(job, count, GRAIN)) reduction(max : greatest)
    for (uint32_t i = 0; i < count; i++)
        greatest = values[i] < count && values[i] > greatest ? values[i] : greatest;
    GG_TRY(GG_NEW_ZEROED(out->sizes, (uint64_t)greatest + 2, job->error));
    for (uint32_t i = 0; i < count; i++)
        out->sizes[gg_min(values[i], greatest + 1)]++;
    out->greatest = greatest;
    out->counted = count - out->sizes[greatest + 1];
    return GG_OK;
}

gg_status gg_count_values(gg_histogram *out, const uint32_t *values, uint32_t count, const gg_job *job) {
    *out = (gg_histogram){0};
    if (count < SMALL)
        return count_any(out, values, count, job);
    uint32_t *bins = NULL;
    GG_TRY(GG_NEW_ZEROED(bins, SMALL, job->error));
    count_small(bins, values, count, job);
    if (bins[LARGE] > 0) {
        free(bins);
        return count_any(out, values, count, job);
    }
    *out = (gg_histogram){.sizes = bins, .counted = count - bins[LEFT_OUT]};
    for (uint32_t value = 0; value + 1 < LARGE; value++) {
        bins[value] = bins[value + 1];
        out->greatest = bins[value] > 0 ? value : out->greatest;
    }
    return GG_OK;
}
