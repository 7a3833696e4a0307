/* Which step a search takes next. It compiles as C and as CUDA: the rungs that return to the host between steps ask
 * there, and the resident kernel asks in each block. */
#ifndef GG_KERNELS_BFS_PLAN_H
#define GG_KERNELS_BFS_PLAN_H

#include "kernels/frontier.h"

/* Two bitmaps hold the visited vertices. The newer has the frontier in it and, until it is settled, the older lacks it.
 */
typedef enum gg_bfs_step {
    GG_BFS_RESET,     /* clears the state and marks the sources */
    GG_BFS_SETTLE,    /* gives the marked vertices their distance and bins them; tallies the frontier */
    GG_BFS_PUSH,      /* marks the frontier's unvisited neighbours */
    GG_BFS_PULL,      /* finds the next level by in-arcs; tallies its vertices, the arcs left and the long rows */
    GG_BFS_PULL_LONG, /* finishes those long rows */
    GG_BFS_HOP,       /* searches several levels without a barrier; tallies what it passed */
    GG_BFS_REWIND,    /* takes back the levels that a hop could not finish; tallies all that stays passed */
    GG_BFS_DONE,
} gg_bfs_step;

typedef struct gg_bfs_tally {
    gg_tally found;
    uint32_t unfinished_levels; /* of a hop */
    uint32_t cancelled;
} gg_bfs_tally;

typedef struct gg_bfs_plan {
    uint32_t max_depth;
    uint32_t vertices;
    uint64_t arcs;
    bool may_pull;
    uint32_t in_classes[GG_DEGREE_CLASSES]; /* vertices by in-degree, if it may pull */
    float push_cost;                        /* of an arc, where a probe of a pulling vertex costs 1 */
    uint32_t thin_arcs;                     /* a frontier with no more arcs than this, and no hub, is thin */
} gg_bfs_plan;

typedef struct gg_bfs_cursor {
    gg_bfs_step step;
    uint32_t level;    /* the frontier's distance */
    gg_tally frontier; /* its bins are valid only when it is settled */
    uint32_t passed_vertices;
    uint64_t passed_arcs; /* these two count what lies before the frontier */
    uint32_t newer;       /* which bitmap is the newer */
    uint32_t thin_levels; /* in a row, just before the frontier */
    uint32_t patience;    /* how many of those it takes to try a hop */
    uint32_t hop_levels;  /* 0 if it may not hop */
} gg_bfs_cursor;

enum { GG_BFS_PATIENCE = 8, GG_BFS_SHORTEST_HOP = 4 };

GG_PORTABLE bool gg_bfs_step_tallies(gg_bfs_step step) {
    return step == GG_BFS_SETTLE || step == GG_BFS_PULL || step == GG_BFS_HOP || step == GG_BFS_REWIND;
}

/* In a trace, the other steps belong to the row before them. */
GG_PORTABLE bool gg_bfs_starts_row(gg_bfs_step step) {
    return step != GG_BFS_SETTLE && step != GG_BFS_PULL_LONG && step != GG_BFS_REWIND;
}

/* The level at which a hop from here ends. */
GG_PORTABLE uint32_t gg_bfs_hop_end(const gg_bfs_cursor *cursor, const gg_bfs_plan *plan) {
    return (uint32_t)gg_min((uint64_t)cursor->level + cursor->hop_levels, plan->max_depth);
}

/* A pulling vertex stops at its first arc from the frontier, or at the end of its row. If one open arc in k comes from
 * the frontier, that is about min(degree, k) probes. So the same frontier is worth pulling on a skewed graph, where
 * most rows are short, long before it is on a uniform one. The vertices still waiting are taken to be those of least
 * degree. */
