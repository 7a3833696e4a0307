/* Every strategy, offset width, ordering and memory mode of a back end must give the serial answer. A graph and its
 * settings come from its number alone. docs/building.md lists the variables that choose them. */
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/timer.h"
#include "core/any.h"
#include "core/census.h"
#include "core/trial.h"
#include "support/support.h"

enum {
    USUAL_COUNT = 1000,
    COUNT_TO_REACH_ALL = 1000, /* a shorter run need not reach every setting */
    MOST_FAILURES = 100,       /* after some faults a GPU fails every call */
    HANG_SECONDS = 120,
};

static trial_scope scope = {.backend = GG_BACKEND_CPU, .algorithms = ANY_ALGORITHMS};
static struct sigaction earlier_actions[NSIG];

static uint64_t number_in(const char *variable, uint64_t usual) {
    const char *text = getenv(variable);
    if (!text)
        return usual;
    char *end = NULL;
    const uint64_t number = strtoull(text, &end, 10);
    ck_assert_msg(end != text && !*end, "%s is \"%s\", which is no number", variable, text);
    return number;
}

static void narrow_to(const char *algorithm) {
    while (scope.first_algorithm < ANY_ALGORITHMS && strcmp(any_names[scope.first_algorithm], algorithm) != 0)
        scope.first_algorithm++;
    ck_assert_msg(scope.first_algorithm < ANY_ALGORITHMS, "no algorithm is called \"%s\"", algorithm);
    scope.algorithms = 1;
}

static void tell_last_words(int number) {
    (void)!write(STDOUT_FILENO, trial_story(), strlen(trial_story()));
    (void)sigaction(number, &earlier_actions[number], NULL);
    if (number != SIGSEGV) /* which comes again by itself, with its address */
        (void)raise(number);
}

static void name_the_graph_of_a_crash_or_hang(void) {
    static const int signals[] = {SIGALRM, SIGABRT, SIGFPE, SIGSEGV};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        (void)sigaction(signals[i], &(struct sigaction){.sa_handler = tell_last_words}, &earlier_actions[signals[i]]);
}

START_TEST(all_settings_give_the_serial_answer) {
    const uint64_t first = number_in("GG_PROPERTY_FIRST", 0);
    const uint64_t count = number_in("GG_PROPERTY_COUNT", USUAL_COUNT);
    const char *algorithm = getenv("GG_PROPERTY_ALGORITHM");
    const double start = gg_now();
    unsigned failures = 0;
    if (algorithm)
        narrow_to(algorithm);
    trial_expect(&scope);
    name_the_graph_of_a_crash_or_hang();
    for (uint64_t done = 1; done <= count && failures < MOST_FAILURES; done++) {
        (void)alarm(HANG_SECONDS);
        failures += !trial_run(&scope, first + done - 1);
        if (done % 500 == 0 || done == count)
            printf("%" PRIu64 " graphs from %" PRIu64 " on %s, %u failed, %.1f s\n", done, first,
                   gg_backend_name(scope.backend), failures, gg_now() - start);
        (void)fflush(stdout);
    }
    (void)alarm(0);
    const size_t missed = census_print();
    ck_assert_msg(failures == 0, "%u graphs failed; repeat one with GG_PROPERTY_FIRST=N GG_PROPERTY_COUNT=1", failures);
    ck_assert_msg(missed == 0 || count < COUNT_TO_REACH_ALL, "%zu settings were never reached", missed);
}
END_TEST

Suite *test_suite(void) {
    const char *backend = getenv("GG_PROPERTY_BACKEND");
    if (backend && strcmp(backend, "cuda") == 0) {
        test_need_gpu();
        scope.backend = GG_BACKEND_CUDA;
    } else if (backend && strcmp(backend, "cpu") != 0) {
        printf("GG_PROPERTY_BACKEND is \"%s\"; use cpu or cuda\n", backend);
        exit(EXIT_FAILURE);
    }
    Suite *suite = suite_create("property");
    tcase_add_test(test_case(suite, "property"), all_settings_give_the_serial_answer);
    return suite;
}
