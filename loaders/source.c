#include "loaders/source.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"
#include "loaders/unpack/packed_source.h"
#include "loaders/unpack/packings.h"
#include "loaders/unpack/unpacker.h"

#define PIPE_BYTES (1 << 20)
#define PATIENCE_MILLISECONDS 100

void gg_source_explain(const gg_source *source, uint64_t line, const char *format, ...) {
    char cause[GG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line)
        gg_explain(source->job->error, "%s:%" PRIu64 ": %s", source->name, line, cause);
    else
        gg_explain(source->job->error, "%s: %s", source->name, cause);
}

static gg_status open_file(gg_source *source, const char *path, const gg_job *job) {
    const bool standard = strcmp(path, "-") == 0;
    *source = (gg_source){
        .name = standard ? "standard input" : path, .inner_name = path, .job = job, .size = GG_UNKNOWN_SIZE};
    source->file_name = source->name;
    source->descriptor = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (source->descriptor < 0 || fstat(source->descriptor, &status) != 0) {
        const int cause = errno;
        GG_TRY(gg_job_report(job, "reading", 0, 0)); /* a signal may have ended the wait for a named pipe */
        return GG_FAIL_AT(source, 0, GG_ERROR_IO, "cannot open: %s; check the %s", strerror(cause),
                          cause == EACCES ? "file's permissions" : "path");
    }
    if (S_ISDIR(status.st_mode))
        return GG_FAIL_AT(source, 0, GG_ERROR_FORMAT, "this is a directory; name a file inside it");
    /* Files that are made as they are read claim to be empty, and standard input may have been read in part. */
    const off_t start = S_ISREG(status.st_mode) ? lseek(source->descriptor, 0, SEEK_CUR) : -1;
    source->seekable = start >= 0 && start < status.st_size;
    if (source->seekable) {
        source->size = source->expected_size = (uint64_t)status.st_size;
        source->position = source->window_offset = (uint64_t)start;
    } else if (S_ISFIFO(status.st_mode)) {
        (void)fcntl(source->descriptor, F_SETPIPE_SZ, PIPE_BYTES); /* lets the writer run on while rows are parsed */
    }
    return GG_OK;
}

/* Adds to the window whatever one read yields. It never blocks for long, so that the job can be cancelled. */
static gg_status read_some(gg_source *source, size_t length) {
    if (source->unpacker)
        return gg_source_take_unpacked(source, length);
    GG_TRY(gg_job_report(source->job, "reading", source->position, source->expected_size));
    if (poll(&(struct pollfd){.fd = source->descriptor, .events = POLLIN}, 1, PATIENCE_MILLISECONDS) <= 0)
        return GG_OK;
    const ssize_t got = read(source->descriptor, source->window + source->window_length, length);
    if (got < 0 && errno != EINTR && errno != EAGAIN)
        return GG_FAIL_AT(source, 0, GG_ERROR_IO, "cannot read: %s", strerror(errno));
    if (got > 0)
        source->window_length += (size_t)got;
    if (got == 0 && source->seekable)
        return GG_FAIL_AT(source, 0, GG_ERROR_IO, "the file shrank while it was read; wait until it is complete");
    if (got == 0)
        source->size = source->window_offset + source->window_length;
    return GG_OK;
}

/* Moves the window to the position and fills it with `length` bytes. It grows only as they arrive. */
static gg_status fill_window(gg_source *source, size_t length) {
    const size_t consumed = (size_t)(source->position - source->window_offset);
    source->window_length -= consumed;
    source->window_offset = source->position;
    if (consumed > 0)
        memmove(source->window, source->window + consumed, source->window_length);
    while (source->window_length < gg_min(length, source->size - source->position)) {
        if (source->window_length == source->window_capacity) {
            const size_t capacity = gg_min(gg_max(8 * source->window_capacity, GG_HEAD_BYTES), length);
            char *window = NULL;
            GG_TRY(GG_NEW(window, capacity, source->job->error));
            if (source->window)
                memcpy(window, source->window, source->window_length);
            free(source->window);
            source->window = window;
            source->window_capacity = capacity;
        }
        const size_t goal = gg_min(gg_min(length, source->window_capacity), source->size - source->position);
        GG_TRY(read_some(source, goal - source->window_length));
    }
    return GG_OK;
}

gg_status gg_source_open(gg_source *source, const char *path, const char *member, const gg_job *job) {
    GG_TRY(open_file(source, path, job));
    GG_TRY(fill_window(source, source->seekable ? GG_HEAD_BYTES : GG_SIGNATURE_BYTES));
    if (gg_is_packed((gg_span){source->window, source->window + source->window_length}))
        return gg_source_unpack(source, member);
    return member ? GG_FAIL_AT(source, 0, GG_ERROR_ARGUMENT, GG_NO_ARCHIVE_MESSAGE) : GG_OK;
}

void gg_source_close(gg_source *source) {
    gg_unpacker_free(source->unpacker);
    if (source->descriptor >= 0)
        (void)close(source->descriptor);
    free(source->window);
}

gg_status gg_source_peek(gg_source *source, size_t length, gg_span *out) {
    if (gg_min(source->position + length, source->size) > source->window_offset + source->window_length)
        GG_TRY(fill_window(source, gg_max(length, GG_HEAD_BYTES)));
    out->begin = source->window + (source->position - source->window_offset);
    out->end = out->begin + gg_min(length, source->size - source->position);
    return GG_OK;
}

gg_status gg_source_head(gg_source *source, gg_span *out) {
    GG_TRY(gg_source_peek(source, GG_HEAD_BYTES, out));
    source->position += (uint64_t)(gg_without_mark(*out).begin - out->begin);
    return gg_source_peek(source, GG_HEAD_BYTES, out); /* a shorter head is taken for all of the file */
}

gg_status gg_source_copy(const gg_source *source, uint64_t offset, size_t length, char *out, gg_error *error) {
    if (offset + length <= source->window_offset + source->window_length) {
        memcpy(out, source->window + (offset - source->window_offset), length);
        return GG_OK;
    }
    for (size_t done = 0; done < length;) {
        const ssize_t got = pread(source->descriptor, out + done, length - done, (off_t)(offset + done));
        if (got == 0)
            return GG_FAIL(error, GG_ERROR_IO, "the file shrank while it was read; wait until it is complete");
        if (got < 0 && errno != EINTR)
            return GG_FAIL(error, GG_ERROR_IO, "cannot read: %s", strerror(errno));
        done += got > 0 ? (size_t)got : 0;
    }
    return GG_OK;
}
