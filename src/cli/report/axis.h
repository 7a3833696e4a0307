/* A chart's axis: its range, its round ticks, and where a value falls. */
#ifndef GG_CLI_AXIS_H
#define GG_CLI_AXIS_H

#include "text.h"

enum { MOST_TICKS = 6 };

/* Starts with only the first three fields set. */
typedef struct axis {
    const char *title; /* may be NULL */
    bool logarithmic;
    phrase (*spell)(double tick);
    bool used;
    double low, high;
    double start, end; /* in the chart's units */
    double ticks[MOST_TICKS];
    size_t tick_count;
} axis;

/* False for NaN, and on a logarithmic axis for what is not above 0. */
bool axis_holds(const axis *scale, double value);

/* Widens the range to `value`, if the axis can hold it. */
void axis_include(axis *scale, double value);

/* Adds a margin, picks the ticks and lays the range from `start` to `end`. */
void axis_settle(axis *scale, double start, double end);

/* A value out of range falls at the nearer end. */
double axis_place(const axis *scale, double value);

phrase tick_in_seconds(double tick); /* "20 ms" */
phrase tick_as_factor(double tick);  /* "1.5x" */

#endif
