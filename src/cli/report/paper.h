/* Tables and paragraphs to paste into a document, as Markdown or as LaTeX with booktabs. Every string is text, and is
 * escaped. */
#ifndef GG_CLI_PAPER_H
#define GG_CLI_PAPER_H

#include "buffer.h"
#include "machine.h"
#include "table.h"

typedef enum markup { MARKUP_NONE = 0, MARKUP_MARKDOWN, MARKUP_LATEX } markup;

typedef struct paper {
    buffer *text;
    markup markup;
} paper;

/* By the extension, ".md" or ".tex". */
markup markup_for(const char *path);

/* The first `names` columns are set to the left, and the others, which hold figures, to the right. */
void paper_table(const paper *out, const char *caption, const table *rows, size_t names);

/* A paragraph that opens with `term` in bold. */
void paper_fact(const paper *out, const char *term, const char *text);
void paper_machine_facts(const paper *out, const machine *host);

#endif
