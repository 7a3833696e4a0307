#include "loaders/table/vertex_table.h"

#include "base/error.h"
#include "loaders/foreign.h"
#include "loaders/table/layout.h"

/* A delimiter need not be in every row, since a weight may be left out. */
static char choose_delimiter(gg_sample *sample, const gg_vertex_clues *clues) {
    char rival = '\0';
    char delimiter =
        (char)(sample->hint ? sample->hint : gg_find_delimiter(sample, sample->source->inner_name, &rival));
    if (delimiter != GG_BLANKS)
        return delimiter;
    if (sample->count > 0 && sample->rows[0].width == 1 && gg_label_of(gg_sample_cell(sample, 0, 0)) == GG_LABEL_VERTEX)
        return ','; /* CSV with one column */
    bool numbers = true;
    for (size_t row = 0; row < sample->count; row++) {
        const gg_span first = gg_sample_cell(sample, row, 0);
        const char *mark = gg_find_stop(first.begin, ',', ';');
        const bool known = clues->exists && clues->exists(clues->user, first);
        if (mark < first.end && !known && (clues->exists || gg_is_number((gg_span){first.begin, mark})))
            return *mark;
        numbers &= row == 0 || known || gg_is_number(first);
    }
    const bool spaced_name = clues->exists ? !clues->exists(clues->user, gg_sample_cell(sample, sample->count - 1, 0))
                                           : !numbers || sample->count == 1;
    return clues->names && spaced_name ? ',' : GG_BLANKS;
}

/* A misspelled id such as "007" or "7.0" counts too, so that it is refused and not taken for a header. */
static bool resembles_id(gg_span cell, const gg_vertex_clues *clues) {
    return gg_span_starts(cell, "L:") || gg_span_starts(cell, "R:") || gg_is_number(cell) ||
           (clues->exists && clues->exists(clues->user, cell));
}

static size_t id_column(const gg_sample *sample, size_t row) {
    return gg_column_labelled(sample, row, GG_LABEL_VERTEX);
}

static bool is_header(const gg_sample *sample, size_t row, const gg_vertex_clues *clues) {
    const gg_span first = gg_sample_cell(sample, row, 0);
    if (gg_column_labelled(sample, row, GG_LABEL_WEIGHT) != GG_NO_COLUMN || gg_span_is(first, "vertex"))
        return true;
    if (resembles_id(first, clues) || (gg_span_length(first) > 0 && gg_is_number(gg_sample_cell(sample, row, 1))))
        return false;
    const gg_label label = gg_label_of(first);
    const bool labelled = label == GG_LABEL_VERTEX || gg_span_is(first, "name") || gg_span_length(first) == 0 ||
                          (label != GG_LABEL_NONE && !gg_label_of(gg_sample_cell(sample, row + 1, 0)));
    const bool heads_numbers = gg_is_number(gg_sample_cell(sample, row + 1, 1)) && sample->rows[row].filled > 1;
    return labelled || heads_numbers || gg_is_number(gg_sample_cell(sample, row + 1, 0)) ||
           (clues->exists && !clues->names);
}

/* Without a name to go by, the weights stand beside the ids. An unnamed first column holds row numbers. */
static void find_columns(gg_vertex_table *out, const gg_sample *sample, size_t header, const gg_vertex_clues *clues) {
    const size_t id = id_column(sample, header);
    const size_t weight = gg_column_labelled(sample, header, GG_LABEL_WEIGHT);
    const bool numbered = gg_span_length(gg_sample_cell(sample, header, 0)) == 0;
    const bool others_id = clues->exists && id > 1 && gg_span_is(gg_sample_cell(sample, header, id), "id");
    out->id = id != GG_NO_COLUMN && !others_id ? id : weight == 0 || (numbered && out->width > 1);
    if (weight != GG_NO_COLUMN)
        out->value = weight;
    else
        out->value = out->id + 1 == out->width && out->id > numbered ? out->id - 1 : out->id + 1;
}

static void note_doubts(gg_reading *reading, const gg_vertex_table *table, const gg_sample *sample, size_t top,
                        bool header) {
    const char *name = sample->source->name;
    const gg_span first = gg_sample_cell(sample, top, table->id);
    const gg_span second = gg_sample_cell(sample, top + 1, table->id);
    const bool plain = !header && gg_is_number(first) && (second.begin == second.end || gg_is_number(second));
    if (header && gg_label_of(first) != GG_LABEL_VERTEX)
        gg_reading_note(
            reading,
            "%s: the vertices are taken from column %zu, below the header %s; head a column \"vertex\" to choose it",
            name, table->id + 1, gg_quote(first).text);
    else if (!header && !plain && !gg_span_starts(first, "L:") && !gg_span_starts(first, "R:"))
        gg_reading_note(reading, "%s: %s is taken as a vertex and not as a header; a first row \"vertex\" settles that",
                        name, gg_quote(first).text);
}

static gg_status take_sample(gg_sample *sample, gg_source *source) {
    gg_span head;
    GG_TRY(gg_source_head(source, &head));
    GG_TRY(gg_refuse_foreign_table(source, head));
    return gg_sample_take(sample, source);
}

