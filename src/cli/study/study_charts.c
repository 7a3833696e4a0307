/* The charts of a study's report. */
#include <math.h>
#include <stdlib.h>

#include "report/chart.h"
#include "study_judge.h"
#include "study_show.h"

static const timing *identity_of(const study *work, int which) {
    return &work->rows[IDENTITY_ROW].times[which];
}

static tone tone_of(const study *work, const study_row *row, int which) {
    if (row == work->advice[which].row)
        return TONE_BEST;
    return is_gain(&row->times[which], identity_of(work, which)) ? TONE_PLAIN : TONE_QUIET;
}

static bar bar_of(const study *work, const study_row *row, int which, bool as_speedup) {
    const timing *time = &row->times[which];
    const timing *identity = identity_of(work, which);
    bar out = {name_of(row), seconds_of(time->median), time->median, time->least,
               time->most,   tone_of(work, row, which)};
    if (time->outcome != OUTCOME_OK) {
        out.figure = phrase_of("%s", outcome_name(time->outcome ? time->outcome : row->outcome));
        out.value = NAN;
    } else if (as_speedup) {
        out.value = speedup_over(time, identity);
        out.figure = speedup_text(out.value);
        out.low = identity->median / time->most;
        out.high = identity->median / time->least;
    }
    return out;
}

static void put_bar_charts(buffer *out, const study *work, bool as_speedup) {
    bar *bars = calloc(work->row_count + 1, sizeof *bars);
    out->failed |= !bars;
    put_text(out, "<div class=\"panels\">\n");
    for (int which = 0; bars && which < STUDIED; which++) {
        const phrase workload = workload_of(work, which);
        const size_t count = timed_rows(work, which);
        for (size_t i = 0; i < count; i++)
            bars[i] = bar_of(work, timed_row(work, i), which, as_speedup);
        const axis scale = {.logarithmic = as_speedup, .spell = as_speedup ? tick_as_factor : tick_in_seconds};
        if (count > 0)
            put_bar_chart(out, (bar_chart){algorithm_title(which), as_speedup ? NULL : workload.text, scale,
                                           as_speedup ? 1 : 0, bars, count});
    }
    put_text(out, "</div>\n");
    free(bars);
}

void put_time_charts(buffer *out, const study *work) {
    put_bar_charts(out, work, false);
}

void put_speedup_charts(buffer *out, const study *work) {
    put_bar_charts(out, work, true);
}

void put_cost_charts(buffer *out, const study *work) {
    point *points = calloc(work->row_count, sizeof *points);
    out->failed |= !points;
    put_text(out, "<div class=\"panels\">\n");
    for (int which = 0; points && which < STUDIED; which++) {
        for (size_t i = 0; i < work->row_count; i++) {
            const study_row *row = &work->rows[i];
            points[i] = (point){name_of(row), cost_of(row), speedup_over(&row->times[which], identity_of(work, which)),
                                tone_of(work, row, which), false};
        }
        if (timed_rows(work, which) > 0)
            put_point_chart(out, (point_chart){.title = algorithm_title(which),
                                               .x = {.title = "cost", .logarithmic = true, .spell = tick_in_seconds},
                                               .y = {.title = "speed-up", .logarithmic = true, .spell = tick_as_factor},
                                               .level = 1,
                                               .points = points,
                                               .count = work->row_count});
    }
    put_text(out, "</div>\n");
    free(points);
}
