/* A result's table as CSV or TSV, in the user's ids. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/result.h"
#include "api/write.h"
#include "base/document.h"
#include "base/error.h"
#include "base/text.h"
#include "loaders/write/spelling.h"

#define COUNT_GRAIN 65536

typedef struct table {
    gg_spelling ids;
    const gg_column *columns[GG_MAX_COLUMNS];
    size_t column_count;
} table;

static char *format_distance(double value, char *out) {
    if (value >= 0 && value < 0x1p53 && value == (double)(uint64_t)value)
        return gg_put_unsigned(out, (uint64_t)value);
    return isinf(value) ? out : gg_put_double(out, value);
}

static char *format_cell(const gg_spelling *ids, const gg_column *column, uint64_t vertex, char *out) {
    if (gg_column_is_real(column)) {
        const double value = ((const double *)column->values)[vertex];
        if (column->type == GG_COLUMN_DISTANCE)
            return format_distance(value, out);
        return column->type == GG_COLUMN_FLOAT ? gg_put_float(out, (float)value) : gg_put_double(out, value);
    }
    if (column->type == GG_COLUMN_WIDE_COUNT)
        return gg_put_unsigned(out, ((const uint64_t *)column->values)[vertex]);
    const uint32_t value = ((const uint32_t *)column->values)[vertex];
    if (value == UINT32_MAX)
        return out;
    return column->type == GG_COLUMN_VERTEX ? gg_put_vertex(ids, value, out) : gg_put_unsigned(out, value);
}

static gg_piece format_rows(const void *context, gg_piece piece) {
    const table *rows = context;
    for (; gg_piece_is_open(&piece); piece.next++) {
        piece.out = gg_put_vertex(&rows->ids, (gg_vertex)piece.next, piece.out);
        for (size_t i = 0; i < rows->column_count; i++) {
            *piece.out = rows->ids.delimiter;
            piece.out = format_cell(&rows->ids, rows->columns[i], piece.next, piece.out + 1);
        }
        *piece.out++ = '\n';
    }
    return piece;
}

static const char *broken_promise(const char *path, const char *format) {
    static const char *const others[] = {".json", ".xlsx", ".parquet", ".mtx", ".ggr"};
    for (size_t i = 0; i < GG_LENGTH(others) && !format; i++)
        if (gg_has_extension(path, others[i]))
            return others[i];
    return gg_packed_extension(path);
}

gg_status gg_choose_delimiter(char *delimiter, const char *path, const char *format, gg_error *error) {
    if (format && strcmp(format, "csv") != 0 && strcmp(format, "tsv") != 0)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "results cannot be written as \"%s\"; use csv or tsv", format);
    if (broken_promise(path, format))
        return GG_FAIL(error, GG_ERROR_ARGUMENT,
                       "%s: results are plain CSV or TSV, not %s; name a .csv file, or pipe `-o -` to a converter",
                       path, broken_promise(path, format));
    *delimiter = (format ? strcmp(format, "tsv") == 0 : gg_has_extension(path, ".tsv")) ? '\t' : ',';
    return GG_OK;
}

gg_status gg_result_write_check(const char *path, const gg_write_options *options, gg_error *error) {
    GG_REQUIRE(path, error);
    gg_write_options settings;
    char delimiter = 0;
    GG_TRY(gg_read_write_options(&settings, options, error));
    return gg_choose_delimiter(&delimiter, path, settings.format, error);
}

static gg_status write_table(const gg_output *file, table *rows, const gg_result *result, bool omit_parents,
                             const gg_job *job) {
    char header[128] = "vertex";
    size_t length = strlen(header);
    for (size_t i = 0; i < GG_MAX_COLUMNS; i++) {
        const gg_column *column = &result->columns[i];
        if (!column->name || (omit_parents && strcmp(column->name, "parent") == 0))
            continue;
        rows->columns[rows->column_count++] = column;
        length += (size_t)snprintf(header + length, sizeof header - length, "%c%s", rows->ids.delimiter, column->name);
    }
    header[length] = '\n';
    gg_spelling_suit(&rows->ids, file);
    const size_t cell_bytes = gg_max(gg_spelling_bytes(&rows->ids), GG_REAL_MAX) + 1;
    const gg_document document = {header, result->vertices, (rows->column_count + 1) * cell_bytes, format_rows, rows};
    return GG_IN_RANGE("write", gg_write_document(file, &document, job));
}

static uint64_t count_guarded(const gg_spelling *ids, uint32_t vertices, const gg_job *job) {
    if (!gg_id_map_is_text(ids->ids))
        return 0;
    uint64_t count = 0;
#pragma omp parallel for num_threads(gg_job_team(job, vertices, COUNT_GRAIN)) reduction(+ : count)
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        count += gg_is_guarded(ids, vertex);
    return count;
}

gg_status gg_result_write(const gg_result *result, const gg_graph *graph, const char *path,
                          const gg_write_options *options, gg_error *error) {
    GG_TRY(gg_result_match(result, graph, error));
    GG_REQUIRE(path, error);
    gg_write_options settings;
    gg_call call;
    GG_TRY(gg_read_write_options(&settings, options, error));
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    char delimiter = 0;
    GG_TRY(gg_choose_delimiter(&delimiter, path, settings.format, error));
    table rows = {.ids = gg_cell_spelling(graph->ids, delimiter, settings.raw_ids)};
    const gg_write_report report = {.format = delimiter == ',' ? "csv" : "tsv",
                                    .guarded_ids = count_guarded(&rows.ids, result->vertices, &call.job),
                                    .note = ""};
    gg_output file;
    GG_TRY(gg_output_open(&file, path, &call.job));
    GG_TRY(gg_output_close(&file, write_table(&file, &rows, result, settings.omit_parents, &call.job), &call.job));
    gg_deliver_report(&settings, &report);
    return GG_OK;
}
