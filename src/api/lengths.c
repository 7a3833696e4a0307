/* The lengths of a graph's arcs, in the narrowest form that holds them exactly. */
#include <math.h>
#include <string.h>

#include "api/graph.h"
#include "base/error.h"
#include "cpu/cpu.h"

#define LONGEST_WORD 0x1p28 /* longer arcs would soon outgrow 32-bit distances */

enum { GRAIN = 1 << 16, SAMPLES = 1024 };

static const double *doubles_of(const gg_graph *graph) {
    const gg_csr *csr = &graph->host->csr;
    return csr->minima ? csr->minima : csr->weights;
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* A median, since a few closed roads at 1e9 would carry off a mean. */
static double typical_of(const double *values, uint64_t arcs, double greatest) {
    double sample[SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < SAMPLES && arcs > 0; i++) {
        sample[count] = values[gg_random(0, i) % arcs];
        count += sample[count] > 0;
    }
    qsort(sample, count, sizeof *sample, compare_doubles);
    return count > 0 ? sample[count / 2] : greatest > 0 ? greatest : 1;
}

static gg_status survey(gg_lengths *out, const gg_graph *graph, const gg_job *job) {
    const gg_csr *csr = &graph->host->csr;
    const double *values = doubles_of(graph);
    uint64_t refused = GG_NO_ARC;
    double greatest = 0;
    bool whole = true;
#pragma omp parallel for num_threads(gg_job_team(job, csr->arcs, GRAIN)) reduction(min : refused) reduction(max : greatest) reduction(&& : whole)
    for (uint64_t arc = 0; arc < csr->arcs; arc++) {
        const double value = values[arc];
        if (!(value >= 0 && isfinite(value)))
            refused = gg_min(refused, arc);
        else if (value < 0x1p53 && value != (double)(int64_t)value)
            whole = false;
        greatest = value > greatest ? value : greatest;
    }
    if (refused != GG_NO_ARC)
        return GG_FAIL(job->error, GG_ERROR_VALUE,
                       "the edge from %s%s has the %s weight %.15g; make it 0 or more, or count hops with bfs",
                       gg_name_arc(graph, csr, refused).text, gg_reversal_note(graph),
                       values[refused] < 0 ? "negative" : "non-finite", values[refused]);
    *out = (gg_lengths){GG_LENGTH_DOUBLES, values, typical_of(values, csr->arcs, greatest), greatest, whole};
    return GG_OK;
}

static gg_status narrow(gg_lengths *lengths, uint64_t arcs, const gg_job *job) {
    const double *doubles = lengths->values;
    const gg_length_form form = lengths->greatest <= UINT8_MAX ? GG_LENGTH_BYTES : GG_LENGTH_WORDS;
    void *values = gg_allocate(arcs, gg_length_size(form), job->error);
    if (!values)
        return GG_ERROR_MEMORY;
#pragma omp parallel for num_threads(gg_job_team(job, arcs, GRAIN))
    for (uint64_t arc = 0; arc < arcs; arc++) {
        if (form == GG_LENGTH_BYTES)
            ((uint8_t *)values)[arc] = (uint8_t)doubles[arc];
        else
            ((uint32_t *)values)[arc] = (uint32_t)doubles[arc];
    }
    lengths->form = form;
    lengths->values = values;
    return GG_OK;
}

gg_status gg_graph_measure_lengths(gg_graph *graph, const gg_job *job) {
    const uint64_t arcs = graph->info.arcs;
    if (graph->lengths.values)
        return GG_OK;
    if (!graph->info.weighted) {
        uint8_t *ones = NULL;
        GG_TRY(GG_NEW(ones, arcs, job->error));
        graph->lengths = (gg_lengths){GG_LENGTH_BYTES, memset(ones, 1, arcs), 1, 1, true};
        return GG_OK;
    }
    gg_lengths lengths;
    GG_TRY(gg_graph_to_weighted_host(graph, job));
    GG_TRY(gg_job_report(job, "weighing", 0, arcs));
    GG_TRY(survey(&lengths, graph, job));
    if (lengths.whole && lengths.greatest <= LONGEST_WORD)
        GG_TRY(narrow(&lengths, arcs, job));
    graph->lengths = lengths;
    return GG_OK;
}

void gg_graph_forget_lengths(gg_graph *graph) {
    if (graph->lengths.form != GG_LENGTH_DOUBLES)
        free((void *)graph->lengths.values);
    graph->lengths.values = NULL;
}

void gg_graph_widen_lengths(gg_graph *graph) {
    gg_graph_forget_lengths(graph);
    graph->lengths.form = GG_LENGTH_DOUBLES;
    graph->lengths.values = doubles_of(graph);
}
