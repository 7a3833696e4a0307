#include "histogram.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

enum {
    FEWEST_ROWS = 2,
    ROOMY_ROWS = 9, /* with this many to spare, blank lines set the table off */
    SHARE_COLUMNS = 5,
    GAP_COLUMNS = 2,
    EIGHTHS = 8,
};

typedef struct layout {
    size_t bins_per_row;
    int range_columns, count_columns, bar_columns;
    uint64_t largest, total;
    bool blocks;
} layout;

/* Reads the environment as setlocale() would, without the cost of loading a locale. */
static bool locale_is_utf8(void) {
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *locale = getenv(variables[i]);
        if (locale && locale[0])
            return strcasestr(locale, "UTF-8") || strcasestr(locale, "UTF8");
    }
    return false;
}

/* A width of 1, 2, 3, 4, 5, 10, 15 ... 50, 100, 150 and so on, which gives ranges that are easy to read. */
static size_t round_width(size_t least) {
    size_t step = 1;
    if (least > 5)
        for (step = 5; step * 10 < least;)
            step *= 10;
    return (least + step - 1) / step * step;
}

static histogram_bin row_from(const histogram *table, size_t first, size_t bins) {
    histogram_bin row = table->bin_at(table->context, first);
    for (size_t i = first + 1; i < first + bins && i < table->bins; i++) {
        const histogram_bin bin = table->bin_at(table->context, i);
        row.high = bin.high;
        row.vertices += bin.vertices;
    }
    return row;
}

static phrase range_of(histogram_bin row, double unit) {
    if (unit > 0)
        return phrase_of("%g to %g", (double)row.low * unit, (double)(row.high + 1) * unit);
    return row.low == row.high ? count_of(row.low)
                               : phrase_of("%s-%s", count_of(row.low).text, count_of(row.high).text);
}

static int wider(int columns, const char *text) {
    return (int)strlen(text) > columns ? (int)strlen(text) : columns;
}

static layout lay_out(const histogram *table, double unit, size_t rows) {
    layout plan = {.bins_per_row = round_width((table->bins + rows - 1) / rows),
                   .range_columns = (int)strlen(table->quantity),
                   .blocks = locale_is_utf8()};
    for (size_t first = 0; first < table->bins; first += plan.bins_per_row) {
        const histogram_bin row = row_from(table, first, plan.bins_per_row);
        plan.range_columns = wider(plan.range_columns, range_of(row, unit).text);
        plan.largest = row.vertices > plan.largest ? row.vertices : plan.largest;
        plan.total += row.vertices;
    }
    plan.count_columns = wider((int)strlen("vertices"), count_of(plan.largest).text);
    plan.bar_columns = FIELD_COLUMNS - plan.range_columns - plan.count_columns - SHARE_COLUMNS - 3 * GAP_COLUMNS;
    return plan;
}

/* Rounds up, so that every row with a vertex has a mark. */
static void draw_bar(FILE *stream, uint64_t vertices, const layout *plan) {
    static const char *const blocks[EIGHTHS] = {"▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    if (vertices == 0 || plan->largest == 0)
        return;
    (void)fputs("  ", stream);
    uint64_t left = (vertices * (uint64_t)plan->bar_columns * EIGHTHS + plan->largest - 1) / plan->largest;
    while (left > 0) {
        const uint64_t piece = left < EIGHTHS ? left : EIGHTHS;
        (void)fputs(plan->blocks ? blocks[piece - 1] : "#", stream);
        left -= piece;
    }
}

void show_histogram_of_reals(screen *out, const histogram *table, double unit, number top) {
    if (!out->stream || table->bins == 0 || (top.given && top.value == 0))
        return;
    const bool roomy = top.given || out->spare_rows >= ROOMY_ROWS;
    const int room = out->spare_rows - (roomy ? 3 : 1);
    const size_t rows = top.given ? top.value : (size_t)(room > FEWEST_ROWS ? room : FEWEST_ROWS);
    const layout plan = lay_out(table, unit, rows);
    if (roomy)
        screen_blank(out);
    screen_field(out, table->label, "%*s  %*s  share", plan.range_columns, table->quantity, plan.count_columns,
                 "vertices");
    for (size_t first = 0; first < table->bins; first += plan.bins_per_row) {
        const histogram_bin row = row_from(table, first, plan.bins_per_row);
        (void)fprintf(out->stream, "%*s  %*s  %*s", LABEL_COLUMNS + plan.range_columns, range_of(row, unit).text,
                      plan.count_columns, count_of(row.vertices).text, SHARE_COLUMNS,
                      percent_of(row.vertices, plan.total).text);
        draw_bar(out->stream, row.vertices, &plan);
        screen_blank(out);
    }
    if (roomy)
        screen_blank(out);
}

void show_histogram(screen *out, const histogram *table, number top) {
    show_histogram_of_reals(out, table, 0, top);
}
