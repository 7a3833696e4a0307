#include "core/shapes.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/support.h"

enum { MAX_ROWS = 1 << 18 };

void shape_add(shape *graph, gg_vertex from, gg_vertex to) {
    if (graph->count == MAX_ROWS)
        ck_abort_msg("%s has too many rows", graph->name);
    graph->rows[graph->count][0] = from;
    graph->rows[graph->count++][1] = to;
}

static gg_vertex grow(shape *graph, gg_vertex from) {
    shape_add(graph, from, graph->vertices);
    return graph->vertices++;
}

/* These two return the last vertex that they add. */
static gg_vertex add_chain(shape *graph, gg_vertex from, uint32_t length) {
    for (uint32_t i = 0; i < length; i++)
        from = grow(graph, from);
    return from;
}

static gg_vertex add_leaves(shape *graph, gg_vertex hub, uint32_t leaves) {
    for (uint32_t i = 0; i < leaves; i++)
        grow(graph, hub);
    return graph->vertices - 1;
}

static void no_edges(shape *graph, uint32_t vertices) {
    graph->vertices = vertices;
}

static void loops_and_duplicates(shape *graph, uint32_t length) {
    for (gg_vertex vertex = 0; vertex < length; vertex++) {
        shape_add(graph, vertex, vertex);
        shape_add(graph, vertex, grow(graph, vertex));
    }
    shape_add(graph, graph->vertices, graph->vertices);
    graph->vertices++;
}

static void chain(shape *graph, uint32_t length) {
    add_chain(graph, 0, length);
}

/* One level whose rows lie on both sides of every border between bins and chunks. */
static void bin_borders(shape *graph, uint32_t unused) {
    (void)unused;
    static const uint32_t degrees[] = {1, 4, 5, 7, 8, 9, 32, 33, 128, 129, 511, 512, 513, 2047, 2048, 2049, 4097};
    for (size_t i = 0; i < sizeof degrees / sizeof *degrees; i++)
        add_leaves(graph, grow(graph, 0), degrees[i]);
}

/* A hub whose only way in is the last arc of its row, met while a large frontier makes the search pull. */
static void late_match(shape *graph, uint32_t row) {
    const gg_vertex hub = graph->vertices++;
    for (uint32_t i = 0; i < row; i++)
        shape_add(graph, graph->vertices++, hub);
    for (uint32_t i = 0; i < 5; i++) /* a neighbour that looks more promising than the right one */
        shape_add(graph, hub + 2 + i, hub + 1);
    shape_add(graph, add_leaves(graph, 0, 8 * row), hub);
    add_chain(graph, hub, 2);
}

/* Thin for long enough to start hopping, and then too wide for it; twice. */
static void chain_with_hubs(shape *graph, uint32_t leaves) {
    gg_vertex end = 0;
    for (int i = 0; i < 2; i++)
        end = add_leaves(graph, add_chain(graph, end, 19), leaves);
    add_chain(graph, end, 3);
}

/* Low degrees promise a thin search, and every level doubles. */
static void binary_tree(shape *graph, uint32_t vertices) {
    while (graph->vertices < vertices)
        grow(graph, (graph->vertices - 1) / 2);
}

/* Holes and short cuts make blocks that drift apart reach vertices by the longer way first. */
static void ragged_mesh(shape *graph, uint32_t side) {
    uint64_t seed = side;
    graph->vertices = side * side;
    for (gg_vertex vertex = 0, column = 1; vertex < graph->vertices;
         vertex++, column = column < side ? column + 1 : 1) {
        if (column < side && (vertex < side || test_random(&seed, 5) > 0))
            shape_add(graph, vertex, vertex + 1);
        if (vertex + side < graph->vertices && test_random(&seed, 5) > 0)
            shape_add(graph, vertex, vertex + side);
        if (test_random(&seed, 400) == 0)
            shape_add(graph, vertex, (gg_vertex)test_random(&seed, graph->vertices));
    }
}

static void random_rows(shape *graph, uint32_t vertices, uint32_t rows, bool skewed) {
    uint64_t seed = rows;
    graph->vertices = vertices;
    shape_add(graph, 0, vertices - 1);
    for (uint32_t i = 0; i < rows; i++) {
        const uint64_t spread = skewed ? 1 + (vertices >> test_random(&seed, 12)) / 2 : vertices;
        const gg_vertex from = (gg_vertex)(vertices - 1 - test_random(&seed, spread));
        shape_add(graph, from, (gg_vertex)test_random(&seed, vertices));
    }
}

static void sparse(shape *graph, uint32_t vertices) {
    random_rows(graph, vertices, 2 * vertices, false);
}

static void dense(shape *graph, uint32_t vertices) {
    random_rows(graph, vertices, 40 * vertices, false);
}

static void skewed(shape *graph, uint32_t vertices) {
    random_rows(graph, vertices, 6 * vertices, true);
}

