#include "core/ordered.h"

#include <stdlib.h>

static int compare(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

adjacency adjacency_of(const shape *rows) {
    const size_t count = 2 * rows->count;
    uint64_t *arcs = calloc(count + 1, sizeof *arcs);
    for (size_t i = 0; i < count; i++)
        arcs[i] = (uint64_t)rows->rows[i / 2][i % 2] << 32 | rows->rows[i / 2][1 - i % 2];
    qsort(arcs, count, sizeof *arcs, compare);
    adjacency graph = {rows->vertices, calloc(rows->vertices + 1, sizeof(uint32_t)),
                       calloc(count + 1, sizeof(gg_vertex))};
    for (size_t i = 0, kept = 0; i < count; i++) {
        if (arcs[i] >> 32 != (gg_vertex)arcs[i] && arcs[i] != arcs[i + 1]) {
            graph.targets[kept++] = (gg_vertex)arcs[i];
            graph.offsets[(arcs[i] >> 32) + 1]++;
        }
    }
    for (gg_vertex vertex = 0; vertex < graph.vertices; vertex++)
        graph.offsets[vertex + 1] += graph.offsets[vertex];
    free(arcs);
    return graph;
}

void adjacency_free(adjacency *graph) {
    free(graph->offsets);
    free(graph->targets);
}

shape ordered_blank(uint32_t vertices, size_t room) {
    return (shape){.name = "made", .vertices = vertices, .rows = calloc(room + 1, sizeof(gg_vertex[2]))};
}

void ordered_link(shape *rows, gg_vertex from, gg_vertex to) {
    rows->rows[rows->count][0] = from;
    rows->rows[rows->count++][1] = to;
}

void ordered_shuffle(shape *rows, uint64_t seed) {
    gg_vertex *names = calloc(rows->vertices, sizeof *names);
    for (gg_vertex vertex = 0; vertex < rows->vertices; vertex++) {
        const uint64_t other = test_random(&seed, vertex + 1);
        names[vertex] = names[other];
        names[other] = vertex;
    }
    for (size_t i = 0; i < 2 * rows->count; i++)
        rows->rows[i / 2][i % 2] = names[rows->rows[i / 2][i % 2]];
    free(names);
}

shape ordered_grid(uint32_t width, uint32_t height) {
    shape rows = ordered_blank(width * height, 2ULL * width * height);
    for (gg_vertex vertex = 0; vertex < rows.vertices; vertex++) {
        if ((vertex + 1) % width != 0)
            ordered_link(&rows, vertex, vertex + 1);
        if (vertex + width < rows.vertices)
            ordered_link(&rows, vertex, vertex + width);
    }
    return rows;
}

shape ordered_cliques(uint32_t count, uint32_t size) {
    shape rows = ordered_blank(count * size, (size_t)count * size * size);
    for (gg_vertex vertex = 0; vertex < rows.vertices; vertex++)
        for (gg_vertex other = vertex + count; other < rows.vertices; other += count)
            ordered_link(&rows, vertex, other);
    for (gg_vertex clique = 0; clique < count; clique++)
        ordered_link(&rows, clique, count + (clique + 1) % count);
    return rows;
}

gg_graph *ordered_load(const shape *rows, int variant) {
    const gg_execution execution = {sizeof execution, GG_BACKEND_CPU, .threads = 1};
    const gg_load_options options = {sizeof options, &execution, .direction = variant & 1 ? GG_UNDIRECTED : GG_DIRECTED,
                                     .wide_index = variant & 2};
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_load(&graph, shape_file(rows, false), &options, &error), error);
    return graph;
}

static gg_vertex *occupants_of(const gg_graph *graph) {
    const uint64_t vertices = gg_graph_describe(graph)->vertices;
    const gg_vertex *positions = gg_graph_order(graph)->positions;
    gg_vertex *order = memset(malloc(vertices * sizeof *order), 0xff, vertices * sizeof *order);
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        if (positions[vertex] >= vertices || order[positions[vertex]] != GG_NO_VERTEX)
            ck_abort_msg("vertex %u has position %u", vertex, positions[vertex]);
        order[positions[vertex]] = vertex;
    }
    return order;
}

gg_vertex *ordered_by(gg_graph *graph, const char *method, uint32_t parts, int threads) {
    const gg_execution execution = {sizeof execution, GG_BACKEND_CPU, .threads = threads};
    const gg_reorder_options options = {sizeof options, &execution, method, .parts = parts};
    gg_error error;
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error);
    return occupants_of(graph);
}

void ordered_check_same(const shape *rows, const char *method, uint32_t parts) {
    gg_graph *plain = ordered_load(rows, 1);
    gg_graph *other = ordered_load(rows, 2);
    gg_vertex *expected = ordered_by(plain, method, parts, 1);
    gg_vertex *found = ordered_by(other, method, parts, 5);
    ck_assert_msg(memcmp(expected, found, rows->vertices * sizeof *found) == 0, "%s of %s differs", method, rows->name);
    ck_assert_uint_eq(gg_graph_order(plain)->parts, gg_graph_order(other)->parts);
    ck_assert_uint_eq(gg_graph_order(plain)->edge_cut, gg_graph_order(other)->edge_cut);
    free(expected);
    free(found);
    gg_graph_free(plain);
    gg_graph_free(other);
}

static bool count_down(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase, (void)done, (void)total;
    return --*(int *)user > 0;
}

void ordered_check_cancelling(const shape *rows, const char *method) {
    gg_graph *graph = ordered_load(rows, 0);
    int left = 0;
    const gg_execution execution = {sizeof execution, GG_BACKEND_CPU, .threads = 2, .progress = count_down,
                                    .progress_user = &left};
    const gg_reorder_options options = {sizeof options, &execution, .method = method};
    gg_error error;
    gg_status status = GG_ERROR_CANCELLED;
    for (int reports = 1; status == GG_ERROR_CANCELLED; reports += 1 + reports / 3) {
        left = reports;
        status = gg_graph_reorder(graph, &options, &error);
        ck_assert_int_eq(status == GG_ERROR_CANCELLED, left <= 0);
    }
    ASSERT_OK(status, error);
    gg_vertex *found = occupants_of(graph);
    gg_vertex *expected = ordered_by(graph, method, 0, 1);
    ck_assert(memcmp(expected, found, rows->vertices * sizeof *found) == 0);
    free(expected);
    free(found);
    gg_graph_free(graph);
}
