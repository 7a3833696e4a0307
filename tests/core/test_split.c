/* Heads and tails hold every arc of a graph once, wherever they are split and however they are cut into chunks. */
#include <stdlib.h>

#include "graph/split.h"
#include "support/support.h"

enum { VERTICES = 40000, HUB_DEGREE = 70000 };

static const gg_job job = {.threads = 3};

/* A target is the number of its arc, and so is its weight. */
static gg_store make_store(bool wide) {
    gg_store store = {.csr = {.vertices = VERTICES, .wide = wide}, .census.max_degree = HUB_DEGREE};
    gg_csr *csr = &store.csr;
    csr->offsets = calloc(VERTICES + 1, sizeof(uint64_t));
    for (gg_vertex vertex = 0; vertex < VERTICES; vertex++) {
        csr->arcs += vertex == 777 ? HUB_DEGREE : vertex % 1000 < 300 ? 0 : vertex * 31 % 11;
        gg_csr_set_offset(csr, vertex + 1, csr->arcs);
    }
    csr->targets = malloc(csr->arcs * sizeof *csr->targets);
    csr->weights = malloc(csr->arcs * sizeof *csr->weights);
    for (gg_vertex arc = 0; arc < csr->arcs; arc++)
        csr->weights[arc] = csr->targets[arc] = arc;
    return store;
}

static void assert_gathers(gg_selection *selection, uint32_t take, uint64_t chunk) {
    const gg_csr *graph = selection->graph;
    selection->layout.offsets = calloc(VERTICES + 1, sizeof(uint64_t));
    gg_lay_out(selection, take, &job);
    const uint64_t arcs = selection->layout.arcs;
    gg_vertex *targets = calloc(arcs + 1, sizeof *targets);
    double *weights = calloc(arcs + 1, sizeof *weights);
    for (uint64_t at = 0; at < arcs; at += chunk)
        gg_gather(targets + at, weights + at, selection, at, gg_min(at + chunk, arcs), &job);
    uint64_t at = 0;
    uint64_t wrong = 0;
    for (uint32_t i = 0; i < selection->layout.vertices; i++) {
        const gg_vertex row = selection->rows ? selection->rows[i] : i;
        const uint64_t first = gg_csr_offset(graph, row) + selection->skip;
        wrong += gg_csr_offset(&selection->layout, i) != at;
        for (uint64_t arc = first; arc < gg_csr_offset(graph, row + 1) && arc - first < take; arc++, at++)
            wrong += at >= arcs || targets[at] != arc || weights[at] != (double)arc;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(at, arcs);
    free(targets);
    free(weights);
    free(selection->layout.offsets);
}

START_TEST(heads_and_tails_make_the_graph) {
    static const uint32_t heads[] = {0, 1, 6, 10, GG_LONGEST_HEAD};
    gg_store store = make_store(_i % 2);
    gg_split *splits = NULL;
    size_t count = 0;
    ck_assert_int_eq(gg_list_splits(&splits, &count, &store, &job), GG_OK);
    ck_assert_uint_eq(count, GG_LONGEST_HEAD + 1);
    const gg_split split = splits[heads[_i / 2]];
    const uint64_t chunk = _i % 3 ? 100000 : 7;
    gg_selection kept = {.graph = &store.csr, .layout.vertices = VERTICES};
    gg_selection sent = {&store.csr, malloc(split.long_rows * sizeof(gg_vertex)), split.head,
                         (gg_csr){.vertices = split.long_rows, .wide = store.csr.wide}};
    gg_list_long_rows(sent.rows, &store.csr, split.head, &job);
    assert_gathers(&kept, split.head, chunk);
    assert_gathers(&sent, UINT32_MAX, chunk);
    ck_assert_uint_eq(kept.layout.arcs, split.head_arcs);
    ck_assert_uint_eq(kept.layout.arcs + sent.layout.arcs, store.csr.arcs);
    free(sent.rows);
    free(splits);
    gg_csr_release(&store.csr);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("split");
    tcase_add_loop_test(test_case(suite, "split"), heads_and_tails_make_the_graph, 0, 10);
    return suite;
}
