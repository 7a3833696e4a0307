/* Reading Matrix Market. */
#include "reading.h"

static const manner named = {.name = "a.mtx"};

static const struct {
    const char *text, *edges;
    uint32_t vertices;
    gg_direction direction;
} accepted[] = {
    {PATTERN "5 5 3\n1 2\n2 1\n4 4\n", "1>2 2>1 4>4", 5, GG_DIRECTED},
    {PATTERN "0 0 0\n", "", 0, GG_DIRECTED},
    {PATTERN "3 3 0", "", 3, GG_DIRECTED},
    {PATTERN "2147483647 2147483647 1\n2147483647 123456789", "2147483647>123456789", GG_MAX_VERTICES, GG_DIRECTED},
    {PATTERN "3 3 2\n1 2 0.5\n+002 0000000000000000000000003\n", "1>2 2>3", 3, GG_DIRECTED},
    {BANNER "coordinate integer symmetric\n3 3 2\n2 1 -7\n3 3 0\n", "2>1 3>3", 3, GG_UNDIRECTED},
    {BANNER "coordinate unsigned-integer general\n2 2 1\n1 2 18446744073709551615\n", "1>2", 2, GG_DIRECTED},
    {BANNER "coordinate double skew-symmetric\n2 2 1\n2 1 1.5\n", "2>1", 2, GG_UNDIRECTED},
    {BANNER "coordinate complex hermitian\n2 2 2\n1 1 1 0\n2 1 .5 -2.\n", "1>1 2>1", 2, GG_UNDIRECTED},
    {REAL "2 2 6\n1 1 1E0\n1 2 -2.8e+2\n2 1 1.0D-03\n2 2 -Inf\n1 1 nan\n1 2 +0.123456789012345678901\n",
     "1>1 1>2 2>1 2>2 1>1 1>2", 2, GG_DIRECTED},
    {"\n  %MatrixMarket\tMATRIX  Coordinate REAL General \n % remark\n\n  3  3  2 \n\n 1\t2\t2.5\n% late\n  2 3 4. "
     "\n\n",
     "1>2 2>3", 3, GG_DIRECTED},
    {"\xEF\xBB\xBF%%matrixmarket matrix coordinate pattern general\r\n2 2 1\r\n1 2\r\n", "1>2", 2, GG_DIRECTED},
    {"% exported today\n" PATTERN "2 2 1\n1 2\n", "1>2", 2, GG_DIRECTED},
    {BANNER "array real general\n2 2\n1\n0\n0\n4\n", "1>1 2>1 1>2 2>2", 2, GG_DIRECTED},
    {BANNER "array complex hermitian\n2 2\n1 0\n2 1\n3 0\n", "1>1 2>1 2>2", 2, GG_UNDIRECTED},
    {BANNER "array integer skew-symmetric\n3 3\n1\n2\n3\n", "2>1 3>1 3>2", 3, GG_UNDIRECTED},
};

START_TEST(reads_every_kind_by_its_content) {
    assert_edges(accepted[_i].text, (manner){.piped = true}, accepted[_i].edges);
    assert_edges(accepted[_i].text, (manner){.name = "misnamed.el"}, accepted[_i].edges);
    gg_reading reading = read_text(accepted[_i].text, named);
    ck_assert_str_eq(reading.format, "mtx");
    ck_assert_uint_eq(reading.edges.vertices, accepted[_i].vertices);
    ck_assert_int_eq(reading.direction, accepted[_i].direction);
    ASSERT_HAS(reading.direction_reason, "the file says");
    gg_reading_release(&reading);
}

