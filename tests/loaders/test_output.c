/* What lies under the formats: writing in many pieces, files that change together, and escapes. */
#include "base/document.h"
#include "base/text.h"
#include "writing.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>

enum { VERTICES = 40000, HUB = VERTICES / 3, LONG_ID = 65535 };

/* Random rows, half of them empty, and one so long that several threads share it. */
static gg_csr random_graph(uint64_t seed, bool wide) {
    gg_csr csr = {.vertices = VERTICES, .arcs = (uint64_t)4 * VERTICES, .wide = wide};
    ck_assert_int_eq(gg_csr_allocate(&csr, NULL), GG_OK);
    csr.arcs = 0;
    for (gg_vertex from = 0; from < VERTICES; from++) {
        gg_csr_set_offset(&csr, from, csr.arcs);
        const uint64_t degree = from == HUB ? VERTICES : test_random(&seed, 2) * 3;
        for (uint64_t i = 0; i < degree; i++)
            csr.targets[csr.arcs++] = (gg_vertex)(i * (VERTICES / degree) + test_random(&seed, VERTICES / degree));
    }
    gg_csr_set_offset(&csr, VERTICES, csr.arcs);
    return csr;
}

/* Short ids, but for `run` of the greatest length in the middle. */
static gg_id_map *uneven_ids(uint32_t count, uint32_t run) {
    gg_id_range range = {.count = count, .steps = calloc(count + 1, sizeof(uint64_t))};
    range.text = malloc((size_t)count * 8 + (size_t)run * LONG_ID);
    for (uint32_t i = 0; i < count; i++) {
        const size_t length = i - count / 2 < run ? LONG_ID : 7;
        char *id = memset(range.text + range.steps[i], 'x', length);
        id[sprintf(id, "v%05u", i)] = 'x';
        range.steps[i + 1] = range.steps[i] + length;
    }
    return gg_id_map_of(&range, NULL, NULL);
}

static void print_id(FILE *out, const gg_id_map *ids, gg_vertex vertex, char after) {
    static char id[LONG_ID + 1];
    (void)gg_id_map_spell(ids, vertex, id, sizeof id);
    (void)fprintf(out, "%s%c", id, after);
}

static char *plainly_written(const gg_csr *csr, const gg_id_map *ids, bool lists) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    (void)fputs(lists ? "" : "% asym\n", out);
    for (gg_vertex from = 0; from < csr->vertices; from++) {
        const uint64_t end = gg_csr_offset(csr, from + 1);
        if (lists)
            print_id(out, ids, from, gg_csr_degree(csr, from) ? ' ' : '\n');
        for (uint64_t arc = gg_csr_offset(csr, from); arc < end; arc++) {
            if (!lists)
                print_id(out, ids, from, ' ');
            print_id(out, ids, csr->targets[arc], lists && arc + 1 < end ? ' ' : '\n');
        }
    }
    (void)fclose(out);
    return text;
}

START_TEST(pieces_join_up) {
    const bool lists = _i & 1;
    const bool stream = _i & 2;
    gg_csr csr = random_graph((uint64_t)_i, _i % 3 == 0);
    gg_id_map *ids = _i & 4 ? uneven_ids(VERTICES, 24) : gg_id_map_counting(VERTICES, NULL);
    const char *path = test_file("large", "");
    const int saved = dup(STDOUT_FILENO);
    const int file = open(path, O_WRONLY);
    ck_assert_int_ge(dup2(stream ? file : saved, STDOUT_FILENO), 0);
    const gg_write_request request = {stream ? "-" : path, lists ? "adjacency" : "edges", &csr, ids, true,
                                      .edges = csr.arcs};
    gg_error error;
    ASSERT_OK(gg_write_graph(&request, &(gg_job){.threads = 1 + _i % 5, .error = &error}), error);
    ck_assert(dup2(saved, STDOUT_FILENO) >= 0 && close(saved) == 0 && close(file) == 0);
    char *expected = plainly_written(&csr, ids, lists);
    assert_file(path, expected);
    free(expected);
    gg_id_map_free(ids);
    gg_csr_release(&csr);
}

static atomic_uint pieces;

static gg_piece format_one_long_item(const void *context, gg_piece piece) {
    (void)context;
    pieces++;
    for (; gg_piece_is_open(&piece); piece.next++) {
        const size_t length = piece.next == 12345 ? LONG_ID : 8;
        piece.out = (char *)memset(piece.out, 'x', length) + length;
    }
    return piece;
}

START_TEST(one_long_item_leaves_the_pieces_large) {
    const gg_job job = {.threads = 3};
    const gg_document document = {"", 500000, LONG_ID, format_one_long_item, NULL};
    gg_output file;
    ck_assert_int_eq(gg_output_open(&file, "/dev/null", &job), GG_OK);
    ck_assert_int_eq(gg_output_close(&file, gg_write_document(&file, &document, &job), &job), GG_OK);
    ck_assert_uint_lt(pieces, 100);
}

