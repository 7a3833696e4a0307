#include "paper.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct syntax {
    const char *bold, *end_bold, *times;
    const char *row, *between, *end_row;
} syntax;

static const syntax syntaxes[] = {
    [MARKUP_MARKDOWN] = {"**", "**", "×", "| ", " | ", " |\n"},
    [MARKUP_LATEX] = {"\\textbf{", "}", "$\\times$", "", " & ", " \\\\\n"},
};

markup markup_for(const char *path) {
    const char *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".md") == 0)
        return MARKUP_MARKDOWN;
    return extension && strcasecmp(extension, ".tex") == 0 ? MARKUP_LATEX : MARKUP_NONE;
}

/* Braces keep "[" and "*" from joining the "\\" of the row before, and hyphens from joining into a dash. */
static void put_latex(buffer *out, const char *at) {
    static const char named[] = "\\^~<>|";
    static const char *const names[] = {"backslash", "asciicircum", "asciitilde", "less", "greater", "bar"};
    if (strchr(named, *at))
        put_format(out, "\\text%s{}", names[strchr(named, *at) - named]);
    else if (strchr("[*", *at) || (at[0] == '-' && at[1] == '-'))
        put_format(out, "{%c}", *at);
    else
        put_format(out, "%s%c", strchr("{}$&#%_", *at) ? "\\" : "", *at);
}

static void put_words(const paper *out, const char *text, bool is_figure) {
    char *printable = strdup(text + strspn(text, " "));
    if (!printable) {
        out->text->failed = true;
        return;
    }
    make_printable(printable);
    for (const char *at = printable; *at; at++) {
        if (is_figure && *at == 'x' && at > printable && isdigit((unsigned char)at[-1]))
            put_text(out->text, syntaxes[out->markup].times);
        else if (out->markup == MARKUP_LATEX)
            put_latex(out->text, at);
        else
            put_format(out->text, "%s%c", strchr("\\`*_[]<>|&~$#", *at) ? "\\" : "", *at);
    }
    free(printable);
}

static void put_bold(const paper *out, const char *text) {
    put_text(out->text, syntaxes[out->markup].bold);
    put_words(out, text, false);
    put_text(out->text, syntaxes[out->markup].end_bold);
}

static void put_line(const paper *out, const table *rows, size_t line, size_t names) {
    const syntax *marks = &syntaxes[out->markup];
    const table_row row = line_at(rows, line);
    for (size_t i = 0; i < columns_in(rows); i++) {
        put_text(out->text, i ? marks->between : marks->row);
        if (i == 0 && row.marked)
            put_bold(out, row.cells[i].text);
        else
            put_words(out, row.cells[i].text, i >= names);
    }
    put_text(out->text, marks->end_row);
}

static void begin_markdown(const paper *out, const char *caption, const table *rows, size_t names) {
    put_words(out, caption, false);
    put_text(out->text, "\n\n");
    put_line(out, rows, 0, names);
    for (size_t i = 0; i < columns_in(rows); i++)
        put_text(out->text, i < names ? "|---" : "|--:");
    put_text(out->text, "|\n");
}

static void begin_latex(const paper *out, const char *caption, const table *rows, size_t names) {
    if (out->text->size == 0)
        put_text(out->text, "% Needs \\usepackage{booktabs}.\n");
    put_text(out->text, "\\begin{table*}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}\n\\caption{");
    put_words(out, caption, false);
    put_text(out->text, "}\n\\begin{tabular}{");
    for (size_t i = 0; i < columns_in(rows); i++)
        put_text(out->text, i < names ? "l" : "r");
    put_text(out->text, "}\n\\toprule\n");
    put_line(out, rows, 0, names);
    put_text(out->text, "\\midrule\n");
}

void paper_table(const paper *out, const char *caption, const table *rows, size_t names) {
    const bool is_latex = out->markup == MARKUP_LATEX;
    (is_latex ? begin_latex : begin_markdown)(out, caption, rows, names);
    for (size_t line = 1; line <= rows->rows; line++)
        put_line(out, rows, line, names);
    put_text(out->text, is_latex ? "\\bottomrule\n\\end{tabular}\n\\end{table*}\n\n" : "\n");
}

void paper_fact(const paper *out, const char *term, const char *text) {
    put_bold(out, phrase_of("%s.", term).text);
    put_text(out->text, " ");
    put_words(out, text, false);
    put_text(out->text, text[0] && text[strlen(text) - 1] == '.' ? "\n\n" : ".\n\n");
}

void paper_machine_facts(const paper *out, const machine *host) {
    if (host->gpu.name[0])
        paper_fact(out, "GPU", gpu_text(host).text);
    paper_fact(out, "CPU", cpu_text(host).text);
}
