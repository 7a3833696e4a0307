#include "help.h"

#include <limits.h>
#include <string.h>

#include "input.h"
#include "manual/manual.h"

enum { COMMAND_COLUMN = 19, OPTION_COLUMN = 26, ANY_LINES = INT_MAX };

static void print_paragraph(screen *out, const char *text) {
    screen_blank(out);
    screen_wrap(out, "", 0, ANY_LINES, text);
}

paragraph graph_forms(void) {
    paragraph forms;
    (void)snprintf(forms.text, sizeof forms.text,
                   "GRAPH is a file (Matrix Market, CSV, an edge or adjacency list, METIS, DIMACS or a snapshot, "
                   "compressed or not), - for standard input, or KIND:SCALE, such as "
                   "kron:20, to generate 2^SCALE vertices in place. KIND is %s.",
                   generator_names().text);
    return forms;
}

static void print_example(const command *topic) {
    (void)printf("  gpugraph %s%s%s\n", topic->name, topic->example[0] ? " " : "", topic->example);
}

/* They share one entry, so that the overview fits a screen. */
static void print_algorithms(screen *out) {
    char names[512] = "";
    const command *each = NULL;
    for (size_t i = 0; (each = command_at(i)); i++)
        if (each->algorithm)
            (void)snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", names[0] ? ", " : "Run one of ",
                           each->name);
    screen_wrap(out, "  ALGORITHM GRAPH", COMMAND_COLUMN, ANY_LINES, names);
}

void print_overview(void) {
    screen out = {.stream = stdout};
    (void)printf("Usage: gpugraph COMMAND [OPTION...]\n\n" PROGRAM_SUMMARY ".\n\nCommands:\n");
    print_algorithms(&out);
    const command *each = NULL;
    for (size_t i = 0; (each = command_at(i)); i++) {
        phrase usage = phrase_of("  %s %s", each->name, each->operand ? each->operand : "");
        if (!each->algorithm)
            screen_wrap(&out, usage.text, COMMAND_COLUMN, ANY_LINES, each->summary);
    }
    screen_wrap(&out, "  help COMMAND", COMMAND_COLUMN, ANY_LINES, HELP_SUMMARY "; --version prints the version");
    print_paragraph(&out, graph_forms().text);
    (void)printf("\nExample:\n");
    print_example(command_at(0));
}

/* One that would touch its help gets a line of its own. */
static void print_option(screen *out, const char *usage, const char *help) {
    const bool fits = strlen(usage) < OPTION_COLUMN;
    if (!fits)
        screen_wrap(out, "", 0, 1, usage);
    screen_wrap(out, fits ? usage : "", OPTION_COLUMN, ANY_LINES, help);
}

static void print_options(screen *out, unsigned groups) {
    const char *heading = "";
    for (const option_spec *spec = NULL; (spec = next_option(spec, groups));) {
        if (strcmp(heading, option_heading(spec->group)) != 0) {
            heading = option_heading(spec->group);
            (void)printf("\n%s:\n", heading);
        }
        const char letter[] = {'-', spec->letter, ',', '\0'};
        phrase usage =
            phrase_of("  %3s --%s %s", spec->letter ? letter : "", spec->name, spec->value ? spec->value : "");
        print_option(out, usage.text, spec->help);
    }
}

static void print_strategies(screen *out, const command *topic) {
    (void)printf("\nStrategies%s%s:\n", topic->flag ? " with --" : "", topic->flag ? topic->flag : "");
    screen_wrap(out, "  auto", OPTION_COLUMN, ANY_LINES, AUTO_STRATEGY_SUMMARY);
    const gg_strategy *strategy = NULL;
    for (size_t i = 0; (strategy = gg_strategy_at(topic->algorithm->id, i)); i++) {
        phrase name = phrase_of("  %-17s %s", strategy->name, gg_backend_name(strategy->backend));
        screen_wrap(out, name.text, OPTION_COLUMN, ANY_LINES, strategy->summary);
    }
}

static void print_orderings(screen *out) {
    (void)printf("\nOrderings:\n");
    const gg_ordering *method = NULL;
    for (size_t i = 0; (method = gg_ordering_at(i)); i++)
        print_option(out, phrase_of("  %s", method->name).text, method->summary);
}

void print_command_help(const command *topic) {
    screen out = {.stream = stdout};
    (void)printf("Usage: gpugraph %s%s%s [OPTION...]\n", topic->name, topic->operand ? " " : "",
                 topic->operand ? topic->operand : "");
    print_paragraph(&out, topic->description);
    if (topic->option_groups & OPTIONS_READ)
        print_paragraph(&out, graph_forms().text);
    print_options(&out, topic->option_groups);
    for (const command *each = topic; each && each->algorithm; each = each->variant)
        print_strategies(&out, each);
    if (topic->option_groups & OPTIONS_REORDER)
        print_orderings(&out);
    (void)printf("\nExample:\n");
    print_example(topic);
}

bool print_document(const char *option) {
    const document *each = NULL;
    for (size_t i = 0; (each = document_at(i)); i++) {
        if (strcmp(option, each->option) == 0) {
            each->print();
            return true;
        }
    }
    return false;
}
