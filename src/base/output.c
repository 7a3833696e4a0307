#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/text.h"

const char *gg_output_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard output" : path;
}

const char *gg_packed_extension(const char *path) {
    static const char *const extensions[] = {".gz",  ".tgz", ".zst", ".zstd", ".xz", ".lzma",
                                             ".bz2", ".lz4", ".zip", ".7z",   ".tar"};
    for (size_t i = 0; i < GG_LENGTH(extensions); i++)
        if (gg_has_extension(path, extensions[i]))
            return extensions[i];
    return NULL;
}

gg_status gg_output_fail(const char *path, int cause, const gg_job *job) {
    const char *advice = cause == ENOSPC || cause == EDQUOT   ? "free some space or write elsewhere"
                         : cause == ENOENT                    ? "create the folder first"
                         : cause == EMFILE || cause == ENFILE ? "close some files or raise ulimit -n"
                                                              : "choose another output file";
    return GG_FAIL(job->error, GG_ERROR_IO, "%s: cannot write: %s; %s", gg_output_name(path), strerror(cause), advice);
}

static int create_temporary(gg_output *file) {
    static atomic_uint serial;
    const char *slash = strrchr(file->final, '/');
    const int folder_length = slash ? (int)(slash + 1 - file->final) : 0;
    int descriptor = -1;
    do {
        (void)snprintf(file->temporary, sizeof file->temporary, "%.*s.gpugraph-%ld-%u.tmp", folder_length, file->final,
                       (long)getpid(), serial++);
        descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

/* Standard output or error, if that is the same file; otherwise -1. Replacing it would lose what they have written. */
static int stream_of(const struct stat *file) {
    struct stat stream;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &stream) == 0 && stream.st_dev == file->st_dev && stream.st_ino == file->st_ino)
            return descriptor;
    return -1;
}

bool gg_output_is_stream(const char *path) {
    struct stat existing;
    if (strcmp(path, "-") == 0)
        return true;
    return stat(path, &existing) == 0 && (stream_of(&existing) >= 0 || !S_ISREG(existing.st_mode));
}

/* Returns a descriptor, or -1 with errno set. */
static int open_output(gg_output *file) {
    if (strcmp(file->path, "-") == 0)
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    struct stat existing;
    if (stat(file->path, &existing) != 0) {
        if (errno != ENOENT)
            return -1;
        (void)snprintf(file->final, sizeof file->final, "%s", file->path);
        return create_temporary(file);
    }
    if (stream_of(&existing) >= 0)
        return fcntl(stream_of(&existing), F_DUPFD_CLOEXEC, 0);
    if (!S_ISREG(existing.st_mode))
        return open(file->path, O_WRONLY | O_CLOEXEC);
    if (access(file->path, W_OK) != 0 || !realpath(file->path, file->final))
        return -1;
    const int descriptor = create_temporary(file);
    if (descriptor >= 0)
        (void)fchmod(descriptor, existing.st_mode & 0777);
    return descriptor;
}

gg_status gg_output_open(gg_output *file, const char *path, const gg_job *job) {
    *file = (gg_output){.path = path};
    file->descriptor = open_output(file);
    return file->descriptor < 0 ? gg_output_fail(file->path, errno, job) : GG_OK;
}

gg_status gg_output_close(const gg_output *file, gg_status status, const gg_job *job) {
    if (close(file->descriptor) != 0 && status == GG_OK)
        status = gg_output_fail(file->path, errno, job);
    if (!file->temporary[0])
        return status;
    if (status == GG_OK && rename(file->temporary, file->final) != 0)
        status = gg_output_fail(file->path, errno, job);
    if (status != GG_OK)
        (void)unlink(file->temporary);
    return status;
}

gg_status gg_output_write(const gg_output *file, const void *bytes, size_t length, const gg_job *job) {
    const char *text = bytes;
    while (length > 0) {
        const ssize_t written = write(file->descriptor, text, length);
        if (written < 0 && errno != EINTR)
            return gg_output_fail(file->path, errno, job);
        const size_t taken = written < 0 ? 0 : (size_t)written;
        if (taken < length) /* a signal may have woken a blocked pipe */
            GG_TRY(gg_job_report(job, "writing", 0, 0));
        text += taken;
        length -= taken;
    }
    return GG_OK;
}

/* Renames what is at `path` to a temporary name, which `old` then holds. Returns an errno, or 0. */
static int set_aside(gg_output *old, const char *path) {
    struct stat existing;
    if (lstat(path, &existing) != 0)
        return errno == ENOENT ? 0 : errno;
    (void)snprintf(old->final, sizeof old->final, "%s", path);
    const int descriptor = create_temporary(old);
    const int cause = descriptor < 0 || rename(path, old->temporary) != 0 ? errno : 0;
    if (descriptor >= 0)
        (void)close(descriptor);
    if (descriptor >= 0 && cause)
        (void)unlink(old->temporary);
    if (cause)
        old->temporary[0] = '\0';
    return cause;
}

static gg_status put_in_place(gg_companion *companion, gg_output *old, gg_status status, const gg_job *job) {
    const char *path = companion->opened ? companion->file.final : companion->path;
    const int cause = status == GG_OK && path ? set_aside(old, path) : 0;
    if (cause)
        status = gg_output_fail(companion->path, cause, job);
    if (companion->opened)
        status = gg_output_close(&companion->file, status, job);
    companion->placed = companion->opened && status == GG_OK;
    return status;
}

gg_status gg_output_close_with(const gg_output *file, gg_companion companions[GG_COMPANIONS], gg_status status,
                               const gg_job *job) {
    gg_output old[GG_COMPANIONS] = {0};
    for (size_t i = 0; i < GG_COMPANIONS; i++)
        status = put_in_place(&companions[i], &old[i], status, job);
    status = gg_output_close(file, status, job);
    for (size_t i = 0; i < GG_COMPANIONS; i++) {
        if (status != GG_OK && companions[i].placed)
            (void)unlink(companions[i].file.final);
        if (old[i].temporary[0])
            (void)(status == GG_OK ? unlink(old[i].temporary) : rename(old[i].temporary, old[i].final));
    }
    return status;
}
