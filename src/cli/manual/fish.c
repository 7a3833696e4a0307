#include "help.h"
#include "manual/manual.h"
#include "manual/offer.h"

static void start_line(const char *word) {
    (void)printf("complete -c gpugraph -n '__gpugraph_after %s'", word);
}

static void end_line(const char *description) {
    (void)printf(" -d '");
    print_escaped(description, "\\", "\\'");
    (void)printf("'\n");
}

static void print_offer(offer given) {
    (void)printf(" %s -a '%s'", given.files ? "-F" : "-f", given.words);
}

static void print_entry(const char *name, const char *summary) {
    (void)printf("complete -c gpugraph -n __fish_is_first_arg -f -a %s", name);
    end_line(summary);
}

static void print_command(const command *topic) {
    print_entry(topic->name, topic->summary);
    start_line(topic->name);
    print_offer(offer_for_operand(topic));
    (void)putchar('\n');
    for (const option_spec *spec = NULL; (spec = next_option(spec, topic->option_groups));) {
        start_line(topic->name);
        (void)printf(" -l %s", spec->name);
        if (spec->letter)
            (void)printf(" -s %c", spec->letter);
        if (spec->value) {
            (void)printf(" -r");
            print_offer(offer_for_value(topic, spec));
        }
        end_line(spec->help);
    }
}

void print_fish_completion(void) {
    (void)printf("# Printed by `gpugraph help --fish`.\n"
                 "function __gpugraph_after\n"
                 "    set -l words (commandline -opc)\n"
                 "    test \"$words[2]\" = $argv[1]\n"
                 "end\n"
                 "complete -c gpugraph -n __fish_is_first_arg -l help -l version\n");
    for (size_t i = 0; command_at(i); i++)
        print_command(command_at(i));
    print_entry("help", HELP_SUMMARY);
    start_line("help");
    print_offer(offer_for_help());
    (void)putchar('\n');
}
