/* Every ordering is a permutation that moves the very graph, is the same on every back end, and changes no answer. */
#include <math.h>
#include <stdlib.h>

#include "core/conformance.h"

static const gg_execution one_cpu = {.struct_size = sizeof one_cpu, .backend = GG_BACKEND_CPU, .threads = 1};

/* False if the method needs a library that this build lacks. */
static bool reorder(gg_graph *graph, const char *method, const gg_execution *execution) {
    const gg_reorder_options options = {
        .struct_size = sizeof options, .execution = execution, .method = method, .parts = 5, .seed = 3};
    gg_error error;
    if (gg_reorder_check(&options, &error) == GG_ERROR_IO)
        return false;
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error);
    ck_assert_str_eq(gg_graph_order(graph)->method, method);
    ck_assert_int_eq(gg_graph_order(graph)->backend, execution->backend);
    return true;
}

static gg_vertex position_of(const gg_graph *graph, gg_vertex vertex) {
    return gg_graph_order(graph)->positions ? gg_graph_order(graph)->positions[vertex] : vertex;
}

static void assert_same_order(const gg_graph *graph, const gg_graph *twin, const char *name) {
    const uint64_t vertices = gg_graph_describe(graph)->vertices;
    bool *taken = calloc(vertices + 1, sizeof *taken);
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        const gg_vertex position = position_of(graph, vertex);
        if (position >= vertices || taken[position] || position != position_of(twin, vertex))
            ck_abort_msg("%s, %s: vertex %u is at %u", name, gg_graph_order(graph)->method, vertex, position);
        taken[position] = true;
    }
    free(taken);
}

enum { SIDE = 7 };

typedef struct measures {
    gg_locality locality;
    uint64_t cells[SIDE * SIDE];
} measures;

static measures measure(gg_graph *graph, const gg_execution *execution) {
    measures found = {.locality.struct_size = sizeof found.locality};
    gg_error error;
    const gg_locality_options options = {sizeof options, execution, found.cells, SIDE};
    ASSERT_OK(gg_graph_locality(&found.locality, graph, &options, &error), error);
    return found;
}

static void assert_measures(gg_graph *graph, const shape *rows) {
    size_t count = 0;
    uint64_t *arcs = shape_arcs(&count, rows, gg_graph_order(graph)->positions, !gg_graph_describe(graph)->directed);
    measures expected = {0};
    for (size_t i = 0; i < count; i++) {
        const long from = (long)(arcs[i] >> 32);
        const long to = (long)(arcs[i] & UINT32_MAX);
        const long previous = i > 0 && (long)(arcs[i - 1] >> 32) == from ? (long)(arcs[i - 1] & UINT32_MAX) : from;
        bool is_new = true;
        for (size_t j = i / 32 * 32; j < i; j++)
            is_new &= (long)(arcs[j] & UINT32_MAX) / 8 != to / 8;
        expected.locality.bandwidth = (uint64_t)fmax((double)expected.locality.bandwidth, (double)labs(from - to));
        expected.locality.mean_log_gap += log2(1 + (double)labs(to - previous)) / (double)count;
        expected.locality.warp_sectors += is_new / ceil((double)count / 32);
        expected.cells[from * SIDE / rows->vertices * SIDE + to * SIDE / rows->vertices]++;
    }
    const measures found = measure(graph, &conformance_execution);
    ck_assert_uint_eq(found.locality.bandwidth, expected.locality.bandwidth);
    ck_assert_double_eq_tol(found.locality.mean_log_gap, expected.locality.mean_log_gap, 1e-3);
    ck_assert_double_eq_tol(found.locality.warp_sectors, expected.locality.warp_sectors, 1e-6);
    ck_assert_mem_eq(found.cells, expected.cells, sizeof found.cells);
    free(arcs);
}

static char *text_of(gg_graph *graph) {
    gg_error error;
    ASSERT_OK(gg_graph_write(graph, test_path("written.mtx"), NULL, &error), error);
    return test_read(test_path("written.mtx"));
}

static gg_result *run(gg_graph *graph, gg_algorithm algorithm, const char *strategy, const gg_execution *execution) {
    const gg_graph_info *info = gg_graph_describe(graph);
    const gg_vertex sources[] = {(gg_vertex)info->vertices / 2, 0};
    double *teleport = calloc(info->vertices + 1, sizeof *teleport);
    for (gg_vertex vertex = 0; vertex < info->vertices; vertex++)
        teleport[vertex] = 3 - vertex % 4;
    const gg_bfs_options search = {sizeof search, execution, strategy, sources, info->directed ? 2 : 0, true, false, 0};
    const gg_pagerank_options ranking = {.struct_size = sizeof ranking,
                                         .execution = execution,
                                         .strategy = strategy,
                                         .iterations = 2,
                                         .weighted = info->weighted,
                                         .personalization = info->directed ? teleport : NULL};
    const gg_components_options labelling = {sizeof labelling, execution, strategy};
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(algorithm == GG_ALGORITHM_BFS        ? gg_bfs(&result, graph, &search, &error)
              : algorithm == GG_ALGORITHM_PAGERANK ? gg_pagerank(&result, graph, &ranking, &error)
                                                   : gg_components(&result, graph, &labelling, &error),
              error);
    free(teleport);
    return result;
}

