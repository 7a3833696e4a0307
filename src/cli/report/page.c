#include "page.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

void put_escaped(buffer *out, const char *text) {
    char *printable = strdup(text);
    if (!printable) {
        out->failed = true;
        return;
    }
    make_printable(printable);
    for (const char *at = printable; *at; at++) {
        if (strchr("&<>\"'", *at))
            put_format(out, "&#%d;", *at);
        else
            put_bytes(out, at, 1);
    }
    free(printable);
}

void page_element(buffer *out, const char *tag, const char *style, const char *text) {
    if (style)
        put_format(out, "<%s class=\"%s\">", tag, style);
    else
        put_format(out, "<%s>", tag);
    put_escaped(out, text);
    put_format(out, "</%s>\n", tag);
}

void page_begin(buffer *out, const char *kind, const char *title) {
    put_text(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" "
                  "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n<title>");
    put_escaped(out, kind);
    put_text(out, ": ");
    put_escaped(out, title);
    put_text(out, "</title>\n<style>\n");
    put_page_style(out);
    put_text(out, "</style>\n</head>\n<body>\n<main>\n");
    page_element(out, "p", "kind", kind);
    page_element(out, "h1", NULL, title);
}

void page_end(buffer *out) {
    const time_t moment = time(NULL);
    struct tm parts;
    char date[32] = "";
    if (gmtime_r(&moment, &parts))
        (void)strftime(date, sizeof date, " on %Y-%m-%d", &parts);
    page_element(out, "footer", NULL, phrase_of("Measured by gpugraph %s%s.", gg_version(), date).text);
    put_text(out, "</main>\n</body>\n</html>\n");
}

void page_section(buffer *out, const char *heading, const char *lead) {
    page_element(out, "h2", NULL, heading);
    if (lead)
        page_element(out, "p", "lead", lead);
}

void page_fact(buffer *out, const char *term, const char *text) {
    put_text(out, "<div>");
    page_element(out, "dt", NULL, term);
    page_element(out, "dd", NULL, text);
    put_text(out, "</div>\n");
}

void page_machine_facts(buffer *out, const machine *host) {
    if (host->gpu.name[0])
        page_fact(out, "GPU", gpu_text(host).text);
    page_fact(out, "CPU", cpu_text(host).text);
}

void page_table(buffer *out, const table *rows) {
    put_text(out, "<div class=\"scroll\" tabindex=\"0\"><table>\n<thead><tr>");
    for (size_t column = 0; column < columns_in(rows); column++)
        page_element(out, "th", NULL, rows->headings[column]);
    put_text(out, "</tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < rows->rows; i++) {
        const table_row row = rows->row_at(rows->context, rows->variant, i);
        put_text(out, row.marked ? "<tr class=\"marked\">" : "<tr>");
        for (size_t column = 0; column < columns_in(rows); column++)
            page_element(out, column ? "td" : "th", NULL, row.cells[column].text);
        put_text(out, "</tr>\n");
    }
    put_text(out, "</tbody>\n</table></div>\n");
}

static void put_base64(buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t start = 0; start < size; start += 3) {
        const size_t count = size - start < 3 ? size - start : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)bytes[start + i] << (16 - 8 * i);
        char group[] = "====";
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        put_bytes(out, group, 4);
    }
}

void page_image(buffer *out, const picture *png, const char *style, const char *description) {
    put_format(out, "<img class=\"%s\" alt=\"", style);
    put_escaped(out, description);
    put_text(out, "\" src=\"data:image/png;base64,");
    put_base64(out, png->bytes, png->size);
    put_text(out, "\">\n");
}
