/* What follows from a benchmark's measurements. Nothing here measures or prints. */
#include <math.h>
#include <string.h>

#include "bench_show.h"

#define SERIAL_RUNG "serial"

bool is_timed(const bench_row *row) {
    return row && row->compute.outcome == OUTCOME_OK;
}

bool is_serial(const bench_row *row) {
    return row == row_named(row->ladder, GG_BACKEND_CPU, SERIAL_RUNG);
}

bool is_default(const bench_row *row) {
    return row == row->ladder->chosen[row->rung->backend];
}

const bench_row *row_named(const ladder *rungs, gg_backend backend, const char *name) {
    for (const bench_row *row = rungs->rows; row < rungs->rows + rungs->row_count; row++)
        if (row->rung->backend == backend && strcmp(row->rung->name, name) == 0)
            return row;
    return NULL;
}

const timing *time_of(const bench_row *row, measure what) {
    return what == MEASURE_WHOLE ? &row->whole : &row->compute;
}

const bench_row *fastest_of(const ladder *rungs, measure what) {
    const bench_row *best = NULL;
    for (const bench_row *row = rungs->rows; row < rungs->rows + rungs->row_count; row++)
        if (is_timed(row) && (!best || time_of(row, what)->median < time_of(best, what)->median))
            best = row;
    return best;
}

static double speedup(const bench_row *row, const bench_row *baseline, measure what) {
    return is_timed(row) && is_timed(baseline) ? time_of(baseline, what)->median / time_of(row, what)->median
                                               : (double)NAN;
}

double over_serial(const bench_row *row, measure what) {
    return speedup(row, row_named(row->ladder, GG_BACKEND_CPU, SERIAL_RUNG), what);
}

double over_parallel(const bench_row *row, measure what) {
    return speedup(row, what == MEASURE_WHOLE ? row->ladder->chosen_once : row->ladder->chosen[GG_BACKEND_CPU], what);
}

double bandwidth_of(const bench_row *row) {
    if (!is_timed(row) || row->bytes_moved == 0)
        return NAN;
    return row->bytes_moved / (row->sources > 0 ? row->first_seconds : row->compute.median);
}

unsigned crossover_of(const curve *line, bool with_start) {
    unsigned first_win = 0;
    for (unsigned scale = 0; scale <= MAX_SCALE; scale++) {
        const sweep_time *cpu = &line->points[scale].times[GG_BACKEND_CPU];
        const sweep_time *gpu = &line->points[scale].times[GG_BACKEND_CUDA];
        if (gpu->outcome != OUTCOME_OK || cpu->outcome == OUTCOME_WRONG)
            continue;
        if (cpu->outcome == OUTCOME_OK && (with_start ? cpu->whole <= gpu->whole : cpu->work <= gpu->work))
            first_win = 0;
        else if (first_win == 0)
            first_win = scale;
    }
    return first_win;
}

verdict auto_verdict(const sweep_point *point) {
    const sweep_time *automatic = &point->times[GG_BACKEND_AUTO];
    double better = INFINITY;
    for (int backend = GG_BACKEND_CPU; backend <= GG_BACKEND_CUDA; backend++)
        if (point->times[backend].outcome == OUTCOME_OK)
            better = fmin(better, point->times[backend].whole);
    if (automatic->outcome == OUTCOME_UNMEASURED || isinf(better))
        return VERDICT_UNCHECKED;
    return automatic->outcome == OUTCOME_OK && automatic->whole <= AUTO_FACTOR * better + AUTO_SECONDS ? VERDICT_RIGHT
                                                                                                       : VERDICT_WRONG;
}

outcome outcome_of_point(const sweep_point *point) {
    outcome worst = OUTCOME_UNMEASURED;
    for (int backend = 0; backend <= GG_BACKEND_CUDA; backend++)
        worst = point->times[backend].outcome > worst ? point->times[backend].outcome : worst;
    return worst;
}
