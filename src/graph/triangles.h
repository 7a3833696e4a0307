/* What the back ends share to count triangles. It compiles as C and as CUDA.
 *
 * Vertices are ranked by falling degree, and each edge is kept once, in the row of its end of higher rank (Schank and
 * Wagner, WEA 2005; Latapy, TCS 2008). No row is then much longer than the root of twice the edges, and a triangle is
 * found once: as two entries of a row, of which the later has the earlier in its own row. The rows of the first ranks,
 * the core, are the ones most asked about, and are also kept as a triangular matrix of bits. */
#ifndef GG_GRAPH_TRIANGLES_H
#define GG_GRAPH_TRIANGLES_H

#include "graph/csr.h"

/* Over all vertices: the links among each one's neighbours, and how many there could be. */
typedef struct gg_closure {
    uint64_t links, possible;
} gg_closure;

typedef struct gg_triangles_task {
    int strategy;
    uint32_t repeat;
    bool clustering;
    void *values; /* the answer, in host memory: doubles for clustering, and otherwise uint64_t */
    gg_closure *closure;
} gg_triangles_task;

/* Whether a link is an arc rather than an edge, so that neighbours who are joined both ways count twice. */
GG_PORTABLE bool gg_links_are_arcs(const gg_triangles_task *task, bool symmetric) {
    return task->clustering && !symmetric;
}

GG_PORTABLE uint64_t gg_possible_links(uint32_t neighbours, bool by_arcs) {
    return (uint64_t)neighbours * gg_excess(neighbours, 1) / (by_arcs ? 1 : 2);
}

GG_PORTABLE double gg_link_share(uint64_t links, uint64_t possible) {
    return possible > 0 ? (double)links / (double)possible : 0;
}

/* An entry of a row is a rank and whether the edge is two links. Rows ascend. */
GG_PORTABLE uint32_t gg_entry(uint32_t rank, bool twice) {
    return rank << 1 | (uint32_t)twice;
}

GG_PORTABLE uint32_t gg_entry_rank(uint32_t entry) {
    return entry >> 1;
}

GG_PORTABLE uint32_t gg_entry_links(uint32_t entry) {
    return 1 + (entry & 1);
}

GG_PORTABLE void gg_sort_few_entries(uint32_t *row, uint32_t length) {
    for (uint32_t next = 1; next < length; next++) {
        const uint32_t entry = row[next];
        uint32_t place = next;
        for (; place > 0 && row[place - 1] > entry; place--)
            row[place] = row[place - 1];
        row[place] = entry;
    }
}

enum { GG_MERGE_LENGTH = 8 };

/* The links that a row has to `rank`. Calls with ascending ranks share `*place`, from 0, and so merge with a short row
 * and bisect a long one. */
GG_PORTABLE uint32_t gg_seek_links(const uint32_t *row, uint32_t length, uint32_t *place, uint32_t rank) {
    uint32_t low = *place;
    for (uint32_t left = length - low; left > GG_MERGE_LENGTH; left -= left / 2)
        low += gg_entry_rank(row[low + left / 2]) <= rank ? left / 2 : 0;
    while (low < length && gg_entry_rank(row[low]) < rank)
        low++;
    *place = low;
    return low < length && gg_entry_rank(row[low]) == rank ? gg_entry_links(row[low]) : 0;
}

/* The core's matrix has a cell for each lower rank, which holds the links in one bit, or in two if they are arcs. */
enum { GG_MAX_CORE = 1 << 16, GG_CORE_BYTES_A_VERTEX = 16 };

/* The word at which a row begins, and so the size of a matrix with that many rows. */
GG_PORTABLE uint32_t gg_core_row(uint32_t rank, bool by_arcs) {
    return (rank / 32 + 1) * (rank / 32 * 16 + rank % 32) << by_arcs;
}

GG_PORTABLE uint32_t gg_core_word(uint32_t rank, bool by_arcs) {
    return (rank << by_arcs) / 32;
}

GG_PORTABLE uint32_t gg_core_shift(uint32_t rank, bool by_arcs) {
    return (rank << by_arcs) % 32;
}

GG_PORTABLE uint32_t gg_core_links(uint32_t word, uint32_t rank, bool by_arcs) {
    return word >> gg_core_shift(rank, by_arcs) & (by_arcs ? 3 : 1);
}

/* The words to reserve, for either kind of link. A symmetric graph can spare the half of its arcs that is dropped, and
 * a little is left for the load balancer's chunks. */
GG_PORTABLE uint32_t gg_core_capacity(const gg_csr *csr, bool symmetric) {
    const uint64_t spare = (uint64_t)csr->vertices * GG_CORE_BYTES_A_VERTEX / 4 + (symmetric ? csr->arcs / 2 : 0);
    return (uint32_t)gg_min(gg_excess(spare, csr->arcs / 1024),
                            gg_core_row((uint32_t)gg_min(csr->vertices, GG_MAX_CORE), !symmetric));
}

/* The ranks that fit into that. */
GG_PORTABLE uint32_t gg_core_size(const gg_csr *csr, bool symmetric, bool by_arcs) {
    const uint32_t words = gg_core_capacity(csr, symmetric);
    uint32_t size = 0;
    for (uint32_t step = GG_MAX_CORE; step > 0; step /= 2)
        if (size + step <= gg_min(csr->vertices, GG_MAX_CORE) && gg_core_row(size + step, by_arcs) <= words)
            size += step;
    return size;
}

#endif
