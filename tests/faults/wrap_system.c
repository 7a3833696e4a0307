/* The calls by which the library gets memory, mappings, threads, processes and files. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>

#include "faults/inject.h"

static const char any_thread;

static bool refused(const char *call, int cause) {
    const bool strikes = fault_strikes(call, cause == ENOMEM || cause == EAGAIN ? GG_ERROR_MEMORY : GG_ERROR_IO);
    if (strikes)
        errno = cause;
    return strikes;
}

static void *entered(void *block) {
    ledger_enter("memory", block);
    return block;
}

/* The old block is returned first, since another thread may get its address as soon as it has moved. */
#define MOVED(kind, old, call, failed)                                                                                 \
    ledger_return(kind, old);                                                                                          \
    void *moved = (call);                                                                                              \
    ledger_enter(kind, moved == (failed) ? (old) : moved);                                                             \
    return moved

WRAP(void *, malloc, size_t bytes) {
    return refused("malloc", ENOMEM) ? NULL : entered(REAL(malloc)(bytes));
}

WRAP(void *, calloc, size_t count, size_t size) {
    return refused("calloc", ENOMEM) ? NULL : entered(REAL(calloc)(count, size));
}

WRAP(void *, aligned_alloc, size_t alignment, size_t bytes) {
    return refused("aligned_alloc", ENOMEM) ? NULL : entered(REAL(aligned_alloc)(alignment, bytes));
}

WRAP(int, posix_memalign, void **out, size_t alignment, size_t bytes) {
    const int cause = refused("posix_memalign", ENOMEM) ? ENOMEM : REAL(posix_memalign)(out, alignment, bytes);
    (void)entered(cause ? NULL : *out);
    return cause;
}

WRAP(char *, strdup, const char *text) {
    return refused("strdup", ENOMEM) ? NULL : entered(REAL(strdup)(text));
}

WRAP(char *, strndup, const char *text, size_t length) {
    return refused("strndup", ENOMEM) ? NULL : entered(REAL(strndup)(text, length));
}

WRAP(void *, realloc, void *old, size_t bytes) {
    MOVED("memory", old, refused("realloc", ENOMEM) ? NULL : REAL(realloc)(old, bytes), NULL);
}

WRAP(void *, reallocarray, void *old, size_t count, size_t size) {
    MOVED("memory", old, refused("reallocarray", ENOMEM) ? NULL : REAL(reallocarray)(old, count, size), NULL);
}

WRAP(void, free, void *block) {
    ledger_return("memory", block);
    REAL(free)(block);
}

WRAP(void *, mmap, void *at, size_t bytes, int access, int flags, int descriptor, off_t offset) {
    void *image = refused("mmap", ENOMEM) ? MAP_FAILED : REAL(mmap)(at, bytes, access, flags, descriptor, offset);
    ledger_enter("a mapping", image == MAP_FAILED ? NULL : image);
    return image;
}

WRAP(void *, mremap, void *old, size_t old_bytes, size_t bytes, int flags, ...) {
    MOVED("a mapping", old, refused("mremap", ENOMEM) ? MAP_FAILED : REAL(mremap)(old, old_bytes, bytes, flags),
          MAP_FAILED);
}

WRAP(int, munmap, void *image, size_t bytes) {
    ledger_return("a mapping", image);
    return REAL(munmap)(image, bytes);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *context) {
    const int cause =
        refused("pthread_create", EAGAIN) ? EAGAIN : REAL(pthread_create)(thread, attributes, run, context);
    ledger_enter("a thread", cause ? NULL : &any_thread);
    return cause;
}

WRAP(int, pthread_join, pthread_t thread, void **returned) {
    ledger_return("a thread", &any_thread);
    return REAL(pthread_join)(thread, returned);
}

WRAP(pid_t, fork, void) {
    return refused("fork", ENOMEM) ? -1 : REAL(fork)();
}

WRAP(int, pipe2, int ends[2], int flags) {
    return refused("pipe2", EMFILE) ? -1 : REAL(pipe2)(ends, flags);
}

WRAP(int, open, const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return refused("open", EMFILE) ? -1 : REAL(open)(path, flags, mode);
}

WRAP(int, mkostemp, char *path, int flags) {
    return refused("mkostemp", EMFILE) ? -1 : REAL(mkostemp)(path, flags);
}

WRAP(FILE *, fopen, const char *path, const char *mode) {
    return refused("fopen", EMFILE) ? NULL : REAL(fopen)(path, mode);
}

WRAP(ssize_t, write, int descriptor, const void *bytes, size_t length) {
    return refused("write", ENOSPC) ? -1 : REAL(write)(descriptor, bytes, length);
}

WRAP(ssize_t, pwrite, int descriptor, const void *bytes, size_t length, off_t offset) {
    return refused("pwrite", ENOSPC) ? -1 : REAL(pwrite)(descriptor, bytes, length, offset);
}

WRAP(int, ftruncate, int descriptor, off_t length) {
    return refused("ftruncate", ENOSPC) ? -1 : REAL(ftruncate)(descriptor, length);
}
