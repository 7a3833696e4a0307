#include "manual/manual.h"
#include "manual/offer.h"

static void print_offer(offer given) {
    (void)printf("words='%s'%s", given.words, given.files ? " files=yes" : "");
}

static void print_command(const command *topic) {
    (void)printf("    */%s)\n        case $before in\n", topic->name);
    for (const option_spec *spec = NULL; (spec = next_option(spec, topic->option_groups));) {
        if (!spec->value)
            continue;
        (void)printf("        --%s", spec->name);
        if (spec->letter)
            (void)printf(" | -%c", spec->letter);
        (void)printf(") ");
        print_offer(offer_for_value(topic, spec));
        (void)printf(" ;;\n");
    }
    (void)printf("        *) if [[ $word == -* ]]; then words='");
    for (const option_spec *spec = NULL; (spec = next_option(spec, topic->option_groups));)
        (void)printf(" --%s", spec->name);
    (void)printf("'; else ");
    print_offer(offer_for_operand(topic));
    (void)printf("; fi ;;\n        esac ;;\n");
}

void print_bash_completion(void) {
    (void)printf("# shellcheck shell=bash\n"
                 "# Printed by `gpugraph help --bash`.\n"
                 "_gpugraph() {\n"
                 "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words='' files=''\n"
                 "    # Bash splits --name=value into three words.\n"
                 "    if [[ $word == = ]]; then word=''; elif [[ $before == = ]]; then "
                 "before=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"
                 "    case $COMP_CWORD/${COMP_WORDS[1]} in\n"
                 "    1/*) words='help --help --version");
    for (size_t i = 0; command_at(i); i++)
        (void)printf(" %s", command_at(i)->name);
    (void)printf("' ;;\n    2/help) words='%s' ;;\n", offer_for_help().words);
    for (size_t i = 0; command_at(i); i++)
        print_command(command_at(i));
    (void)printf("    esac\n"
                 "    if [[ $files ]]; then compopt -o default; fi\n"
                 "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                 "}\n"
                 "complete -F _gpugraph gpugraph\n");
}