/* `plain` was never reordered, so the verifier sees none of the code under test. `turn` picks the strategies. */
static void assert_answers(gg_graph *graph, gg_graph *plain, size_t turn) {
    for (gg_algorithm algorithm = GG_ALGORITHM_BFS; algorithm <= GG_ALGORITHM_COMPONENTS; algorithm++) {
        size_t strategies = 1;
        while (conformance_strategy(algorithm, strategies))
            strategies++;
        gg_result *result =
            run(graph, algorithm, conformance_strategy(algorithm, turn % strategies), &conformance_execution);
        gg_error error;
        ASSERT_OK(gg_result_verify(result, plain, NULL, &error), error);
        ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
        if (algorithm == GG_ALGORITHM_BFS && !gg_graph_describe(graph)->directed)
            ck_assert_uint_eq(gg_bfs_answer_of(result)->sources[0], gg_graph_describe(plain)->max_degree_vertex);
        if (algorithm == GG_ALGORITHM_PAGERANK) {
            gg_result *reference = run(plain, algorithm, "serial", &one_cpu);
            const double *expected = gg_pagerank_answer_of(reference)->ranks;
            for (size_t vertex = 0; vertex < gg_graph_describe(graph)->vertices; vertex++)
                if (!(fabs(gg_pagerank_answer_of(result)->ranks[vertex] - expected[vertex]) <=
                      1e-10 * expected[vertex]))
                    ck_abort_msg("%s: vertex %zu has another rank", gg_graph_order(graph)->method, vertex);
            gg_result_free(reference);
        }
        gg_result_free(result);
    }
}

START_TEST(changes_only_the_layout) {
    const shape rows = shape_at(_i / 2);
    const int variant = _i % 2 + 2 * ((_i / 2 + _i) % 2);
    const bool weights = _i % 3 == 0;
    gg_graph *plain = conformance_load(&rows, variant, weights);
    gg_graph *twin = conformance_load(&rows, variant, false);
    gg_graph *graph = conformance_load(&rows, variant, weights);
    char *expected = text_of(plain);
    gg_result_free(
        run(graph, GG_ALGORITHM_PAGERANK, NULL, &conformance_execution)); /* which leaves its own numbering */
    for (size_t i = 0; gg_ordering_at(i); i++) {
        if (!reorder(graph, gg_ordering_at(i)->name, &conformance_execution))
            continue;
        reorder(twin, "identity", &one_cpu);
        reorder(twin, gg_ordering_at(i)->name, &one_cpu);
        assert_same_order(graph, twin, rows.name);
        assert_measures(graph, &rows);
        assert_answers(graph, plain, i + (size_t)_i);
    }
    char *written = text_of(graph);
    ck_assert_msg(strcmp(written, expected) == 0, "%s has other edges or weights", rows.name);
    free(written);
    free(expected);
    free(rows.rows);
    gg_graph_free(graph);
    gg_graph_free(twin);
    gg_graph_free(plain);
}
END_TEST

static void assert_sorted(gg_graph *graph, const char *method, const long *keys) {
    reorder(graph, method, &conformance_execution);
    const uint64_t vertices = gg_graph_describe(graph)->vertices;
    gg_vertex *occupants = calloc(vertices, sizeof *occupants);
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        occupants[position_of(graph, vertex)] = vertex;
    for (size_t i = 1; i < vertices; i++) {
        const gg_vertex a = occupants[i - 1];
        const gg_vertex b = occupants[i];
        if (keys[a] > keys[b] || (keys[a] == keys[b] && a > b))
            ck_abort_msg("%s puts %u before %u", method, a, b);
    }
    free(occupants);
}

START_TEST(sorts_by_the_symmetric_pattern) {
    const shape rows = shape_at(_i / 2);
    gg_graph *graph = conformance_load(&rows, _i, false);
    size_t count = 0;
    uint64_t *arcs = shape_arcs(&count, &rows, NULL, true);
    long *keys = calloc(rows.vertices, sizeof *keys);
    long total = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_loop = arcs[i] >> 32 == (arcs[i] & UINT32_MAX);
        keys[arcs[i] >> 32] -= !is_loop;
        total += !is_loop;
    }
    assert_sorted(graph, "degree", keys);
    for (gg_vertex vertex = 0; vertex < rows.vertices; vertex++)
        keys[vertex] = -keys[vertex] * rows.vertices <= total;
    assert_sorted(graph, "hub-cluster", keys);
    for (gg_vertex vertex = 0; vertex < rows.vertices; vertex++)
        keys[vertex] = (long)count;
    for (size_t i = count; i-- > 0;)
        if (arcs[i] >> 32 != (arcs[i] & UINT32_MAX))
            keys[arcs[i] & UINT32_MAX] = (long)i;
    assert_sorted(graph, "boba", keys);
    assert_measures(graph, &rows);
    free(keys);
    free(arcs);
    free(rows.rows);
    gg_graph_free(graph);
}
END_TEST