/* The line of the first vertex holds its own id and `_i` + 4,095 others of the greatest length. */
START_TEST(a_line_too_long_to_read_back_is_noted) {
    enum { COUNT = 8400 };
    gg_csr csr = {.vertices = COUNT, .arcs = 4095 + (uint64_t)_i};
    ck_assert_int_eq(gg_csr_allocate(&csr, NULL), GG_OK);
    for (gg_vertex vertex = 0; vertex <= COUNT; vertex++)
        gg_csr_set_offset(&csr, vertex, vertex ? csr.arcs : 0);
    for (gg_vertex arc = 0; arc < csr.arcs; arc++)
        csr.targets[arc] = COUNT / 2 + arc;
    gg_id_map *ids = uneven_ids(COUNT, 4096);
    gg_write_report report;
    const gg_write_request request = {"/dev/null", "adjacency", &csr, ids, true, csr.arcs, .report = &report};
    ck_assert_int_eq(gg_write_graph(&request, &(gg_job){.threads = 2}), GG_OK);
    ck_assert_int_eq(strstr(report.note, "longer than") != NULL, _i);
    gg_id_map_free(ids);
    gg_csr_release(&csr);
}

static int hidden_files(void) {
    DIR *folder = opendir(test_path("."));
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += strncmp(entry->d_name, ".gpugraph", strlen(".gpugraph")) == 0;
    (void)closedir(folder);
    return count;
}

static bool count_down(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase, (void)done, (void)total;
    return --*(int *)user >= 0;
}

/* A folder appears under the graph's name, so that the very last step fails. */
static bool obstruct(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase, (void)done, (void)total;
    (void)mkdir(user, 0700);
    return true;
}

static void assert_old_files(void) {
    assert_file(test_path("set.gr.ids.csv"), "number,id\nold\n");
    assert_file(test_path("set.gr.vertices.csv"), "vertex\nold\n");
    ck_assert_int_eq(hidden_files(), 0);
}

START_TEST(the_files_change_together_or_not_at_all) {
    const gg_csr csr = {2, 2, false, (uint32_t[]){0, 1, 2}, (gg_vertex[]){1, 0}, .weights = NULL};
    gg_id_map *ids = text_ids(IDS("a", "b"));
    char *path = strdup(test_path("set.gr"));
    const gg_write_request request = {path, NULL, &csr, ids, .edges = 1};
    (void)test_file("set.gr.ids.csv", "number,id\nold\n");
    (void)test_file("set.gr.vertices.csv", "vertex\nold\n");
    ck_assert_int_eq(gg_write_graph(&request, &(gg_job){.threads = 1, .progress = obstruct, .progress_user = path}),
                     GG_ERROR_IO);
    ck_assert_int_eq(rmdir(path), 0);
    assert_old_files();
    int allowed = 0;
    for (int left = 0;
         gg_write_graph(&request, &(gg_job){.threads = 1, .progress = count_down, .progress_user = &left}) != GG_OK;
         left = ++allowed) {
        assert_file(path, NULL);
        assert_old_files();
    }
    ck_assert_int_ge(allowed, 2);
    assert_file(path, "p edge 2 1\ne 1 2\n");
    assert_file(test_path("set.gr.ids.csv"), "number,id\n1,a\n2,b\n");
    assert_file(test_path("set.gr.vertices.csv"), NULL);
    ck_assert_int_eq(hidden_files(), 0);
    free(path);
    gg_id_map_free(ids);
}

START_TEST(a_terminal_gets_only_whole_harmless_characters) {
    const char text[] = "a\n\x9b \xc3\xab\xf0\x9f\x90\x99 \xc0\x9b \xed\xa0\x80 \xe2\x1b\xe2\x82";
    char out[GG_ESCAPE_BYTES * sizeof text];
    *gg_put_printable(out, text, text + strlen(text)) = '\0';
    ck_assert_str_eq(out, "a\\x0a\\x9b \xc3\xab\xf0\x9f\x90\x99 \\xc0\\x9b \\xed\\xa0\\x80 \\xe2\\x1b\\xe2\\x82");
}

START_TEST(the_public_call_fills_as_much_of_a_report_as_there_is) {
    gg_error error;
    gg_graph *graph = NULL;
    const gg_load_options loading = {sizeof loading, .any_weights = true};
    ASSERT_OK(gg_graph_load(&graph, test_file("in.el", "5 7 0.5\n"), &loading, &error), error);
    gg_write_report report = {.vertices = "beyond"};
    const gg_write_options options = {sizeof options, .report = &report, .omit_weights = true};
    ck_assert_int_eq(gg_graph_write(graph, test_path("out.gr"), &options, &error), GG_ERROR_ARGUMENT);
    report.struct_size = offsetof(gg_write_report, vertices);
    ASSERT_OK(gg_graph_write(graph, test_path("out.gr"), &options, &error), error);
    assert_file(test_path("out.gr"), "p sp 2 1\na 1 2 1\n");
    assert_file(report.id_map, "number,id\n1,5\n2,7\n");
    ck_assert(!report.weights && report.struct_size == offsetof(gg_write_report, vertices));
    ck_assert_str_eq(report.vertices, "beyond");
    gg_graph_free(graph);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("output");
    TCase *tests = test_case(suite, "output");
    tcase_add_loop_test(tests, pieces_join_up, 0, 8);
    tcase_add_test(tests, one_long_item_leaves_the_pieces_large);
    tcase_add_loop_test(tests, a_line_too_long_to_read_back_is_noted, 0, 2);
    tcase_add_test(tests, the_files_change_together_or_not_at_all);
    tcase_add_test(tests, a_terminal_gets_only_whole_harmless_characters);
    tcase_add_test(tests, the_public_call_fills_as_much_of_a_report_as_there_is);
    return suite;
}
