/* What the report takes from traces: the bytes that a rung moves, and a search's frontier by level. */
#include <stdio.h>
#include <string.h>

#include "bench.h"

#define BINNED_RUNG "binned" /* it pushes at every level, and only a push has bins */

void count_bytes(bench_row *row, const gg_result *traced, const gg_graph_info *graph) {
    const algorithm *chosen = row->ladder->command->algorithm;
    const gg_trace_row *step = NULL;
    double arcs = 0;
    for (size_t i = 0; traced && (step = gg_result_trace_at(traced, i)); i++)
        arcs += step->arcs == GG_NOT_COUNTED ? 0 : (double)step->arcs;
    row->counted = arcs > 0;
    row->arcs_examined = row->counted ? arcs : (double)graph->arcs * row->first.iterations;
    const double value_bytes = chosen->value_bytes ? chosen->value_bytes : (unsigned)sizeof(uint32_t);
    const double passes = row->first.iterations ? row->first.iterations : 1;
    if (row->arcs_examined > 0)
        row->bytes_moved = row->arcs_examined * (sizeof(gg_vertex) + value_bytes) +
                           passes * (double)graph->vertices * (graph->index_bits / 8.0 + value_bytes);
}

static bool steers(const bench_row *row, const bench *work) {
    return row == row->ladder->chosen[has_gpu(work) ? GG_BACKEND_CUDA : GG_BACKEND_CPU];
}

static bool bins(const bench_row *row) {
    return strcmp(row->rung->name, BINNED_RUNG) == 0;
}

bool shows_frontier(const bench_row *row, const bench *work) {
    return row->ladder->command->algorithm->id == GG_ALGORITHM_BFS && (steers(row, work) || bins(row));
}

static void group_levels(frontier *out, const gg_bfs_answer *answer) {
    out->group_levels = answer->depth / MOST_GROUPS + 1;
    out->group_count = answer->depth / out->group_levels + 1;
    for (uint32_t level = 0; level <= answer->depth; level++) {
        level_group *group = &out->groups[level / out->group_levels];
        group->first = level - level % out->group_levels;
        group->last = level;
        group->vertices += answer->level_sizes[level];
    }
}

static bool is_level(const gg_trace_row *step) {
    return step->frontier > 0 && step->frontier != GG_NOT_COUNTED && strcmp(step->kind, "start") != 0 &&
           strcmp(step->kind, "rest") != 0;
}

static void note_bins(frontier *out, const gg_result *traced) {
    const gg_trace_row *step = NULL;
    for (size_t i = 0; (step = gg_result_trace_at(traced, i)); i++) {
        const uint32_t place = step->step / out->group_levels;
        for (size_t bin = 0; bin < GG_BINS && is_level(step) && place < out->group_count; bin++) {
            if (step->bin_vertices[bin] == GG_NOT_COUNTED)
                continue;
            out->groups[place].bin_vertices[bin] += step->bin_vertices[bin];
            out->groups[place].bin_arcs[bin] += step->bin_arcs[bin];
        }
    }
}

/* One step may take many levels, so a group in which none begins has the kind of the last. */
static void note_kinds(frontier *out, const gg_result *traced) {
    const gg_trace_row *step = NULL;
    const char *latest = "";
    size_t next = 0;
    for (level_group *group = out->groups; group < out->groups + out->group_count; group++) {
        const char *kind = NULL;
        for (; (step = gg_result_trace_at(traced, next)) && (!is_level(step) || step->step <= group->last); next++) {
            if (!is_level(step))
                continue;
            kind = kind && strcmp(kind, step->kind) != 0 ? "mixed" : step->kind;
            latest = step->kind;
        }
        (void)snprintf(group->kind, sizeof group->kind, "%s", kind ? kind : latest);
    }
}

void note_frontier(const bench_row *row, const gg_result *traced, const bench *work) {
    frontier *out = &row->ladder->graph->frontier;
    if (!shows_frontier(row, work))
        return;
    if (out->group_count == 0)
        group_levels(out, gg_bfs_answer_of(traced));
    if (bins(row)) {
        note_bins(out, traced);
        out->binned = row;
    }
    if (steers(row, work)) {
        note_kinds(out, traced);
        out->steered = row;
    }
}
