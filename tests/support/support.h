/* What the C tests share. Check forks for each test, so neither OpenMP nor CUDA may start outside one. */
#ifndef GG_TESTS_SUPPORT_H
#define GG_TESTS_SUPPORT_H

#include <check.h>
#include <string.h>

#include <gpugraph/common.h>

/* Each test program defines this. */
Suite *test_suite(void);

/* Adds a case whose timeout only catches hangs. Its name is also its tag, for CK_EXCLUDE_TAGS. */
TCase *test_case(Suite *suite, const char *name);

/* A path in a folder that is removed when the program ends. The text stays valid for the next 15 calls. */
const char *test_path(const char *name);

/* Writes a file at test_path(name) and returns that path. */
const char *test_file(const char *name, const char *text);
const char *test_file_bytes(const char *name, const void *bytes, size_t length);

/* A whole file as text, which the caller frees. */
char *test_read(const char *path);

/* A seeded random number below `bound`. */
uint64_t test_random(uint64_t *state, uint64_t bound);

/* For test_suite(). Without a GPU it ends the program as skipped, or as failed if GG_REQUIRE_GPU is set. With one, the
 * tests run in this process, since CUDA does not survive a fork. */
void test_need_gpu(void);

#define ASSERT_OK(call, error) ck_assert_msg((call) == GG_OK, "%s: %s", #call, (error).message)
#define ASSERT_HAS(text, part) ck_assert_msg(strstr((text), (part)), "\"%s\" lacks \"%s\"", (text), (part))

#endif
