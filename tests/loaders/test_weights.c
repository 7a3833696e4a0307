/* Edge weights in both formats, and reals as text. */
#include "reading.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"

#define ARRAY BANNER "array real "

/* Every weight, as in "1 0.5". The caller frees it. */
static char *spell_weights(const gg_edge_list *list) {
    char *text = calloc(gg_edge_list_count(list) * (GG_REAL_MAX + 1) + 1, 1);
    char *out = text;
    for (size_t block = 0; block < list->block_count; block++) {
        for (size_t i = 0; i < list->blocks[block].count; i++) {
            if (out > text)
                *out++ = ' ';
            out = gg_put_double(out, list->blocks[block].weights[i]);
        }
    }
    return text;
}

static const struct {
    const char *name, *text, *edges, *weights;
    uint64_t weightless;
} accepted[] = {
    {"a.el", "1 2 7\n2 3 0.25 1999\r\n3 1\t\t1e-2\r1 3 0", "1>2 2>3 3>1 1>3", "7 0.25 0.01 0", 0},
    {"a.el", "1 2\n# 5\n2 3 4\n\n3 1 \n1 3\r\n", "1>2 2>3 3>1 1>3", "1 4 1 1", 3},
    {"a.el", "1 2 +3\n1 2 .5\n1 2 5.\n1 2 -0\n1 2 1.5D1\n1 2 1e-999\n", "1>2 1>2 1>2 1>2 1>2 1>2", "3 0.5 5 0 15 0", 0},
    {"a.el", "-1 9000000000 2\n7 -1 3\n", "-1>9000000000 7>-1", "2 3", 0},
    {"a.el", "% bip\n1 1 2\n1 2 3\n", "L:1>R:1 L:1>R:2", "2 3", 0},
    {"a.tsv", "1\t2\t\t9\n2\t3\t 4 \tx y\n3\t1\t5\n1\t3\t6\n2\t1\t\n", "1>2 2>3 3>1 1>3 2>1", "1 4 5 6 1", 2},
    {"a.mtx", REAL "3 3 4\n1 2 0\n% note\n2 3 1.0D-03\n3 1 2.5 9\n1 1 .75", "1>2 2>3 3>1 1>1", "0 0.001 2.5 0.75", 0},
    {"a.mtx", PATTERN "3 3 2\n1 2\n2 3 8\n", "1>2 2>3", "1 1", 2},
    {"a.mtx", ARRAY "general\n2 2\n1\n2\n\n3\n0\n", "1>1 2>1 1>2 2>2", "1 2 3 0", 0},
    {"a.mtx", ARRAY "symmetric\n2 2\n1\n2.5\n3", "1>1 2>1 2>2", "1 2.5 3", 0},
};

START_TEST(reads_weights_in_chunks_of_any_size) {
    for (size_t bytes = 0; bytes <= 24; bytes++) {
        manner how = {
            .name = accepted[_i].name, .weights = GG_NEED_WEIGHTS, .threads = 1 + (int)bytes % 2, .chunk_bytes = bytes};
        assert_edges(accepted[_i].text, how, accepted[_i].edges);
        gg_reading reading = read_text(accepted[_i].text, how);
        char *weights = spell_weights(&reading.edges);
        ck_assert_str_eq(weights, accepted[_i].weights);
        ck_assert_uint_eq(reading.weightless_rows, accepted[_i].weightless);
        free(weights);
        gg_reading_release(&reading);
    }
}

START_TEST(a_mirror_image_on_the_other_side_has_the_same_weight) {
    static const char *const texts[] = {BANNER "coordinate real symmetric\n2 2 3\n1 1 1\n2 1 2\n2 2 3\n",
                                        ARRAY "symmetric\n2 2\n1\n2\n3\n"};
    const manner how = {.weights = GG_NEED_WEIGHTS, .bipartite = true, .piped = true};
    assert_edges(texts[_i], how, "L:1>R:1 L:2>R:1 L:1>R:2 L:2>R:2");
    gg_reading reading = read_text(texts[_i], how);
    char *weights = spell_weights(&reading.edges);
    ck_assert_str_eq(weights, "1 2 2 3");
    free(weights);
    gg_reading_release(&reading);
}

static const struct {
    const char *name, *text, *where, *what;
} refused[] = {
    {"a.el", "1 2 3\n2 3 n/a\n", "a.el:2:", "\"n/a\" is not a number"},
    {"a.el", "1 2 3\n\n2 3 0,5,5\n", "a.el:3:", "\"0,5,5\" is not a number"},
    {"a.el", "1 2 3\n2 3 -0.5\n", "a.el:2:", "\"-0.5\" is negative"},
    {"a.el", "1 2 1e999\n", "a.el:1:", "is not finite"},
    {"a.el", "1 2 NaN\n", "a.el:1:", "is not finite"},
    {"a.el", "1 2 1e\n", "a.el:1:", "is not a number"},
    {"a.el", "1 2 .\n", "a.el:1:", "is not a number"},
    {"a.el", "1 2 +-0\n", "a.el:1:", "is not a number"},
    {"a.el", "1 2 0x10\n", "a.el:1:", "is not a number"},
    {"a.el", "1 2 1.2.3\n", "a.el:1:", "is not a number"},
    {"a.tsv", "1\t2\t1 000\n", "a.tsv:1:", "\"1 000\" is not a number"},
    {"a.mtx", REAL "2 2 2\n1 2 1\n2 1 -1\n", "a.mtx:4:", "is negative"},
    {"a.mtx", REAL "2 2 1\n1 2 inf\n", "a.mtx:3:", "is not finite"},
    {"a.mtx", ARRAY "general\n1 1\n1e999\n", "a.mtx:3:", "is not finite"},
    {"a.mtx", "\n" BANNER "coordinate complex general\n2 2 1\n1 2 1 0\n", "a.mtx:2:", "is complex"},
    {"a.mtx", BANNER "coordinate real skew-symmetric\n2 2 1\n2 1 1\n", "a.mtx:1:", "is skew-symmetric"},
};

