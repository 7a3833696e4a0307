/* The loops and copies that run on all threads. */
#include "support/support.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/segments.h"

enum { TASKS = 200, MOST_THREADS = 4, MARGIN = 64, UNTOUCHED = 0x55 };

typedef struct tally {
    bool lent;
    atomic_int by_task[TASKS];
    atomic_int by_worker[MOST_THREADS];
} tally;

static bool count_task(void *context, size_t task, int worker) {
    tally *seen = context;
    seen->by_task[task]++;
    seen->by_worker[worker]++;
    (void)usleep(100); /* so that every worker has the time to arrive */
    return true;
}

START_TEST(a_lent_core_takes_no_task_unless_it_is_the_only_one) {
    tally seen = {.lent = true};
    const gg_job job = {.threads = _i, .core_lent = &seen.lent};
    ck_assert_int_eq(gg_parallel_for(&job, "counting", TASKS, count_task, &seen), GG_OK);
    for (size_t task = 0; task < TASKS; task++)
        ck_assert_int_eq(seen.by_task[task], 1);
    ck_assert_int_eq(seen.by_worker[job.threads - 1], job.threads == 1 ? TASKS : 0);
}

/* The first task gives the core back, and lasts until the second worker has used it. */
static bool give_core_back(void *context, size_t task, int worker) {
    tally *seen = context;
    seen->by_worker[worker]++;
    __atomic_store_n(&seen->lent, false, __ATOMIC_RELAXED);
    while (task == 0 && seen->by_worker[1] == 0)
        (void)usleep(100);
    return true;
}

START_TEST(a_core_that_comes_back_joins_the_loop) {
    tally seen = {.lent = true};
    const gg_job job = {.threads = 2, .core_lent = &seen.lent};
    ck_assert_int_eq(gg_parallel_for(&job, "counting", 2, give_core_back, &seen), GG_OK);
    ck_assert_int_eq(seen.by_worker[0], 1);
    ck_assert_int_eq(seen.by_worker[1], 1);
}

/* Segments are empty, shorter than a vector or longer than a thread's piece, and lie in memory from last to first. */
START_TEST(both_copies_are_exact_at_any_alignment) {
    static const uint64_t longest[] = {1, 20, 100, 300000};
    uint64_t state = (uint64_t)_i + 1;
    gg_segment segments[8];
    uint64_t size = 0;
    for (size_t i = 0; i < GG_LENGTH(segments); i++) {
        size += test_random(&state, longest[test_random(&state, GG_LENGTH(longest))]);
        segments[i].end = size;
    }
    char *memory = malloc(3 * size + 2 * (size_t)MARGIN);
    ck_assert_ptr_nonnull(memory);
    char *joined = memory + size;
    char *copy = joined + size;
    for (uint64_t at = 0; at < size; at++)
        memory[at] = (char)test_random(&state, 256);
    for (size_t i = 0; i < GG_LENGTH(segments); i++) {
        const uint64_t start = i ? segments[i - 1].end : 0;
        segments[i].bytes = memory + size - segments[i].end;
        memcpy(joined + start, segments[i].bytes, segments[i].end - start);
    }
    const uint64_t begin = test_random(&state, size / 4 + 1);
    const uint64_t length = size - begin - test_random(&state, size / 4 + 1);
    char *to = copy + 1 + test_random(&state, MARGIN);
    memset(copy, UNTOUCHED, size + 2 * (size_t)MARGIN);
    (_i % 2 ? gg_stage_segments : gg_copy_segments)(to, segments, GG_LENGTH(segments), begin, begin + length,
                                                    &(gg_job){.threads = 3});
    ck_assert_int_eq(memcmp(to, joined + begin, length), 0);
    ck_assert_int_eq(to[-1], UNTOUCHED);
    ck_assert_int_eq(to[length], UNTOUCHED);
    free(memory);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("parallel");
    TCase *loops = test_case(suite, "loops");
    tcase_add_loop_test(loops, a_lent_core_takes_no_task_unless_it_is_the_only_one, 1, MOST_THREADS + 1);
    tcase_add_test(loops, a_core_that_comes_back_joins_the_loop);
    tcase_add_loop_test(test_case(suite, "copies"), both_copies_are_exact_at_any_alignment, 0, 80);
    return suite;
}
