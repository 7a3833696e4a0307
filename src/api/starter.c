#include "api/starter.h"

static void *run(void *context) {
    gg_starter *starter = context;
    starter->status = starter->start(starter->device, &starter->error);
    __atomic_store_n(&starter->busy, false, __ATOMIC_RELAXED);
    return NULL;
}

void gg_starter_begin(gg_starter *starter, gg_status (*start)(int device, gg_error *error), int device) {
    starter->start = start;
    starter->device = device;
    starter->busy = true;
    starter->running = pthread_create(&starter->thread, NULL, run, starter) == 0;
    if (!starter->running)
        run(starter);
}

gg_status gg_starter_wait(gg_starter *starter, gg_error *error) {
    if (starter->running)
        (void)pthread_join(starter->thread, NULL);
    starter->running = false;
    if (starter->status != GG_OK && error)
        *error = starter->error;
    return starter->status;
}
