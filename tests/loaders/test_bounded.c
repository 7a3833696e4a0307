/* A graph that was loaded within a budget is a graph like any other. tests/cli/test_bounded.py has the budgets. */
#include "loaders/snapshots.h"

static void assert_same(const gg_graph *a, const gg_graph *b) {
    char *of_a = content_of(a);
    char *of_b = content_of(b);
    ck_assert_str_eq(of_a, of_b);
    free(of_a);
    free(of_b);
}

START_TEST(it_outlasts_writing_and_reordering) {
    const char *path = test_file("a.el", "10 20 1\n20 30 2\n30 10 3\n30 40 4\n30 40 0.5\n40 40 6\n");
    const gg_execution cpu = {.struct_size = sizeof cpu, .backend = GG_BACKEND_CPU};
    const gg_load_options options = {.struct_size = sizeof options, .execution = &cpu, .weights = true};
    const gg_bounded_options bounds = {.struct_size = sizeof bounds, .memory = 64 << 20, .folder = test_path("")};
    const gg_reorder_options by_degree = {.struct_size = sizeof by_degree, .execution = &cpu, .method = "degree"};
    gg_graph *graphs[2];
    gg_error error;
    ASSERT_OK(gg_graph_load(&graphs[0], path, &options, &error), error);
    ASSERT_OK(gg_graph_load_bounded(&graphs[1], path, &options, &bounds, &error), error);
    for (int round = 0; round < 2; round++) {
        ASSERT_OK(gg_graph_write(graphs[1], test_path("a.ggr"), NULL, &error), error);
        assert_same(graphs[0], graphs[1]);
        ASSERT_OK(gg_graph_reorder(graphs[0], &by_degree, &error), error);
        ASSERT_OK(gg_graph_reorder(graphs[1], &by_degree, &error), error);
    }
    gg_graph_free(graphs[0]);
    gg_graph_free(graphs[1]);
}
END_TEST

Suite *test_suite(void) {
    need_snapshots();
    Suite *suite = suite_create("bounded");
    tcase_add_test(test_case(suite, "bounded"), it_outlasts_writing_and_reordering);
    return suite;
}
