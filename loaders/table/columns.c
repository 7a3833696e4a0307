/* Choosing the columns of the ids, the weight and Gephi's Type. */
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "base/error.h"
#include "base/text.h"
#include "loaders/table/layout.h"

static gg_status refuse_choice(const char *text, gg_error *error) {
    return GG_FAIL(error, GG_ERROR_ARGUMENT,
                   "\"%.80s\" does not name the columns; give two or three, by name or by number from 1, as in from,to "
                   "or 2,1,4",
                   text);
}

gg_status gg_parse_columns(gg_column_choice *out, const char *text, gg_error *error) {
    *out = (gg_column_choice){0};
    for (const char *at = text; at; out->count++) {
        const char *const end = strchrnul(at, ',');
        const gg_span item = gg_trim((gg_span){at, end});
        uint64_t number = 0;
        const bool numeric = gg_span_to_unsigned(item, &number);
        if (out->count == GG_TYPE || item.begin == item.end || (numeric && (number == 0 || number > UINT32_MAX)))
            return refuse_choice(text, error);
        if (numeric)
            out->numbers[out->count] = number - 1;
        else
            out->names[out->count] = item;
        at = *end ? end + 1 : NULL;
    }
    return out->count == 1 ? refuse_choice(text, error) : GG_OK;
}

size_t gg_column_named(const gg_sample *sample, size_t row, gg_span name) {
    const size_t length = gg_span_length(name);
    size_t found = GG_NO_COLUMN;
    gg_cells cells = gg_cells_of(sample->rows[row].text, sample->delimiter);
    for (size_t column = 0; cells.more; column++) {
        const gg_span cell = gg_trim(gg_take_cell(&cells).text);
        if (gg_span_length(cell) != length || strncasecmp(cell.begin, name.begin, length) != 0)
            continue;
        if (memcmp(cell.begin, name.begin, length) == 0)
            return column;
        found = gg_min(found, column);
    }
    return found;
}

typedef struct chooser {
    gg_layout *layout;
    const gg_sample *sample;
} chooser;

gg_span gg_heading(const gg_layout *layout, const gg_sample *sample, size_t column) {
    return gg_sample_cell(sample, layout->header, column < layout->shift ? GG_NO_COLUMN : column - layout->shift);
}

gg_title gg_column_title(const gg_layout *layout, const gg_sample *sample, size_t column) {
    gg_title title;
    const gg_span name = gg_heading(layout, sample, column);
    (void)snprintf(title.text, sizeof title.text, "column %zu%s%s", column + 1, name.begin < name.end ? " " : "",
                   name.begin < name.end ? gg_quote(name).text : "");
    return title;
}

static bool counts_rows(const gg_layout *layout, const gg_sample *sample) {
    uint64_t before = 0;
    for (size_t row = layout->body; row < sample->count; row++) {
        uint64_t number = 0;
        if (!gg_span_to_unsigned(gg_sample_cell(sample, row, 0), &number) || (row > layout->body && number <= before))
            return false;
        before = number;
    }
    return layout->body < sample->count;
}

/* R's write.table() and pandas between blanks number the rows, and give that column no place in the header. A short
 * list whose weight has no name may look the same, and gives itself away by the ids that its first two columns share.
 */
static bool has_row_numbers(const gg_layout *layout, const gg_sample *sample) {
    enum { FEW_ROWS = 10 };
    if (layout->header == GG_NO_ROW || !counts_rows(layout, sample))
        return false;
    const size_t width = sample->rows[layout->header].width;
    for (size_t row = layout->body; row < sample->count; row++)
        if (sample->rows[row].width != width + 1)
            return false;
    if (gg_span_length(gg_sample_cell(sample, layout->body, width)) == 0)
        return false;
    return *sample->rows[layout->body].text.begin == '"' || sample->count >= FEW_ROWS ||
           gg_count_shared_ids(sample, layout->body, 0, 1) <= gg_count_shared_ids(sample, layout->body, 1, 2);
}

static size_t labelled(const chooser *self, gg_label label) {
    const size_t header = self->layout->header;
    const size_t column = header == GG_NO_ROW ? GG_NO_COLUMN : gg_column_labelled(self->sample, header, label);
    return column == GG_NO_COLUMN ? column : column + self->layout->shift;
}

static gg_status refuse_name(const chooser *self, gg_span name) {
    const gg_sample *sample = self->sample;
    const size_t row = self->layout->header == GG_NO_ROW ? self->layout->body : self->layout->header;
    gg_span text = row < sample->count ? sample->rows[row].text : sample->text;
    return GG_FAIL_AT(sample->source, row < sample->count ? sample->rows[row].line : 0, GG_ERROR_FORMAT,
                      "no column is named %s in %s; give --columns names from the header, or numbers from 1",
                      gg_quote(name).text, gg_quote(gg_take_line(&text)).text);
}

