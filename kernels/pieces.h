/* The launchers that work on a piece of a graph's arcs, cut anywhere, beside state for all of its vertices. */
#ifndef GG_KERNELS_PIECES_H
#define GG_KERNELS_PIECES_H

#include "kernels/pagerank.h"

/* The arcs of `csr` from `begin` up to `end`. Its targets and weights start at `begin`, and not at 0. */
typedef struct gg_piece {
    gg_csr csr;
    gg_vertex *rows; /* the vertex that each row belongs to; NULL if they are the same */
    uint64_t begin, end;
} gg_piece;

/* Pushing marks every target. Pulling marks the vertices that have a target among the visited. */
GG_LAUNCHER gg_launch_piece_push(const gg_piece *piece, uint32_t *marks, gg_grid grid);
GG_LAUNCHER gg_launch_piece_pull(const gg_piece *piece, const uint32_t *visited, uint32_t *marks, gg_grid grid);

/* Makes each source its own parent, and gives the others GG_NO_VERTEX. */
GG_LAUNCHER gg_launch_first_parents(gg_vertex *parents, const uint32_t *distances, uint32_t vertices, gg_grid grid);

/* Finds parents for the targets or, in a symmetric graph, for the rows' own vertices. */
GG_LAUNCHER gg_launch_piece_parents(const gg_piece *piece, const uint32_t *distances, gg_vertex *parents,
                                    bool symmetric, gg_grid grid);

GG_LAUNCHER gg_launch_piece_unite(const gg_piece *piece, gg_vertex *labels, gg_grid grid);

/* Adds what the arcs carry to the inflows, which are doubles: to those of the targets or, in a symmetric graph, of the
 * rows' own vertices. It takes the piece's weights, if it has any, with the ranking's totals. */
GG_LAUNCHER gg_launch_piece_ranks(const gg_piece *piece, const gg_ranking *work, bool symmetric, gg_grid grid);

#endif
