/* Telling titles and a header from edges. Names that are known settle it. Otherwise a header is a row of words above
 * numbers, and whatever is taken on weaker evidence is noted with the option that overrules it. */
#include <inttypes.h>

#include "loaders/table/layout.h"

#define MOST_TYPED_COLUMNS 16

typedef struct evidence {
    const gg_sample *sample;
    size_t from, to; /* the columns that would hold the ids */
} evidence;

static gg_span cell_at(const evidence *table, size_t row, size_t column) {
    return gg_without_mark(gg_sample_cell(table->sample, row, column));
}

static int numeric_ids(const evidence *table, size_t row) {
    return gg_is_number(cell_at(table, row, table->from)) + gg_is_number(cell_at(table, row, table->to));
}

/* Whether an id of this row is also one of a row below that is no copy of it. */
static bool recurs(const evidence *table, size_t row) {
    const gg_span from = cell_at(table, row, table->from);
    const gg_span to = cell_at(table, row, table->to);
    for (size_t below = row + 1; below < table->sample->count; below++) {
        const gg_span a = cell_at(table, below, table->from);
        const gg_span b = cell_at(table, below, table->to);
        if (!(gg_span_equals(a, from) && gg_span_equals(b, to)) &&
            (gg_span_equals(a, from) || gg_span_equals(a, to) || gg_span_equals(b, from) || gg_span_equals(b, to)))
            return true;
    }
    return false;
}

static bool has_names(const gg_sample *sample, size_t row, const gg_column_choice *choice) {
    bool any = false;
    for (size_t role = 0; role < choice->count; role++) {
        if (choice->names[role].begin && gg_column_named(sample, row, choice->names[role]) == GG_NO_COLUMN)
            return false;
        any |= choice->names[role].begin != NULL;
    }
    size_t ends[2];
    return any ||
           (gg_find_ends(ends, sample, row) && (row == 0 || !recurs(&(evidence){sample, ends[0], ends[1]}, row)));
}

/* The first row near the top that has the names asked for, or names a source and a target. */
static size_t named_row(const evidence *table, const gg_column_choice *choice) {
    for (size_t row = 0; row < gg_min(table->sample->count, GG_MOST_TITLES + 1); row++) {
        if (has_names(table->sample, row, choice))
            return row;
        if (numeric_ids(table, row) == 2)
            break;
    }
    return GG_NO_ROW;
}

/* Rows with one cell or with names over groups of columns, and a block of another width that an empty row sets apart.
 */
static size_t count_titles(const evidence *table) {
    const gg_sample *sample = table->sample;
    const size_t most = gg_min(gg_excess(sample->count, 1), GG_MOST_TITLES);
    size_t titles = 0;
    for (size_t row = 0; row < most && numeric_ids(table, row) < 2; row++) {
        const gg_sample_row *here = &sample->rows[row];
        const bool broken_edge = here->width > 1 && numeric_ids(table, row) > 0;
        const bool spans_columns = gg_span_length(cell_at(table, row, 1)) == 0 && !gg_is_number(cell_at(table, row, 2));
        const bool lone = (here->filled < 2 || spans_columns) && !broken_edge;
        if (!lone && here->width == sample->rows[sample->count - 1].width)
            break;
        if ((lone && titles == row) || here[1].after_gap)
            titles = row + 1;
    }
    return titles;
}

/* How many rows of words, from `first` on, stand above a body of numbers. */
static size_t count_words_above_numbers(const evidence *table, size_t first) {
    size_t body = first;
    while (body < table->sample->count && numeric_ids(table, body) == 0)
        body++;
    size_t numeric = 0;
    for (size_t row = body; row < table->sample->count; row++)
        numeric += numeric_ids(table, row) == 2;
    const size_t words = body - first;
    const bool plenty = numeric >= (words == 1 ? 1 : 2 * words) && 10 * numeric >= 9 * (table->sample->count - body);
    return plenty && words <= GG_MOST_TITLES ? words : 0;
}

static bool is_missing(gg_span cell) {
    static const char *const marks[] = {"", "NA", "N/A", "#N/A", "NaN", "null", "None", "\\N", "-", "?", "inf"};
    for (size_t i = 0; i < GG_LENGTH(marks); i++)
        if (gg_span_is(cell, marks[i]))
            return true;
    return false;
}

static bool heads_numbers(const evidence *table, size_t row, size_t column) {
    size_t numbers = 0;
    size_t words = 0;
    for (size_t below = row + 1; below < table->sample->count; below++) {
        const gg_span cell = cell_at(table, below, column);
        numbers += gg_is_number(cell);
        words += !gg_is_number(cell) && !is_missing(cell);
    }
    return numbers > 9 * words && !is_missing(cell_at(table, row, column));
}

/* 2 if both ids are known names of columns, 1 if they are that with a number, and otherwise 0. */
static int likeness_to_names(const evidence *table, size_t row) {
    const gg_label from = gg_label_of(cell_at(table, row, table->from));
    const gg_label to = gg_label_of(cell_at(table, row, table->to));
    return from && to ? 1 + (from != GG_LABEL_NUMBERED || to != GG_LABEL_NUMBERED) : 0;
}