static gg_status read_top(gg_vertex_table *out, gg_sample *sample, gg_source *source, const gg_vertex_clues *clues) {
    GG_TRY(take_sample(sample, source));
    *out = (gg_vertex_table){.delimiter = choose_delimiter(sample, clues), .value = 1};
    gg_sample_split(sample, out->delimiter, out->delimiter == GG_BLANKS);
    size_t top = 0;
    for (size_t row = 1; row < gg_min(sample->count, GG_MOST_TITLES + 1) && top == 0; row++) {
        if (resembles_id(gg_sample_cell(sample, row - 1, 0), clues) || id_column(sample, row - 1) != GG_NO_COLUMN)
            break;
        const bool set_apart = sample->rows[row].after_gap || sample->rows[row].filled > sample->rows[row - 1].filled;
        top = set_apart && id_column(sample, row) != GG_NO_COLUMN ? row : 0;
    }
    if (top == sample->count)
        return GG_OK;
    const bool header = top > 0 || is_header(sample, top, clues);
    out->width = sample->rows[top].width;
    if (header && out->delimiter != GG_BLANKS) /* blanks may as well be inside a name */
        find_columns(out, sample, top, clues);
    if (clues->reading)
        note_doubts(clues->reading, out, sample, top, header);
    gg_sample_consume(sample, top + header);
    return GG_OK;
}

gg_status gg_read_vertex_top(gg_vertex_table *out, gg_source *source, const gg_vertex_clues *clues) {
    gg_sample sample = {0};
    const gg_status status = read_top(out, &sample, source, clues);
    free(sample.copy);
    return status;
}

static size_t column_named(const gg_sample *sample, size_t row, const char *name, size_t from) {
    for (size_t column = from; column < gg_min(sample->rows[row].width, GG_MOST_LABELS); column++)
        if (gg_span_is(gg_trim(gg_sample_cell(sample, row, column)), name))
            return column;
    return GG_NO_COLUMN;
}

/* Such a header settles the delimiter too. */
static bool find_named_header(gg_vertex_table *out, size_t *row, gg_sample *sample, const char *name) {
    const char hinted[] = {sample->hint, '\0'};
    for (const char *delimiter = sample->hint ? hinted : ",\t;| "; *delimiter; delimiter++) {
        gg_sample_split(sample, *delimiter, *delimiter == GG_BLANKS);
        for (*row = 0; *row < gg_min(sample->count, GG_MOST_TITLES + 1); ++*row) {
            *out = (gg_vertex_table){*delimiter, column_named(sample, *row, "vertex", 0),
                                     column_named(sample, *row, name, 0), sample->rows[*row].width};
            if (out->id != GG_NO_COLUMN && out->value != GG_NO_COLUMN)
                return true;
        }
    }
    return false;
}

static gg_status read_named_top(gg_vertex_table *out, gg_sample *sample, const char *name, const char *advice) {
    const gg_source *source = sample->source;
    size_t row = 0;
    if (!find_named_header(out, &row, sample, name)) {
        if (strstr(sample->tag.text, "vertex") && strstr(sample->tag.text, name))
            return GG_FAIL_AT(source, source->lines, GG_ERROR_FORMAT,
                              "the header %s is a comment; remove the mark before it", sample->tag.text);
        return GG_FAIL_AT(source, source->lines + 1, GG_ERROR_FORMAT, "expected the header \"vertex,%s\": %s", name,
                          advice);
    }
    const bool two_ids = column_named(sample, row, "vertex", out->id + 1) != GG_NO_COLUMN;
    if (two_ids || column_named(sample, row, name, out->value + 1) != GG_NO_COLUMN)
        return GG_FAIL_AT(source, sample->rows[row].line, GG_ERROR_FORMAT,
                          "two columns are headed \"%s\"; rename or remove one", two_ids ? "vertex" : name);
    gg_sample_consume(sample, row + 1);
    return GG_OK;
}

gg_status gg_read_named_top(gg_vertex_table *out, gg_source *source, const char *name, const char *advice) {
    gg_sample sample = {0};
    gg_status status = take_sample(&sample, source);
    if (status == GG_OK)
        status = read_named_top(out, &sample, name, advice);
    free(sample.copy);
    return status;
}

gg_status gg_take_vertex_row(gg_vertex_row *out, gg_span *text, const gg_vertex_table *table, gg_error *error) {
    *out = (gg_vertex_row){0};
    if (table->delimiter == GG_BLANKS && gg_opens_comment(text->begin)) {
        text->begin = gg_skip_line_end(gg_find_line_end(text->begin));
        return GG_OK;
    }
    gg_cells cells = gg_cells_of(*text, table->delimiter);
    gg_cell id = {0};
    bool filled = false;
    for (size_t column = 0; cells.more; column++) {
        const gg_cell cell = gg_take_cell(&cells);
        filled |= !gg_is_empty(cell);
        id = column == table->id ? cell : id;
        out->value = column == table->value ? cell.text : out->value;
        if (column == table->value + 1 && column >= table->width && table->delimiter == ',')
            out->behind_value = cell.text;
    }
    text->begin = gg_skip_cells(&cells);
    out->breaks = cells.breaks;
    if (cells.runaway)
        return gg_refuse_runaway(error);
    if (filled && gg_is_empty(id))
        return GG_FAIL(error, GG_ERROR_FORMAT, "expected an id in column %zu; mend or remove the row", table->id + 1);
    return filled ? gg_cell_id(&out->id, id, table->id, table->delimiter, error) : GG_OK;
}
