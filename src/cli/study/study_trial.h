/* Timing the algorithms in the graph's present ordering, and checking their answers.
 *
 * The first answer to each question that passes gg_result_verify() is kept, and every later one must agree with it. */
#ifndef GG_CLI_STUDY_TRIAL_H
#define GG_CLI_STUDY_TRIAL_H

#include "answer.h"
#include "study.h"

typedef struct trial {
    study *work;
    gg_graph *graph;
    const gg_execution *execution;
    known_answer distances[STUDY_SOURCES], labels, ranks;
    double check_seconds;
} trial;

/* Draws the sources of `work` from the vertices that have an edge to another. */
gg_status choose_sources(const trial *run, uint64_t seed, gg_error *error);

/* Fills `out` if the answers are right, and fails with GG_ERROR_WRONG_ANSWER if not.
 * The first PageRank runs until it converges, and every later one takes as many steps. */
gg_status time_algorithm(timing *out, trial *run, gg_algorithm which, gg_error *error);

#endif
