#include "base/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"

static gg_status fail(const char *folder, const char *action, int cause, gg_error *error) {
    return GG_FAIL(error, GG_ERROR_IO, "%s: cannot %s a temporary file: %s; %s", folder, action, strerror(cause),
                   cause == ENOSPC || cause == EDQUOT ? "free some space or write elsewhere" : "write elsewhere");
}

/* For file systems without O_TMPFILE, such as NFS. */
static int open_and_unlink(const char *folder) {
    char path[PATH_MAX + 32];
    (void)snprintf(path, sizeof path, "%s/.gpugraph-XXXXXX", folder);
    const int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        (void)unlink(path);
    return descriptor;
}

gg_status gg_spill_open(gg_spill *file, const char *folder, gg_error *error) {
    int descriptor = open(folder, O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0)
        descriptor = open_and_unlink(folder);
    if (descriptor < 0)
        return fail(folder, "make", errno, error);
    *file = (gg_spill){folder, descriptor};
    return GG_OK;
}

void gg_spill_close(gg_spill *file) {
    if (file->folder)
        (void)close(file->descriptor);
    *file = (gg_spill){0};
}

gg_status gg_spill_write(const gg_spill *file, uint64_t offset, const void *bytes, size_t length, gg_error *error) {
    for (size_t done = 0; done < length;) {
        const ssize_t put = pwrite(file->descriptor, (const char *)bytes + done, length - done, (off_t)(offset + done));
        if (put < 0 && errno != EINTR)
            return fail(file->folder, "write", errno, error);
        done += put > 0 ? (size_t)put : 0;
    }
    return GG_OK;
}

gg_status gg_spill_scatter(const gg_spill *file, uint64_t offset, struct iovec *pieces, size_t count, gg_error *error) {
    while (count > 0) {
        const ssize_t got = preadv(file->descriptor, pieces, (int)count, (off_t)offset);
        if (got == 0 || (got < 0 && errno != EINTR))
            return fail(file->folder, "read", got == 0 ? EIO : errno, error);
        size_t left = got > 0 ? (size_t)got : 0;
        offset += left;
        for (; count > 0 && left >= pieces->iov_len; count--)
            left -= pieces++->iov_len;
        if (count > 0)
            *pieces = (struct iovec){(char *)pieces->iov_base + left, pieces->iov_len - left};
    }
    return GG_OK;
}

gg_status gg_spill_read(const gg_spill *file, uint64_t offset, void *bytes, size_t length, gg_error *error) {
    return gg_spill_scatter(file, offset, &(struct iovec){bytes, length}, length > 0, error);
}

gg_status gg_spill_map(void **out, const gg_spill *file, size_t length, gg_error *error) {
    if (ftruncate(file->descriptor, (off_t)length) != 0)
        return fail(file->folder, "write", errno, error);
    void *image = mmap(NULL, length, PROT_READ, MAP_SHARED, file->descriptor, 0);
    if (image == MAP_FAILED && errno == ENOMEM)
        return GG_FAIL(error, GG_ERROR_MEMORY,
                       "out of memory: could not map %.1f MB of a temporary file; raise ulimit -v",
                       (double)length / 1e6);
    if (image == MAP_FAILED)
        return fail(file->folder, "map", errno, error);
    *out = image;
    return GG_OK;
}