static const struct {
    const char *name;
    void (*make)(shape *graph, uint32_t size);
    uint32_t size;
} shapes[] = {
    {"one vertex", no_edges, 1},
    {"no edges", no_edges, 33},
    {"loops and duplicates", loops_and_duplicates, 5},
    {"chain", chain, 67},
    {"bin borders", bin_borders, 0},
    {"late match", late_match, 300},
    {"very late match", late_match, 5000},
    {"chain with hubs", chain_with_hubs, 6000},
    {"binary tree", binary_tree, 40000},
    {"ragged mesh", ragged_mesh, 90},
    {"sparse, a word less one", sparse, 31},
    {"sparse, a word", sparse, 32},
    {"sparse, a tile and one", sparse, 1025},
    {"dense", dense, 3000},
    {"skewed", skewed, 20000},
};

const int shape_count = sizeof shapes / sizeof *shapes;

shape shape_new(const char *name, uint32_t vertices) {
    return (shape){.name = name, .vertices = vertices, .rows = malloc(MAX_ROWS * sizeof(gg_vertex[2]))};
}

shape shape_at(int index) {
    shape graph = shape_new(shapes[index].name, 1);
    shapes[index].make(&graph, shapes[index].size);
    return graph;
}

shape shape_named(const char *name) {
    int index = 0;
    while (index < shape_count - 1 && strcmp(shapes[index].name, name) != 0)
        index++;
    ck_assert_str_eq(shapes[index].name, name);
    return shape_at(index);
}

gg_status shape_build(gg_graph **out, const shape *rows, gg_array_options options, gg_error *error) {
    gg_vertex *ends = calloc(2 * rows->count + 1, sizeof *ends);
    for (size_t i = 0; i < rows->count; i++) {
        ends[i] = rows->rows[i][options.reverse];
        ends[rows->count + i] = rows->rows[i][!options.reverse];
    }
    options.struct_size = sizeof options;
    options.numbered = true;
    options.vertex_count = rows->vertices;
    const gg_array sources = {.type = GG_UINT32, .count = rows->count, .values = ends};
    const gg_array targets = {.type = GG_UINT32, .count = rows->count, .values = ends + rows->count};
    const gg_status status = gg_graph_from_edges(out, &sources, &targets, &options, error);
    free(ends);
    return status;
}

const char *shape_file(const shape *graph, bool weights) {
    const char *path = test_path("shape.mtx");
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    (void)fprintf(file, "%%%%MatrixMarket matrix coordinate %s general\n%u %u %zu\n", weights ? "real" : "pattern",
                  graph->vertices, graph->vertices, graph->count);
    for (size_t i = 0; i < graph->count; i++) {
        const gg_vertex from = graph->rows[i][0];
        (void)fprintf(file, "%u %u", from + 1, graph->rows[i][1] + 1);
        (void)fprintf(file, weights ? " %g\n" : "\n", from % 7 == 3 ? 0 : (double)(i % 5) * 0.3);
    }
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

static bool relax(uint32_t *distances, gg_vertex from, gg_vertex to, uint32_t max_depth) {
    if (distances[from] >= max_depth || distances[to] <= distances[from] + 1)
        return false;
    distances[to] = distances[from] + 1;
    return true;
}

void shape_distances(uint32_t *distances, const shape *graph, bool undirected, const gg_bfs_options *search) {
    const uint32_t max_depth = search->limit_depth ? search->max_depth : GG_UNREACHED;
    memset(distances, 0xff, graph->vertices * sizeof *distances);
    for (size_t i = 0; i < search->source_count; i++)
        distances[search->sources[i]] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < graph->count; i++) {
            changed |= relax(distances, graph->rows[i][0], graph->rows[i][1], max_depth);
            if (undirected)
                changed |= relax(distances, graph->rows[i][1], graph->rows[i][0], max_depth);
        }
    }
}

static int compare_keys(const void *left, const void *right) {
    return (*(const uint64_t *)left > *(const uint64_t *)right) - (*(const uint64_t *)left < *(const uint64_t *)right);
}

uint64_t *shape_arcs(size_t *count, const shape *rows, const gg_vertex *positions, bool mirror) {
    uint64_t *arcs = calloc(2 * rows->count + 1, sizeof *arcs);
    for (size_t i = 0; i < rows->count; i++) {
        const uint64_t from = positions ? positions[rows->rows[i][0]] : rows->rows[i][0];
        const uint64_t to = positions ? positions[rows->rows[i][1]] : rows->rows[i][1];
        arcs[2 * i] = from << 32 | to;
        arcs[2 * i + 1] = mirror ? to << 32 | from : arcs[2 * i];
    }
    qsort(arcs, 2 * rows->count, sizeof *arcs, compare_keys);
    *count = 0;
    for (size_t i = 0; i < 2 * rows->count; i++)
        if (i == 0 || arcs[i] != arcs[*count - 1])
            arcs[(*count)++] = arcs[i];
    return arcs;
}