static gg_status choose_as_asked(const chooser *self, const gg_column_choice *choice) {
    gg_layout *out = self->layout;
    for (size_t role = 0; role < choice->count; role++) {
        out->columns[role] = choice->numbers[role];
        if (!choice->names[role].begin)
            continue;
        const size_t column =
            out->header == GG_NO_ROW ? GG_NO_COLUMN : gg_column_named(self->sample, out->header, choice->names[role]);
        if (column == GG_NO_COLUMN) {
            const size_t row = gg_min(out->header, out->body);
            if (row < self->sample->count && gg_column_named(self->sample, row, choice->names[role]) != GG_NO_COLUMN &&
                role + 1 < choice->count)
                continue; /* another of the names is the one that is missing */
            return refuse_name(self, choice->names[role]);
        }
        out->columns[role] = column + self->layout->shift;
    }
    size_t widest = out->width;
    for (size_t row = out->body; row < self->sample->count; row++)
        widest = gg_max(widest, self->sample->rows[row].width);
    for (size_t role = 0; role < choice->count && widest > 0; role++)
        if (out->columns[role] >= widest)
            return GG_FAIL_AT(self->sample->source, 0, GG_ERROR_FORMAT,
                              "there is no column %zu: split at %s, the rows have %zu; mend --columns or --delimiter",
                              out->columns[role] + 1, gg_delimiter_name(self->sample->delimiter), widest);
    return GG_OK;
}

static bool names_row_numbers(gg_span name) {
    return gg_span_is(name, "index") || gg_span_starts(name, "unnamed");
}

/* Whether the first column tells the rows apart, and is no end of an edge. "id" may be one, as in "id,parent,name". */
static bool opens_with_index(const chooser *self) {
    const gg_layout *layout = self->layout;
    const gg_span name = gg_heading(layout, self->sample, 0);
    if (layout->header == GG_NO_ROW || layout->width <= 2)
        return false;
    if (name.begin == name.end || names_row_numbers(name))
        return true;
    const bool before_ids =
        gg_ends_in_id(gg_heading(layout, self->sample, 1)) && gg_ends_in_id(gg_heading(layout, self->sample, 2));
    return layout->named ? gg_span_has(name, "id")
                         : gg_span_is(name, "id") && before_ids && counts_rows(layout, self->sample);
}

/* A data frame gains a column of row numbers each time that it is read and saved again. */
static size_t count_indices(const chooser *self) {
    size_t count = opens_with_index(self);
    while (count > 0 && count + 2 < self->layout->width &&
           names_row_numbers(gg_heading(self->layout, self->sample, count)))
        count++;
    return count;
}

static bool is_taken(const gg_layout *layout, size_t column) {
    return column == layout->columns[GG_FROM] || column == layout->columns[GG_TO] || column == layout->columns[GG_TYPE];
}

static void choose_by_header(const chooser *self) {
    gg_layout *layout = self->layout;
    size_t *columns = layout->columns;
    const size_t first = count_indices(self);
    size_t ends[2];
    const bool named = layout->header != GG_NO_ROW && gg_find_ends(ends, self->sample, layout->header);
    columns[GG_FROM] = named ? ends[0] + layout->shift : first;
    columns[GG_TO] = named ? ends[1] + layout->shift : first + 1;
    columns[GG_WEIGHT] = labelled(self, GG_LABEL_WEIGHT);
    if (columns[GG_WEIGHT] != GG_NO_COLUMN && !is_taken(layout, columns[GG_WEIGHT]))
        return;
    size_t weight = columns[GG_FROM] == 2 || columns[GG_TO] == 2 ? first : gg_max(first, 2);
    while (weight == columns[GG_FROM] || weight == columns[GG_TO])
        weight++;
    const gg_label label = gg_label_of(gg_heading(layout, self->sample, weight));
    const bool names_ids = label == GG_LABEL_VERTEX || label == GG_LABEL_SOURCE || label == GG_LABEL_TARGET;
    columns[GG_WEIGHT] = is_taken(layout, weight) || names_ids ? GG_NO_COLUMN : weight;
}

/* Such as `source 1 "from"`. */
static void describe(const chooser *self, size_t role, gg_detection *out) {
    static const char *const roles[] = {"source", "target", "weight", "direction"};
    const size_t column = self->layout->columns[role];
    if (column >= self->layout->width)
        return;
    gg_append(out->columns, sizeof out->columns, ", ", roles[role]);
    gg_append(out->columns, sizeof out->columns, "",
              gg_column_title(self->layout, self->sample, column).text + strlen("column"));
}

gg_status gg_find_columns(gg_layout *out, const gg_sample *sample, const gg_column_choice *choice,
                          gg_reading *reading) {
    const chooser self = {out, sample};
    out->shift = has_row_numbers(out, sample);
    const size_t top = gg_min(out->header, out->body);
    out->width = top < sample->count ? sample->rows[top].width + out->shift : 0;
    out->columns[GG_WEIGHT] = GG_NO_COLUMN;
    out->columns[GG_TYPE] = labelled(&self, GG_LABEL_TYPE);
    const gg_span type = gg_sample_first_filled(sample, out->body, out->columns[GG_TYPE]);
    if (!gg_span_is(type, "directed") && !gg_span_is(type, "undirected"))
        out->columns[GG_TYPE] = GG_NO_COLUMN;
    if (choice->count > 0)
        GG_TRY(choose_as_asked(&self, choice));
    else
        choose_by_header(&self);
    for (size_t role = 0; role < GG_ROLES; role++)
        describe(&self, role, &reading->detected);
    return GG_OK;
}
