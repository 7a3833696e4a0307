/* Tracing a run on the card. */
#ifndef GG_CUDA_TRACE_H
#define GG_CUDA_TRACE_H

#include "base/trace.h"
#include "cuda/card.h"
#include "kernels/counted.h"

static inline bool gg_is_counting(const gg_job *job) {
    return gg_trace_pass(job) & GG_TRACE_COUNTS;
}

/* gg_measure_compute() for the card. For a trace it then calls `run` to count, and once more to time the steps. */
gg_status gg_card_measure(gg_card *card, gg_run_report *report, uint32_t repeat, gg_status (*run)(void *context),
                          void *context, const gg_job *job);

/* In a traced run, waits for the open step and takes its counts, and then does as gg_trace_step(). */
gg_status gg_card_trace_step(gg_card *card, const char *kind, uint32_t step, uint64_t frontier, const gg_job *job);

#endif
