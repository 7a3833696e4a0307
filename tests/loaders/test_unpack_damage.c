/* A packed file that is cut off or has a flipped bit gives an error or the whole graph, and never another one. */
#include "reading.h"

#include <stdio.h>
#include <unistd.h>

#include "loaders/source.h"
#include "packed_samples.h"

#define LONGEST_SIGNATURE 10

/* Whether the bytes are read. If they are, it has to be as the whole graph. */
static bool reads(const char *at, size_t length, bool piped, gg_error *error) {
    gg_reading reading;
    const gg_status status = read_bytes(&reading, at, length, (manner){.piped = piped}, error);
    if (status != GG_OK) {
        ck_assert_msg(status == GG_ERROR_FORMAT, "%s", error->message);
        return false;
    }
    char *edges = spell_edges(&reading);
    ck_assert_str_eq(edges, SAMPLE_EDGES);
    free(edges);
    gg_reading_release(&reading);
    return true;
}

START_TEST(a_whole_sample_is_read_and_its_packing_named) {
    const bytes file = sample((size_t)_i);
    gg_reading reading;
    gg_error error = {0};
    ck_assert_msg(reads(file.at, file.length, true, &error), "%s", error.message);
    ASSERT_OK(read_bytes(&reading, file.at, file.length, (manner){0}, &error), error);
    ck_assert_str_eq(reading.detected.packing, samples[_i].packing);
    gg_reading_release(&reading);
}

/* At the seam the file is a whole one, of the first stream. */
START_TEST(a_cut_at_any_byte_is_named) {
    const bytes file = sample((size_t)_i);
    gg_error error = {0};
    for (size_t length = LONGEST_SIGNATURE; length < file.length; length++) {
        for (int piped = 0; piped < 2 && length != samples[_i].seam; piped++) {
            ck_assert_msg(!reads(file.at, length, piped, &error), "%zu bytes were read", length);
            ASSERT_HAS(error.message, "; get the file again");
        }
    }
    for (size_t length = 1; length < LONGEST_SIGNATURE; length++)
        ck_assert_msg(!reads(file.at, length, false, &error), "%zu bytes were read", length);
}

START_TEST(a_flip_in_any_byte_is_harmless_or_an_error) {
    bytes file = sample((size_t)_i);
    unsigned char *at = (unsigned char *)file.at;
    size_t refused = 0;
    for (size_t bit = 0; bit < 8 * file.length; bit += 3) {
        gg_error error = {0};
        at[bit / 8] ^= (unsigned char)(1U << bit % 8);
        if (!reads(file.at, file.length, bit % 2, &error)) {
            refused++;
            if (bit / 8 >= LONGEST_SIGNATURE && !strstr(samples[_i].packing, "zip: ")) /* whose names have no sum */
                ck_assert_msg(strstr(error.message, "damaged") || strstr(error.message, "cut off"), "%s",
                              error.message);
        }
        at[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
    ck_assert_uint_gt(refused, file.length / 2);
}

static void add_to_tar(bytes *tar, const char *name, const char *text) {
    char *header = tar->at + tar->length;
    (void)stpcpy(header, name);
    (void)sprintf(header + 100, "0000644 0000000 0000000 %011zo 00000000000         0", strlen(text));
    unsigned sum = 0;
    for (size_t i = 0; i < TAR_BLOCK; i++)
        sum += (unsigned char)header[i];
    (void)sprintf(header + 148, "%06o", sum);
    (void)stpcpy(header + TAR_BLOCK, text);
    tar->length += 2 * TAR_BLOCK;
}

/* It is of the oldest kind, without a magic. */
START_TEST(a_bare_tar_needs_its_headers_and_its_end_mark) {
    bytes tar = {0};
    gg_error error = {0};
    add_to_tar(&tar, "g.el", "1 2\n2 3\n3 1\n1 2\n2 3\n3 1\n1 2\n2 3\n3 1\n10 20\n");
    add_to_tar(&tar, "README", "hello\n");
    const size_t whole = tar.length + TAR_BLOCK;
    for (size_t length = 1; length <= whole + TAR_BLOCK; length++)
        ck_assert_msg(reads(tar.at, length, length % 2, &error) == (length >= whole), "%zu: %s", length, error.message);
    for (size_t i = 0; i < 148; i++) {
        tar.at[2 * TAR_BLOCK + i] ^= 1;
        ck_assert(!reads(tar.at, whole, false, &error));
        ASSERT_HAS(error.message, "tar data is damaged");
        tar.at[2 * TAR_BLOCK + i] ^= 1;
    }
}

START_TEST(an_archive_says_what_it_left_out) {
    bytes tar = {0};
    gg_reading reading;
    gg_error error = {0};
    add_to_tar(&tar, "g.e", "1 2\n");
    add_to_tar(&tar, "g.v", "1\n2\n3\n");
    ASSERT_OK(read_bytes(&reading, tar.at, sizeof tar.at, (manner){0}, &error), error);
    ASSERT_HAS(reading.detected.notes, "g.v; for isolated vertices");
    gg_reading_release(&reading);
}

START_TEST(zeros_may_follow_a_stream_and_nothing_else) {
    bytes file = sample((size_t)_i);
    gg_error error = {0};
    const bool pads = strcmp(samples[_i].packing, "zstd") != 0;
    ck_assert_msg(reads(file.at, file.length + 1024, false, &error) == pads, "%s", error.message);
    file.at[file.length + 1000] = '1';
    ck_assert(!reads(file.at, file.length + 1024, false, &error));
    ASSERT_HAS(error.message, "damaged");
}

/* Ends the program as skipped if the build lacks a library that the sample needs. */
static void need_libraries(bytes file) {
    int ends[2];
    char path[32];
    gg_source source;
    gg_error error = {0};
    const gg_job job = {.threads = 1, .error = &error};
    if (pipe(ends) != 0 || write(ends[1], file.at, file.length) < 0 || close(ends[1]) != 0)
        exit(EXIT_FAILURE);
    (void)snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    (void)gg_source_open(&source, path, NULL, &job);
    gg_source_close(&source);
    (void)close(ends[0]);
    if (strstr(error.message, "this build cannot read")) {
        (void)puts(error.message);
        exit(77);
    }
}

Suite *test_suite(void) {
    for (size_t i = 0; i < GG_LENGTH(samples); i++)
        need_libraries(sample(i));
    Suite *suite = suite_create("unpack_damage");
    TCase *tests = test_case(suite, "damage");
    tcase_add_loop_test(tests, a_whole_sample_is_read_and_its_packing_named, 0, GG_LENGTH(samples));
    tcase_add_loop_test(tests, a_cut_at_any_byte_is_named, 0, GG_LENGTH(samples));
    tcase_add_loop_test(tests, a_flip_in_any_byte_is_harmless_or_an_error, 0, GG_LENGTH(samples));
    tcase_add_test(tests, a_bare_tar_needs_its_headers_and_its_end_mark);
    tcase_add_test(tests, an_archive_says_what_it_left_out);
    tcase_add_loop_test(tests, zeros_may_follow_a_stream_and_nothing_else, 0, 4);
    return suite;
}
