/* Charts as inline SVG, each a <figure> that is as wide as a phone. Put several in a <div class="panels">. */
#ifndef GG_CLI_CHART_H
#define GG_CLI_CHART_H

#include "axis.h"
#include "buffer.h"

typedef enum tone { TONE_PLAIN, TONE_QUIET, TONE_BEST } tone;

typedef struct bar {
    phrase label, figure; /* to its left and to its right */
    double value;         /* NaN leaves only the words */
    double low, high;     /* the whisker */
    tone tone;
} bar;

typedef struct bar_chart {
    const char *title, *note; /* the note may be NULL */
    axis scale;
    double origin; /* where bars start: 0 for amounts, 1 for ratios */
    const bar *bars;
    size_t count;
} bar_chart;

void put_bar_chart(buffer *out, bar_chart chart);

enum { SHARES = 3 };

/* A bar of full length, split among the tones. One whose parts are all 0 has only its words. */
typedef struct split_bar {
    phrase label, figure;
    double parts[SHARES];
} split_bar;

typedef struct share_chart {
    const char *title, *note;
    const char *names[SHARES];
    const split_bar *bars;
    size_t count;
} share_chart;

void put_share_chart(buffer *out, share_chart chart);

typedef struct point {
    phrase label; /* may be empty */
    double x, y;  /* one that its axis cannot hold leaves the point out */
    tone tone;
    bool joined; /* by a line from the point before it */
} point;

typedef struct point_chart {
    const char *title, *note;
    axis x, y;
    double level; /* a line across at this y; NaN for none */
    const point *points;
    size_t count;
    const char *names[SHARES]; /* a legend for the quiet, the plain and the best tone; may be NULL */
} point_chart;

void put_point_chart(buffer *out, point_chart chart);

#endif
