/* What Katz and eigenvector centrality put in the place of PageRank's update. It compiles as C and as CUDA.
 *
 * Katz (Psychometrika 1953) iterates x = alpha A'x + 1. The eigenvector comes from power iteration with A'/e + I/4,
 * where e is the latest estimate of the eigenvalue. That has the limit of NetworkX's A' + I, but its shift keeps pace
 * with the eigenvalue, so neither a bipartite graph nor the weights' unit slows it.
 *
 * A step is one pass. Values are stored unscaled, and the next step's coefficients divide by their norm. */
#ifndef GG_GRAPH_CENTRALITY_H
#define GG_GRAPH_CENTRALITY_H

#include <float.h>
#include <math.h>

#include "graph/ranking.h"

#define GG_SHIFT 0.25         /* a bipartite graph's swing then shrinks to 0.6 at each step */
#define GG_STEEPEST_FALL 1e-8 /* of the estimate in one step, which keeps it above 0 */
#define GG_VANISHED 1e-32     /* an estimate this far below the first stands for 0 */
#define GG_HUGE_VALUE 1e9
#define GG_SUM_ROUNDING 1e-13

enum { GG_STEPS_TO_JUDGE = 64 }; /* a shorter run on a directed graph is not called divergent for still growing */

typedef struct gg_recurrence {
    gg_algorithm algorithm; /* PageRank, which needs none of the rest, or one of the two */
    bool symmetric;
    double alpha;
    double first_estimate; /* above 0 */
} gg_recurrence;

/* A value becomes `inflow` times its inflow, plus `own` times itself, plus `constant`. If it has settled, that is
 * `settled` times itself. */
typedef struct gg_coefficients {
    double inflow, own, constant, settled;
} gg_coefficients;

/* What one step hands to the next. */
typedef struct gg_growth {
    gg_coefficients next;
    double norm; /* of the stored values */
    double estimate;
    double earlier_change;
    bool vanished, diverged;
} gg_growth;

GG_PORTABLE double gg_next_value(const gg_coefficients *by, double before, double inflow) {
    return by->inflow * inflow + by->own * before + by->constant;
}

/* A sum made in another order rounds otherwise. In a huge Katz value that alone would pass for growth at every step. */
GG_PORTABLE double gg_change_of(const gg_coefficients *by, double before, double after) {
    const double change = fabs(after - by->settled * before);
    return after > GG_HUGE_VALUE && change < GG_SUM_ROUNDING * after ? 0 : change;
}

GG_PORTABLE void gg_set_coefficients(gg_growth *growth, const gg_recurrence *recurrence) {
    const bool katz = recurrence->algorithm == GG_ALGORITHM_KATZ;
    growth->next.inflow = katz ? recurrence->alpha : 1 / growth->norm / growth->estimate;
    growth->next.own = katz ? 0 : GG_SHIFT / growth->norm;
    growth->next.constant = katz ? 1 : 0;
    growth->next.settled = katz ? 1 : (1 + GG_SHIFT) / growth->norm;
}

/* For values that are all 1. */
GG_PORTABLE void gg_begin_growth(gg_growth *growth, const gg_recurrence *recurrence, uint32_t vertices) {
    growth->norm = vertices > 0 ? sqrt((double)vertices) : 1;
    growth->estimate = recurrence->first_estimate;
    growth->earlier_change = vertices;
    growth->vanished = growth->diverged = false;
    gg_set_coefficients(growth, recurrence);
}

/* Step k changes the values by alpha^k times the number of walks of k edges, which is at least (alpha eigenvalue)^k.
 * So a change under 1 proves convergence. In a symmetric graph, no fall from one even step to the next proves
 * divergence. In a directed one the walks may multiply for a long time and then end, so it gets all of its steps. */
GG_PORTABLE void gg_judge_katz(gg_growth *growth, gg_convergence *state, const gg_recurrence *recurrence,
                               const gg_stopping *rule, double change) {
    gg_converge(state, rule, change / growth->norm);
    const uint32_t step = state->iterations;
    const bool last = step >= rule->max_iterations;
    if (change >= 1) {
        const bool comparable = recurrence->symmetric ? step % 2 == 0 : last && step >= GG_STEPS_TO_JUDGE;
        growth->diverged = comparable && change >= growth->earlier_change;
        state->stop = last ? GG_STOP_ITERATIONS : (gg_stop)0;
    }
    if (recurrence->symmetric ? step % 2 == 0 : step == rule->max_iterations / 2)
        growth->earlier_change = change;
}

/* The change is measured against the norm that the estimate foretold, so it is small only if both have settled. Without
 * cycles the estimate never does, and falls towards 0. */
GG_PORTABLE void gg_judge_eigenvector(gg_growth *growth, gg_convergence *state, const gg_recurrence *recurrence,
                                      const gg_stopping *rule, double change) {
    const double estimate = growth->estimate * fmax(growth->norm - GG_SHIFT, GG_STEEPEST_FALL);
    const double least = GG_VANISHED * recurrence->first_estimate;
    growth->vanished = estimate <= least;
    growth->estimate = fmax(estimate, least);
    gg_converge(state, rule, growth->vanished ? 0 : change / (1 + GG_SHIFT));
}

/* Takes in a step's sum of gg_change_of(), and the sum of its values' squares. */
GG_PORTABLE void gg_grow(gg_growth *growth, gg_convergence *state, const gg_recurrence *recurrence,
                         const gg_stopping *rule, double change, double squares) {
    growth->norm = squares == 0 ? 1 : sqrt(squares);
    if (recurrence->algorithm == GG_ALGORITHM_KATZ)
        gg_judge_katz(growth, state, recurrence, rule, change);
    else
        gg_judge_eigenvector(growth, state, recurrence, rule, change);
    if (!(squares <= DBL_MAX && growth->estimate <= DBL_MAX))
        growth->diverged = true;
    if (growth->diverged)
        state->stop = GG_STOP_ITERATIONS;
    gg_set_coefficients(growth, recurrence);
}

#endif
