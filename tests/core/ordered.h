/* What the tests of the orderings that are found on the CPU share. */
#ifndef GG_TESTS_ORDERED_H
#define GG_TESTS_ORDERED_H

#include "core/shapes.h"
#include "support/support.h"

/* A shape's edges both ways, without loops or repeats, in ascending rows. */
typedef struct adjacency {
    uint32_t vertices;
    uint32_t *offsets;
    gg_vertex *targets;
} adjacency;

adjacency adjacency_of(const shape *rows);
void adjacency_free(adjacency *graph);

/* No rows yet, and room for `room`. */
shape ordered_blank(uint32_t vertices, size_t room);
void ordered_link(shape *rows, gg_vertex from, gg_vertex to);
void ordered_shuffle(shape *rows, uint64_t seed);
shape ordered_grid(uint32_t width, uint32_t height);

/* Each clique has one edge to the next. Vertex v is in clique v % count. */
shape ordered_cliques(uint32_t count, uint32_t size);

/* Bit 0 of `variant` reads it as undirected, and bit 1 asks for 64-bit offsets. */
gg_graph *ordered_load(const shape *rows, int variant);

/* Reorders, and returns the vertex at each position, which the caller frees. */
gg_vertex *ordered_by(gg_graph *graph, const char *method, uint32_t parts, int threads);

/* Asserts that a directed reading with 64-bit offsets on 5 threads gives what an undirected one gives on 1. */
void ordered_check_same(const shape *rows, const char *method, uint32_t parts);

/* Cancels at ever later reports until the method gets through, and asserts that it then gives its usual answer. */
void ordered_check_cancelling(const shape *rows, const char *method);

#endif
