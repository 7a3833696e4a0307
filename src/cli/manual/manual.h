/* The man page and the shells' completions, printed on standard output from the tables of commands and options. */
#ifndef GG_CLI_MANUAL_H
#define GG_CLI_MANUAL_H

#include <stddef.h>

typedef struct document {
    const char *option; /* of `gpugraph help` */
    const char *summary;
    void (*print)(void);
} document;

/* NULL past the last. */
const document *document_at(size_t index);

void print_man_page(void);
void print_bash_completion(void);
void print_zsh_completion(void);
void print_fish_completion(void);

/* Prints `text` with a backslash before each of the `special` characters, and `apostrophe` for each apostrophe. */
void print_escaped(const char *text, const char *special, const char *apostrophe);

#endif
