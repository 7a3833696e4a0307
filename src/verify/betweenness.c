/* Checks betweenness by working it out again, since no property that is cheaper to test pins it down.
 *
 * A vertex's dependency on a source is the sum, over its arcs that lead one level down, of its share of the paths to
 * the far end times one more than that end's dependency. Path counts carry a binary exponent of their own. */
#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "verify/verify.h"

#define TOLERANCE 1e-9 /* relative; sums of positive terms lose far less */
#define NEGLIGIBLE 1e-30
#define LARGE 1e30

typedef struct record {
    double paths, dependency, total;
    int exponent;
    uint32_t hops; /* from 1 at the source; 0 if unreached */
} record;

static double times_two_to(double value, int exponent) {
    return exponent == 0 ? value : ldexp(value, exponent);
}

static void add_paths(record *to, const record *from) {
    const int exponent = to->exponent > from->exponent ? to->exponent : from->exponent;
    to->paths = times_two_to(to->paths, to->exponent - exponent) + times_two_to(from->paths, from->exponent - exponent);
    int excess = 0;
    if (to->paths > LARGE)
        to->paths = frexp(to->paths, &excess);
    to->exponent = exponent + excess;
}

static gg_status add_source(record *records, gg_vertex *found, const gg_csr *csr, const gg_betweenness_answer *answer,
                            size_t index, const gg_job *job) {
    size_t count = 1;
    found[0] = answer->sources[index];
    records[found[0]].paths = records[found[0]].hops = 1;
    for (size_t i = 0; i < count; i++) {
        if (i % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", index, answer->source_count));
        const record *from = &records[found[i]];
        for (uint64_t arc = gg_csr_offset(csr, found[i]); arc < gg_csr_offset(csr, found[i] + 1); arc++) {
            record *to = &records[csr->targets[arc]];
            if (to->hops == 0) {
                to->hops = from->hops + 1;
                found[count++] = csr->targets[arc];
            }
            if (to->hops > from->hops)
                add_paths(to, from);
        }
    }
    for (size_t i = count - 1; i > 0; i--) {
        if (i % GG_VERIFY_VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(job, "verifying", index, answer->source_count));
        record *from = &records[found[i]];
        for (uint64_t arc = gg_csr_offset(csr, found[i]); arc < gg_csr_offset(csr, found[i] + 1); arc++) {
            const record *to = &records[csr->targets[arc]];
            if (to->hops > from->hops)
                from->dependency +=
                    times_two_to(from->paths / to->paths, from->exponent - to->exponent) * (1 + to->dependency);
        }
    }
    for (size_t i = 0; i < count; i++)
        records[found[i]] = (record){.total = records[found[i]].total + records[found[i]].dependency};
    return GG_OK;
}

static gg_status check(gg_fault *fault, record *records, gg_vertex *found, const gg_csr *csr,
                       const gg_betweenness_answer *answer, bool directed, const gg_job *job) {
    for (size_t index = 0; index < answer->source_count; index++)
        GG_TRY(add_source(records, found, csr, answer, index, job));
    const double n = csr->vertices;
    size_t passed = 0;
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++) {
        const bool is_source = passed < answer->source_count && answer->sources[passed] == vertex;
        passed += is_source;
        double expected = records[vertex].total;
        if (expected > 0 && answer->sampled)
            expected *= (n - 1) / (double)(answer->source_count - is_source);
        if (expected > 0 && answer->normalized)
            expected /= (n - 1) * (n - 2);
        else if (!directed)
            expected /= 2;
        if (!(fabs(answer->scores[vertex] - expected) <= TOLERANCE * expected + NEGLIGIBLE))
            return gg_wrong(fault, vertex, "has a betweenness that is not its share of the shortest paths");
    }
    return GG_OK;
}

gg_status gg_verify_betweenness(gg_fault *fault, const gg_csr *csr, const gg_betweenness_answer *answer, bool directed,
                                const gg_job *job) {
    record *records = gg_allocate_zeroed(csr->vertices, sizeof *records, job->error);
    gg_vertex *found = gg_allocate(csr->vertices, sizeof *found, job->error);
    const gg_status status =
        records && found ? check(fault, records, found, csr, answer, directed, job) : GG_ERROR_MEMORY;
    free(records);
    free(found);
    return status;
}
