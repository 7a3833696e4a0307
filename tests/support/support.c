#include "support/support.h"

#include <gpugraph/device.h>

#include <ftw.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SKIPPED = 77, LIVE_PATHS = 16 };

static char folder[PATH_MAX / 2];

TCase *test_case(Suite *suite, const char *name) {
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 600);
    tcase_set_tags(tests, name);
    suite_add_tcase(suite, tests);
    return tests;
}

const char *test_path(const char *name) {
    static char paths[LIVE_PATHS][PATH_MAX];
    static unsigned next;
    char *path = paths[next++ % LIVE_PATHS];
    (void)snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

const char *test_file_bytes(const char *name, const void *bytes, size_t length) {
    const char *path = test_path(name);
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, length, file), length);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

const char *test_file(const char *name, const char *text) {
    return test_file_bytes(name, text, strlen(text));
}

char *test_read(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot open %s", path);
    ck_assert_int_eq(fseek(file, 0, SEEK_END), 0);
    const size_t length = (size_t)ftell(file);
    rewind(file);
    char *text = calloc(length + 1, 1);
    ck_assert_uint_eq(fread(text, 1, length, file), length);
    ck_assert_int_eq(fclose(file), 0);
    return text;
}

uint64_t test_random(uint64_t *state, uint64_t bound) {
    *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (*state >> 32 | *state << 32) % bound;
}

void test_need_gpu(void) {
    int count = 0;
    gg_error why;
    if (gg_device_count(&count, &why) == GG_OK) {
        (void)setenv("CK_FORK", "no", 1);
        return;
    }
    const bool required = getenv("GG_REQUIRE_GPU") != NULL;
    printf("%s: %s\n", required ? "FAILED, a GPU is required" : "SKIPPED", why.message);
    exit(required ? EXIT_FAILURE : SKIPPED);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

#ifdef __SANITIZE_ADDRESS__
/* OpenMP does not wait for the threads that a smaller team leaves out. One that is still ending may hold a lock of
 * AddressSanitizer's, which unlike the C library's would stay locked in a child. So a fork gives them a moment. */
static void await_ending_threads(void) {
    enum { LINKS_WITH_ONE_THREAD = 3, MOST_MILLISECONDS = 200 };
    struct stat tasks;
    for (int i = 0; i < MOST_MILLISECONDS && stat("/proc/self/task", &tasks) == 0; i++) {
        if (tasks.st_nlink <= LINKS_WITH_ONE_THREAD)
            break;
        (void)usleep(1000);
    }
}
#endif

int main(void) {
#ifdef __SANITIZE_ADDRESS__
    (void)pthread_atfork(await_ending_threads, NULL, NULL); /* registered first, so it runs after the library's */
#endif
    SRunner *runner = srunner_create(test_suite());
    const char *parent = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/gpugraph-test-XXXXXX", parent ? parent : "/tmp");
    if (!mkdtemp(folder)) {
        perror(folder);
        return EXIT_FAILURE;
    }
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    (void)nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
