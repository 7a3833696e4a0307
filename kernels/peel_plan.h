/* Which step a peeling takes next. It compiles as C and as CUDA. */
#ifndef GG_KERNELS_PEEL_PLAN_H
#define GG_KERNELS_PEEL_PLAN_H

#include "kernels/frontier.h"

enum { GG_PEEL_SIDES = 2, GG_PEEL_TALLIES = 3 };

typedef enum gg_peel_step {
    GG_PEEL_SCAN,  /* lists the vertices whose count is at the level */
    GG_PEEL_ROUND, /* lowers the counts of the listed vertices' neighbours, and lists those that reach the level */
    GG_PEEL_DONE,
} gg_peel_step;

/* What the whole grid found in one step. */
typedef struct gg_peel_tally {
    uint32_t listed[GG_PEEL_SIDES][GG_BINS];
    uint32_t least_flipped; /* of a scan: the complement of the least count that stays, so that 0 means none */
    uint32_t cancelled;
} gg_peel_tally;

/* No vertex is listed twice on a side, so each side has one frontier that only grows, and a round is a span of it. */
typedef struct gg_peel_cursor {
    gg_peel_step step;
    uint32_t level;
    uint32_t rounds;
    uint32_t passed[GG_PEEL_SIDES][GG_BINS]; /* the entries before the span */
    uint32_t listed[GG_PEEL_SIDES][GG_BINS]; /* and those in it */
} gg_peel_cursor;

typedef struct gg_peel_limits {
    uint32_t last_level;
    uint32_t most_rounds;
} gg_peel_limits;

/* Moves past the step just taken. Each step lists a vertex or raises the level, so the end always comes. */
GG_PORTABLE void gg_peel_advance(gg_peel_cursor *cursor, gg_peel_limits limits, const gg_peel_tally *tally) {
    const bool scanned = cursor->step == GG_PEEL_SCAN;
    uint32_t any = 0;
    for (unsigned side = 0; side < GG_PEEL_SIDES; side++) {
        for (unsigned bin = 0; bin < GG_BINS; bin++) {
            cursor->passed[side][bin] += cursor->listed[side][bin];
            cursor->listed[side][bin] = tally->listed[side][bin];
            any |= tally->listed[side][bin];
        }
    }
    cursor->rounds += !scanned;
    if (!any)
        cursor->level = scanned ? ~tally->least_flipped : cursor->level + 1;
    const bool ends = tally->cancelled || (scanned && tally->least_flipped == 0) || cursor->level > limits.last_level ||
                      cursor->rounds >= limits.most_rounds;
    cursor->step = any ? GG_PEEL_ROUND : GG_PEEL_SCAN;
    if (ends)
        cursor->step = GG_PEEL_DONE;
}

#endif
