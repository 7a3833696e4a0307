/* Timing one algorithm's rungs on a graph in memory, and checking their answers. It happens in a child. */
#ifndef GG_CLI_BENCH_TRIAL_H
#define GG_CLI_BENCH_TRIAL_H

#include "bench.h"

typedef struct bench_trial {
    ladder *ladder;
    child_link *link;
    uint32_t repeat; /* that the user asked for, or 0 */
    invocation call; /* with the graph, the latest result and the latest error */
    known_answer known[MOST_BENCH_SOURCES];
    sketch verified; /* of a right answer from the first source */
} bench_trial;

/* Runs the algorithm from one of the graph's sources, under the time limit. `strategy` may be NULL. */
gg_status ask(bench_trial *trial, gg_backend backend, const char *strategy, size_t source, uint32_t repeat);

/* Checks the latest result, and fails with GG_ERROR_WRONG_ANSWER. */
gg_status check_latest(bench_trial *trial, size_t source);

/* Fills in the row's compute time and its TEPS, if every answer is right. */
gg_status time_rung(bench_row *row, bench_trial *trial);

#endif
