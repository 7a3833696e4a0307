/* Merging the weights of rows into those of arcs, and reading weights of vertices through the API. */
#include <gpugraph/gpugraph.h>

#include <math.h>

#include "api/graph.h"
#include "cpu/store.h"
#include "cpu/weights.h"
#include "support/support.h"

typedef struct row {
    gg_vertex from, to;
    double weight;
} row;

/* Builds and weighs the rows, listed in blocks of `block_rows`. The caller releases `*csr`. */
static gg_status weigh_by(gg_merging *merging, gg_csr *csr, uint32_t vertices, const row *rows, size_t count,
                          gg_recipe recipe, size_t block_rows, const gg_job *job) {
    gg_edge_list list;
    ck_assert_int_eq(gg_edge_list_init(&list, gg_divide_up(count, block_rows), job), GG_OK);
    list.vertices = vertices;
    for (size_t i = 0; i < count; i++) {
        gg_edge_block *block = &list.blocks[i / block_rows];
        if (i % block_rows == 0) {
            (void)gg_edge_list_reserve(&list, i / block_rows, gg_min(block_rows, count - i), 0);
            block->weights = gg_arena_take(list.arenas, block->count * sizeof(double));
        }
        block->edges[i % block_rows] = (gg_edge){rows[i].from, rows[i].to};
        block->weights[i % block_rows] = rows[i].weight;
    }
    const gg_status status = gg_cpu_build_weighted(csr, merging, &list, &recipe, job);
    gg_edge_list_release(&list);
    return status;
}

static gg_status weigh(gg_csr *csr, uint32_t vertices, const row *rows, size_t count, gg_recipe recipe,
                       size_t block_rows, const gg_job *job) {
    return weigh_by(&(gg_merging){0}, csr, vertices, rows, count, recipe, block_rows, job);
}

static const row few[] = {{0, 1, 2}, {1, 0, 2}, {0, 1, 2}, {1, 0, 5}, {1, 1, 3}, {1, 1, 3}, {2, 0, 0}};

static const struct {
    gg_recipe recipe;
    size_t arcs;
    double weights[5];
} merges[] = {
    {{0}, 4, {4, 7, 6, 0}},
    {{.reverse = true, .wide = true}, 4, {7, 0, 4, 6}},
    {{.mirror = true}, 5, {9, 0, 9, 6, 0}},
    {{.mirror = true, .reverse = true}, 5, {9, 0, 9, 6, 0}},
};

START_TEST(duplicates_add_up_and_mirror_images_do_not) {
    gg_csr csr;
    ck_assert_int_eq(weigh(&csr, 4, few, GG_LENGTH(few), merges[_i].recipe, 3, &(gg_job){.threads = 2}), GG_OK);
    ck_assert_uint_eq(csr.arcs, merges[_i].arcs);
    ck_assert_mem_eq(csr.weights, merges[_i].weights, csr.arcs * sizeof(double));
    gg_csr_release(&csr);
}
END_TEST

static const struct {
    row rows[3];
    bool mirror, mattered;
    double weight, minimum; /* of the first arc; NAN where no minima are kept */
} triples[] = {
    {{{0, 1, 2}, {1, 0, 5}, {1, 1, 3}}, false, false, 2, NAN},
    {{{0, 1, 2}, {1, 0, 2}, {1, 1, 3}}, true, false, 2, NAN},
    {{{0, 1, 0}, {0, 1, 0}, {1, 1, 3}}, false, false, 0, NAN},
    {{{0, 1, 2}, {0, 1, 2}, {1, 1, 3}}, false, true, 4, 2},
    {{{0, 1, -2}, {1, 0, 2}, {1, 1, 3}}, true, true, 0, -2},
    {{{0, 1, -2}, {1, 0, -2}, {1, 0, -2}}, true, true, -4, -2},
    {{{0, 1, -3}, {0, 1, -1}, {0, 1, 1}}, false, true, -3, NAN},
};

START_TEST(minima_are_kept_only_if_they_differ) {
    gg_csr csr;
    gg_merging merging = {0};
    const gg_recipe recipe = {.mirror = triples[_i].mirror};
    ck_assert_int_eq(weigh_by(&merging, &csr, 2, triples[_i].rows, 3, recipe, 2, &(gg_job){.threads = 2}), GG_OK);
    ck_assert(csr.weights[0] == triples[_i].weight && merging.mattered == triples[_i].mattered);
    ck_assert(csr.minima ? csr.minima[0] == triples[_i].minimum : isnan(triples[_i].minimum));
    gg_csr_release(&csr);
}
END_TEST

START_TEST(a_graph_without_edges_gets_an_empty_array) {
    gg_csr csr;
    ck_assert_int_eq(weigh(&csr, (uint32_t)_i, few, 0, (gg_recipe){0}, 1, &(gg_job){.threads = 2}), GG_OK);
    ck_assert(csr.arcs == 0 && csr.weights);
    gg_csr_release(&csr);
}
END_TEST

