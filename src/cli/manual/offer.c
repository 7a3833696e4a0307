#include "manual/offer.h"

#include <string.h>

#include "manual/manual.h"
#include "text.h"

/* Both back ends may have a strategy of one name. */
static void add_once(offer *out, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = out->words; (at = strstr(at, word)); at++)
        if ((at == out->words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return;
    append(out->words, sizeof out->words, "%s%s", out->words[0] ? " " : "", word);
}

static void add_strategies(offer *out, const command *topic) {
    add_once(out, "auto");
    const gg_strategy *strategy = NULL;
    for (const command *each = topic; each && each->algorithm; each = each->variant)
        for (size_t i = 0; (strategy = gg_strategy_at(each->algorithm->id, i)); i++)
            add_once(out, strategy->name);
}

offer offer_for_value(const command *topic, const option_spec *spec) {
    offer out = {.files = strstr(spec->value, "FILE") != NULL};
    if (spec->choices)
        add_once(&out, spec->choices);
    if (spec->offset == offsetof(settings, strategy))
        add_strategies(&out, topic);
    if (spec->offset == offsetof(settings, reorder) || spec->offset == offsetof(settings, method) ||
        spec->offset == offsetof(settings, methods))
        for (size_t i = 0; gg_ordering_at(i); i++)
            add_once(&out, gg_ordering_at(i)->name);
    if (spec->offset == offsetof(settings, algorithms))
        for (size_t i = 0; algorithm_at(i); i++)
            add_once(&out, algorithm_at(i)->name);
    return out;
}

offer offer_for_operand(const command *topic) {
    offer out = {.files = topic->operand && strstr(topic->operand, "GRAPH")};
    if (topic->option_groups & OPTIONS_GENERATE)
        for (size_t i = 0; gg_generator_at(i); i++)
            add_once(&out, gg_generator_at(i));
    return out;
}

offer offer_for_help(void) {
    offer out = {.files = false};
    for (size_t i = 0; command_at(i); i++)
        add_once(&out, command_at(i)->name);
    for (size_t i = 0; document_at(i); i++)
        add_once(&out, document_at(i)->option);
    return out;
}
