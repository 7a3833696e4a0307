/* The recommendation in words, and the command that follows it. */
#include <inttypes.h>
#include <string.h>

#include "message.h"
#include "study_judge.h"
#include "study_show.h"

#define SNAPSHOT "reordered.ggr"

const char *algorithm_title(int which) {
    return (const char *[]){"BFS", "PageRank", "Components"}[which];
}

const char *algorithm_key(int which) {
    return (const char *[]){"bfs", "pagerank", "components"}[which];
}

phrase name_of(const study_row *row) {
    return tail_of(row->name, NAME_COLUMNS);
}

phrase headline_of(const study *work) {
    const study_row *row = work->advice[work->leading].row;
    return row ? phrase_of("Reorder by %s.", name_of(row).text) : phrase_of("Leave the graph alone.");
}

static phrase repayment_of(const advice *best) {
    if (best->cost == 0)
        return phrase_of("at no cost");
    return phrase_of("and repays its %s %s %s", seconds_of(best->cost).text, best->runs > 1 ? "after" : "within",
                     counted((uint64_t)best->runs, "run", "runs").text);
}

static void name_the_cut_off(sentence *out, const study *work) {
    bool any = false;
    for (const study_row *row = work->rows; row < work->rows + work->row_count; row++) {
        if (row->outcome == OUTCOME_CUT_OFF)
            append(out->text, sizeof out->text, "%s%s", any ? ", " : " Raise --time-limit to measure ",
                   name_of(row).text);
        any |= row->outcome == OUTCOME_CUT_OFF;
    }
    append(out->text, sizeof out->text, "%s", any ? " too." : "");
}

static bool all_measured(const study *work) {
    for (size_t i = 0; i < work->row_count; i++)
        if (work->rows[i].outcome != OUTCOME_OK)
            return false;
    return true;
}

sentence reason_of(const study *work) {
    const advice *best = &work->advice[work->leading];
    sentence out = {""};
    if (!best->row) {
        append(out.text, sizeof out.text,
               "No ordering that was measured beats a run without --reorder by more than the noise and repays its cost "
               "within %s runs.",
               count_of(MOST_RUNS).text);
        name_the_cut_off(&out, work);
        return out;
    }
    append(out.text, sizeof out.text, "It makes %s %.2f times as fast as without --reorder, %s.",
           work->leading == GG_ALGORITHM_COMPONENTS ? "components" : algorithm_title((int)work->leading), best->speedup,
           repayment_of(best).text);
    if (best->runs > 1)
        append(out.text, sizeof out.text,
               " For fewer, leave the graph alone. For more, keep the ordering in a snapshot and run on that:");
    return out;
}

static bool beats_only_identity(const study *work, int which) {
    bool some = false;
    for (size_t i = 0; i < work->row_count; i++) {
        const timing *time = &work->rows[i].times[which];
        if (is_net_gain(time, &work->plain.times[which]))
            return false;
        some |= is_net_gain(time, &work->rows[IDENTITY_ROW].times[which]);
    }
    return some;
}

sentence advice_of(const study *work, int which) {
    const advice *best = &work->advice[which];
    const advice *leading = &work->advice[work->leading];
    const timing *plain = &work->plain.times[which];
    sentence out = {""};
    if (plain->outcome != OUTCOME_OK)
        append(out.text, sizeof out.text, "not judged, for lack of a baseline");
    else if (best->row)
        append(out.text, sizeof out.text, "%s is %.2f times as fast, %s", name_of(best->row).text, best->speedup,
               repayment_of(best).text);
    else
        append(out.text, sizeof out.text, "%s",
               beats_only_identity(work, which) ? "orderings beat identity, but none beats a run without --reorder"
               : all_measured(work)             ? "no ordering pays"
                                                : "none of the measured orderings pays");
    if (leading->row && is_net_gain(plain, &leading->row->times[which]))
        append(out.text, sizeof out.text, "; %s makes it %.2f times as slow", name_of(leading->row).text,
               in_id_order(&leading->row->times[which]).median / in_id_order(plain).median);
    return out;
}

static void put_word(buffer *out, const char *word) {
    static const char harmless[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/@%";
    const char *quote = word[strspn(word, harmless)] ? "'" : "";
    put_text(out, quote);
    for (; *word; word++)
        put_bytes(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    put_text(out, quote);
}

static void put_option(buffer *out, const option_spec *spec, const settings *given) {
    const void *value = (const char *)given + spec->offset;
    if (spec->kind == OPTION_FLAG && *(const bool *)value)
        put_format(out, " --%s", spec->name);
    if (spec->kind == OPTION_NUMBER && ((const number *)value)->given)
        put_format(out, " --%s %" PRIu64, spec->name, ((const number *)value)->value);
    if (spec->kind == OPTION_TEXT && *(const char *const *)value) {
        put_format(out, " --%s ", spec->name);
        put_word(out, *(const char *const *)value);
    }
}

gg_status spell_command(study *work, invocation *call) {
    const advice *best = &work->advice[work->leading];
    if (!best->row)
        return GG_OK;
    settings given = call->given;
    if (call->execution.backend == GG_BACKEND_CUDA) /* `auto` might not take the GPU for one run */
        given.backend = gg_backend_name(GG_BACKEND_CUDA);
    const bool at_once = best->runs <= 1;
    buffer *out = &work->command;
    put_format(out, "gpugraph %s %s", at_once ? algorithm_key((int)work->leading) : "reorder",
               given.operand[0] == '-' && given.operand[1] ? "./" : "");
    put_word(out, given.operand);
    const option_spec *spec = NULL;
    for (size_t i = 0; (spec = option_at(i)); i++)
        if (spec->group & (OPTIONS_READ | OPTIONS_SHAPE | OPTIONS_MACHINE))
            put_option(out, spec, &given);
    put_text(out, at_once ? " --reorder " : " --method ");
    put_word(out, best->row->name);
    if (best->row->takes_parts && given.parts.given)
        put_format(out, " --parts %" PRIu64, given.parts.value);
    if (!at_once)
        put_format(out, " -o %s%s", strstr(given.operand, SNAPSHOT) ? "again-" : "", SNAPSHOT);
    if (out->failed)
        return OUT_OF_MEMORY(&call->error);
    make_printable(out->text);
    return GG_OK;
}
