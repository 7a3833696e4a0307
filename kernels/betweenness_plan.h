/* Which step a batch of Brandes's searches takes next, and how large a batch is. It compiles as C and as CUDA. */
#ifndef GG_KERNELS_BETWEENNESS_PLAN_H
#define GG_KERNELS_BETWEENNESS_PLAN_H

#include "graph/betweenness.h"
#include "kernels/frontier.h"

enum {
    GG_PATHS_BATCH_CELLS = 1 << 22,      /* enough to fill a card at every level that matters */
    GG_PATHS_DEEP_BATCH_CELLS = 1 << 26, /* where levels are thin, and only more sources make them wider */
    GG_PATHS_THIN_ARCS = 1 << 15,    /* appending what this many find costs about as much as a barrier and a sweep */
    GG_PATHS_CELLS_A_THIN_ARC = 256, /* and a longer sweep allows more */
};

typedef enum gg_paths_step {
    GG_PATHS_RESET,
    GG_PATHS_START,  /* appends the sources */
    GG_PATHS_SCALE,  /* gives the next level its scales, once counts have grown large */
    GG_PATHS_APPEND, /* adds a thin frontier's counts to the next level, and appends that */
    GG_PATHS_PUSH,   /* likewise for a wide one, but only marks the next level */
    GG_PATHS_SETTLE, /* bins what was marked */
    GG_PATHS_TURN,   /* sets the counts aside, and leaves their inverses */
    GG_PATHS_BACK,   /* sums a level's dependencies from the level after it */
    GG_PATHS_DONE,
} gg_paths_step;

/* The levels are stacked in one frontier's arrays. This is how far each bin is filled. */
typedef struct gg_bin_marks {
    uint32_t bins[GG_BINS];
} gg_bin_marks;

typedef struct gg_paths_tally {
    gg_tally found; /* a settle counts on from the top of the stack, and the other steps from 0 */
    uint32_t large; /* a count was above GG_COUNT_STEP */
    uint32_t cancelled;
} gg_paths_tally;

typedef struct gg_paths_cursor {
    gg_paths_step step;
    uint32_t level;
    gg_bin_marks begin, end; /* of that level */
    bool scaled;
} gg_paths_cursor;

/* How many sources to search at once, if memory allows. */
GG_PORTABLE uint32_t gg_paths_batch_size(uint32_t vertices, uint32_t max_degree, uint32_t sources) {
    const uint32_t cells = gg_has_thin_levels(max_degree) ? GG_PATHS_DEEP_BATCH_CELLS : GG_PATHS_BATCH_CELLS;
    return (uint32_t)gg_max(gg_min(cells / gg_max(vertices, 1), sources), 1);
}

/* A guess from the bins alone, which spares each appended vertex a second atomic. It is 0 only for an empty level. */
GG_PORTABLE uint64_t gg_paths_level_arcs(const gg_paths_cursor *cursor) {
    const uint64_t typical[GG_BINS] = {GG_THREAD_BIN_MAX_DEGREE / 2, GG_WARP_BIN_MAX_DEGREE / 16, GG_CHUNK_ARCS};
    uint64_t arcs = 0;
    for (unsigned bin = 0; bin < GG_BINS; bin++)
        arcs += typical[bin] * (cursor->end.bins[bin] - cursor->begin.bins[bin]);
    return arcs;
}

GG_PORTABLE gg_paths_step gg_paths_spreading(const gg_paths_cursor *cursor, uint32_t cells) {
    const uint64_t thin_arcs = GG_PATHS_THIN_ARCS + cells / GG_PATHS_CELLS_A_THIN_ARC;
    return gg_paths_level_arcs(cursor) <= thin_arcs ? GG_PATHS_APPEND : GG_PATHS_PUSH;
}

GG_PORTABLE gg_paths_step gg_paths_take_level(gg_paths_cursor *cursor, const gg_tally *found, uint32_t cells) {
    cursor->level += cursor->step != GG_PATHS_START;
    cursor->begin = cursor->end;
    for (unsigned bin = 0; bin < GG_BINS; bin++)
        cursor->end.bins[bin] = found->bins[bin] + (cursor->step == GG_PATHS_SETTLE ? 0 : cursor->end.bins[bin]);
    if (gg_paths_level_arcs(cursor) == 0)
        return cursor->level > 1 ? GG_PATHS_TURN : GG_PATHS_DONE;
    return cursor->scaled ? GG_PATHS_SCALE : gg_paths_spreading(cursor, cells);
}

/* Moves past the step just taken. `starts` has the beginning of each level that has been spread from. */
GG_PORTABLE void gg_paths_advance(gg_paths_cursor *cursor, const gg_paths_tally *tally, const gg_bin_marks *starts,
                                  uint32_t cells) {
    gg_paths_step next = GG_PATHS_DONE;
    cursor->scaled |= tally->large != 0;
    switch (cursor->step) {
    case GG_PATHS_RESET:
        next = GG_PATHS_START;
        break;
    case GG_PATHS_SCALE:
        next = gg_paths_spreading(cursor, cells);
        break;
    case GG_PATHS_PUSH:
        next = GG_PATHS_SETTLE;
        break;
    case GG_PATHS_TURN:
    case GG_PATHS_BACK: /* The sources, at level 0, get no dependency. */
        cursor->end = cursor->begin;
        cursor->begin = starts[--cursor->level];
        next = cursor->level > 0 ? GG_PATHS_BACK : GG_PATHS_DONE;
        break;
    default:
        next = gg_paths_take_level(cursor, &tally->found, cells);
    }
    cursor->step = tally->cancelled ? GG_PATHS_DONE : next;
}

#endif