START_TEST(a_sum_that_overflows_is_refused) {
    const double huge = _i & 2 ? -1e308 : 1e308;
    const row rows[] = {{0, 1, huge}, {0, 1, huge}};
    gg_csr csr;
    gg_error error;
    const gg_job job = {.threads = 1, .error = &error};
    ck_assert_int_eq(weigh(&csr, 2, rows, 2, (gg_recipe){.mirror = _i & 1}, 1, &job), GG_ERROR_LIMIT);
    ASSERT_HAS(error.message, "scale all weights down");
    ck_assert(!csr.weights && !csr.minima);
    gg_csr_release(&csr);
    gg_merging greatest = {.rule = GG_DUPLICATES_MAX};
    ck_assert_int_eq(weigh_by(&greatest, &csr, 2, rows, 2, (gg_recipe){.mirror = _i & 1}, 1, &job), GG_OK);
    ck_assert(csr.weights[0] == huge);
    gg_csr_release(&csr);
}
END_TEST

enum { VERTICES = 3000, ROWS = 150000, KINDS = 6, LEAST = -2 };

/* Rows whose weights are KINDS multiples of `unit`, from LEAST. Low vertices are hubs, with long runs of duplicates. */
static row *random_rows(uint64_t seed, double unit) {
    row *rows = calloc(ROWS, sizeof *rows);
    for (size_t i = 0; i < ROWS; i++) {
        const uint64_t bound = 1 + (((uint64_t)VERTICES - 1) >> (2 * test_random(&seed, 5)));
        rows[i].from = (gg_vertex)test_random(&seed, bound);
        rows[i].to = (gg_vertex)test_random(&seed, bound);
        rows[i].weight = unit * ((double)test_random(&seed, KINDS) + LEAST);
    }
    return rows;
}

static int compare_ends(const void *left, const void *right) {
    const row *a = left;
    const row *b = right;
    return a->from != b->from ? (int)a->from - (int)b->from : (int)a->to - (int)b->to;
}

/* The rows that became one arc. */
typedef struct tally {
    uint32_t counts[2][KINDS]; /* along the arc and against it, by weight */
    bool seen;
    double first;
} tally;

static void count_row(tally *tallies, const gg_csr *csr, gg_vertex from, gg_vertex to, int way, double weight) {
    tally *arc = &tallies[gg_csr_find(csr, from, to)];
    arc->counts[way][(int)weight - LEAST]++;
    arc->first = arc->seen ? arc->first : weight;
    arc->seen = true;
}

static double naive_weight(const tally *arc, gg_duplicates rule) {
    double sum = 0;
    double min = INFINITY;
    double max = -INFINITY;
    for (int kind = 0; kind < KINDS; kind++) {
        const double count = (double)gg_max(arc->counts[0][kind], arc->counts[1][kind]);
        sum += count * (kind + LEAST);
        min = count > 0 ? fmin(min, kind + LEAST) : min;
        max = count > 0 ? kind + LEAST : max;
    }
    return (double[]){sum, sum, min, max, arc->first}[rule];
}

START_TEST(agrees_with_a_naive_merge) {
    const gg_recipe recipe = {.mirror = _i & 1, .reverse = _i & 2, .wide = _i % 3 == 0};
    gg_merging merging = {.rule = (gg_duplicates)(_i / 8)};
    row *rows = random_rows((uint64_t)_i, 1);
    if (_i & 4)
        qsort(rows, ROWS, sizeof *rows, compare_ends);
    gg_csr csr;
    const gg_job job = {.threads = 1 + _i % 3};
    ck_assert_int_eq(weigh_by(&merging, &csr, VERTICES, rows, ROWS, recipe, 999, &job), GG_OK);
    ck_assert(merging.mattered && (csr.minima != NULL) == (merging.rule == GG_DUPLICATES_BY_USE));
    tally *tallies = calloc(csr.arcs, sizeof *tallies);
    for (const row *at = rows; at < rows + ROWS; at++) {
        if (recipe.mirror || !recipe.reverse)
            count_row(tallies, &csr, at->from, at->to, 0, at->weight);
        if (recipe.mirror || recipe.reverse)
            count_row(tallies, &csr, at->to, at->from, 1, at->weight);
    }
    uint64_t wrong = 0;
    for (uint64_t arc = 0; arc < csr.arcs; arc++) {
        wrong += csr.weights[arc] != naive_weight(&tallies[arc], merging.rule);
        wrong += csr.minima && csr.minima[arc] != naive_weight(&tallies[arc], GG_DUPLICATES_MIN);
    }
    ck_assert_uint_eq(wrong, 0);
    gg_csr_release(&csr);
    free(tallies);
    free(rows);
}
END_TEST

static double weight_of(const gg_csr *csr, gg_vertex from, gg_vertex to) {
    uint64_t arc = gg_csr_offset(csr, from);
    while (csr->targets[arc] != to)
        arc++;
    return csr->weights[arc];
}

