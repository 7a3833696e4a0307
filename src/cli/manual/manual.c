#include "manual/manual.h"

#include <stdio.h>
#include <string.h>

static const document documents[] = {
    {"--man", "Print the man page", print_man_page},
    {"--bash", "Print the completion for bash", print_bash_completion},
    {"--zsh", "Print the completion for zsh", print_zsh_completion},
    {"--fish", "Print the completion for fish", print_fish_completion},
};

const document *document_at(size_t index) {
    return index < sizeof documents / sizeof *documents ? &documents[index] : NULL;
}

void print_escaped(const char *text, const char *special, const char *apostrophe) {
    for (; *text; text++) {
        if (*text == '\'')
            (void)fputs(apostrophe, stdout);
        else
            (void)printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}
