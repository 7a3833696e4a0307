/* The child process in which METIS runs, with stand-ins that hang or crash. */
#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "reorder/child.h"
#include "support/support.h"

enum { ANSWERS = 0, HANGS = -1 }; /* any other behaviour is a signal to raise */

static int behave(const void *context, void *answer) {
    const int behaviour = *(const int *)context;
    if (behaviour == HANGS)
        (void)pause();
    else if (behaviour != ANSWERS)
        (void)raise(behaviour);
    *(pid_t *)answer = getpid();
    return 42;
}

static bool count_down(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase, (void)done, (void)total;
    return --*(int *)user > 0;
}

/* With 0 reports the job has no callback. */
static gg_status run(pid_t *runner, int behaviour, int reports, gg_error *error) {
    const gg_job job = {1, reports > 0 ? count_down : NULL, &reports, .error = error};
    gg_errand errand = {"the stand-in", "waiting", behave, &behaviour, .answer_bytes = sizeof *runner};
    errand.answer = runner;
    int returned = 0;
    const gg_status status = gg_run_errand(&returned, &errand, &job);
    ck_assert_int_eq(returned, status == GG_OK ? 42 : 0);
    ck_assert_msg(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD, "a child is left");
    return status;
}

START_TEST(only_a_job_with_a_callback_forks) {
    pid_t runner = 0;
    gg_error error;
    (void)signal(SIGCHLD, _i ? SIG_IGN : SIG_DFL);
    ASSERT_OK(run(&runner, ANSWERS, 0, &error), error);
    ck_assert_int_eq(runner, getpid());
    ASSERT_OK(run(&runner, ANSWERS, INT32_MAX, &error), error);
    ck_assert(runner > 0 && runner != getpid());
    (void)signal(SIGCHLD, SIG_DFL);
}
END_TEST

START_TEST(cancelling_ends_the_child) {
    pid_t runner = 0;
    gg_error error;
    ck_assert_int_eq(run(&runner, HANGS, 3, &error), GG_ERROR_CANCELLED);
}
END_TEST

START_TEST(an_interrupt_is_left_to_the_parent) {
    pid_t runner = 0;
    gg_error error;
    ASSERT_OK(run(&runner, SIGINT, INT32_MAX, &error), error);
}
END_TEST

START_TEST(a_death_is_an_error) {
    pid_t runner = 0;
    gg_error error;
    ck_assert_int_eq(run(&runner, SIGKILL, INT32_MAX, &error), GG_ERROR_MEMORY);
    ASSERT_HAS(error.message, "the stand-in was killed");
    ck_assert_int_eq(run(&runner, SIGTERM, INT32_MAX, &error), GG_ERROR_IO);
    ASSERT_HAS(error.message, "without an answer");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("child");
    TCase *all = test_case(suite, "child");
    tcase_add_loop_test(all, only_a_job_with_a_callback_forks, 0, 2);
    tcase_add_test(all, cancelling_ends_the_child);
    tcase_add_test(all, an_interrupt_is_left_to_the_parent);
    tcase_add_test(all, a_death_is_an_error);
    return suite;
}
