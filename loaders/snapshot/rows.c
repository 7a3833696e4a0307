/* Checking a snapshot's CSR, which the kernels trust. Arcs are taken in batches, each beside the vertex that it leaves,
 * so that every check is a flat loop on vectors, however short the rows are.
 *
 * The kernels trust a claim of symmetry too: a search then pulls along out-arcs, and components skip half of the arcs.
 * Looking up each mirror image would miss the cache for every arc. So a keyed hash of an arc's two ends and its weight
 * is added if the arc rises and subtracted if it falls. Mirror images cancel, and anything else leaves a rest in all
 * but about one run in 2^32. */
#include <math.h>

#include "loaders/snapshot/reader.h"

#if defined(__x86_64__) && defined(__GLIBC__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

enum { BATCH = 2048, STRIDE = 16 };

typedef struct batch {
    size_t count;
    const gg_vertex *to;
    gg_vertex from[BATCH + STRIDE];
} batch;

const char *gg_ggr_check_offsets(const gg_ggr_reader *reader, gg_part part, uint64_t begin, uint64_t end,
                                 gg_ggr_tally *tally) {
    (void)part, (void)tally;
    const gg_csr csr = reader->snapshot->csr;
    bool falls = false;
    for (uint64_t vertex = gg_max(begin, 1); vertex < end; vertex++)
        falls |= gg_csr_offset(&csr, vertex) < gg_csr_offset(&csr, vertex - 1);
    if (falls)
        return "the offsets do not ascend";
    if ((begin == 0 && gg_csr_offset(&csr, 0) != 0) ||
        (end > csr.vertices && gg_csr_offset(&csr, csr.vertices) != csr.arcs))
        return "the offsets do not run from 0 to the number of arcs";
    return NULL;
}

/* `*row` is at or before the row of `arc`, and moves to that of the batch's last. A row may write past its end, where
 * the next then overwrites it, so most rows take one stride and no branch is mispredicted. */
GG_HOT void fill(batch *arcs, const gg_csr *csr, gg_vertex *row, uint64_t arc, uint64_t end) {
    const size_t count = gg_min(BATCH, end - arc);
    gg_vertex from = *row;
    for (size_t at = 0;; from++) {
        const size_t row_end = gg_min(gg_csr_offset(csr, from + 1) - arc, count);
        do {
#pragma omp simd
            for (size_t i = 0; i < STRIDE; i++)
                arcs->from[at + i] = from;
            at += STRIDE;
        } while (at < row_end);
        at = row_end;
        if (at == count)
            break;
    }
    *row = from;
    arcs->count = count;
    arcs->to = csr->targets + arc;
}

/* The finaliser of MurmurHash3 (Appleby). */
GG_HOT uint32_t mix(uint32_t x) {
    x = (x ^ x >> 16) * 0x85ebca6b;
    x = (x ^ x >> 13) * 0xc2b2ae35;
    return x ^ x >> 16;
}

GG_HOT uint32_t imbalance_of(const batch *arcs, bool weighted, const double *weights, const uint32_t *keys) {
    uint32_t imbalance = 0;
    for (size_t i = 0; i < arcs->count; i++) {
        const int32_t from = (int32_t)arcs->from[i];
        const int32_t to = (int32_t)arcs->to[i];
        uint32_t hash = mix((uint32_t)(from < to ? from : to) ^ keys[0]) + keys[1];
        hash = mix(hash ^ (uint32_t)(from < to ? to : from));
        if (weighted) {
            const uint64_t bits = gg_load_word((const char *)&weights[i]);
            hash = mix(mix(hash ^ (uint32_t)bits) ^ (uint32_t)(bits >> 32));
        }
        imbalance += hash * (uint32_t)((from < to) - (from > to));
    }
    return imbalance;
}

GG_HOT bool ascend(const batch *arcs) {
    uint32_t falls = 0;
    for (size_t i = 1; i < arcs->count; i++)
        falls |= (uint32_t)(arcs->from[i] == arcs->from[i - 1]) & (arcs->to[i] <= arcs->to[i - 1]);
    return !falls;
}

GG_HOT bool cross_sides(const batch *arcs, const gg_vertex *occupants, gg_vertex left) {
    uint32_t stays = 0;
    if (occupants)
        for (size_t i = 0; i < arcs->count; i++)
            stays |= (occupants[arcs->from[i]] < left) == (occupants[arcs->to[i]] < left);
    else
        for (size_t i = 0; i < arcs->count; i++)
            stays |= (arcs->from[i] < left) == (arcs->to[i] < left);
    return !stays;
}

GG_HOT const char *check_batch(const gg_ggr_reader *reader, const batch *arcs, uint64_t arc, gg_ggr_tally *tally) {
    const gg_snapshot *snapshot = reader->snapshot;
    gg_vertex highest = 0;
    uint32_t loops = 0;
    for (size_t i = 0; i < arcs->count; i++) {
        highest = arcs->to[i] > highest ? arcs->to[i] : highest;
        loops += arcs->to[i] == arcs->from[i];
    }
    if (highest >= snapshot->csr.vertices)
        return "a target is no vertex";
    if (!ascend(arcs) || (arc > gg_csr_offset(&snapshot->csr, arcs->from[0]) && arcs->to[0] <= arcs->to[-1]))
        return "the targets of a vertex do not ascend";
    if (snapshot->bipartite && !cross_sides(arcs, reader->occupants, reader->ids[0].count))
        return "an edge stays on its side of the bipartite graph";
    tally->loops += loops;
    if (snapshot->origin.symmetric)
        tally->imbalance += imbalance_of(arcs, false, NULL, reader->keys);
    return NULL;
}

VECTORISED static const char *check_batches(const gg_ggr_reader *reader, uint64_t arc, uint64_t end,
                                            gg_ggr_tally *tally) {
    const gg_csr csr = reader->snapshot->csr;
    const char *fault = NULL;
    batch arcs;
    for (gg_vertex row = gg_csr_row_of(&csr, arc); arc < end && !fault; arc += BATCH) {
        fill(&arcs, &csr, &row, arc, end);
        fault = check_batch(reader, &arcs, arc, tally);
    }
    return fault;
}

const char *gg_ggr_check_targets(const gg_ggr_reader *reader, gg_part part, uint64_t begin, uint64_t end,
                                 gg_ggr_tally *tally) {
    (void)part;
    return check_batches(reader, begin, end, tally);
}

VECTORISED static uint32_t weigh_batches(const gg_ggr_reader *reader, const double *weights, uint64_t arc,
                                         uint64_t end) {
    const gg_csr csr = reader->snapshot->csr;
    uint32_t imbalance = 0;
    batch arcs;
    for (gg_vertex row = gg_csr_row_of(&csr, arc); arc < end; arc += BATCH) {
        fill(&arcs, &csr, &row, arc, end);
        imbalance += imbalance_of(&arcs, true, weights + arc, reader->keys);
    }
    return imbalance;
}

const char *gg_ggr_check_weights(const gg_ggr_reader *reader, gg_part part, uint64_t begin, uint64_t end,
                                 gg_ggr_tally *tally) {
    const gg_csr *csr = &reader->snapshot->csr;
    const double *weights = part == GG_PART_MINIMA ? csr->minima : csr->weights;
    for (uint64_t arc = begin; arc < end; arc++)
        if (!isfinite(weights[arc]))
            return "a weight is not finite";
    if (reader->snapshot->origin.symmetric)
        tally->imbalance += weigh_batches(reader, weights, begin, end);
    return NULL;
}
