#include "leaders.h"

#include <stdlib.h>

#include "message.h"

enum { DEFAULT_ROWS = 10, FEWEST_ROWS = 2, HEADING_ROWS = 1, BLANK_ROWS = 2 };

gg_status find_leaders(invocation *call) {
    const settings *given = &call->given;
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    const uint64_t wanted = given->top.given ? given->top.value : DEFAULT_ROWS;
    const size_t count = wanted < vertices ? wanted : vertices;
    if (count == 0 || (given->quiet && !given->json))
        return GG_OK;
    call->leaders = calloc(count, sizeof *call->leaders);
    if (!call->leaders)
        return OUT_OF_MEMORY(&call->error);
    call->leader_count = gg_result_top(call->leaders, call->result, count);
    return GG_OK;
}

static size_t rows_to_show(const screen *out, const invocation *call) {
    const int room = out->spare_rows - HEADING_ROWS;
    const size_t fit = (size_t)(room > FEWEST_ROWS ? room : FEWEST_ROWS);
    return call->given.top.given || call->leader_count < fit ? call->leader_count : fit;
}

static void widen(int *widths, const leader_row *row) {
    for (size_t i = 0; i < LEADER_COLUMNS; i++) {
        const int width = (int)columns_of(row->cells[i].text);
        widths[i] = width > widths[i] ? width : widths[i];
    }
}

static void show_row(screen *out, const char *label, const int *widths, const leader_row *row) {
    char line[sizeof *row + FIELD_COLUMNS] = "";
    for (size_t i = 0; i < LEADER_COLUMNS && widths[i] > 0; i++) {
        const char *cell = row->cells[i].text;
        append(line, sizeof line, "%s%*s%s", i ? "  " : "", widths[i] - (int)columns_of(cell), "", cell);
    }
    screen_field(out, label, "%s", line);
}

void show_leaders(screen *out, const invocation *call, const leader_table *table) {
    const size_t rows = rows_to_show(out, call);
    if (!out->stream || rows == 0)
        return;
    int widths[LEADER_COLUMNS] = {0};
    widen(widths, &table->headings);
    for (size_t i = 0; i < rows; i++) {
        const leader_row row = table->row_of(call, call->leaders[i]);
        widen(widths, &row);
    }
    const bool roomy = call->given.top.given || out->spare_rows >= (int)rows + HEADING_ROWS + BLANK_ROWS;
    if (roomy)
        screen_blank(out);
    show_row(out, table->label, widths, &table->headings);
    for (size_t i = 0; i < rows; i++) {
        const leader_row row = table->row_of(call, call->leaders[i]);
        show_row(out, "", widths, &row);
    }
    if (roomy)
        screen_blank(out);
}

static double score_of(const invocation *call, gg_vertex vertex) {
    return call->command->algorithm->values(call->result).reals[vertex];
}

static leader_row score_row(const invocation *call, gg_vertex vertex) {
    return (leader_row){{id_of(call->graph, vertex), phrase_of("%.5e", score_of(call, vertex))}};
}

void show_scores(screen *out, const invocation *call, const char *heading) {
    show_leaders(out, call, &(leader_table){"Top", {{{"vertex"}, phrase_of("%s", heading)}}, score_row});
}

#ifdef GG_HAVE_JANSSON
json_t *json_of_leaders(const invocation *call, json_t *(*entry_of)(const invocation *call, gg_vertex leader)) {
    json_t *out = json_array();
    for (size_t i = 0; i < call->leader_count && out; i++)
        out = json_push(out, entry_of(call, call->leaders[i]));
    return out;
}

json_t *json_of_scores(const invocation *call, const char *key) {
    json_t *out = json_array();
    for (size_t i = 0; i < call->leader_count && out; i++) {
        json_t *entry = json_put(json_object(), "vertex", json_of_vertex(call->graph, call->leaders[i]));
        out = json_push(out, json_put(entry, key, json_of_real(score_of(call, call->leaders[i]))));
    }
    return out;
}
#endif
