/* Starts a GPU, or a library on it, on a thread of its own, so that the time it takes hides behind reading the file. */
#ifndef GG_API_STARTER_H
#define GG_API_STARTER_H

#include <gpugraph/common.h>

#include <pthread.h>

/* A zeroed struct has nothing under way. */
typedef struct gg_starter {
    gg_status (*start)(int device, gg_error *error);
    int device;
    bool running;
    bool busy; /* until the start has returned; atomic */
    pthread_t thread;
    gg_status status;
    gg_error error;
} gg_starter;

void gg_starter_begin(gg_starter *starter, gg_status (*start)(int device, gg_error *error), int device);

/* Waits for the start, if one was begun, and returns its outcome. Call it before the struct goes away. */
gg_status gg_starter_wait(gg_starter *starter, gg_error *error);

#endif
