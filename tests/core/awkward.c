/* A graph is a few motifs, each laid over a range of its vertices. Sizes and degrees lie around powers of two, which is
 * where warps, words, blocks, tiles, bins and chunks end. Most graphs are small, so that there can be many.
 *
 * No expression draws twice unless C orders the draws, so every compiler makes the same graphs. */
#include "core/awkward.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/arithmetic.h"
#include "base/text.h"

enum { MOST_MOTIF_ROWS = 40000, LONGEST_PATH = 1025, MOST_FOR_ALL_SOURCES = 130 };

typedef struct canvas {
    shape *rows;
    gg_vertex first;
    uint32_t size; /* at least 1 */
    size_t most_rows;
    bool backwards;
} canvas;

static uint32_t least(uint64_t one, uint64_t other) {
    return (uint32_t)gg_min(one, other);
}

static uint32_t around(uint32_t border, uint64_t *seed) {
    return border - 1 + BELOW(3);
}

static void join(const canvas *on, uint32_t from, uint32_t to) {
    if (from < on->size && to < on->size && on->rows->count < on->most_rows)
        shape_add(on->rows, on->first + (on->backwards ? to : from), on->first + (on->backwards ? from : to));
}

static uint32_t path_length(const canvas *on, uint64_t *seed) {
    return least(on->size, ONE_IN(12) ? LONGEST_PATH : around(ONE_OF(uint32_t, 8, 32, 64, 64, 128, 256), seed));
}

static void chain(const canvas *on, uint64_t *seed) {
    const uint32_t length = path_length(on, seed);
    for (uint32_t i = 1; i < length; i++)
        join(on, i - 1, i);
    if (ONE_IN(3))
        join(on, length - 1, 0);
}

static void hubs(const canvas *on, uint64_t *seed) {
    for (uint32_t hub = 1 + BELOW(4); hub-- > 0;) {
        const uint32_t degree = around(ONE_OF(uint32_t, 8, 32, 512, 512, 1024, 2048, 2048, 4096, 16384), seed);
        for (uint32_t i = 0; i < least(degree, on->size); i++)
            join(on, hub, on->size - 1 - i);
    }
}

/* Each vertex follows one of a few leaders, and all are joined to the last. That one's row is long, its votes are
 * split, and a search from a late leader finds a match only near its end. */
static void factions(const canvas *on, uint64_t *seed) {
    const uint32_t leaders = ONE_OF(uint32_t, 2, 3, 5);
    const uint32_t size = least(on->size, MOST_MOTIF_ROWS / 2);
    uint32_t leader = 0;
    for (uint32_t vertex = leaders; vertex + 1 < size; vertex++) {
        join(on, leader, vertex);
        join(on, vertex, size - 1);
        if (ONE_IN(1 + size / leaders))
            leader = (leader + 1) % leaders;
    }
}

/* Whole, or with each pair in one direction, or with holes. */
static void clique(const canvas *on, uint64_t *seed) {
    const uint32_t size = least(on->size, around(ONE_OF(uint32_t, 4, 9, 9, 33, 33, 65, 129), seed));
    const uint32_t kind = BELOW(3);
    for (uint32_t from = 0; from < size; from++)
        for (uint32_t to = 0; to < size; to++)
            if (kind == 0 ? from != to : kind == 1 ? from < to : !ONE_IN(3))
                join(on, from, to);
}

/* Each layer is joined to all of the next, so path counts pass 2^256 and the graph is bipartite. */
static void layers(const canvas *on, uint64_t *seed) {
    const uint32_t width = ONE_OF(uint32_t, 2, 3, 4, 8, 9, 33);
    const uint32_t size = least(on->size, (uint64_t)width * path_length(on, seed));
    for (uint32_t from = 0; from + width < size; from++)
        for (uint32_t i = 0; i < width; i++)
            join(on, from, (from / width + 1) * width + i);
}