static const struct {
    const char *text, *where, *what;
} damaged[] = {
    {"", "a.mtx: ", "empty"},
    {"2 2 1\n1 2\n", ":1: expected a Matrix Market banner", "--format edges"},
    {"%%Matrix Market matrix coordinate real general\n4 4 0\n", ":1: ", "found \"%%Matrix Market"},
    {"%%MatrixMarket tensor coordinate real general\n", ":1: ", "\"tensor\""},
    {"%%MatrixMarket vector array real general\n1\n1\n", ":1: ", "vector"},
    {BANNER "sparse real general\n", ":1: ", "coordinate or array"},
    {BANNER "coordinate text general\n", ":1: ", "\"text\""},
    {BANNER "coordinate real\n1 1 0\n", ":1: ", "found nothing"},
    {BANNER "array pattern general\n1 1\n", ":1: ", "cannot be a pattern"},
    {PATTERN "% nothing more\n", ":2: ", "ends before the size line"},
    {PATTERN "3 3\n", ":2: ", "ROWS COLUMNS ENTRIES"},
    {PATTERN "3 3 -1\n", ":2: ", "\"3 3 -1\""},
    {PATTERN "3 3 1 1\n", ":2: ", "size line"},
    {PATTERN "3 4 0\n", ":2: ", "--bipartite"},
    {BANNER "coordinate pattern symmetric\n3 4 0\n", ":2: ", "cannot have a symmetry"},
    {PATTERN "3 3 2\n1 2\n3 4\n", ":4: the column index \"4\"", "1 to 3"},
    {PATTERN "3 3 1\n0 2\n", ":3: the row index", "0-based"},
    {PATTERN "3 3 1\n-1 2\n", ":3: ", "out of the range"},
    {PATTERN "3 3 1\n4294967297 2\n", ":3: ", "out of the range"},
    {PATTERN "3 3 1\n18446744073709551617 2\n", ":3: ", "out of the range"},
    {PATTERN "3 3 1\n1 2.0\n", ":3: ", "expected a column index, found \"2.0\""},
    {PATTERN "3 3 1\n1", ":3: ", "no column index"},
    {PATTERN "3 3 1\n1 2 \x1B[2J\n", ":3: ", "\"\\x1b[2J\" is not a number"},
    {REAL "3 3 1\n1 2\n", ":3: ", "no value"},
    {REAL "3 3 1\n1 2 1,5\n", ":3: ", "\"1,5\" is not a number"},
    {REAL "3 3 1\n1 2 1e\n", ":3: ", "not a number"},
    {REAL "3 3 1\n1 2 -.\n", ":3: ", "not a number"},
    {REAL "3 3 1\n1 2-1\n", ":3: ", "\"2-1\""},
    {BANNER "coordinate complex general\n3 3 1\n1 2 1\n", ":3: ", "imaginary"},
    {PATTERN "3 3 3\n1 2\n2 3\n", ":2: ", "declares 3 entries and the file has 2"},
    {PATTERN "3 3 1\n1 2\n2 3\n", ":2: ", "declares 1 entries and the file has 2"},
    {PATTERN "3 3 18446744073709551615\n1 2\n", ":2: ", "18446744073709551615 entries and the file has 1"},
    {BANNER "array real general\n2000000000 2000000000\n1\n", ":2: ", "4000000000000000000 entries and the file has 1"},
    {BANNER "array real general\n2 2\n1 2\n3 4\n", ":3: ", "a line of its own"},
};

START_TEST(refuses_damage_with_line_and_cause) {
    assert_refused(damaged[_i].text, named, GG_ERROR_FORMAT, damaged[_i].where, damaged[_i].what);
}

START_TEST(refuses_a_damaged_banner_under_any_name) {
    assert_refused("%%MatrixMarkt matrix coordinate real general\n2 2 1\n1 2 1\n", (manner){.piped = true},
                   GG_ERROR_FORMAT, "standard input:1: ", "banner");
}

START_TEST(refuses_sizes_past_the_limits) {
    assert_refused(PATTERN "2147483648 2147483648 0\n", named, GG_ERROR_LIMIT, ":2: ", "2147483647");
    assert_refused(PATTERN "3 3 18446744073709551616\n", named, GG_ERROR_LIMIT, ":2: ", "overflows");
    assert_refused(PATTERN "2147483647 1 0\n", (manner){.bipartite = true}, GG_ERROR_LIMIT, ":2: ", "limit");
}

