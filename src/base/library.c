#include "base/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool open_at(const gg_library *library, const char *path) {
    void *handle = dlopen(path, RTLD_LAZY);
    for (size_t i = 0; handle && i < library->symbol_count; i++) {
        void *address = dlsym(handle, library->symbols[i].name);
        if (!address)
            return false;
        memcpy(library->symbols[i].pointer, &address, sizeof address);
    }
    return handle != NULL;
}

gg_status gg_library_open(gg_library *library, const char *path, const char *purpose, gg_error *error) {
    char built_with[PATH_MAX];
    (void)snprintf(built_with, sizeof built_with, "%s/%s", library->folder, library->file);
    (void)pthread_mutex_lock(&lock);
    if (!library->opened)
        library->opened =
            path ? open_at(library, path) : open_at(library, library->file) || open_at(library, built_with);
    const bool opened = library->opened;
    (void)pthread_mutex_unlock(&lock);
    if (opened)
        return GG_OK;
    return GG_FAIL(error, GG_ERROR_IO, "the library for %s cannot be opened (%s); install %s", purpose, dlerror(),
                   library->package);
}
