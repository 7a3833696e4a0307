#include "base/fork.h"

#include <omp.h>
#include <pthread.h>

static void dismiss_team(void) {
    (void)omp_pause_resource_all(omp_pause_soft);
}

static void register_handler(void) {
    (void)pthread_atfork(dismiss_team, NULL, NULL);
}

void gg_prepare_for_forks(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, register_handler);
}
