/* Propagation blocking (Beamer, Asanovic and Patterson, IPDPS 2017), a window of arcs at a time. The threads deal the
 * window's values into bins by target, and then each adds up whole bins. No sum needs an atomic, and each takes its
 * terms in the order of the arcs. */
#include "cpu/scatter.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

enum { WINDOW_ARCS = 1 << 20, SPANS = 64, BINS = 64, LOOK_AHEAD = 32 };

typedef struct window {
    gg_scatter memory;
    gg_csr csr;
    gg_weighting weighting;
    const void *sent;
    bool single;
    unsigned shift; /* a vertex's bin is vertex >> shift */
    uint64_t first, arcs;
} window;

gg_status gg_scatter_reserve(gg_scatter *work, const gg_csr *csr, gg_error *error) {
    const size_t arcs = gg_min(csr->arcs, WINDOW_ARCS);
    if (!work->inflows)
        GG_TRY(GG_NEW(work->inflows, csr->vertices, error));
    if (!work->targets)
        GG_TRY(GG_NEW(work->targets, arcs, error));
    if (!work->values)
        GG_TRY(GG_NEW(work->values, arcs, error));
    return work->cursors ? GG_OK : GG_NEW(work->cursors, (size_t)SPANS * (BINS + 1), error);
}

void gg_scatter_release(gg_scatter *work) {
    free(work->inflows);
    free(work->targets);
    free(work->values);
    free(work->cursors);
}

/* A span has its own stretch of the window's arrays, and leaves the starts of its bins there and then their end. */
static void deal_span(window work, size_t span) {
    const gg_vertex *targets = work.csr.targets;
    const uint64_t begin = work.first + work.arcs * span / SPANS;
    const uint64_t end = work.first + work.arcs * (span + 1) / SPANS;
    uint32_t places[BINS + 1] = {(uint32_t)(begin - work.first)};
    for (uint64_t arc = begin; arc < end; arc++)
        places[(targets[arc] >> work.shift) + 1]++;
    for (size_t bin = 0; bin < BINS; bin++)
        places[bin + 1] += places[bin];
    memcpy(work.memory.cursors + span * (BINS + 1), places, sizeof places);
    gg_vertex from = gg_csr_row_of(&work.csr, begin);
    for (uint64_t arc = begin; arc < end; from++) {
        const double value = work.single ? ((const float *)work.sent)[from] : ((const double *)work.sent)[from];
        for (const uint64_t row_end = gg_min(gg_csr_offset(&work.csr, from + 1), end); arc < row_end; arc++) {
            const gg_vertex to = targets[arc];
            const uint32_t place = places[to >> work.shift]++;
            work.memory.targets[place] = to;
            work.memory.values[place] = work.weighting.weights ? gg_share(&work.weighting, from, arc) * value : value;
        }
    }
}

/* A bin is a short stretch in each span, so the look ahead runs on from one into the next. */
static void add_bin(gg_scatter memory, size_t bin) {
    gg_vertex targets[LOOK_AHEAD];
    double values[LOOK_AHEAD];
    size_t count = 0;
    for (size_t span = 0; span < SPANS; span++) {
        const uint32_t *places = memory.cursors + span * (BINS + 1) + bin;
        for (uint32_t i = places[0], end = places[1]; i < end; i++, count++) {
            const size_t slot = count % LOOK_AHEAD;
            if (count >= LOOK_AHEAD)
                memory.inflows[targets[slot]] += values[slot];
            targets[slot] = memory.targets[i];
            values[slot] = memory.values[i];
            __builtin_prefetch(&memory.inflows[targets[slot]], 1);
        }
    }
    for (size_t i = gg_excess(count, LOOK_AHEAD); i < count; i++)
        memory.inflows[targets[i % LOOK_AHEAD]] += values[i % LOOK_AHEAD];
}

void gg_scatter_values(const gg_scatter *work, const gg_csr *csr, const gg_weighting *weighting, const void *sent,
                       bool single, int threads) {
#pragma omp parallel num_threads(threads)
    {
        window part = {*work, *csr, *weighting, sent, single, gg_bit_width(gg_excess(csr->vertices, 1) / BINS), 0, 0};
#pragma omp for
        for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
            work->inflows[vertex] = 0;
        for (; part.first < csr->arcs; part.first += part.arcs) {
            part.arcs = gg_min(csr->arcs - part.first, WINDOW_ARCS);
#pragma omp for schedule(dynamic)
            for (size_t span = 0; span < SPANS; span++)
                deal_span(part, span);
#pragma omp for schedule(dynamic)
            for (size_t bin = 0; bin < BINS; bin++)
                add_bin(part.memory, bin);
        }
    }
}
