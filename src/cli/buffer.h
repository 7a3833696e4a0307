/* Text that grows. A lack of memory is remembered, so it needs one check at the end. */
#ifndef GG_CLI_BUFFER_H
#define GG_CLI_BUFFER_H

#include <gpugraph/gpugraph.h>

/* Starts as {0}. */
typedef struct buffer {
    char *text; /* NULL until something is put; the owner frees it */
    size_t size, capacity;
    bool failed;
} buffer;

void put_bytes(buffer *out, const char *bytes, size_t size);
void put_text(buffer *out, const char *text);
void put_format(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Writes the text to `path`, whole or not at all, and frees it. */
gg_status write_buffer(buffer *text, const char *path, const gg_execution *execution, gg_error *error);

#endif
