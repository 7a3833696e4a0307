/* What a study's figures mean. Nothing here measures or prints. */
#ifndef GG_CLI_STUDY_JUDGE_H
#define GG_CLI_STUDY_JUDGE_H

#include "study.h"

#define LEAST_GAIN_SHARE 0.05
#define LEAST_GAIN_SECONDS 1e-5
#define MOST_RUNS 1000 /* an ordering that needs more to break even is not recommended */

double cost_of(const study_row *row);

/* Whether the slowest run beat the baseline's fastest, and the medians differ by the least gains above. */
bool is_gain(const timing *time, const timing *baseline);

/* NaN unless both were timed. */
double speedup_over(const timing *time, const timing *baseline);

/* The whole runs that repay `cost`: infinite without a gain, and NaN unless both were timed. */
double runs_to_break_even(double cost, const timing *time, const timing *baseline);

/* Sets `advice`, `leading` and `noisy`. */
void judge_study(study *work);

/* With the time to translate the answer, which is what decides whether an ordering pays. */
timing in_id_order(const timing *time);
bool is_net_gain(const timing *time, const timing *baseline);

#endif
