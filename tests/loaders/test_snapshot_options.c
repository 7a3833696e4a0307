/* An option gives on a snapshot what it gives on the file that the snapshot came from, or is refused. */
#include <unistd.h>

#include "loaders/snapshot/snapshot.h"
#include "loaders/snapshots.h"

enum { RULES = GG_DUPLICATES_FIRST + 1, MIXES = 3 * 2 * 2 * 2 * RULES };

typedef struct sample {
    const char *opening;
    bool weights, repeats, both_ways;
} sample;

/* Each of 8 kinds of rows is directed, undirected and bipartite. */
static sample sample_at(int index) {
    static const char *const openings[] = {"", "% sym\n", "% bip\n"};
    return (sample){openings[index / 8], index & 1, index & 2, index & 4};
}

static char *put_rows(char *out, sample kind, int from, int to, uint64_t *seed) {
    for (uint64_t copies = kind.repeats ? 1 + test_random(seed, 4) : 1; copies > 0; copies--) {
        out += sprintf(out, "%d %d", from * from - 9, to * to - 9);
        out += kind.weights ? sprintf(out, " %d\n", (int)test_random(seed, 5)) : sprintf(out, "\n");
    }
    return out;
}

static const char *write_rows(sample kind, uint64_t seed) {
    char text[16384];
    char *out = stpcpy(text, kind.opening);
    for (int from = 0; from < 12; from++)
        for (int to = kind.both_ways ? 0 : from; to < 12; to++)
            out = test_random(&seed, 2) ? put_rows(out, kind, from, to, &seed) : out;
    return test_file("rows.el", text);
}

static bool shuffles; /* whether snapshots get an ordering */

static void reorder(gg_graph *graph, const char *method) {
    const gg_reorder_options options = {.struct_size = sizeof options, .method = method};
    gg_error error;
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error);
}

static void convert(const char *from, const gg_load_options *options, const char *to) {
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_load(&graph, from, options, &error), error);
    if (shuffles)
        reorder(graph, "random");
    ASSERT_OK(gg_graph_write(graph, to, NULL, &error), error);
    gg_graph_free(graph);
}

static char *content_at(const char *path, const gg_load_options *options) {
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(gg_graph_load(&graph, path, options, &error), error);
    ck_assert_int_eq(graph->order.positions != NULL, shuffles && graph->snapshot);
    if (graph->order.positions)
        reorder(graph, "identity");
    ck_assert_uint_eq(graph->info.max_degree_vertex, graph->host->census.max_degree_vertex);
    char *content = content_of(graph);
    gg_graph_free(graph);
    return content;
}

/* What the refusal says where only the rows could tell, or NULL. */
static const char *refusal_of(sample kind, gg_duplicates stored, const gg_load_options *options) {
    const gg_duplicates rule = options->duplicates ? options->duplicates : stored;
    const bool merged = kind.repeats || (kind.both_ways && strstr(kind.opening, "sym"));
    const bool joins = !*kind.opening && kind.both_ways && options->direction == GG_UNDIRECTED;
    if (!options->weights)
        return NULL;
    if (!kind.weights)
        return merged && rule <= GG_DUPLICATES_SUM ? "has no weights" : NULL;
    if (merged && rule != stored && (stored || rule > GG_DUPLICATES_MIN))
        return "keeps only the";
    if (joins && (rule == GG_DUPLICATES_FIRST || (merged && rule <= GG_DUPLICATES_SUM)))
        return "cannot be told from a directed snapshot";
    return NULL;
}

static void compare(sample kind, gg_duplicates stored, gg_load_options options) {
    const char *refusal = refusal_of(kind, stored, &options);
    if (refusal) {
        gg_graph *graph = NULL;
        gg_error error;
        ck_assert_int_eq(gg_graph_load(&graph, test_path("rows.ggr"), &options, &error), GG_ERROR_FORMAT);
        ASSERT_HAS(error.message, refusal);
        return;
    }
    char *got = content_at(test_path("rows.ggr"), &options);
    options.duplicates = options.duplicates ? options.duplicates : stored;
    char *expected = content_at(test_path("rows.el"), &options);
    ck_assert_msg(strcmp(got, expected) == 0, "%.900s\nis not\n%.900s", got, expected);
    free(got);
    free(expected);
}

static const gg_execution alone = {.struct_size = sizeof alone, .threads = 1};

START_TEST(every_mix_of_options_agrees_with_the_rows) {
    const sample kind = sample_at(_i / 2);
    shuffles = _i % 2;
    for (gg_duplicates stored = 0; stored < (kind.weights && kind.repeats ? RULES : 1); stored++) {
        gg_load_options options = {sizeof options, &alone, .weights = kind.weights, .duplicates = stored};
        convert(write_rows(kind, (uint64_t)_i / 2), &options, test_path("rows.ggr"));
        for (int mix = 0; mix < MIXES; mix++) {
            options.reverse = mix & 1;
            options.wide_index = mix & 2;
            options.weights = mix & 4;
            options.direction = (gg_direction)(mix / 8 % 3);
            options.duplicates = (gg_duplicates)(mix / 24);
            compare(kind, stored, options);
        }
    }
}
END_TEST