START_TEST(a_bad_weight_matters_only_when_weights_are_wanted) {
    manner how = {.name = refused[_i].name, .weights = GG_NEED_WEIGHTS, .threads = 2};
    assert_refused(refused[_i].text, how, GG_ERROR_FORMAT, refused[_i].where, "drop --weighted");
    how.chunk_bytes = 3;
    assert_refused(refused[_i].text, how, GG_ERROR_FORMAT, refused[_i].where, refused[_i].what);
    how.weights = false;
    gg_reading reading = read_text(refused[_i].text, how);
    ck_assert(!reading.edges.blocks[0].weights);
    ck_assert_uint_eq(reading.weightless_rows, 0);
    gg_reading_release(&reading);
}

START_TEST(a_matrix_needs_its_values) {
    assert_refused(REAL "2 2 1\n1 2\n", (manner){.weights = GG_NEED_WEIGHTS}, GG_ERROR_FORMAT, ":3:", "has no value");
    assert_refused(REAL "2 2 1\n1 2 0,5\n", (manner){.weights = GG_NEED_WEIGHTS}, GG_ERROR_FORMAT,
                   ":3:", "has a comma");
}

static char *put_digits(char *out, uint64_t count, uint64_t *seed) {
    while (count-- > 0)
        *out++ = (char)('0' + test_random(seed, 10));
    return out;
}

START_TEST(random_numbers_round_as_strtod_does) {
    enum { ROWS = 50000 };
    uint64_t seed = (uint64_t)_i;
    char *text = calloc(ROWS, 64);
    double *expected = calloc(ROWS, sizeof *expected);
    char *out = text + (_i % 2 ? sprintf(text, "%s2 2 %d\n", REAL, ROWS) : 0);
    for (size_t row = 0; row < ROWS; row++) {
        char *const number = stpcpy(out, "1 2 ");
        const uint64_t whole = test_random(&seed, _i < 2 ? 10 : 24);
        out = put_digits(number, whole, &seed);
        if (whole == 0 || test_random(&seed, 4))
            out = put_digits(stpcpy(out, "."), 1 + test_random(&seed, 18), &seed);
        if (test_random(&seed, 8) == 0)
            out += sprintf(out, "e%d", (int)test_random(&seed, 640) - 360);
        expected[row] = strtod(number, NULL);
        *out++ = '\n';
    }
    gg_reading reading = read_text(text, (manner){.weights = GG_NEED_WEIGHTS, .threads = 1 + _i, .chunk_bytes = 5000});
    ck_assert_uint_eq(gg_edge_list_count(&reading.edges), ROWS);
    const gg_edge_block *block = reading.edges.blocks;
    for (size_t row = 0; row < ROWS; row += block++->count)
        ck_assert_mem_eq(block->weights, expected + row, block->count * sizeof *expected);
    gg_reading_release(&reading);
    free(expected);
    free(text);
}

START_TEST(reals_are_written_shortest_and_read_back) {
    char text[GG_REAL_MAX + 1];
    *gg_put_float(text, 0.1F) = '\0';
    ck_assert_str_eq(text, "0.1");
    *gg_put_double(text, -2.2250738585072014e-308) = '\0';
    ck_assert_str_eq(text, "-2.2250738585072014e-308");
    uint64_t seed = 1;
    for (int exponent = -1074; exponent < 971; exponent++) {
        const double value = ldexp((double)test_random(&seed, UINT64_C(1) << 53), exponent);
        const char *end = gg_put_double(text, value);
        double back = 0;
        ck_assert(gg_get_double(text, end, &back) == end && back == value);
    }
}

START_TEST(digits_and_exponent_together_decide_what_is_out_of_range) {
    char text[512];
    double value = 1;
    ck_assert(gg_get_double(text, text + sprintf(text, "1%0400de-9", 0), &value) && isinf(value));
    ck_assert(gg_get_double(text, text + sprintf(text, "0.%0400de9", 1), &value) && value == 0);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("weights");
    TCase *tests = test_case(suite, "weights");
    tcase_add_loop_test(tests, reads_weights_in_chunks_of_any_size, 0, GG_LENGTH(accepted));
    tcase_add_loop_test(tests, a_mirror_image_on_the_other_side_has_the_same_weight, 0, 2);
    tcase_add_loop_test(tests, a_bad_weight_matters_only_when_weights_are_wanted, 0, GG_LENGTH(refused));
    tcase_add_test(tests, a_matrix_needs_its_values);
    tcase_add_loop_test(tests, random_numbers_round_as_strtod_does, 0, 4);
    tcase_add_test(tests, reals_are_written_shortest_and_read_back);
    tcase_add_test(tests, digits_and_exponent_together_decide_what_is_out_of_range);
    return suite;
}
