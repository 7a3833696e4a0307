/* The snapshots in snapshots/ were made by the writer of their version. They are never made again: every later release
 * has to read them as they are. */
#include <limits.h>
#include <unistd.h>

#include "loaders/snapshots.h"

static const struct {
    const char *name, *content;
} files[] = {
    {"v1-empty", "directed, 32 bits, 0 edges, 0 loops, 0 duplicates, 0 weightless\n"},
    {"v1-counting", "undirected symmetric, 32 bits, 3 edges, 1 loops, 2 duplicates, 0 weightless\n"
                    "1: 1 3\n2: 0\n3:\n4: 0 3\n"},
    {"v1-sparse", "directed one-way, 64 bits, 3 edges, 0 loops, 1 duplicates, 1 weightless\n"
                  "-7: 1=2.5/0.5 2=-4/-4\n5: 2=1/1\n9000000000:\n"},
    {"v1-text", "directed, 32 bits, 3 edges, 0 loops, 1 duplicates, 0 weightless\n"
                "007: 2=9\nAnn Lee: 0=0\nZo\xC3\xAB: 1=0.25\n"},
    {"v1-bipartite", "undirected symmetric bipartite, 32 bits, 3 edges, 0 loops, 0 duplicates, 0 weightless\n"
                     "L:5: 2=1 3=2\nL:18446744073709551615: 3=3\nR:tea: 0=1\nR:teapot: 0=2 1=3\n"},
    {"v1-ordered", "undirected symmetric bipartite, 32 bits, 3 edges, 0 loops, 0 duplicates, 0 weightless\n"
                   "R:teapot: 1=3 2=2\nL:7: 0=3\nL:5: 0=2 3=1\nR:tea: 2=1\n"},
};

static const gg_load_options everything = {.struct_size = sizeof everything, .any_weights = true};

typedef struct image {
    size_t length;
    unsigned char bytes[2048];
} image;

static image image_at(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot open %s", path);
    image out = {0};
    out.length = fread(out.bytes, 1, sizeof out.bytes, file);
    ck_assert(out.length < sizeof out.bytes && fclose(file) == 0);
    return out;
}

static image committed(const char *name) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s.ggr", SNAPSHOTS, name);
    return image_at(path);
}

static gg_status load(gg_graph **out, const image *file, size_t length, bool piped, gg_error *error) {
    if (!piped) {
        (void)unlink(test_path("a.ggr")); /* overwriting would wait for the disk */
        return gg_graph_load(out, test_file_bytes("a.ggr", file->bytes, length), &everything, error);
    }
    int ends[2];
    ck_assert(pipe(ends) == 0 && write(ends[1], file->bytes, length) == (ssize_t)length && close(ends[1]) == 0);
    ck_assert(dup2(ends[0], STDIN_FILENO) == STDIN_FILENO && close(ends[0]) == 0);
    return gg_graph_load(out, "-", &everything, error);
}

static void assert_refused(const image *file, size_t length, bool piped, const char *words) {
    gg_graph *graph = NULL;
    gg_error error;
    ck_assert_int_eq(load(&graph, file, length, piped, &error), GG_ERROR_FORMAT);
    ck_assert_ptr_null(graph);
    ASSERT_HAS(error.message, piped ? "standard input: " : "a.ggr: ");
    ASSERT_HAS(error.message, words);
}

START_TEST(opens_with_its_whole_content) {
    const image file = committed(files[_i / 2].name);
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(load(&graph, &file, file.length, _i % 2, &error), error);
    char *content = content_of(graph);
    ck_assert_str_eq(content, files[_i / 2].content);
    ck_assert_str_eq(graph->info.format, "ggr");
    free(content);
    gg_graph_free(graph);
}
END_TEST

START_TEST(is_written_onto_itself_as_the_same_bytes) {
    const image file = committed(files[_i].name);
    gg_graph *graph = NULL;
    gg_error error;
    ASSERT_OK(load(&graph, &file, file.length, false, &error), error);
    ASSERT_OK(gg_graph_write(graph, test_path("a.ggr"), NULL, &error), error);
    const image again = image_at(test_path("a.ggr"));
    ck_assert_mem_eq(&again, &file, sizeof file);
    char *content = content_of(graph);
    ck_assert_str_eq(content, files[_i].content);
    free(content);
    gg_graph_free(graph);
}
END_TEST

START_TEST(is_refused_when_cut_at_any_byte_or_padded) {
    const image file = committed(files[_i / 2].name);
    assert_refused(&file, 0, false, "is empty");
    for (size_t length = 1; length < file.length; length++)
        assert_refused(&file, length, _i % 2, "is cut off");
    assert_refused(&file, file.length + 1, _i % 2, "goes on after");
    assert_refused(&file, file.length + 64, _i % 2, "goes on after");
}
END_TEST

START_TEST(is_refused_with_any_byte_flipped) {
    static const unsigned char flips[] = {0x01, 0x80, 0xFF};
    image file = committed(files[_i / 2].name);
    for (size_t at = 0; at < file.length; at++) {
        for (size_t i = 0; i < GG_LENGTH(flips); i++) {
            file.bytes[at] ^= flips[i];
            assert_refused(&file, file.length, _i % 2, at < 4 ? "the file " : "is damaged");
            file.bytes[at] ^= flips[i];
        }
    }
}
END_TEST

START_TEST(a_negative_weight_is_named_where_it_matters) {
    const image file = committed("v1-sparse");
    gg_graph *graph = NULL;
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(load(&graph, &file, file.length, false, &error), error);
    const gg_pagerank_options ranking = {.struct_size = sizeof ranking, .weighted = true};
    ck_assert_int_eq(gg_pagerank(&result, graph, &ranking, &error), GG_ERROR_VALUE);
    ASSERT_HAS(error.message, "the edge from -7 to 9000000000 has a negative weight");
    gg_graph_free(graph);
    const gg_load_options weighted = {.struct_size = sizeof weighted, .weights = true};
    ck_assert_int_eq(gg_graph_load(&graph, test_path("a.ggr"), &weighted, &error), GG_ERROR_FORMAT);
    ASSERT_HAS(error.message, "a.ggr: the edge from -7 to 9000000000 has a negative weight");
}
END_TEST

Suite *test_suite(void) {
    need_snapshots();
    Suite *suite = suite_create("snapshot files");
    TCase *tests = test_case(suite, "snapshot files");
    tcase_add_loop_test(tests, opens_with_its_whole_content, 0, 2 * GG_LENGTH(files));
    tcase_add_loop_test(tests, is_written_onto_itself_as_the_same_bytes, 0, GG_LENGTH(files));
    tcase_add_loop_test(tests, is_refused_when_cut_at_any_byte_or_padded, 0, 2 * GG_LENGTH(files));
    tcase_add_loop_test(tests, is_refused_with_any_byte_flipped, 0, 2 * GG_LENGTH(files));
    tcase_add_test(tests, a_negative_weight_is_named_where_it_matters);
    return suite;
}
