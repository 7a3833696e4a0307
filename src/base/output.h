/* Writing a file whole or not at all. */
#ifndef GG_BASE_OUTPUT_H
#define GG_BASE_OUTPUT_H

#include <limits.h>

#include "base/job.h"

typedef struct gg_output {
    const char *path;
    int descriptor;
    char final[PATH_MAX];
    char temporary[PATH_MAX + 64]; /* empty when writing in place */
} gg_output;

/* Opens a temporary file beside `path`, so that a failure or cancellation leaves an existing file as it was. A link to
 * a file is followed and a file's mode is kept. "-" (standard output), pipes and devices are written in place. */
gg_status gg_output_open(gg_output *file, const char *path, const gg_job *job);

gg_status gg_output_write(const gg_output *file, const void *bytes, size_t length, const gg_job *job);

/* Gives the file its name if `status` is GG_OK, and otherwise removes it. Returns the first failure. */
gg_status gg_output_close(const gg_output *file, gg_status status, const gg_job *job);

/* Explains the errno `cause`, and returns GG_ERROR_IO. */
gg_status gg_output_fail(const char *path, int cause, const gg_job *job);

/* What a message calls `path`. */
const char *gg_output_name(const char *path);

/* Whether `path` would be written in place, and so has no folder for other files to share. */
bool gg_output_is_stream(const char *path);

/* The extension by which `path` promises compression or an archive, or NULL. */
const char *gg_packed_extension(const char *path);

/* A file that changes together with another. If it has a path and was not opened, the change is its removal. */
typedef struct gg_companion {
    const char *path; /* never a stream */
    gg_output file;
    bool opened, placed;
} gg_companion;

enum { GG_COMPANIONS = 2 };

/* Closes all. If `status` is GG_OK every change is made, that of `file` last, and after any failure none is. */
gg_status gg_output_close_with(const gg_output *file, gg_companion companions[GG_COMPANIONS], gg_status status,
                               const gg_job *job);

#endif
