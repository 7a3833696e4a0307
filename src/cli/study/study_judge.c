#include "study_judge.h"

#include <math.h>

double cost_of(const study_row *row) {
    return row->find_seconds + row->apply_seconds;
}

static bool both_timed(const timing *time, const timing *baseline) {
    return time->outcome == OUTCOME_OK && baseline->outcome == OUTCOME_OK;
}

bool is_gain(const timing *time, const timing *baseline) {
    return both_timed(time, baseline) && time->most < baseline->least &&
           baseline->median - time->median >= fmax(LEAST_GAIN_SHARE * baseline->median, LEAST_GAIN_SECONDS);
}

double speedup_over(const timing *time, const timing *baseline) {
    return both_timed(time, baseline) && time->median > 0 && baseline->median > 0 ? baseline->median / time->median
                                                                                  : (double)NAN;
}

timing in_id_order(const timing *time) {
    return (timing){time->outcome,
                    time->median + time->translate,
                    time->least + time->translate,
                    time->most + time->translate,
                    time->setup,
                    0};
}

bool is_net_gain(const timing *time, const timing *baseline) {
    const timing net[] = {in_id_order(time), in_id_order(baseline)};
    return is_gain(&net[0], &net[1]);
}

double runs_to_break_even(double cost, const timing *time, const timing *baseline) {
    if (!both_timed(time, baseline))
        return NAN;
    const double saved = in_id_order(baseline).median - in_id_order(time).median;
    return is_net_gain(time, baseline) ? fmax(1, ceil(cost / saved)) : (double)INFINITY;
}

/* A row must beat the plain run, and identity too, which costs less. */
static advice case_for(const study *work, size_t index, int which) {
    const study_row *row = &work->rows[index];
    const timing time = in_id_order(&row->times[which]);
    const timing plain = in_id_order(&work->plain.times[which]);
    const double cost = work->restore_seconds + cost_of(row);
    const double runs = runs_to_break_even(cost, &time, &plain);
    const bool beats_identity = index == IDENTITY_ROW || is_gain(&time, &work->rows[IDENTITY_ROW].times[which]);
    if (row->outcome == OUTCOME_OK && beats_identity && runs <= MOST_RUNS)
        return (advice){row, cost, speedup_over(&time, &plain), plain.median - time.median, runs};
    return (advice){0};
}

/* The cheapest of those that the fastest does not clearly beat. */
static advice advice_for(const study *work, int which) {
    advice fastest = {0};
    for (size_t i = 0; i < work->row_count; i++) {
        const advice each = case_for(work, i, which);
        if (each.saved_seconds > fastest.saved_seconds)
            fastest = each;
    }
    advice best = fastest;
    for (size_t i = 0; fastest.row && i < work->row_count; i++) {
        const advice each = case_for(work, i, which);
        if (each.row && cost_of(each.row) < cost_of(best.row) &&
            !is_net_gain(&fastest.row->times[which], &each.row->times[which]))
            best = each;
    }
    return best;
}

static bool is_noisy_study(const study *work) {
    noise heard = {0};
    for (size_t i = 0; i < work->row_count; i++)
        for (int which = 0; which < STUDIED; which++)
            note_spread(&heard, &work->rows[i].times[which]);
    return is_noisy(heard);
}

void judge_study(study *work) {
    work->noisy = is_noisy_study(work);
    work->leading = GG_ALGORITHM_BFS;
    for (int which = 0; which < STUDIED; which++) {
        work->advice[which] = advice_for(work, which);
        if (work->advice[which].saved_seconds > work->advice[work->leading].saved_seconds)
            work->leading = (gg_algorithm)which;
    }
}
