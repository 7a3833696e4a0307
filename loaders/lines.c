/* The serial half of the scanner: lines one at a time. */
#include "loaders/scanner.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"

#define TYPICAL_LINE_BYTES 256
#define MEMORY_A_BYTE 8                             /* at most: an edge with a weight for two bytes of text */
#define LONG_STREAM_BYTES (16 * GG_LOOKAHEAD_BYTES) /* the guess for a stream whose end is not in sight */

gg_status gg_peek_line(gg_source *source, gg_span *line) {
    for (size_t length = TYPICAL_LINE_BYTES;; length *= 2) {
        gg_span text;
        GG_TRY(gg_source_peek(source, length, &text));
        const size_t shown = gg_span_length(text);
        *line = shown > 0 ? gg_take_line(&text) : (gg_span){0};
        if (shown > 0 && gg_span_length(*line) > gg_longest_line(source))
            return GG_FAIL_AT(source, source->lines + 1, GG_ERROR_LIMIT, "%s", gg_long_line_message(source));
        if (shown < length || text.begin < text.end) /* so that a CRLF is never seen in part */
            return GG_OK;
    }
}

void gg_consume_line(gg_source *source, gg_span line) {
    gg_span rest = {line.end, source->window + source->window_length};
    (void)gg_take_line(&rest);
    source->position += (uint64_t)(rest.begin - line.begin);
    source->lines++;
}

gg_status gg_peek_row(gg_source *source, gg_span *line) {
    for (;; gg_consume_line(source, *line)) {
        GG_TRY(gg_peek_line(source, line));
        if (!line->begin || gg_is_row(*line))
            return GG_OK;
    }
}

gg_status gg_bytes_left(gg_source *source, uint64_t *bytes) {
    gg_span text;
    if (!source->seekable && !source->drained)
        GG_TRY(gg_source_peek(source, GG_LOOKAHEAD_BYTES, &text));
    *bytes = source->size == GG_UNKNOWN_SIZE ? GG_UNKNOWN_SIZE : source->size - source->position;
    return GG_OK;
}

/* A guess must not get the file refused, so it is never more than the machine could hold. */
static uint64_t guess_bytes_left(const gg_source *source) {
    uint64_t bytes = LONG_STREAM_BYTES;
    if (source->expected_size > 0)
        bytes = gg_max(gg_excess(source->expected_size, source->position), GG_LOOKAHEAD_BYTES);
    while (gg_require_memory((double)bytes * MEMORY_A_BYTE, "", NULL) != GG_OK)
        bytes /= 2;
    return bytes;
}

gg_status gg_guess_rows(gg_source *source, uint64_t *count) {
    uint64_t bytes = 0;
    gg_span head;
    GG_TRY(gg_bytes_left(source, &bytes));
    GG_TRY(gg_source_peek(source, GG_HEAD_BYTES, &head));
    const double sample = (double)gg_max(gg_span_length(head), 1);
    double lines = 0;
    while (head.begin < head.end)
        lines += gg_is_row(gg_take_line(&head));
    *count = (uint64_t)(lines * (double)(bytes == GG_UNKNOWN_SIZE ? guess_bytes_left(source) : bytes) / sample);
    return GG_OK;
}
