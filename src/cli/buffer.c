#include "buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"

/* Adds `size` bytes and a terminator, and returns where they start; NULL without memory. */
static char *extend(buffer *out, size_t size) {
    if (out->failed)
        return NULL;
    if (out->size + size >= out->capacity) {
        const size_t capacity = 2 * (out->size + size) + 64;
        char *larger = realloc(out->text, capacity);
        out->failed = !larger;
        if (!larger)
            return NULL;
        out->text = larger;
        out->capacity = capacity;
    }
    out->size += size;
    out->text[out->size] = '\0';
    return out->text + out->size - size;
}

void put_bytes(buffer *out, const char *bytes, size_t size) {
    char *place = extend(out, size);
    if (place)
        memcpy(place, bytes, size);
}

void put_text(buffer *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

void put_format(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *place = extend(out, size);
    if (!place)
        return;
    va_start(arguments, format);
    (void)vsnprintf(place, size + 1, format, arguments);
    va_end(arguments);
}

gg_status write_buffer(buffer *text, const char *path, const gg_execution *execution, gg_error *error) {
    gg_status status = GG_OK;
    if (text->failed)
        status = OUT_OF_MEMORY(error);
    else
        status = gg_write_bytes(path, text->text, text->size, execution, error);
    free(text->text);
    *text = (buffer){0};
    return status;
}
