#include "help.h"
#include "manual/manual.h"
#include "manual/offer.h"

static void print_text(const char *text) {
    print_escaped(text, "[]:\\", "'\\''");
}

/* The end of a specification for _arguments: what the value is called, and how it is completed. */
static void print_offer(const char *name, offer given) {
    (void)putchar(':');
    print_text(name);
    if (given.words[0] && given.files)
        (void)printf(":{compadd -- %s; _files}", given.words);
    else if (given.words[0])
        (void)printf(":(%s)", given.words);
    else
        (void)printf(":%s", given.files ? "_files" : " ");
}

static void print_option(const command *topic, const option_spec *spec, bool is_long) {
    (void)printf(" \\\n        '%s", spec->kind == OPTION_LIST ? "*" : "");
    if (is_long)
        (void)printf("--%s%s[", spec->name, spec->value ? "=" : "");
    else
        (void)printf("-%c%s[", spec->letter, spec->value ? "+" : "");
    print_text(spec->help);
    (void)putchar(']');
    if (spec->value)
        print_offer(spec->value, offer_for_value(topic, spec));
    (void)putchar('\'');
}

static void print_command(const command *topic) {
    (void)printf("%s)\n    _arguments -S", topic->name);
    for (const option_spec *spec = NULL; (spec = next_option(spec, topic->option_groups));) {
        print_option(topic, spec, true);
        if (spec->letter)
            print_option(topic, spec, false);
    }
    if (topic->operand) {
        (void)printf(" \\\n        '%s", topic->any_operands ? "*" : "1");
        print_offer(topic->operand, offer_for_operand(topic));
        (void)putchar('\'');
    }
    (void)printf(" ;;\n");
}

static void print_entry(const char *name, const char *summary) {
    (void)printf("        '%s:", name);
    print_text(summary);
    (void)printf("'\n");
}

void print_zsh_completion(void) {
    (void)printf("#compdef gpugraph\n"
                 "# Printed by `gpugraph help --zsh`.\n"
                 "if ((CURRENT == 2)); then\n"
                 "    local -a entries=(\n");
    for (size_t i = 0; command_at(i); i++)
        print_entry(command_at(i)->name, command_at(i)->summary);
    print_entry("help", HELP_SUMMARY);
    (void)printf("    )\n"
                 "    _describe command entries || compadd -- --help --version\n"
                 "    return\n"
                 "fi\n"
                 "shift words\n"
                 "((CURRENT--))\n"
                 "case $words[1] in\n"
                 "help) ((CURRENT == 2)) && compadd -- %s ;;\n",
                 offer_for_help().words);
    for (size_t i = 0; command_at(i); i++)
        print_command(command_at(i));
    (void)printf("esac\n");
}