/* Rows of one length, full of triangles. */
static void band(const canvas *on, uint64_t *seed) {
    const uint32_t degree = around(ONE_OF(uint32_t, 2, 4, 8, 16, 32), seed);
    const uint32_t size = least(on->size, (uint64_t)degree * path_length(on, seed));
    for (uint32_t from = 0; from < size; from++)
        for (uint32_t i = 1; i <= degree; i++)
            join(on, from, (from + i) % size);
}

/* A chain of strong components. */
static void cycles(const canvas *on, uint64_t *seed) {
    const uint32_t length = ONE_OF(uint32_t, 2, 3, 5);
    const uint32_t size = path_length(on, seed);
    for (uint32_t from = 0; from < size; from++) {
        join(on, from, from + 1);
        if (from % length == length - 1)
            join(on, from, from + 1 - length);
    }
}

static void mesh(const canvas *on, uint64_t *seed) {
    const uint32_t side = (uint32_t)sqrt(on->size);
    const uint32_t holes = ONE_OF(uint32_t, 3, 8, 1000);
    for (uint32_t from = 0; from < on->size; from++) {
        if ((from + 1) % side != 0 && !ONE_IN(holes))
            join(on, from, from + 1);
        if (!ONE_IN(holes))
            join(on, from, from + side);
    }
}

static void tree(const canvas *on, uint64_t *seed) {
    const uint32_t children = ONE_OF(uint32_t, 0, 2, 8, 9, 32, 513);
    for (uint32_t to = 1; to < on->size; to++)
        join(on, children ? (to - 1) / children : BELOW(to), to);
}

static uint32_t skewed_vertex(const canvas *on, uint32_t skew, uint64_t *seed) {
    const uint32_t spread = 1 + ((on->size - 1) >> BELOW(skew));
    return BELOW(spread);
}

static void scatter(const canvas *on, uint32_t skew, uint64_t *seed) {
    const uint32_t rows = least(MOST_MOTIF_ROWS, on->size * ONE_OF(uint64_t, 1, 2, 4, 8, 16, 40) / 2);
    for (uint32_t i = 0; i < rows; i++) {
        const uint32_t from = skewed_vertex(on, skew, seed);
        join(on, from, skewed_vertex(on, skew, seed));
    }
}

static void uniform(const canvas *on, uint64_t *seed) {
    scatter(on, 1, seed);
}

static void skewed(const canvas *on, uint64_t *seed) {
    scatter(on, 9, seed);
}

static void loops(const canvas *on, uint64_t *seed) {
    const uint32_t step = ONE_OF(uint32_t, 1, 2, 31);
    for (uint32_t vertex = 0; vertex < on->size; vertex += step)
        join(on, vertex, vertex);
}

static const struct {
    const char *name;
    void (*draw)(const canvas *on, uint64_t *seed);
} motifs[] = {{"chain", chain},     {"hubs", hubs},     {"hubs", hubs},     {"factions", factions}, {"clique", clique},
              {"layers", layers},   {"band", band},     {"cycles", cycles}, {"mesh", mesh},         {"tree", tree},
              {"uniform", uniform}, {"skewed", skewed}, {"loops", loops}};

static void describe(awkward *graph, const char *part) {
    gg_append(graph->description, sizeof graph->description, ", ", part);
}

static uint32_t draw_vertices(uint64_t *seed) {
    if (ONE_IN(100))
        return around(ONE_OF(uint32_t, 8192, 16384, 32768, 65536), seed);
    if (ONE_IN(4))
        return BELOW(ONE_OF(uint32_t, 4, 12, 100, 3000));
    return around(ONE_OF(uint32_t, 8, 32, 32, 64, 128, 256, 512, 512, 1024, 1024, 2048, 2050, 4096, 6144), seed);
}

static void draw_motif(awkward *graph, uint64_t *seed) {
    const uint32_t vertices = graph->rows.vertices;
    canvas on = {.rows = &graph->rows, .most_rows = graph->rows.count + MOST_MOTIF_ROWS};
    on.size = ONE_IN(3) ? 1 + BELOW(vertices) : vertices;
    on.first = BELOW(vertices - on.size + 1);
    on.backwards = ONE_IN(2);
    const uint32_t motif = BELOW(GG_LENGTH(motifs));
    motifs[motif].draw(&on, seed);
    describe(graph, motifs[motif].name);
}