START_TEST(reads_rows_and_columns_as_two_sides) {
    const manner sides = {.bipartite = true};
    assert_edges(PATTERN "2 3 2\n1 3\n2 2\n", sides, "L:1>R:3 L:2>R:2");
    assert_edges(BANNER "array real general\n1 2\n1\n1\n", sides, "L:1>R:1 L:1>R:2");
    assert_edges(BANNER "coordinate pattern symmetric\n2 2 2\n2 1\n2 2\n", sides, "L:2>R:1 L:1>R:2 L:2>R:2");
    gg_reading reading = read_text(PATTERN "2 3 0\n", sides);
    char *ids = spell_ids(reading.ids, reading.edges.vertices);
    ck_assert_str_eq(ids, "L:1 L:2 R:1 R:2 R:3");
    ck_assert(reading.bipartite);
    free(ids);
    gg_reading_release(&reading);
}

START_TEST(lists_an_array_of_several_blocks) {
    const size_t side = 300;
    char *text = calloc(2 * side * side + 100, 1);
    char *out = stpcpy(text, BANNER "array integer general\n300 300\n");
    for (size_t i = 0; i < side * side; i++)
        out = stpcpy(out, "0\n");
    gg_reading reading = read_text(text, (manner){.threads = 2, .chunk_bytes = 5000});
    size_t entry = 0;
    size_t wrong = 0;
    for (const gg_edge_block *block = reading.edges.blocks; entry < side * side; block++)
        for (size_t i = 0; i < block->count; i++, entry++)
            wrong += block->edges[i].from != entry % side || block->edges[i].to != entry / side;
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(gg_edge_list_count(&reading.edges), side * side);
    gg_reading_release(&reading);
    free(text);
}

static const struct {
    const char *text;
    manner how;
    const char *edges;
    double weights[4];
    gg_direction direction;
    const char *note;
} converted[] = {
    {REAL "2 2 3\n1 2 -2.5\n2 1 1D2\n2 2 -0\n", {0}, "1>2 2>1 2>2", {-2.5, 100, 0}, GG_DIRECTED, ""},
    {BANNER "array integer symmetric\n2 2\n-1\n2\n-3\n", {0}, "1>1 2>1 2>2", {-1, 2, -3}, GG_UNDIRECTED, ""},
    {BANNER "coordinate integer general\n2 2 2\n1 2 9007199254740993\n2 1 -9007199254740994\n",
     {0},
     "1>2 2>1",
     {9007199254740992.0, -9007199254740994.0},
     GG_DIRECTED,
     "rounded: 1"},
    {BANNER "coordinate complex hermitian\n2 2 2\n1 1 3 0\n2 1 -4 5\n",
     {0},
     "1>1 2>1",
     {3, -4},
     GG_UNDIRECTED,
     "imaginary parts left out: 1"},
    {BANNER "coordinate complex general\n2 2 1\n1 2 3 -0.0\n", {0}, "1>2", {3}, GG_DIRECTED, ""},
    {REAL "2 2 1\n1 2 3 4\n", {0}, "1>2", {3}, GG_DIRECTED, "left out of 1 of the entries"},
    {BANNER "coordinate real skew-symmetric\n2 2 1\n2 1 3\n", {0}, "2>1 1>2", {3, -3}, GG_DIRECTED, "two arcs"},
    {BANNER "array real skew-symmetric\n2 2\n-3\n", {0}, "2>1 1>2", {-3, 3}, GG_DIRECTED, "two arcs"},
    {BANNER "coordinate real skew-symmetric\n2 2 1\n2 1 3\n",
     {.direction = GG_UNDIRECTED},
     "2>1",
     {3},
     GG_UNDIRECTED,
     "the weight of its stored entry"},
    {BANNER "coordinate real skew-symmetric\n2 2 1\n2 1 3\n",
     {.bipartite = true},
     "L:2>R:1 L:1>R:2",
     {3, -3},
     GG_UNDIRECTED,
     ""},
};