START_TEST(orders_an_empty_graph) {
    gg_graph *graph = conformance_load(&(shape){0}, 0, false);
    for (size_t i = 0; gg_ordering_at(i); i++)
        if (reorder(graph, gg_ordering_at(i)->name, &conformance_execution))
            ck_assert_uint_eq(measure(graph, &conformance_execution).locality.bandwidth, 0);
    gg_graph_free(graph);
}
END_TEST

START_TEST(takes_only_a_permutation) {
    gg_graph *graph = conformance_generate("grid", 2, 0, &conformance_execution);
    gg_reorder_options options = {.struct_size = sizeof options, .execution = &conformance_execution};
    gg_error error;
    ck_assert_int_eq(gg_graph_reorder(graph, &options, &error), GG_ERROR_ARGUMENT);
    options.positions = (gg_vertex[]){3, 0, 1, 2};
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error);
    options.positions = gg_graph_order(graph)->positions;
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error);
    options.positions = (gg_vertex[]){1, 0, 1, 2};
    ck_assert_int_eq(gg_graph_reorder(graph, &options, &error), GG_ERROR_VALUE);
    ASSERT_HAS(error.message, "vertex 3 has position 1, which is taken");
    options.positions = (gg_vertex[]){1, 2, 3, 4};
    ck_assert_int_eq(gg_graph_reorder(graph, &options, &error), GG_ERROR_VALUE);
    ASSERT_HAS(error.message, "vertex 4 has position 4, which is too large");
    ck_assert_str_eq(gg_graph_order(graph)->method, "given");
    ck_assert_uint_eq(position_of(graph, 0), 3);
    ck_assert_uint_eq(measure(graph, &conformance_execution).locality.bandwidth, 3);
    gg_graph_free(graph);
}
END_TEST

static bool count_down(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase, (void)done, (void)total;
    return --*(int *)user > 0;
}

START_TEST(stays_usable_wherever_it_is_cancelled) {
    gg_graph *plain = conformance_generate("kron", 8, 0, &one_cpu);
    gg_graph *graph = conformance_generate("kron", 8, 0, &conformance_execution);
    int left = 0;
    gg_execution watched = conformance_execution;
    watched.progress = count_down;
    watched.progress_user = &left;
    const gg_reorder_options options = {.struct_size = sizeof options, .execution = &watched, .method = "degree"};
    int allowed = 0;
    for (gg_status status = GG_ERROR_CANCELLED; status != GG_OK;) {
        ck_assert_int_eq(status, GG_ERROR_CANCELLED);
        reorder(graph, "random", &conformance_execution);
        left = ++allowed;
        status = gg_graph_reorder(graph, &options, NULL);
        assert_answers(graph, plain, 0);
    }
    ck_assert_int_gt(allowed, 3);
    gg_graph_free(graph);
    gg_graph_free(plain);
}
END_TEST

/* Large enough that copies pass through the ring, and that shared memory holds only some of the vertices. */
START_TEST(orders_large_graphs) {
    static const char *const methods[] = {"random", "degree"};
    const char *kind = _i ? "grid" : "kron";
    const uint32_t scale = conformance_execution.backend == GG_BACKEND_CUDA ? 21 : 16;
    gg_graph *plain = conformance_generate(kind, scale, 1, &one_cpu);
    gg_graph *twin = conformance_generate(kind, scale, 1, &one_cpu);
    gg_graph *graph = conformance_generate(kind, scale, 1, &conformance_execution);
    for (size_t i = 0; i < 2; i++) {
        reorder(graph, methods[i], &conformance_execution);
        reorder(twin, methods[i], &one_cpu);
        assert_same_order(graph, twin, kind);
        const measures found[] = {measure(graph, &conformance_execution), measure(twin, &one_cpu)};
        ck_assert_mem_eq(found[0].cells, found[1].cells, sizeof found->cells);
        ck_assert_uint_eq(found[0].locality.bandwidth, found[1].locality.bandwidth);
        ck_assert_double_eq(found[0].locality.mean_log_gap, found[1].locality.mean_log_gap);
        ck_assert_double_eq(found[0].locality.warp_sectors, found[1].locality.warp_sectors);
        assert_answers(graph, plain, i + 2);
    }
    gg_graph_free(graph);
    gg_graph_free(twin);
    gg_graph_free(plain);
}
END_TEST

void conformance_add_reorder(TCase *small, TCase *large) {
    tcase_add_loop_test(small, sorts_by_the_symmetric_pattern, 0, 2 * shape_count);
    tcase_add_test(small, orders_an_empty_graph);
    tcase_add_test(small, takes_only_a_permutation);
    tcase_add_loop_test(small, changes_only_the_layout, 0, 2 * shape_count);
    tcase_add_test(large, stays_usable_wherever_it_is_cancelled);
    tcase_add_loop_test(large, orders_large_graphs, 0, 2);
}
