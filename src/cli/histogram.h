/* A table of vertex counts with bars. */
#ifndef GG_CLI_HISTOGRAM_H
#define GG_CLI_HISTOGRAM_H

#include "options.h"
#include "screen.h"

/* The vertices whose value is from `low` to `high`. */
typedef struct histogram_bin {
    uint64_t low, high, vertices;
} histogram_bin;

typedef struct histogram {
    const char *label;    /* in the margin, such as "Levels" */
    const char *quantity; /* above the ranges, such as "distance" */
    size_t bins;
    histogram_bin (*bin_at)(const void *context, size_t index); /* ascending */
    const void *context;
} histogram;

/* Joins neighbouring bins until there are at most `top` rows, or else until the table fits the screen's spare rows.
 * It draws nothing while the screen is measuring the rest. */
void show_histogram(screen *out, const histogram *table, number top);

/* Likewise, where bins count in `unit`s and each reaches up to the next. A unit of 0 means whole numbers. */
void show_histogram_of_reals(screen *out, const histogram *table, double unit, number top);

#endif
