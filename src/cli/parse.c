#include "parse.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "message.h"

/* What getopt_long() returns for an operand, and for the long form of the option at index 0. */
enum { OPERAND_CODE = 1, FIRST_LONG_CODE = 256 };

typedef struct getopt_tables {
    struct option names[OPTION_CAPACITY];
    char letters[2 * OPTION_CAPACITY + 2];
} getopt_tables;

bool parse_number(uint64_t *out, const char *text, uint64_t least, uint64_t most) {
    if (!text[0] || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *out = strtoull(text, NULL, 10);
    return errno == 0 && *out >= least && *out <= most;
}

static void make_tables(getopt_tables *tables, unsigned groups) {
    /* "-" yields operands in their place, and ":" silences getopt and tells a missing value from an unknown option. */
    *tables = (getopt_tables){.letters = "-:"};
    struct option *name = tables->names;
    char *letter = tables->letters + strlen(tables->letters);
    const option_spec *spec = NULL;
    for (size_t i = 0; (spec = option_at(i)); i++) {
        if (!(spec->group & groups))
            continue;
        *name++ =
            (struct option){spec->name, spec->value ? required_argument : no_argument, NULL, FIRST_LONG_CODE + (int)i};
        if (spec->letter)
            *letter++ = spec->letter;
        if (spec->letter && spec->value)
            *letter++ = ':';
    }
}

/* The option in `groups` that `word` spells in full, or that has this letter if `word` is a short option. An
 * abbreviation matches nothing, so that a new option never changes the meaning of a script. */
static const option_spec *find_option(const char *word, int letter, unsigned groups) {
    const bool is_long = word[1] == '-';
    const size_t length = is_long ? strcspn(word + 2, "=") : 0;
    const option_spec *spec = NULL;
    for (size_t i = 0; (spec = option_at(i)); i++) {
        const bool same = is_long ? strlen(spec->name) == length && strncmp(spec->name, word + 2, length) == 0
                                  : spec->letter == letter;
        if (same && (spec->group & groups))
            return spec;
    }
    return NULL;
}

static gg_status refuse_option(invocation *call, const char *word, int letter) {
    const char *name = call->command->name;
    if (find_option(word, letter, ~0U))
        return MISUSE(&call->error, "%s does not apply to %s; see `gpugraph %s --help`", word, name, name);
    return MISUSE(&call->error, "unknown option %s; see `gpugraph %s --help`", word, name);
}

static gg_status store_text(const char **field, const option_spec *spec, const char *value, gg_error *error) {
    if (*field && strcmp(*field, value) != 0)
        return MISUSE(error, "--%s is given as both \"%s\" and \"%s\"; keep one", spec->name, *field, value);
    *field = value;
    return GG_OK;
}

static gg_status store_item(text_list *list, const char *value, int argc, gg_error *error) {
    if (!list->items)
        list->items = calloc((size_t)argc, sizeof *list->items);
    if (!list->items)
        return OUT_OF_MEMORY(error);
    list->items[list->count++] = value;
    return GG_OK;
}

static gg_status store_number(number *field, const option_spec *spec, const char *text, gg_error *error) {
    uint64_t value = 0;
    if (!parse_number(&value, text, spec->least, spec->most))
        return MISUSE(error, "--%s cannot be \"%s\"; give a whole number from %" PRIu64 " to %" PRIu64, spec->name,
                      text, spec->least, spec->most);
    if (field->given && field->value != value)
        return MISUSE(error, "--%s is given as both %" PRIu64 " and %s; keep one", spec->name, field->value, text);
    *field = (number){value, true};
    return GG_OK;
}

/* Returns the bytes of a unit such as "G" or "GiB", in powers of 1,024, or of "GB", in powers of 1,000; or else 0. */
static double bytes_in_unit(const char *unit) {
    static const char prefixes[] = "KMGT";
    const char *prefix = unit[0] ? strchr(prefixes, toupper((unsigned char)unit[0])) : NULL;
    if (!prefix)
        return !unit[0] || strcasecmp(unit, "B") == 0;
    const double power = (double)(prefix - prefixes + 1);
    if (!unit[1] || strcasecmp(unit + 1, "iB") == 0)
        return pow(1024, power);
    return strcasecmp(unit + 1, "B") == 0 ? pow(1000, power) : 0;
}

static gg_status store_size(number *field, const option_spec *spec, const char *text, gg_error *error) {
    char *unit = NULL;
    const double amount = strtod(text, &unit);
    const double bytes = amount * bytes_in_unit(unit);
    if (unit != text + strspn(text, "0123456789.") || !(bytes >= 1 && bytes < 0x1p63))
        return MISUSE(error, "--%s cannot be \"%s\"; give a size such as 512M or 1.5G", spec->name, text);
    if (field->given && field->value != (uint64_t)bytes)
        return MISUSE(error, "--%s is given as both %" PRIu64 " bytes and %s; keep one", spec->name, field->value,
                      text);
    *field = (number){(uint64_t)bytes, true};
    return GG_OK;
}

/* The range is for the command to judge, so "nan" and "inf" pass. */
static gg_status store_real(real *field, const option_spec *spec, const char *text, gg_error *error) {
    char *end = NULL;
    const double value = strtod(text, &end);
    if (*end || isspace((unsigned char)text[0]) || strpbrk(text, "xX"))
        return MISUSE(error, "--%s cannot be \"%s\"; give a number such as 0.5 or 1e-9", spec->name, text);
    if (field->given && field->value != value)
        return MISUSE(error, "--%s is given as both %.15g and %s; keep one", spec->name, field->value, text);
    *field = (real){value, true};
    return GG_OK;
}

/* `code` is getopt's answer for `word`. */
static gg_status take_option(invocation *call, const char *word, int code, int argc) {
    gg_error *error = &call->error;
    const int letter = code == '?' || code == ':' ? optopt : code;
    const option_spec *spec = find_option(word, letter, call->command->option_groups);
    if (!spec)
        return refuse_option(call, word, letter);
    if (code == '?')
        return MISUSE(error, "--%s takes no value; drop the part from \"=\" on", spec->name);
    void *field = (char *)&call->given + spec->offset;
    if (spec->kind == OPTION_FLAG) {
        *(bool *)field = true;
        return GG_OK;
    }
    /* In `-o --json` the value was forgotten. `--output=--json` still names that file. */
    const bool is_option = optarg && strncmp(optarg, "--", 2) == 0 && !strchr(word, '=');
    if (code == ':' || !optarg || !optarg[0] || is_option)
        return MISUSE(error, "%s needs a value; write --%s %s", word, spec->name, spec->value);
    if (spec->kind == OPTION_TEXT)
        return store_text(field, spec, optarg, error);
    if (spec->kind == OPTION_LIST)
        return store_item(field, optarg, argc, error);
    if (spec->kind == OPTION_REAL)
        return store_real(field, spec, optarg, error);
    if (spec->kind == OPTION_SIZE)
        return store_size(field, spec, optarg, error);
    return store_number(field, spec, optarg, error);
}

static gg_status take_operand(invocation *call, const char *word, int argc) {
    if (call->command->any_operands && word[0])
        return store_item(&call->given.operands, word, argc, &call->error);
    if (call->command->any_operands || !call->command->operand || call->given.operand)
        return MISUSE(&call->error, "unexpected argument \"%s\"; see `gpugraph %s --help`", word, call->command->name);
    call->given.operand = word;
    return GG_OK;
}

static bool has_flag(const settings *given, const char *name) {
    const option_spec *spec = NULL;
    for (size_t i = 0; (spec = option_at(i)); i++)
        if (strcmp(spec->name, name) == 0)
            return *(const bool *)((const char *)given + spec->offset);
    return false;
}

gg_status parse_arguments(invocation *call, int argc, char **argv) {
    const command *chosen = call->command;
    getopt_tables tables;
    make_tables(&tables, chosen->option_groups);
    while (optind < argc) {
        const char *word = argv[optind];
        const int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        if (code == -1)
            break;
        TRY(code == OPERAND_CODE ? take_operand(call, word, argc) : take_option(call, word, code, argc));
        if (call->given.help)
            return GG_OK;
    }
    for (int i = optind; i < argc; i++) /* after "--" */
        TRY(take_operand(call, argv[i], argc));
    if (chosen->operand && !chosen->any_operands && !(call->given.operand && call->given.operand[0]))
        return MISUSE(&call->error, "%s needs a %s; for example, gpugraph %s %s", chosen->name, chosen->operand,
                      chosen->name, chosen->example);
    if (chosen->variant && has_flag(&call->given, chosen->variant->flag))
        call->command = chosen->variant;
    return GG_OK;
}