START_TEST(rounding_depends_on_neither_threads_nor_the_end_of_an_edge) {
    const gg_recipe recipe = {.mirror = _i};
    row *rows = random_rows(7, 0.1);
    gg_csr one;
    gg_csr many;
    ck_assert_int_eq(weigh(&one, VERTICES, rows, ROWS, recipe, ROWS, &(gg_job){.threads = 1}), GG_OK);
    ck_assert_int_eq(weigh(&many, VERTICES, rows, ROWS, recipe, 77, &(gg_job){.threads = 5}), GG_OK);
    ck_assert_mem_eq(one.weights, many.weights, one.arcs * sizeof(double));
    uint64_t unequal = 0;
    for (uint64_t arc = 0; recipe.mirror && arc < one.arcs; arc++)
        unequal += one.weights[arc] != weight_of(&one, one.targets[arc], gg_csr_row_of(&one, arc));
    ck_assert_uint_eq(unequal, 0);
    gg_csr_release(&one);
    gg_csr_release(&many);
    free(rows);
}
END_TEST

START_TEST(loading_takes_the_rule_and_refuses_an_unknown_one) {
    const char *path = test_file("a.el", "1 2 3\n1 2 9\n1 2 2\n");
    static const double expected[] = {14, 14, 2, 9, 3};
    gg_load_options options = {.struct_size = sizeof options, .weights = true};
    gg_graph *graph = NULL;
    gg_error error;
    for (; options.duplicates <= GG_DUPLICATES_FIRST; options.duplicates++) {
        ASSERT_OK(gg_graph_load(&graph, path, &options, &error), error);
        ck_assert(graph->host->csr.weights[0] == expected[options.duplicates]);
        gg_graph_free(graph);
    }
    ck_assert_int_eq(gg_graph_load(&graph, path, &options, &error), GG_ERROR_ARGUMENT);
    ASSERT_HAS(error.message, "no rule 5");
}
END_TEST

START_TEST(pagerank_names_an_edge_of_negative_weight) {
    const char *path = test_file("a.el", "10 20 1\n30 10 1\n30 10 2\n");
    gg_graph *graph = NULL;
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_load(&graph, path, &(gg_load_options){sizeof(gg_load_options), .weights = true}, &error), error);
    (_i ? graph->host->csr.minima : graph->host->csr.weights)[1] = -1;
    const gg_pagerank_options weighted = {.struct_size = sizeof weighted, .weighted = true};
    ck_assert_int_eq(gg_pagerank(&result, graph, &weighted, &error), GG_ERROR_VALUE);
    ASSERT_HAS(error.message, "the edge from 30 to 10 has a negative weight");
    ASSERT_OK(gg_pagerank(&result, graph, NULL, &error), error);
    gg_result_free(result);
    gg_graph_free(graph);
}
END_TEST

START_TEST(weights_of_vertices_go_by_the_users_ids) {
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_load(&graph, test_file("a.el", "% bip\n10 -5\n10 10\n"), NULL, &error), error);
    double weights[3] = {9, 9, 9};
    const char *path = test_file("a.csv", "R:10,2\nL:10\nR:10,0.5\n");
    ASSERT_OK(gg_graph_read_vertex_weights(weights, graph, path, NULL, &error), error);
    ck_assert(weights[0] == 1 && weights[1] == 0 && weights[2] == 2.5);
    path = test_file("a.csv", "10\n");
    ck_assert_int_eq(gg_graph_read_vertex_weights(weights, graph, path, NULL, NULL), GG_ERROR_NO_SUCH_VERTEX);
    ck_assert_int_eq(gg_graph_read_vertex_weights(weights, graph, test_path("absent"), NULL, NULL), GG_ERROR_IO);
    ck_assert_int_eq(gg_graph_read_vertex_weights(weights, graph, NULL, NULL, NULL), GG_ERROR_ARGUMENT);
    gg_graph_free(graph);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("weights");
    TCase *tests = test_case(suite, "weights");
    tcase_add_loop_test(tests, duplicates_add_up_and_mirror_images_do_not, 0, GG_LENGTH(merges));
    tcase_add_loop_test(tests, a_graph_without_edges_gets_an_empty_array, 0, 3);
    tcase_add_loop_test(tests, a_sum_that_overflows_is_refused, 0, 4);
    tcase_add_loop_test(tests, agrees_with_a_naive_merge, 0, 8 * (GG_DUPLICATES_FIRST + 1));
    tcase_add_loop_test(tests, minima_are_kept_only_if_they_differ, 0, GG_LENGTH(triples));
    tcase_add_test(tests, loading_takes_the_rule_and_refuses_an_unknown_one);
    tcase_add_loop_test(tests, pagerank_names_an_edge_of_negative_weight, 0, 2);
    tcase_add_loop_test(tests, rounding_depends_on_neither_threads_nor_the_end_of_an_edge, 0, 2);
    tcase_add_test(tests, weights_of_vertices_go_by_the_users_ids);
    return suite;
}
