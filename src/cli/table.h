/* A table for people, which the screen, the page and a paper all show. Its first column names the rows. */
#ifndef GG_CLI_TABLE_H
#define GG_CLI_TABLE_H

#include "screen.h"
#include "text.h"

enum { TABLE_COLUMNS = 14, NAME_COLUMNS = 20 };

typedef struct table_row {
    phrase cells[TABLE_COLUMNS];
    bool marked; /* stands out on a page */
} table_row;

typedef struct table {
    const char *headings[TABLE_COLUMNS]; /* NULL from the first that is not used */
    size_t rows;
    table_row (*row_at)(const void *context, int variant, size_t index);
    const void *context;
    int variant;
} table;

size_t columns_in(const table *rows);

/* Line 0 has the headings. Its cells are printable. */
table_row line_at(const table *rows, size_t line);

void show_table(screen *out, const table *rows);

#endif
