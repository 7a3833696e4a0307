/* However a file is cut, its parts have to add up to what the whole reader gives: rows, notes and faults. */
#include <sys/stat.h>
#include <unistd.h>

#include "loaders/parts.h"
#include "loaders/reading.h"
#include "loaders/snapshot/snapshot.h"
#include "loaders/snapshots.h"

enum { MOST_PARTS = 40 };

typedef struct split {
    uint32_t count;
    gg_file_part parts[MOST_PARTS];
    gg_part_tally tallies[MOST_PARTS];
    const char *obstacle;
    gg_error error;
    gg_job job;
} split;

static split all;

static gg_status read_parts(const gg_read_request *request, uint32_t count) {
    all.count = count;
    all.job = (gg_job){.threads = 1, .error = &all.error};
    for (uint32_t i = 0; i < count; i++) {
        gg_read_part(&all.parts[i], request, i, count, &all.job);
        all.tallies[i] = all.parts[i].tally;
    }
    const gg_status status = gg_join_parts(&all.parts[0], all.tallies, &all.obstacle, &all.job);
    for (uint32_t i = 1; i < count; i++)
        ck_assert_int_eq(gg_join_parts(&all.parts[i], all.tallies, &all.obstacle, &all.job), status);
    return status;
}

static void release_parts(void) {
    for (uint32_t i = 0; i < all.count; i++)
        gg_file_part_release(&all.parts[i]);
}

static void renumber_parts(void) {
    gg_id_range sides[MOST_PARTS][2] = {0};
    for (uint32_t i = 0; i < all.count; i++)
        for (uint32_t other = 0; other < 2 * all.count; other++)
            ASSERT_OK(gg_unite_ids(&sides[i][other % 2],
                                   gg_id_map_side(all.parts[other / 2].reading.ids, (int)other % 2), &all.error),
                      all.error);
    for (uint32_t i = 0; i < all.count; i++)
        ASSERT_OK(gg_renumber_part(&all.parts[i], sides[i], &all.job), all.error);
}

static void list_rows(FILE *out, const gg_reading *reading) {
    for (size_t i = 0; i < reading->edges.block_count; i++) {
        const gg_edge_block block = reading->edges.blocks[i];
        for (size_t row = 0; row < block.count; row++)
            (void)fprintf(out, "%u>%u=%g ", block.edges[row].from, block.edges[row].to,
                          block.weights ? block.weights[row] : -99);
    }
}

/* What one reading says of the file, and then the rows of that reading or of all parts. */
static char *describe(const gg_reading *reading, bool parts) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    char *ids = spell_ids(reading->ids, reading->edges.vertices);
    (void)fprintf(out, "%s %d %d %d%d %d %" PRIu64 " [%s] [%s] [%s] [%s] ", reading->format, reading->direction,
                  reading->bipartite, reading->rises, reading->falls, reading->weighted, reading->weightless_rows,
                  reading->warning.message, reading->detected.notes, reading->detected.columns, ids);
    free(ids);
    for (uint32_t i = 0; i < (parts ? all.count : 1); i++)
        list_rows(out, parts ? &all.parts[i].reading : reading);
    ck_assert_int_eq(fclose(out), 0);
    return text;
}

static void assert_same_reading(const gg_reading *whole) {
    ck_assert_ptr_null(all.obstacle);
    if (all.parts[0].local_ids)
        renumber_parts();
    char *expected = describe(whole, false);
    for (uint32_t i = 0; i < all.count; i++) {
        char *found = describe(&all.parts[i].reading, true);
        ck_assert_str_eq(found, expected);
        free(found);
    }
    free(expected);
}

static const struct {
    const char *text;
    gg_status status;
    bool bipartite;
    const char *vertices;
} files[] = {
    {.text = PATTERN "% note\n5 5 4\n1 2\n\n2 3\r\n% here\n5 5\r4 1"},
    {.text = BANNER "coordinate complex hermitian\n3 3 3\n2 1 1 2\n3 1 4 0\n3 2 1 1\n"},
    {.text = BANNER "coordinate real symmetric\n3 3 3\n2 1 1\n3 3 4 7\n3 2 1.5\n", .bipartite = true},
    {.text = PATTERN "5 5 0\n"},
    {.text = PATTERN "5 5 4\n1 2\n2 3\n3 4\n", .status = GG_ERROR_FORMAT},
    {.text = PATTERN "5 5 4\n1 2\n\n2 3\n3 9\n4 x\n", .status = GG_ERROR_FORMAT},
    {.text = PATTERN "5 4 1\n1 2\n", .status = GG_ERROR_FORMAT},
    {.text = "# Nodes: 4 Edges: 9\n10\t20\n20\t9000000000\n# more\n30\t10\n10\t40\n"},
    {.text = "% bip unweighted\n1 1\n2 7\n9 1\n2 3\n"},
    {.text = "1 2\n2 3\n3 4\n4 5 2.5\n5 -6\n", .vertices = "3\n77\n-80\n"},
    {.text = "1 2\n2 3\n18446744073709551615 4\n"},
    {.text = "\xEF\xBB\xBFsource,target,weight\r\n1,2,3\r\n\"2\",3,\r\nsource,target,weight\r\n7,1,0.5\r\n"},
    {.text = "a;b;weight\n1;2;1.250\n2;3;4\n3;4;5\n4;5;0,5\n", .status = GG_ERROR_FORMAT},
    {.text = "source,target,note\n1,2,a\n2,3,b\n3,4,\"open\n", .status = GG_ERROR_FORMAT},
    {.text = "1 2\n2 3\n3 4\n4\n5 6\n7\n", .status = GG_ERROR_FORMAT},
};