GG_PORTABLE bool gg_bfs_pull_is_cheaper(const gg_bfs_cursor *cursor, const gg_bfs_plan *plan) {
    const float frontier_arcs = (float)gg_max(cursor->frontier.arcs, 1);
    const float pushing = plan->push_cost * frontier_arcs + (float)plan->vertices / 16; /* and a sweep to settle */
    uint32_t waiting = (uint32_t)gg_excess(plan->vertices - plan->in_classes[0],
                                           (uint64_t)cursor->passed_vertices + cursor->frontier.vertices);
    const float k = (float)gg_excess(plan->arcs, cursor->passed_arcs) / frontier_arcs;
    float pulling = (float)waiting;
    float degree = 1.5F;
    for (unsigned i = 1; i < GG_DEGREE_CLASSES && waiting > 0 && pulling < pushing; i++) {
        const uint32_t count = degree < k && plan->in_classes[i] < waiting ? plan->in_classes[i] : waiting;
        pulling += (float)count * (degree < k ? degree : k);
        waiting -= count;
        degree *= 2;
    }
    return pulling < pushing;
}

GG_PORTABLE bool gg_bfs_is_thin(const gg_bfs_cursor *cursor, const gg_bfs_plan *plan) {
    return cursor->hop_levels > 0 && cursor->frontier.arcs <= plan->thin_arcs &&
           cursor->frontier.bins[GG_BLOCK_BIN] == 0;
}

GG_PORTABLE gg_bfs_step gg_bfs_choose(const gg_bfs_cursor *cursor, const gg_bfs_plan *plan, bool settled) {
    if (cursor->frontier.vertices == 0 || cursor->level >= plan->max_depth)
        return GG_BFS_DONE;
    if (cursor->thin_levels >= cursor->patience && gg_bfs_is_thin(cursor, plan))
        return settled ? GG_BFS_HOP : GG_BFS_SETTLE;
    if (plan->may_pull && gg_bfs_pull_is_cheaper(cursor, plan))
        return GG_BFS_PULL;
    return settled ? GG_BFS_PUSH : GG_BFS_SETTLE;
}

GG_PORTABLE void gg_bfs_pass_frontier(gg_bfs_cursor *cursor, const gg_bfs_plan *plan, uint32_t next_level) {
    cursor->thin_levels = gg_bfs_is_thin(cursor, plan) ? cursor->thin_levels + 1 : 0;
    cursor->passed_vertices += cursor->frontier.vertices;
    cursor->passed_arcs += cursor->frontier.arcs;
    cursor->level = next_level;
}

/* Moves past the step just taken. `tally` counts only if that step tallies. */
GG_PORTABLE void gg_bfs_advance(gg_bfs_cursor *cursor, const gg_bfs_plan *plan, const gg_bfs_tally *tally) {
    gg_bfs_step next = GG_BFS_SETTLE;
    switch (cursor->step) {
    case GG_BFS_SETTLE:
        cursor->frontier = tally->found;
        next = gg_bfs_choose(cursor, plan, true);
        break;
    case GG_BFS_PUSH:
        gg_bfs_pass_frontier(cursor, plan, cursor->level + 1);
        break;
    case GG_BFS_PULL:
        gg_bfs_pass_frontier(cursor, plan, cursor->level + 1);
        cursor->newer ^= 1;
        cursor->frontier = tally->found;
        cursor->frontier.arcs = gg_excess(plan->arcs, cursor->passed_arcs + tally->found.arcs);
        next = tally->found.bins[GG_BLOCK_BIN] > 0 ? GG_BFS_PULL_LONG : gg_bfs_choose(cursor, plan, false);
        break;
    case GG_BFS_HOP:
        gg_bfs_pass_frontier(cursor, plan, gg_bfs_hop_end(cursor, plan) - tally->unfinished_levels);
        cursor->passed_vertices += tally->found.vertices;
        cursor->passed_arcs += tally->found.arcs;
        next = tally->unfinished_levels > 0 ? GG_BFS_REWIND : GG_BFS_SETTLE;
        break;
    case GG_BFS_REWIND: /* It reads every distance, so the next hop waits longer and dares less. */
        cursor->passed_vertices = tally->found.vertices;
        cursor->passed_arcs = tally->found.arcs;
        cursor->thin_levels = 0;
        cursor->patience = (uint32_t)gg_max(2 * (uint64_t)cursor->patience, GG_BFS_PATIENCE);
        cursor->hop_levels = (uint32_t)gg_max(cursor->hop_levels / 4, GG_BFS_SHORTEST_HOP);
        break;
    default:
        break;
    }
    cursor->step = next;
}

#endif