/* Some of the copies point the other way. */
static void repeat_rows(awkward *graph, uint64_t *seed) {
    shape *rows = &graph->rows;
    const size_t choice = ONE_IN(4) ? 1 : rows->count;
    for (uint32_t copies = 1 + BELOW(least(rows->count, MOST_MOTIF_ROWS)); copies > 0; copies--) {
        const gg_vertex *row = rows->rows[BELOW(choice)];
        const uint32_t turn = ONE_IN(3);
        shape_add(rows, row[turn], row[1 - turn]);
    }
    describe(graph, "duplicates");
}

void awkward_shuffle(gg_vertex *positions, uint32_t vertices, uint64_t *seed) {
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        const uint32_t other = BELOW(vertex + 1);
        positions[vertex] = other == vertex ? vertex : positions[other];
        positions[other] = vertex;
    }
}

static void renumber(awkward *graph, uint64_t *seed) {
    gg_vertex *positions = calloc(graph->rows.vertices, sizeof *positions);
    awkward_shuffle(positions, graph->rows.vertices, seed);
    for (size_t i = 0; i < graph->rows.count; i++)
        for (size_t end = 0; end < 2; end++)
            graph->rows.rows[i][end] = positions[graph->rows.rows[i][end]];
    free(positions);
    describe(graph, "shuffled");
}

/* A weight is a whole number below `values`, times `unit`, times a power of two below `octaves`. */
static void weigh(awkward *graph, uint64_t *seed) {
    static const struct {
        const char *name;
        uint32_t values, octaves;
        double unit;
    } kinds[] = {{"weights to 1", 2, 1, 1},           {"weights to 255", 256, 1, 1},  {"weights to 256", 257, 1, 1},
                 {"weights to 2^32", 5, 1, 1 << 30},  {"weights to 2^26", 64, 21, 1}, {"weights in tenths", 30, 1, 0.1},
                 {"weights of any size", 9, 60, 1e-9}};
    const uint32_t kind = BELOW(GG_LENGTH(kinds));
    graph->weights = calloc(graph->rows.count + 1, sizeof *graph->weights);
    for (size_t i = 0; i < graph->rows.count; i++) {
        const double value = BELOW(kinds[kind].values) * kinds[kind].unit;
        graph->weights[i] = ldexp(value, (int)BELOW(kinds[kind].octaves));
    }
    graph->duplicates = ONE_IN(2) ? GG_DUPLICATES_BY_USE : (gg_duplicates)BELOW(GG_DUPLICATES_FIRST + 1);
    describe(graph, kinds[kind].name);
}

void awkward_draw(awkward *graph, uint64_t *seed) {
    *graph = (awkward){.rows = shape_new("an awkward graph", draw_vertices(seed))};
    const uint32_t vertices = graph->rows.vertices;
    graph->personalization = calloc(vertices + 1, sizeof *graph->personalization);
    graph->direction = ONE_IN(2) ? GG_DIRECTED : GG_UNDIRECTED;
    (void)snprintf(graph->description, sizeof graph->description, "%u vertices, %s", vertices,
                   graph->direction == GG_DIRECTED ? "directed" : "undirected");
    for (uint32_t count = vertices == 0 || ONE_IN(40) ? 0 : ONE_OF(uint32_t, 1, 1, 2, 2, 3, 4); count > 0; count--)
        draw_motif(graph, seed);
    if (graph->rows.count > 0 && ONE_IN(3))
        repeat_rows(graph, seed);
    if (graph->rows.count > 0 && ONE_IN(2))
        renumber(graph, seed);
    if (!ONE_IN(3))
        weigh(graph, seed);
}

void awkward_release(awkward *graph) {
    free(graph->rows.rows);
    free(graph->weights);
    free(graph->personalization);
}