START_TEST(parts_add_up_to_the_whole) {
    const gg_read_request request = {.path = test_file("input", files[_i].text),
                                     .weights = GG_ANY_WEIGHTS,
                                     .bipartite = files[_i].bipartite,
                                     .vertices = files[_i].vertices ? test_file("more", files[_i].vertices) : NULL,
                                     .chunk_bytes = 7};
    gg_error error = {0};
    gg_reading whole;
    ck_assert_msg(gg_read_graph(&whole, &request, &(gg_job){.threads = 1, .error = &error}) == files[_i].status, "%s",
                  error.message);
    for (uint32_t count = 1; count <= MOST_PARTS; count += 1 + count / 6) {
        ck_assert_msg(read_parts(&request, count) == files[_i].status, "%u parts: %s", count, all.error.message);
        if (files[_i].status == GG_OK)
            assert_same_reading(&whole);
        else
            ck_assert_str_eq(all.error.message, error.message);
        release_parts();
    }
    gg_reading_release(&whole);
}
END_TEST

static void assert_obstacle(const char *path, const char *obstacle) {
    ASSERT_OK(read_parts(&(gg_read_request){.path = path}, 12), all.error);
    ck_assert_ptr_nonnull(all.obstacle);
    ASSERT_HAS(all.obstacle, obstacle);
    release_parts();
}

START_TEST(a_file_without_parts_is_no_failure) {
    assert_obstacle("-", "stream");
    ck_assert_int_eq(mkfifo(test_path("pipe"), 0600), 0);
    assert_obstacle(test_path("pipe"), "stream");
    assert_obstacle(test_file("empty", ""), "empty");
    assert_obstacle(test_file("text", "1 2\n2 3\n3 4\n4 five\n"), "ids are text");
    assert_obstacle(test_file("signs", "-1 2\n2 3\n3 4\n4 18446744073709551615\n"), "ids are text");
    assert_obstacle(test_file("a.graph", "3 2\n2\n1 3\n2\n"), "metis");
    assert_obstacle(test_file("array", BANNER "array real general\n1 1\n5\n"), "array");
    assert_obstacle(test_file("quotes", "source,target,note\n1,2,\"a\n3,4\nno row\n5,6\"\n2,3,b\n"), "line break");
    assert_obstacle(test_file_bytes("wide", "\xFF\xFE\x31\0 \0\x32\0\n\0", 10), "UTF-8");
}
END_TEST

static const char *make_snapshot(void) {
    gg_graph *graph = NULL;
    gg_error error;
    const gg_execution cpu = {.struct_size = sizeof cpu, .backend = GG_BACKEND_CPU};
    const gg_generate_options options = {
        .struct_size = sizeof options, .execution = &cpu, .kind = "uniform", .scale = 13, .weights = true};
    ASSERT_OK(gg_graph_generate(&graph, &options, &error), error);
    const char *path = test_path("a.ggr");
    ASSERT_OK(gg_graph_write(graph, path, NULL, &error), error);
    gg_graph_free(graph);
    return path;
}

static gg_status check_share(gg_row_sums *sum, uint32_t index) {
    const uint32_t vertices = all.parts[index].reading.snapshot->csr.vertices;
    gg_row_sums own;
    const gg_status status = gg_check_part_rows(&own, &all.parts[index], vertices * index / all.count,
                                                vertices * (index + 1) / all.count, &all.job);
    sum->loops += own.loops;
    for (size_t i = 0; i < GG_LENGTH(own.imbalances); i++)
        sum->imbalances[i] += own.imbalances[i];
    return status;
}

START_TEST(shares_of_a_snapshot_add_up) {
    ASSERT_OK(read_parts(&(gg_read_request){.path = make_snapshot(), .weights = GG_ANY_WEIGHTS}, 3), all.error);
    gg_row_sums sum = {0};
    ASSERT_OK(check_share(&sum, 0), all.error);
    ASSERT_OK(check_share(&sum, 1), all.error);
    ck_assert_int_eq(gg_join_row_sums(&all.parts[0], &sum, &all.job), GG_ERROR_FORMAT);
    ASSERT_HAS(all.error.message, "marked as symmetric");
    ASSERT_OK(check_share(&sum, 2), all.error);
    ASSERT_OK(gg_join_row_sums(&all.parts[0], &sum, &all.job), all.error);
    release_parts();
}
END_TEST

START_TEST(damage_fails_only_the_share_that_has_it) {
    const char *path = make_snapshot();
    FILE *file = fopen(path, "r+b");
    ck_assert(file && fseek(file, -1, SEEK_END) == 0 && fputc(1, file) == 1 && fclose(file) == 0);
    gg_row_sums sum = {0};
    ASSERT_OK(read_parts(&(gg_read_request){.path = path, .weights = GG_ANY_WEIGHTS}, 3), all.error);
    ASSERT_OK(check_share(&sum, 0), all.error);
    ck_assert_int_eq(check_share(&sum, 2), GG_ERROR_FORMAT);
    ASSERT_HAS(all.error.message, "a.ggr: the snapshot is damaged");
    release_parts();
    ASSERT_OK(read_parts(&(gg_read_request){.path = path}, 3), all.error);
    ASSERT_OK(check_share(&sum, 2), all.error); /* the damage is in a weight */
    release_parts();
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("parts");
    TCase *text = test_case(suite, "text");
    tcase_add_loop_test(text, parts_add_up_to_the_whole, 0, GG_LENGTH(files));
    tcase_add_test(text, a_file_without_parts_is_no_failure);
    if (gg_find_checksum(&(gg_checksum_fn){NULL}, "", NULL) == GG_OK) {
        TCase *snapshots = test_case(suite, "snapshots");
        tcase_add_test(snapshots, shares_of_a_snapshot_add_up);
        tcase_add_test(snapshots, damage_fails_only_the_share_that_has_it);
    }
    return suite;
}