START_TEST(a_graph_of_many_blocks_is_rebuilt_with_its_weights) {
    enum { ROWS = 200000 };
    char *text = calloc(ROWS, 32);
    uint64_t seed = 3;
    for (size_t row = 0, length = 0; row < ROWS; row++) {
        const int from = (int)test_random(&seed, 700);
        const int to = from + (int)test_random(&seed, 700);
        length += (size_t)sprintf(text + length, "%d %d %d\n", from, to, (int)test_random(&seed, 9));
    }
    const gg_execution team = {.struct_size = sizeof team, .threads = 3};
    gg_load_options options = {sizeof options, &team, .weights = true};
    convert(test_file("rows.el", text), &options, test_path("rows.ggr"));
    options.reverse = _i & 1;
    options.direction = _i & 2 ? GG_UNDIRECTED : GG_DIRECTION_FROM_FILE;
    compare((sample){"", true, true, false}, 0, options);
    free(text);
}
END_TEST

START_TEST(ids_of_every_kind_come_back) {
    static const char *const rows[] = {
        "source,target,weight\nAnn Lee,007,-2\n7,Ann Lee,1\n7,Ann Lee,-3\n",
        "% bip\nann tea\nbob tea\nbob ann\n",
        "% bip\n10 tea\n9 tea\n",
        "18446744073709551615 0\n",
        "-9223372036854775808 9223372036854775807\n",
        "-1 0\n0 1\n",
        "%%MatrixMarket matrix coordinate pattern general\n3 3 0\n",
    };
    const gg_load_options options = {.struct_size = sizeof options, .any_weights = true};
    convert(test_file("rows.el", rows[_i]), &options, test_path("rows.ggr"));
    compare((sample){.opening = ""}, 0, options);
}
END_TEST

START_TEST(the_arrays_are_the_files_own) {
    const gg_load_options options = {.struct_size = sizeof options, .weights = true, .reverse = true};
    convert(test_file("rows.el", "% sym\n1 5 2\n"), &options, test_path("rows.ggr"));
    gg_graph *graph = NULL;
    ck_assert_int_eq(gg_graph_load(&graph, test_path("rows.ggr"), &options, NULL), GG_OK);
    const gg_csr *csr = &graph->host->csr;
    const void *arrays[] = {csr->offsets, csr->targets, csr->weights, gg_id_map_side(graph->ids, 0)->steps};
    for (size_t i = 0; i < GG_LENGTH(arrays); i++)
        ck_assert_uint_lt((uintptr_t)arrays[i] - (uintptr_t)graph->snapshot->image, graph->snapshot->image_bytes);
    gg_graph_free(graph);
}
END_TEST

static bool count_down(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase, (void)done, (void)total;
    return (*(int *)user)-- > 0;
}

START_TEST(cancelling_at_any_report_leaves_no_file) {
    gg_load_options options = {.struct_size = sizeof options, .weights = true, .reverse = true};
    convert(test_file("rows.el", "1 5 2\n1 5 3\n5 9 1\n"), &options, test_path("rows.ggr"));
    int allowed = 0;
    for (gg_status status = GG_ERROR_CANCELLED; status != GG_OK; allowed++) {
        int left = allowed;
        const gg_execution execution = {sizeof execution, .progress = count_down, .progress_user = &left};
        const gg_write_options writing = {.struct_size = sizeof writing, .execution = &execution};
        options.execution = &execution;
        gg_graph *graph = NULL;
        status = gg_graph_load(&graph, test_path("rows.ggr"), &options, NULL);
        if (status == GG_OK)
            status = gg_graph_write(graph, test_path("copy.ggr"), &writing, NULL);
        gg_graph_free(graph);
        ck_assert_int_eq(status, left < 0 ? GG_ERROR_CANCELLED : GG_OK);
        ck_assert_int_eq(access(test_path("copy.ggr"), F_OK) == 0, status == GG_OK);
    }
    ck_assert_int_gt(allowed, 20);
}
END_TEST

START_TEST(a_large_snapshot_is_searched_on_the_cpu_and_ranked_on_the_gpu) {
    gg_call call = {.job.threads = _i ? 16 : 2};
    gg_choice choice;
    gg_choose_by_cost(&choice, &call, (gg_load){.work = GG_WORK_UPLOAD, .arcs = 521000000});
    ck_assert_int_eq(choice.backend, GG_BACKEND_CPU);
    call.execution.purpose = GG_ALGORITHM_PAGERANK;
    gg_choose_by_cost(&choice, &call, (gg_load){.work = GG_WORK_UPLOAD, .arcs = 521000000});
    ck_assert_int_eq(choice.backend, GG_BACKEND_CUDA);
}
END_TEST

Suite *test_suite(void) {
    need_snapshots();
    Suite *suite = suite_create("snapshot options");
    TCase *tests = test_case(suite, "snapshot options");
    tcase_add_loop_test(tests, every_mix_of_options_agrees_with_the_rows, 0, 2 * 24);
    tcase_add_loop_test(tests, a_graph_of_many_blocks_is_rebuilt_with_its_weights, 0, 4);
    tcase_add_loop_test(tests, ids_of_every_kind_come_back, 0, 7);
    tcase_add_test(tests, the_arrays_are_the_files_own);
    tcase_add_test(tests, cancelling_at_any_report_leaves_no_file);
    tcase_add_loop_test(tests, a_large_snapshot_is_searched_on_the_cpu_and_ranked_on_the_gpu, 0, 2);
    return suite;
}
