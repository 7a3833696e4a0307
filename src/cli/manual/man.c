/* The man page. Each command lists its own options, and those that many commands share are listed once. */
#include <string.h>

#include "help.h"
#include "manual/manual.h"
#include "text.h"

enum { SHARED_GROUPS = OPTIONS_OF_AN_ALGORITHM };

/* `\&` keeps a leading dot from starting a request. */
static void print_line(const char *text) {
    (void)printf("\\&");
    for (; *text; text++) {
        static const char specials[] = "\\-'`^~";
        static const char *const spellings[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\\(ha", "\\(ti"};
        const char *special = strchr(specials, *text);
        if (special)
            (void)fputs(spellings[special - specials], stdout);
        else
            (void)putchar(*text);
    }
    (void)putchar('\n');
}

static void print_after(const char *request, const char *text) {
    (void)printf("%s", request);
    print_line(text);
}

static void print_item(const char *name, const char *text) {
    print_after(".TP\n.B ", name);
    print_line(text);
}

static void print_options(unsigned groups) {
    for (const option_spec *spec = NULL; (spec = next_option(spec, groups));) {
        const char letter[] = {'-', spec->letter, ',', ' ', '\0'};
        const phrase usage = phrase_of("%s--%s%s%s", spec->letter ? letter : "", spec->name, spec->value ? " " : "",
                                       spec->value ? spec->value : "");
        print_item(usage.text, spec->help);
    }
}

static void print_strategies(const command *topic) {
    (void)printf(".PP\nStrategies%s%s:\n", topic->flag ? " with \\-\\-" : "", topic->flag ? topic->flag : "");
    print_item("auto", AUTO_STRATEGY_SUMMARY);
    const gg_strategy *strategy = NULL;
    for (size_t i = 0; (strategy = gg_strategy_at(topic->algorithm->id, i)); i++)
        print_item(phrase_of("%s (%s)", strategy->name, gg_backend_name(strategy->backend)).text, strategy->summary);
}

static void print_command(const command *topic) {
    print_after(".SS ",
                phrase_of("%s%s%s", topic->name, topic->operand ? " " : "", topic->operand ? topic->operand : "").text);
    print_line(topic->description);
    print_options(topic->option_groups & ~(unsigned)SHARED_GROUPS);
    for (const command *each = topic; each && each->algorithm; each = each->variant)
        print_strategies(each);
    print_after(".PP\nExample:\n.B ",
                phrase_of("gpugraph %s%s%s", topic->name, topic->example[0] ? " " : "", topic->example).text);
}

static void print_takers(option_group group) {
    paragraph takers = {""};
    for (size_t i = 0; command_at(i); i++)
        if (command_at(i)->option_groups & group)
            append(takers.text, sizeof takers.text, "%s%s", takers.text[0] ? ", " : "For ", command_at(i)->name);
    append(takers.text, sizeof takers.text, ":");
    print_line(takers.text);
}

static void print_shared_options(void) {
    const option_spec *previous = NULL;
    for (const option_spec *spec = NULL; (spec = next_option(spec, SHARED_GROUPS)); previous = spec) {
        if (previous && previous->group == spec->group)
            continue;
        if (previous && strcmp(option_heading(previous->group), option_heading(spec->group)) == 0)
            (void)printf(".PP\n");
        else
            print_after(".SS ", option_heading(spec->group));
        print_takers(spec->group);
        print_options(spec->group);
    }
}

static void print_opening(void) {
    (void)printf(".TH GPUGRAPH 1 \"\" \"gpugraph %s\" \"User Commands\"\n"
                 ".nh\n.ad l\n"
                 ".SH NAME\ngpugraph \\- " PROGRAM_SUMMARY "\n"
                 ".SH SYNOPSIS\n"
                 ".B gpugraph\n.I COMMAND\n.RI [ OPTION ...]\n.br\n"
                 ".B gpugraph \\-\\-version\n"
                 ".SH DESCRIPTION\n",
                 gg_version());
    for (size_t i = 0; command_at(i); i++)
        print_item(command_at(i)->name, command_at(i)->summary);
    print_item("help COMMAND", HELP_SUMMARY);
    for (size_t i = 0; document_at(i); i++)
        print_item(phrase_of("help %s", document_at(i)->option).text, document_at(i)->summary);
    print_after(".PP\n", graph_forms().text);
}

static void print_closing(void) {
    (void)printf(".SH EXIT STATUS\n");
    print_item("0", "Success");
    print_item("1", "Bad input, or a run that failed");
    print_item("2", "Wrong usage");
    print_item("3", "--verify found a wrong answer");
    (void)printf(".SH ENVIRONMENT\n");
    print_item("GPUGRAPH_CUSPARSE", "The path of the cuSPARSE library to open");
    print_item("TMPDIR", "The folder for temporary files");
    print_after(".SH SEE ALSO\n", "The whole manual is in share/doc/gpugraph under the prefix of the installation.");
}

void print_man_page(void) {
    print_opening();
    (void)printf(".SH COMMANDS\n");
    for (size_t i = 0; command_at(i); i++)
        print_command(command_at(i));
    (void)printf(".SH SHARED OPTIONS\n");
    print_shared_options();
    (void)printf(".SH ORDERINGS\n");
    for (size_t i = 0; gg_ordering_at(i); i++)
        print_item(gg_ordering_at(i)->name, gg_ordering_at(i)->summary);
    print_closing();
}