START_TEST(keeps_values_for_a_conversion_and_notes_each_loss) {
    manner how = converted[_i].how;
    how.weights = GG_ANY_WEIGHTS;
    for (how.chunk_bytes = 1; how.chunk_bytes < 48; how.chunk_bytes++) {
        assert_edges(converted[_i].text, how, converted[_i].edges);
        gg_reading reading = read_text(converted[_i].text, how);
        const double *expected = converted[_i].weights;
        for (size_t block = 0; block < reading.edges.block_count; block++)
            for (size_t i = 0; i < reading.edges.blocks[block].count; i++, expected++)
                ck_assert_mem_eq(&reading.edges.blocks[block].weights[i], expected, sizeof *expected);
        ck_assert(reading.weighted && reading.direction == converted[_i].direction);
        ASSERT_HAS(reading.detected.notes, converted[_i].note);
        ck_assert(!*converted[_i].note == !*reading.detected.notes);
        gg_reading_release(&reading);
    }
}

START_TEST(converts_a_pattern_without_weights_and_no_value_that_is_not_finite) {
    const manner how = {.weights = GG_ANY_WEIGHTS};
    assert_refused(REAL "2 2 2\n1 2 1\n2 1 -inf\n", how, GG_ERROR_FORMAT, ":4: ", "--no-weights");
    gg_reading reading = read_text(PATTERN "2 2 2\n1 2 1\n2 1 -inf\n", how);
    ck_assert(!reading.weighted && !reading.weightless_rows && !reading.edges.blocks[0].weights);
    ASSERT_HAS(reading.detected.notes, "left out of 2 of the entries");
    gg_reading_release(&reading);
}

static const struct {
    const char *text, *warning;
} zeros[] = {
    {BANNER "array real general\n2 2\n0\n-0.0e+05\n0.01\n10\n", "2 of the 4 are zeros"},
    {BANNER "array complex symmetric\n2 2\n0 0\n0 1\nnan 0\n", "1 of the 3 are zeros"},
    {BANNER "array real general\n1 1\n1e0\n", ""},
    {REAL "2 2 1\n1 2 0\n", ""},
};

START_TEST(warns_that_the_zeros_of_an_array_are_edges) {
    for (size_t bytes = 0; bytes < 8; bytes++) {
        gg_reading reading = read_text(zeros[_i].text, (manner){.chunk_bytes = bytes});
        ASSERT_HAS(reading.warning.message, zeros[_i].warning);
        ck_assert(!*zeros[_i].warning == !*reading.warning.message);
        gg_reading_release(&reading);
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("mtx");
    TCase *tests = test_case(suite, "mtx");
    tcase_add_loop_test(tests, reads_every_kind_by_its_content, 0, GG_LENGTH(accepted));
    tcase_add_loop_test(tests, refuses_damage_with_line_and_cause, 0, GG_LENGTH(damaged));
    tcase_add_test(tests, refuses_a_damaged_banner_under_any_name);
    tcase_add_test(tests, refuses_sizes_past_the_limits);
    tcase_add_test(tests, reads_rows_and_columns_as_two_sides);
    tcase_add_test(tests, lists_an_array_of_several_blocks);
    tcase_add_loop_test(tests, keeps_values_for_a_conversion_and_notes_each_loss, 0, GG_LENGTH(converted));
    tcase_add_test(tests, converts_a_pattern_without_weights_and_no_value_that_is_not_finite);
    tcase_add_loop_test(tests, warns_that_the_zeros_of_an_array_are_edges, 0, GG_LENGTH(zeros));
    return suite;
}
