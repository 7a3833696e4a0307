/* Which step a search for shortest paths takes next, and how wide its window is. It compiles as C and as CUDA.
 *
 * This is near-far (Davidson, Baxter, Garland and Owens, IPDPS 2014) with a window that slides. A vertex is pending
 * from when it comes nearer until its arcs are relaxed. Each step takes those within delta of the nearest, which is
 * final, so any delta gives the right answer. A wide window relaxes arcs again and again and a narrow one takes many
 * steps, so delta follows what the last step found. */
#ifndef GG_KERNELS_SSSP_PLAN_H
#define GG_KERNELS_SSSP_PLAN_H

#include <float.h>
#include <math.h>
#include <string.h>

#include "graph/paths.h"
#include "kernels/frontier.h"

enum {
    GG_SSSP_STEPS_A_GRAPH = 32,   /* a step should take about this share of the arcs, */
    GG_SSSP_ARCS_A_BLOCK = 2048,  /* but no fewer than this */
    GG_SSSP_HOP_ROUNDS = 64,      /* between two barriers */
    GG_SSSP_HOP_LANES = 2048,     /* the most that a round may need in one block */
    GG_SSSP_HOP_LEAST_LANES = 4,  /* for a vertex */
    GG_SSSP_HOP_ARCS_A_LANE = 16, /* a hop leaves longer rows to the load balancer */
};

typedef enum gg_sssp_step {
    GG_SSSP_RESET,
    GG_SSSP_SEED,     /* makes the sources pending */
    GG_SSSP_SELECT,   /* bins the pending vertices in the window; tallies them, and the nearest of the others */
    GG_SSSP_RESELECT, /* puts those back first, as they were too many */
    GG_SSSP_RELAX,    /* tallies the nearest vertex that it makes pending */
    GG_SSSP_HOP,      /* relaxes again and again within the window; tallies likewise, and its rounds and vertices */
    GG_SSSP_DONE,
} gg_sssp_step;

typedef struct gg_sssp_tally {
    gg_tally found;
    uint64_t nearness; /* the complement of a double's bits, so that the greatest is the nearest and 0 is none */
    uint32_t rounds;   /* the most that a block took */
    uint32_t cancelled;
} gg_sssp_tally;

typedef struct gg_sssp_plan {
    double least_delta;
    double broad_delta; /* a wider window pays only while there is little in it */
    uint64_t step_arcs;
    uint32_t thin_vertices;
    uint32_t lane_bits; /* a hop gives each vertex 2 to this power of lanes */
} gg_sssp_plan;

typedef struct gg_sssp_cursor {
    gg_sssp_step step;
    gg_tally frontier;
    double floor, delta; /* the window, with both ends */
    uint64_t left;       /* the nearness of what the last selection left pending */
    uint64_t relaxed;    /* vertices so far, some of them more than once */
} gg_sssp_cursor;

GG_PORTABLE gg_sssp_plan gg_sssp_make_plan(const gg_csr *csr, const gg_census *census, const gg_lengths *lengths,
                                           unsigned blocks) {
    const double least = lengths->typical / fmin(gg_degree_by_arcs(census), 256.0);
    const uint64_t mean_degree = gg_divide_up(csr->arcs, gg_max(csr->vertices - census->classes[0], 1));
    const unsigned lane_bits = gg_bit_width(gg_min(gg_max(mean_degree, GG_SSSP_HOP_LEAST_LANES), 32) - 1);
    const gg_sssp_plan plan = {fmax(least, lengths->whole ? 0.5 : DBL_MIN), lengths->typical,
                               gg_max(csr->arcs / GG_SSSP_STEPS_A_GRAPH, (uint64_t)blocks * GG_SSSP_ARCS_A_BLOCK),
                               blocks * (GG_SSSP_HOP_LANES / 2 >> lane_bits), lane_bits};
    return plan;
}

GG_PORTABLE uint64_t gg_nearness(double distance) {
    uint64_t bits = 0;
    memcpy(&bits, &distance, sizeof bits);
    return ~bits;
}

GG_PORTABLE bool gg_sssp_step_tallies(gg_sssp_step step) {
    return step != GG_SSSP_RESET && step != GG_SSSP_SEED;
}

GG_PORTABLE void gg_sssp_scale(gg_sssp_cursor *cursor, const gg_sssp_plan *plan, double factor) {
    cursor->delta = fmin(fmax(cursor->delta * factor, plan->least_delta), DBL_MAX);
}

GG_PORTABLE gg_sssp_step gg_sssp_after_selecting(gg_sssp_cursor *cursor, const gg_sssp_plan *plan) {
    const gg_tally *frontier = &cursor->frontier;
    if (frontier->arcs > 4 * plan->step_arcs && cursor->delta > plan->least_delta) {
        gg_sssp_scale(cursor, plan, 0.25);
        return GG_SSSP_RESELECT;
    }
    const bool thin = frontier->vertices <= plan->thin_vertices && frontier->bins[GG_BLOCK_BIN] == 0 &&
                      frontier->arcs <= (uint64_t)plan->thin_vertices << (plan->lane_bits + 1);
    return thin ? GG_SSSP_HOP : GG_SSSP_RELAX;
}

/* A hop should just about empty its window in the rounds that it has. */
GG_PORTABLE double gg_sssp_growth(const gg_sssp_cursor *cursor, const gg_sssp_plan *plan, const gg_sssp_tally *tally) {
    if (cursor->step == GG_SSSP_HOP)
        return tally->rounds >= GG_SSSP_HOP_ROUNDS ? 0.75 : tally->rounds < GG_SSSP_HOP_ROUNDS / 2 ? 2 : 1;
    const uint64_t arcs = cursor->frontier.arcs;
    if (arcs <= plan->thin_vertices)
        return 2;
    if (arcs > 2 * plan->step_arcs || cursor->delta > 2 * plan->broad_delta)
        return 0.5;
    return arcs < plan->step_arcs && cursor->delta <= plan->broad_delta ? 2 : 1;
}

/* Moves past the step just taken. `tally` counts only if that step tallies. */
GG_PORTABLE void gg_sssp_advance(gg_sssp_cursor *cursor, const gg_sssp_plan *plan, const gg_sssp_tally *tally) {
    if (!gg_sssp_step_tallies(cursor->step)) {
        cursor->step = cursor->step == GG_SSSP_RESET ? GG_SSSP_SEED : GG_SSSP_SELECT;
        cursor->delta = plan->least_delta;
    } else if (cursor->step == GG_SSSP_SELECT || cursor->step == GG_SSSP_RESELECT) {
        cursor->frontier = tally->found;
        cursor->left = tally->nearness;
        cursor->step = gg_sssp_after_selecting(cursor, plan);
    } else {
        const uint64_t bits = ~gg_max(cursor->left, tally->nearness);
        memcpy(&cursor->floor, &bits, sizeof bits);
        gg_sssp_scale(cursor, plan, gg_sssp_growth(cursor, plan, tally));
        cursor->relaxed += cursor->step == GG_SSSP_HOP ? tally->found.vertices : cursor->frontier.vertices;
        cursor->step = bits == UINT64_MAX ? GG_SSSP_DONE : GG_SSSP_SELECT;
    }
}

#endif