/* Most have an arc to follow. */
static void draw_sources(any_question *question, awkward *graph, uint64_t *seed) {
    const shape *rows = &graph->rows;
    question->sources = graph->sources;
    question->source_count = rows->vertices > 0 ? ONE_OF(size_t, 0, 1, 1, 2, AWKWARD_MOST_SOURCES) : 0;
    for (size_t i = 0; i < question->source_count; i++)
        graph->sources[i] = rows->count > 0 && !ONE_IN(5) ? rows->rows[BELOW(rows->count)][0] : BELOW(rows->vertices);
}

static void draw_search(any_question *question, awkward *graph, uint64_t *seed) {
    draw_sources(question, graph, seed);
    question->parents = ONE_IN(2);
    question->limited = ONE_IN(4);
    question->limit = ONE_OF(double, 0, 1, 2, 3, 10, 63, 64, 65);
    if (question->algorithm == GG_ALGORITHM_SSSP && graph->weights)
        question->limit *= graph->weights[BELOW(graph->rows.count + 1)];
}

static void draw_betweenness(any_question *question, awkward *graph, uint64_t *seed) {
    draw_sources(question, graph, seed);
    question->normalize = ONE_IN(2);
    if (question->source_count > 0 && ONE_IN(2))
        return;
    question->source_count = 0;
    question->seed = BELOW(1000);
    if (graph->rows.vertices > MOST_FOR_ALL_SOURCES || ONE_IN(2))
        question->samples = graph->rows.count > 4096 ? 3 : ONE_OF(uint64_t, 1, 7, 33);
}

static void draw_steps(any_question *question, const awkward *graph, uint64_t *seed) {
    question->weighted = graph->weights && !ONE_IN(3);
    question->iterations = ONE_IN(2) ? 1 + BELOW(8) : 0;
    question->max_iterations = ONE_OF(uint32_t, 1, 2, 9, 24);
    question->tolerance = ONE_OF(double, 0, 1.3e-4, 1.3e-2, 0.13);
}

static void draw_pagerank(any_question *question, awkward *graph, uint64_t *seed) {
    const uint32_t vertices = graph->rows.vertices;
    draw_steps(question, graph, seed);
    question->set_damping = ONE_IN(2);
    question->damping = ONE_OF(double, 0, 0.3, 0.5, 0.99, 1) * question->set_damping;
    question->precision =
        (question->iterations || question->tolerance > 0) && ONE_IN(3) ? GG_PRECISION_SINGLE : GG_PRECISION_DOUBLE;
    if (vertices == 0 || !ONE_IN(3))
        return;
    const uint32_t rarity = ONE_OF(uint32_t, 1, 10, 1000);
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        graph->personalization[vertex] = ONE_IN(rarity) ? BELOW(5) : 0;
    graph->personalization[BELOW(vertices)] = 0.7;
    question->personalization = graph->personalization;
}

any_question awkward_question(awkward *graph, gg_algorithm algorithm, uint64_t *seed) {
    any_question question = {.algorithm = algorithm};
    if (algorithm == GG_ALGORITHM_BFS || algorithm == GG_ALGORITHM_SSSP)
        draw_search(&question, graph, seed);
    if (algorithm == GG_ALGORITHM_BETWEENNESS)
        draw_betweenness(&question, graph, seed);
    if (algorithm == GG_ALGORITHM_PAGERANK)
        draw_pagerank(&question, graph, seed);
    if (algorithm == GG_ALGORITHM_KATZ || algorithm == GG_ALGORITHM_EIGENVECTOR)
        draw_steps(&question, graph, seed);
    if (algorithm == GG_ALGORITHM_KATZ)
        question.alpha = ONE_OF(double, 0, 0, 0.0137, 0.137);
    if (algorithm == GG_ALGORITHM_COMMUNITIES)
        question.iterations = ONE_OF(uint32_t, 0, 1, 2, 5, 21);
    return question;
}
