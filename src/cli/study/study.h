/* A study of orderings: what was measured, and what follows from it.
 *
 * study_plan.c lists the rows, study_measure.c and study_trial.c measure them, study_judge.c and study_advice.c draw
 * the conclusions, and the files of study_show.h show them. */
#ifndef GG_CLI_STUDY_H
#define GG_CLI_STUDY_H

#include "buffer.h"
#include "commands.h"
#include "machine.h"
#include "report/picture.h"
#include "timing.h"

enum { STUDIED = GG_ALGORITHM_COMPONENTS + 1, STUDY_SOURCES = 16 };
enum { IDENTITY_ROW, RANDOM_ROW };

typedef struct study_row {
    const char *name, *summary;
    bool is_file, takes_parts;
    gg_vertex *positions; /* from the file */
    outcome outcome;
    gg_error problem; /* unless the outcome is OK */
    bool applied;     /* whether the figures below, apart from the times, are known */
    double find_seconds, apply_seconds;
    uint32_t parts;
    uint64_t edge_cut;
    matrix pattern;
    timing times[STUDIED];
} study_row;

/* What to do for one algorithm. */
typedef struct advice {
    const study_row *row;                      /* NULL to leave the graph alone */
    double cost, speedup, saved_seconds, runs; /* against a run without --reorder, translation included */
} advice;

typedef struct study {
    char *names; /* the rows' names point into this */
    study_row *rows;
    size_t row_count;
    study_row plain;             /* the runs without --reorder */
    bool plain_differs[STUDIED]; /* whether they do other work than identity's */
    double restore_seconds;      /* undoing the ordering of a snapshot, with which any other begins */
    machine machine;
    double time_limit; /* 0 for none */
    gg_vertex sources[STUDY_SOURCES];
    size_t source_count;
    uint32_t steps;
    phrase strategies[STUDIED];
    advice advice[STUDIED];
    gg_algorithm leading; /* whose advice saves most, and is the recommendation */
    bool noisy;           /* whether the spreads are so wide that the advice is doubtful */
    buffer command;
} study;

/* Lists the rows that --methods asks for, and refuses what it can before the graph is loaded. */
gg_status plan_study(study *work, invocation *call);

/* A row that fails is kept as such. Only what spoils the whole study is a failure. */
gg_status measure_study(study *work, invocation *call);

#endif
