#include "cuda/trace.h"

#include <pthread.h>

static pthread_mutex_t counters_lock = PTHREAD_MUTEX_INITIALIZER;

static gg_status take_counts(gg_trace_row *sum, gg_card *card, const gg_job *job) {
    gg_counts slots[GG_COUNT_SLOTS];
    GG_TRY(GG_CUDA(gg_launch_take_counts(slots, card->grid), job->error));
    GG_TRY(GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error));
    *sum = (gg_trace_row){0};
    for (const gg_counts *slot = slots; slot < slots + GG_COUNT_SLOTS; slot++) {
        for (size_t bin = 0; bin < GG_BINS; bin++) {
            sum->bin_vertices[bin] += slot->bin_vertices[bin];
            sum->bin_arcs[bin] += slot->bin_arcs[bin];
        }
        sum->arcs += slot->arcs;
        sum->atomics += slot->atomics;
        sum->atomics_lost += slot->atomics_lost;
        sum->lanes += slot->lanes;
    }
    return GG_OK;
}

gg_status gg_card_trace_step(gg_card *card, const char *kind, uint32_t step, uint64_t frontier, const gg_job *job) {
    if (!gg_trace_pass(job))
        return GG_OK;
    GG_TRY(GG_CUDA(cudaStreamSynchronize(card->grid.stream), job->error));
    if (gg_is_counting(job)) {
        gg_trace_row counts;
        GG_TRY(take_counts(&counts, card, job)); /* before the first step, that drops what a cancelled run has left */
        if (counts.arcs + counts.atomics > 0)    /* otherwise no counting kernel had work, or none ran */
            gg_trace_add(job, &counts);
    }
    gg_trace_step(job, kind, step, frontier);
    return GG_OK;
}

typedef struct pass {
    gg_card *card;
    gg_status (*run)(void *context);
    void *context;
    const gg_job *job;
} pass;

static gg_status run_to_the_end(void *context) {
    const pass *work = context;
    GG_TRY(work->run(work->context));
    return gg_card_trace_step(work->card, NULL, 0, 0, work->job);
}

gg_status gg_card_measure(gg_card *card, gg_run_report *report, uint32_t repeat, gg_status (*run)(void *context),
                          void *context, const gg_job *job) {
    gg_job untraced = *job;
    untraced.trace = NULL;
    GG_TRY(gg_measure_compute(report, repeat, run, context, &untraced));
    if (!job->trace)
        return GG_OK;
    pass work = {card, run, context, job};
    (void)pthread_mutex_lock(&counters_lock);
    const gg_status status = GG_IN_RANGE("count", gg_trace_run(GG_TRACE_COUNTS, run_to_the_end, &work, job));
    (void)pthread_mutex_unlock(&counters_lock);
    GG_TRY(status);
    /* Twice, as the first may load a kernel. */
    GG_TRY(GG_IN_RANGE("trace", gg_trace_run(GG_TRACE_TIMES, run_to_the_end, &work, job)));
    return GG_IN_RANGE("trace", gg_trace_run(GG_TRACE_TIMES, run_to_the_end, &work, job));
}
