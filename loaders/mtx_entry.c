#include "loaders/mtx_entry.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "loaders/declared.h"

static gg_status take_index(gg_vertex *out, gg_span *line, const char *axis, uint32_t limit, gg_error *error) {
    const gg_span field = gg_take_field(line);
    if (field.begin == field.end)
        return GG_FAIL(error, GG_ERROR_FORMAT, "the entry has no %s index; the file may be cut off", axis);
    const gg_span digits = {field.begin + (*field.begin == '+' || *field.begin == '-'), field.end};
    if (!gg_span_is_digits(digits))
        return GG_FAIL(error, GG_ERROR_FORMAT, "expected a %s index, found %s; write it as a whole number from 1", axis,
                       gg_quote(field).text);
    uint64_t index = 0;
    const bool fits = gg_span_to_unsigned(digits, &index);
    if (!fits || *field.begin == '-' || index - 1 >= limit)
        return GG_FAIL(error, GG_ERROR_FORMAT, "the %s index %s is out of the range 1 to %" PRIu32 "; %s", axis,
                       gg_quote(field).text, limit,
                       fits && index == 0 ? "Matrix Market counts from 1, so add 1 to every index of a 0-based file"
                                          : "mend the entry or the size line");
    *out = (gg_vertex)(index - 1);
    return GG_OK;
}

static bool is_number(gg_span field) {
    if (gg_skip_decimal(field.begin) == field.end)
        return true;
    field.begin += *field.begin == '+' || *field.begin == '-';
    return gg_span_is(field, "inf") || gg_span_is(field, "infinity") || gg_span_is(field, "nan");
}

/* Collections hold patterns that have weights after all, so a coordinate entry may have numbers to spare. */
static gg_status check_values(gg_span line, gg_mtx_losses *losses, const gg_mtx_header *header, gg_error *error) {
    unsigned count = 0;
    for (gg_span field = gg_take_field(&line); field.begin < field.end; field = gg_take_field(&line), count++)
        if (!is_number(field))
            return GG_FAIL(error, GG_ERROR_FORMAT, "the value %s is not a number; write it like 7, -0.5 or 1.5e3",
                           gg_quote(field).text);
    if (count < header->values)
        return GG_FAIL(error, GG_ERROR_FORMAT, "the entry has no %s; the file may be cut off, or its banner wrong",
                       count == 0 ? "value" : "imaginary part");
    if (count > header->values && header->array)
        return GG_FAIL(error, GG_ERROR_FORMAT,
                       "the line has %u numbers and an entry of this array has %u; put each on a line of its own",
                       count, header->values);
    losses->spare += count > header->values;
    return GG_OK;
}

static bool is_zero(gg_span values) {
    for (gg_span field = gg_take_field(&values); field.begin < field.end; field = gg_take_field(&values))
        for (const char *at = field.begin; at < field.end && !strchr("eEdD", *at); at++)
            if (!strchr("+-.0", *at))
                return false;
    return true;
}

static bool is_rounded(gg_span field, double weight) {
    if (fabs(weight) < GG_MTX_EXACT_LIMIT)
        return false;
    field.begin += *field.begin == '+' || *field.begin == '-';
    uint64_t exact = 0;
    return !gg_span_to_unsigned(field, &exact) || fabs(weight) >= 0x1p64 || (uint64_t)fabs(weight) != exact;
}

static gg_status take_weight(double *weight, gg_mtx_losses *losses, gg_span values, const gg_mtx_header *header,
                             gg_weight_use use, gg_error *error) {
    const gg_span value = gg_take_field(&values);
    /* A value that is no number at all is refused without weights too, so ignoring them is then no way out. */
    GG_TRY(gg_span_to_weight(value, '.', use, weight, is_number(value) ? gg_unweighted_advice(use) : "", error));
    losses->rounded += header->integer && is_rounded(value, *weight);
    double imaginary = 0;
    losses->imaginary +=
        header->values > 1 && gg_span_to_double(gg_take_field(&values), '.', &imaginary) && imaginary != 0;
    return GG_OK;
}

gg_status gg_mtx_read_entry(gg_mtx_entry *out, gg_mtx_losses *losses, gg_span line, const gg_mtx_header *header,
                            gg_weight_use use, gg_error *error) {
    *out = (gg_mtx_entry){.weight = 1, .is_zero = header->array && is_zero(line)};
    if (!header->array) {
        GG_TRY(take_index(&out->edge.from, &line, "row", header->rows, error));
        GG_TRY(take_index(&out->edge.to, &line, "column", header->columns, error));
    }
    if (use != GG_NO_WEIGHTS && header->values > 0 && gg_first_visible(line) != '\n')
        GG_TRY(take_weight(&out->weight, losses, line, header, use, error));
    return check_values(line, losses, header, error);
}

void gg_mtx_note_losses(gg_reading *reading, gg_mtx_losses losses) {
    if (losses.imaginary > 0)
        gg_reading_note(reading, "the weights are the real parts; imaginary parts left out: %" PRIu64,
                        losses.imaginary);
    if (losses.rounded > 0)
        gg_reading_note(reading, "a weight holds integers up to 2^53; larger ones rounded: %" PRIu64, losses.rounded);
    if (losses.spare > 0)
        gg_reading_note(reading,
                        "numbers beyond those that the banner announces were left out of %" PRIu64
                        " of the entries; if they are weights, write real in the banner",
                        losses.spare);
}