/* Whether a row is 0, 1, 2 and so on, as pandas heads columns that have no names, and no row below has two numbers for
 * ids. */
static bool counts_columns(const evidence *table, size_t row) {
    const gg_sample *sample = table->sample;
    for (size_t column = 0; column < gg_min(sample->rows[row].width, MOST_TYPED_COLUMNS); column++) {
        uint64_t number = 0;
        if (!gg_span_to_unsigned(cell_at(table, row, column), &number) || number != column)
            return false;
    }
    for (size_t below = row + 1; below < sample->count; below++)
        if (numeric_ids(table, below) == 2)
            return false;
    return row + 1 < sample->count;
}

/* Whether a cell is a number that can be no heading. pandas heads a last column of values with 0. */
static bool is_value(const evidence *table, size_t row, size_t column) {
    const gg_span cell = cell_at(table, row, column);
    return gg_is_number(cell) &&
           !(column >= 2 && column + 1 == table->sample->rows[row].width && gg_span_is(cell, "0"));
}

static bool resembles_header(const evidence *table, size_t row) {
    const gg_sample_row *here = &table->sample->rows[row];
    if (here->width > 2 && here->filled + 1 == here->width && gg_span_length(cell_at(table, row, 0)) == 0)
        return true; /* a data frame leaves its row numbers unnamed */
    if (counts_columns(table, row))
        return !recurs(table, row);
    bool typed = false;
    for (size_t column = 0; column < gg_min(here->width, MOST_TYPED_COLUMNS); column++) {
        if (is_value(table, row, column))
            return false;
        if (gg_is_number(cell_at(table, row, column)))
            continue;
        const gg_label label = column >= 2 ? gg_label_of(cell_at(table, row, column)) : GG_LABEL_NONE;
        typed |= label == GG_LABEL_WEIGHT || label == GG_LABEL_MEASURE || heads_numbers(table, row, column);
    }
    return !recurs(table, row) && (typed || likeness_to_names(table, row) > likeness_to_names(table, row + 1));
}

static bool is_rule(const gg_sample *sample, size_t row) {
    return row < sample->count && gg_is_decoration(sample->rows[row].text, sample->delimiter);
}

static gg_quoted shown(const gg_sample *sample, size_t row) {
    gg_span text = sample->rows[row].text;
    return gg_quote(gg_take_line(&text));
}

static void note_doubts(const gg_layout *layout, const evidence *table, gg_header asked, gg_reading *reading) {
    const gg_sample *sample = table->sample;
    const size_t top = layout->header != GG_NO_ROW ? layout->header : layout->body;
    if (top > 0)
        gg_reading_note(reading, "%s and all else above line %" PRIu64 " is taken as a title%s", shown(sample, 0).text,
                        sample->rows[top].line, asked ? "" : "; use --no-header if those are edges");
    if (sample->tag_line && (sample->delimiter != GG_BLANKS || sample->count == 0) && layout->header == GG_NO_ROW)
        gg_reading_note(reading,
                        "line %" PRIu64
                        ", %s, and those above it are taken as comments; put a header on top if they are edges",
                        sample->tag_line, sample->tag.text);
    if (asked || (layout->named && !layout->like_an_edge) || top >= sample->count)
        return;
    if (layout->header != GG_NO_ROW && gg_column_labelled(sample, top, GG_LABEL_WEIGHT) == GG_NO_COLUMN)
        gg_reading_note(reading, "line %" PRIu64 ", %s, is taken as a header; use --no-header if it is an edge",
                        sample->rows[top].line, shown(sample, top).text);
    const bool stray_words = numeric_ids(table, top) == 0 && !recurs(table, top) && !is_value(table, top, 2);
    if (layout->header == GG_NO_ROW && (stray_words || counts_columns(table, top)))
        gg_reading_note(reading, "line %" PRIu64 ", %s, is taken as an edge; use --header if it names the columns",
                        sample->rows[top].line, shown(sample, top).text);
}

void gg_find_header(gg_layout *out, const gg_sample *sample, const gg_column_choice *choice, gg_header asked,
                    gg_reading *reading) {
    const bool numbered = choice->count > 0 && !choice->names[GG_FROM].begin && !choice->names[GG_TO].begin;
    const evidence table = {sample, numbered ? choice->numbers[GG_FROM] : 0, numbered ? choice->numbers[GG_TO] : 1};
    out->header = asked == GG_HEADER_ABSENT ? GG_NO_ROW : named_row(&table, choice);
    out->named = out->header != GG_NO_ROW;
    out->body = count_titles(&table);
    if (!out->named && asked != GG_HEADER_ABSENT && out->body < sample->count) {
        const size_t words = count_words_above_numbers(&table, out->body);
        if (words > 0 || asked == GG_HEADER_PRESENT || resembles_header(&table, out->body))
            out->header = out->body + gg_excess(words, 1);
    }
    if (out->header != GG_NO_ROW) {
        out->body = out->header + 1 + is_rule(sample, out->header + 1);
        out->like_an_edge = recurs(&table, out->header) || (asked && !out->named);
    }
    note_doubts(out, &table, asked, reading);
}
