/* Strong components by depth-first search (Tarjan, SIAM Journal on Computing, 1972), with its stacks in arrays.
 * A vertex's place on the stack of pending vertices serves as its number. */
#include "base/error.h"
#include "cpu/strong.h"

#define UNSEEN 0U
#define CLOSED UINT32_MAX /* above every place, so an arc into a finished component lowers nothing */

enum { VERTICES_A_REPORT = 1 << 14 };

typedef struct search {
    gg_csr graph;
    gg_vertex *labels;
    uint32_t *lows;     /* by vertex, the least place from 1 that it is known to reach */
    gg_vertex *pending; /* seen, and in no finished component */
    gg_vertex *path;
    uint32_t *taken; /* by depth, the arcs of that vertex that have been followed */
    uint32_t height, depth;
} search;

static inline void enter(search *state, gg_vertex vertex) {
    state->pending[state->height++] = vertex;
    state->lows[vertex] = state->height;
    state->taken[state->depth] = 0;
    state->path[state->depth++] = vertex;
}

static inline void close_component(search *state, uint32_t bottom) {
    gg_vertex first = GG_NO_VERTEX;
    for (uint32_t place = bottom; place < state->height; place++)
        first = state->pending[place] < first ? state->pending[place] : first;
    for (uint32_t place = bottom; place < state->height; place++) {
        state->labels[state->pending[place]] = first;
        state->lows[state->pending[place]] = CLOSED;
    }
    state->height = bottom;
}

/* Goes down the next arc to an unseen vertex, or else back up. The arc is looked at again on the way back. */
static inline void advance(search *state) {
    const gg_vertex vertex = state->path[state->depth - 1];
    const gg_vertex *row = state->graph.targets + gg_csr_offset(&state->graph, vertex);
    const uint32_t degree = gg_csr_degree(&state->graph, vertex);
    uint32_t low = state->lows[vertex];
    uint32_t arc = state->taken[state->depth - 1];
    for (; arc < degree && state->lows[row[arc]] != UNSEEN; arc++)
        low = state->lows[row[arc]] < low ? state->lows[row[arc]] : low;
    state->lows[vertex] = low;
    if (arc < degree) {
        state->taken[state->depth - 1] = arc;
        enter(state, row[arc]);
        return;
    }
    state->depth--;
    if (state->pending[low - 1] == vertex)
        close_component(state, low - 1);
}

gg_status gg_cpu_tarjan(gg_cpu_labelling *work) {
    search state = {.graph = work->ways[GG_FORWARD],
                    .labels = work->labels,
                    .lows = work->values[GG_FORWARD],
                    .pending = work->values[GG_BACKWARD],
                    .path = work->parts,
                    .taken = work->store->queue};
    const uint32_t vertices = state.graph.vertices;
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        state.lows[vertex] = state.labels[vertex] == GG_NO_VERTEX ? UNSEEN : CLOSED;
    uint64_t steps = 0; /* nearly two for each vertex */
    for (gg_vertex root = 0; root < vertices; root++) {
        if (state.lows[root] != UNSEEN)
            continue;
        for (enter(&state, root); state.depth > 0; steps++) {
            if (steps % VERTICES_A_REPORT == 0)
                GG_TRY(gg_job_report(work->job, "searching", steps / 2, work->open_count));
            advance(&state);
        }
    }
    work->open_count = 0;
    return GG_OK;
}
