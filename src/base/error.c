#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The length of the UTF-8 character at `at`, or 0 if there is none. */
static size_t character_length(const unsigned char *at) {
    if (*at < 0x80)
        return 1;
    if (*at < 0xC2 || *at > 0xF4)
        return 0;
    const size_t length = 2U + (*at >= 0xE0) + (*at >= 0xF0);
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80)
            return 0;
    const bool overlong = (*at == 0xE0 && at[1] < 0xA0) || (*at == 0xF0 && at[1] < 0x90);
    const bool no_scalar = (*at == 0xED && at[1] >= 0xA0) || (*at == 0xF4 && at[1] >= 0x90);
    return overlong || no_scalar ? 0 : length;
}

/* Control characters, separators of lines, and what changes the direction of text. */
static bool is_harmful(const unsigned char *at, size_t length) {
    uint32_t code = length == 1 ? *at : *at & 0x7FU >> length;
    for (size_t i = 1; i < length; i++)
        code = code << 6 | (at[i] & 0x3FU);
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x61C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

void gg_explain(gg_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    /* Messages quote paths, ids and file contents, and end up on terminals. */
    char *out = error->message;
    for (const unsigned char *at = (const unsigned char *)out; *at;) {
        const size_t length = character_length(at);
        if (length == 0 || is_harmful(at, length))
            *out++ = '?';
        else
            out = (char *)memmove(out, at, length) + length;
        at += length ? length : 1;
    }
    *out = '\0';
}

bool gg_keep_failure(gg_first_failure *first, gg_status status, const gg_error *error) {
    if (status == GG_OK)
        return true;
#pragma omp critical(gg_first_failure)
    if (first->status == GG_OK)
        *first = (gg_first_failure){status, *error};
    return false;
}

gg_status gg_failure_of(const gg_first_failure *first, gg_error *error) {
    return first->status == GG_OK ? GG_OK : GG_FAIL(error, first->status, "%s", first->error.message);
}
