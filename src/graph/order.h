/* A permutation of the vertices, in both directions. */
#ifndef GG_GRAPH_ORDER_H
#define GG_GRAPH_ORDER_H

#include "base/job.h"

enum { GG_METHOD_SIZE = 32 }; /* room for the name of an ordering */

/* In host memory. A zeroed struct leaves every vertex where it is. */
typedef struct gg_order {
    gg_vertex *positions; /* by vertex */
    gg_vertex *occupants; /* by position */
} gg_order;

static inline gg_vertex gg_position_of(const gg_order *order, gg_vertex vertex) {
    return order->positions ? order->positions[vertex] : vertex;
}

static inline gg_vertex gg_occupant_of(const gg_order *order, gg_vertex position) {
    return order->occupants ? order->occupants[position] : position;
}

/* It shares the arrays. */
static inline gg_order gg_order_inverse(const gg_order *order) {
    return (gg_order){.positions = order->occupants, .occupants = order->positions};
}

/* Release it even on failure. */
gg_status gg_order_allocate(gg_order *out, uint32_t vertices, gg_error *error);

/* Frees the arrays and leaves a zeroed struct. */
void gg_order_release(gg_order *order);

/* Fills in one direction from the other, which must be a permutation. */
void gg_invert(gg_vertex *inverse, const gg_vertex *permutation, uint32_t vertices, const gg_job *job);

/* Likewise for numbers from outside. Returns the first index whose number is too large or repeats an earlier one, or
 * GG_NO_VERTEX. For a repeat, `inverse` has the earlier index. */
gg_vertex gg_invert_checked(gg_vertex *inverse, const gg_vertex *numbers, uint32_t vertices, const gg_job *job);

#endif
