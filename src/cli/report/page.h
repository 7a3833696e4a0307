/* One HTML page that needs no other file and no script, for light and dark and for any width.
 *
 * Every string that these functions take is text, and is escaped. Markup goes in through put_text(), with the classes
 * that page_style.c defines. */
#ifndef GG_CLI_PAGE_H
#define GG_CLI_PAGE_H

#include "buffer.h"
#include "canvas.h"
#include "machine.h"
#include "table.h"

/* `kind` stands above the title, such as "Reordering study". */
void page_begin(buffer *out, const char *kind, const char *title);
void page_end(buffer *out);

/* Safe between tags and in a quoted attribute. Control characters and bytes that are not UTF-8 become "?". */
void put_escaped(buffer *out, const char *text);

/* <tag class="style">text</tag>; `style` may be NULL. */
void page_element(buffer *out, const char *tag, const char *style, const char *text);

/* A heading, and a paragraph under it unless `lead` is NULL. */
void page_section(buffer *out, const char *heading, const char *lead);

/* An entry of a <dl>. */
void page_fact(buffer *out, const char *term, const char *text);
void page_machine_facts(buffer *out, const machine *host);

/* On a narrow screen it scrolls sideways under its first column. */
void page_table(buffer *out, const table *rows);

void page_image(buffer *out, const picture *png, const char *style, const char *description);

void put_page_style(buffer *out);

#endif
