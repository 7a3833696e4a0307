/* Graphs that are awkward for a parallel search, and a reference search that shares nothing with the library. */
#ifndef GG_TESTS_SHAPES_H
#define GG_TESTS_SHAPES_H

#include <gpugraph/gpugraph.h>

/* Rows as a file would list them, loops and duplicates included. Vertex 0 is a good source. */
typedef struct shape {
    const char *name;
    uint32_t vertices;
    size_t count;
    gg_vertex (*rows)[2];
} shape;

extern const int shape_count;

/* The caller frees the rows of each. A new one has room for 2^18. */
shape shape_at(int index);
shape shape_named(const char *name);
shape shape_new(const char *name, uint32_t vertices);

void shape_add(shape *graph, gg_vertex from, gg_vertex to);

/* Makes it a numbered graph. With `reverse` the columns are swapped too, which gives the same graph. */
gg_status shape_build(gg_graph **out, const shape *rows, gg_array_options options, gg_error *error);

/* Saves it as a general Matrix Market file and returns the path. Some weights are 0, and some vertices have no other.
 */
const char *shape_file(const shape *graph, bool weights);

/* Fills in `distances` by relaxing every row until nothing changes. */
void shape_distances(uint32_t *distances, const shape *graph, bool undirected, const gg_bfs_options *search);

/* Its arcs as from << 32 | to, in order and each once, which the caller frees. `positions` may be NULL. */
uint64_t *shape_arcs(size_t *count, const shape *rows, const gg_vertex *positions, bool mirror);

#endif
