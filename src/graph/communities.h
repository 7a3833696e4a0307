/* What label propagation means on every back end: who votes, which label wins, and the sums behind the modularity.
 * It compiles as C and as CUDA. */
#ifndef GG_GRAPH_COMMUNITIES_H
#define GG_GRAPH_COMMUNITIES_H

#include "graph/csr.h"

/* In integers, so that the modularity is the same bytes however they are added up. */
typedef struct gg_modularity_sums {
    uint64_t inside;    /* arcs whose ends have one label */
    uint64_t low, high; /* the sum over labels of out-volume times in-volume is high * 2^32 + low */
} gg_modularity_sums;

typedef struct gg_communities_outcome {
    uint32_t iterations, changed;
    gg_modularity_sums sums;
} gg_communities_outcome;

/* Labels are vertices in id order, and never positions, so that ties do not depend on the ordering. */
typedef struct gg_communities_task {
    int strategy;
    uint32_t repeat;
    uint32_t iterations;
    bool doubles_loops;         /* a loop adds 2 to a volume, as in an undirected graph that has any */
    const gg_vertex *occupants; /* the first labels, in host memory; NULL if those are the positions */
    gg_vertex *labels;          /* the answer, in host memory */
    gg_communities_outcome *outcome;
} gg_communities_task;

/* Who votes. A symmetric graph has no `in`, since counting every vote twice would change nothing. */
typedef struct gg_electorate {
    gg_csr out, in;
    bool symmetric;
} gg_electorate;

/* One vertex's voters: its out-neighbours, and then its in-neighbours. */
typedef struct gg_voters {
    const gg_vertex *out, *in;
    uint32_t out_count, count;
} gg_voters;

GG_PORTABLE gg_voters gg_voters_of(const gg_electorate *graph, gg_vertex vertex) {
    gg_voters row;
    row.in = row.out = graph->out.targets + gg_csr_offset(&graph->out, vertex);
    row.count = row.out_count = gg_csr_degree(&graph->out, vertex);
    if (!graph->symmetric) {
        row.in = graph->in.targets + gg_csr_offset(&graph->in, vertex);
        row.count += gg_csr_degree(&graph->in, vertex);
    }
    return row;
}

GG_PORTABLE const gg_vertex *gg_voter_at(const gg_voters *row, uint32_t index) {
    return index < row->out_count ? row->out + index : row->in + (index - row->out_count);
}

GG_PORTABLE uint64_t gg_all_votes(const gg_electorate *graph) {
    return graph->symmetric ? graph->out.arcs : 2 * graph->out.arcs;
}

/* A label with its votes, packed so that the greatest wins. None is 0. */
GG_PORTABLE uint64_t gg_ballot(gg_vertex label, uint32_t votes) {
    return gg_degree_rank(label, votes);
}

GG_PORTABLE gg_vertex gg_label_on(uint64_t ballot) {
    return gg_ranked_vertex(ballot);
}

/* Where a label's search begins in a hash table. */
GG_PORTABLE uint32_t gg_first_slot(gg_vertex label, uint32_t slots) {
    const uint32_t spread = label * 0x9e3779b1U;
    const uint32_t mixed = (spread ^ spread >> 15) * 0x85ebca6bU;
    return (uint32_t)((uint64_t)mixed * slots >> 32);
}

/* Only a neighbour of a changed vertex can change next. This says whether finding those is worth a pass over the arcs
 * of the changed ones. */
GG_PORTABLE bool gg_few_changed(const gg_electorate *graph, uint64_t their_votes) {
    return their_votes < gg_all_votes(graph) / 8;
}

GG_PORTABLE uint32_t gg_out_volume(const gg_csr *out, gg_vertex vertex, bool doubles_loops) {
    return gg_csr_degree(out, vertex) + (doubles_loops && gg_csr_has_loop(out, vertex));
}

GG_PORTABLE void gg_add_volumes(gg_modularity_sums *sums, uint64_t out, uint64_t in) {
    const uint64_t least = (out & UINT32_MAX) * (in & UINT32_MAX);
    sums->low += least & UINT32_MAX;
    sums->high += (least >> 32) + (out >> 32) * in + (out & UINT32_MAX) * (in >> 32);
}

#endif
