#include "samples.h"

#include <stdio.h>

#include "support/support.h"

const sample samples[] = {
    {"kron", 12, .options = {.weights = true}, .on_gpu = true},
    {"kron", 8, .options = {.wide_index = true, .direction = GG_DIRECTED}, .on_gpu = true},
    {"uniform", 10, .on_gpu = false},
    {"grid", 11, .on_gpu = true},
    {"geometric", 13, .on_gpu = false},
    {"grid", 0, .on_gpu = true},
    {"skewed.el", .options = {.weights = true}, .on_gpu = true},
    {"skewed.el", .options = {.reverse = true, .wide_index = true}, .on_gpu = true},
    {"skewed.el", .options = {.direction = GG_UNDIRECTED}},
    {"skewed.el", .options = {.direction = GG_UNDIRECTED, .weights = true}},
    {"skewed.el", .options = {.direction = GG_UNDIRECTED, .weights = true, .duplicates = GG_DUPLICATES_FIRST}},
    {"skewed.el", .options = {.bipartite = true}},
    {"star.mtx", .on_gpu = true},
    {"star.mtx", .options = {.weights = true, .direction = GG_DIRECTED}},
    {"path.el", .options = {.direction = GG_UNDIRECTED}},
    {"path.el", .on_gpu = false},
    {"pair.el", .on_gpu = true},
    {"edgeless.mtx", .on_gpu = true},
    {"empty.mtx", .on_gpu = true},
    {"words.el", .options = {.weights = true}, .read_whole = true},
    {"triangle.graph", .read_whole = true},
    {"skewed.ggr", .options = {.weights = true}},
    {"skewed.ggr", .options = {.weights = true, .duplicates = GG_DUPLICATES_MIN}},
    {"skewed.ggr", .options = {.weights = true, .duplicates = GG_DUPLICATES_SUM, .wide_index = true}},
    {"skewed.ggr", .options = {.reverse = true}},
    {"skewed.ggr", .options = {.direction = GG_UNDIRECTED}},
    {"skewed.ggr", .options = {.reverse = true, .weights = true}, .read_whole = true},
    {"ordered.ggr", .on_gpu = true},
    {"ordered.ggr", .options = {.weights = true}},
};

const int sample_count = sizeof samples / sizeof *samples;

static FILE *create(const char *name) {
    FILE *file = fopen(test_path(name), "w");
    ck_assert_ptr_nonnull(file);
    return file;
}

/* With gaps in its ids, loops, sinks, weights of 0, repeats in both directions, and small components at the end. */
static void write_skewed(void) {
    FILE *file = create("skewed.el");
    uint64_t state = 1;
    for (int row = 0; row < 12000; row++) {
        const int from = (int)test_random(&state, 1 + test_random(&state, 1 + test_random(&state, 3000)));
        const int to = (int)test_random(&state, 1 + test_random(&state, 3000));
        (void)fprintf(file, "%d %d %g\n", 7 * from - 50, 7 * to - 50, (double)test_random(&state, 4) / 2);
    }
    for (int row = 0; row < 300; row++)
        (void)fprintf(file, "%d %d 1\n", 7 * (int)test_random(&state, 3000) - 49,
                      7 * (int)test_random(&state, 3000) - 49);
    ck_assert_int_eq(fclose(file), 0);
}

/* Two stars with joined hubs. A row has a third of all arcs, and the smaller hub finds the larger only at its row's
 * end. */
static void write_star(void) {
    enum { SMALLER = 1500, HUB = 4500, VERTICES = HUB + 9 };
    FILE *file = create("star.mtx");
    (void)fprintf(file, "%%%%MatrixMarket matrix coordinate pattern symmetric\n%d %d %d\n%d 1\n", VERTICES, VERTICES,
                  HUB - 1, HUB);
    for (int leaf = 2; leaf < HUB; leaf++)
        (void)fprintf(file, "%d %d\n", leaf <= SMALLER ? leaf : HUB, leaf <= SMALLER ? 1 : leaf);
    ck_assert_int_eq(fclose(file), 0);
}

/* It hops from rank to rank. */
static void write_path(void) {
    enum { LENGTH = 257, STRIDE = 100 };
    FILE *file = create("path.el");
    for (int step = 0; step + 1 < LENGTH; step++)
        (void)fprintf(file, "%d %d\n", step * STRIDE % LENGTH, (step + 1) * STRIDE % LENGTH);
    ck_assert_int_eq(fclose(file), 0);
}

static void write_snapshot(const char *name, const sample *of, const char *method) {
    const gg_execution cpu = {.struct_size = sizeof cpu, .backend = GG_BACKEND_CPU};
    const gg_reorder_options order = {.struct_size = sizeof order, .execution = &cpu, .method = method};
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(open_sample(&graph, of, &cpu, &error), error);
    if (method)
        ASSERT_OK(gg_graph_reorder(graph, &order, &error), error);
    ASSERT_OK(gg_graph_write(graph, test_path(name), NULL, &error), error);
    gg_graph_free(graph);
}

void write_samples(void) {
    write_skewed();
    write_star();
    write_path();
    test_file("pair.el", "5 9\n");
    test_file("edgeless.mtx", "%%MatrixMarket matrix coordinate pattern general\n130 130 0\n");
    test_file("empty.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n0 0 0\n");
    test_file("words.el", "1 2 1\n2 3 2\n3 1 1\n3 1 4\n4 5 1\n5 6 1\n6 4 1\n6 seven 3\n");
    test_file("triangle.graph", "4 3\n2 3\n1 3\n1 2\n\n");
    write_snapshot("skewed.ggr", &(sample){"skewed.el", .options = {.weights = true}}, NULL);
    write_snapshot("ordered.ggr", &(sample){"grid", .scale = 9}, "random");
}

gg_status open_sample(gg_graph **out, const sample *which, const gg_execution *execution, gg_error *error) {
    gg_load_options options = which->options;
    options.struct_size = sizeof options;
    options.execution = execution;
    if (strchr(which->name, '.'))
        return gg_graph_load(out, test_path(which->name), &options, error);
    const gg_generate_options generated = {.struct_size = sizeof generated,
                                           .execution = execution,
                                           .kind = which->name,
                                           .scale = which->scale,
                                           .direction = options.direction,
                                           .weights = options.weights,
                                           .wide_index = options.wide_index};
    return gg_graph_generate(out, &generated, error);
}
