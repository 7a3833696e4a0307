#include "table.h"

#include <string.h>

size_t columns_in(const table *rows) {
    size_t count = 0;
    while (count < TABLE_COLUMNS && rows->headings[count])
        count++;
    return count;
}

table_row line_at(const table *rows, size_t line) {
    table_row row = line ? rows->row_at(rows->context, rows->variant, line - 1) : (table_row){0};
    for (size_t i = 0; i < columns_in(rows); i++) {
        if (line == 0)
            row.cells[i] = phrase_of("%s", rows->headings[i]);
        make_printable(row.cells[i].text);
    }
    return row;
}

void show_table(screen *out, const table *rows) {
    out->lines += (int)rows->rows + 1;
    if (!out->stream)
        return;
    size_t widths[TABLE_COLUMNS] = {0};
    for (size_t line = 0; line <= rows->rows; line++) {
        const table_row row = line_at(rows, line);
        for (size_t i = 0; i < columns_in(rows); i++)
            widths[i] = columns_of(row.cells[i].text) > widths[i] ? columns_of(row.cells[i].text) : widths[i];
    }
    for (size_t line = 0; line <= rows->rows; line++) {
        const table_row row = line_at(rows, line);
        size_t gap = widths[0] - columns_of(row.cells[0].text);
        (void)fprintf(out->stream, "  %s", row.cells[0].text);
        for (size_t i = 1; i < columns_in(rows); i++) {
            gap += 2 + widths[i] - columns_of(row.cells[i].text);
            if (!row.cells[i].text[0])
                continue;
            (void)fprintf(out->stream, "%*s%s", (int)gap, "", row.cells[i].text);
            gap = 0;
        }
        (void)fputc('\n', out->stream);
    }
}
