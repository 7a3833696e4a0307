#include "loaders/table/labels.h"

#include <strings.h>

#include "base/arithmetic.h"

#define LONGEST_LABEL 40

/* Each is a list of words between spaces. */
static const char *const sources = " source src from origin sender ";
static const char *const targets = " target tgt dst dest destination to receiver recipient ";
static const char *const vertices = " vertex node id ";
static const char *const qualifiers = " id node vertex name label ip user account address ";
static const char *const others = " start end head tail parent child follower followee citing cited user item movie "
                                  "product person friend author paper gene protein page name label column col ";
static const char *const measures =
    " amount count value score rating distance length cost capacity time timestamp date ";

static bool is_among(const char *word, size_t length, const char *list) {
    for (const char *at = list + 1; *at; at = strchr(at, ' ') + 1)
        if (strncmp(at, word, length) == 0 && at[length] == ' ')
            return true;
    return false;
}

/* Whether text is one word of `list` among any number of qualifiers, as "nodefrom" and "fromnodeid" are. */
static bool names_one_of(const char *text, const char *list) {
    const size_t length = strlen(text);
    bool before[LONGEST_LABEL + 1] = {true}; /* by length: whether a prefix is qualifiers alone */
    bool after[LONGEST_LABEL + 1] = {false}; /* or has the word too */
    for (size_t begin = 0; begin < length; begin++) {
        for (size_t end = begin + 1; end <= length && (before[begin] || after[begin]); end++) {
            const bool qualifies = is_among(text + begin, end - begin, qualifiers);
            before[end] |= before[begin] && qualifies;
            after[end] |= (after[begin] && qualifies) || (before[begin] && is_among(text + begin, end - begin, list));
        }
    }
    return after[length];
}

bool gg_ends_in_id(gg_span cell) {
    if (gg_span_length(cell) < 4 || !gg_span_is((gg_span){cell.end - 2, cell.end}, "id"))
        return false;
    const char before = cell.end[-3];
    return before == '_' || before == ' ' || before == '.' || (cell.end[-2] == 'I' && before >= 'a');
}

gg_label gg_label_of(gg_span cell) {
    if (gg_span_starts(cell, ":START_ID") || gg_span_starts(cell, ":END_ID")) /* Neo4j */
        return gg_span_starts(cell, ":S") ? GG_LABEL_SOURCE : GG_LABEL_TARGET;
    char text[LONGEST_LABEL + 1];
    size_t length = 0;
    if (gg_span_length(cell) > LONGEST_LABEL)
        return GG_LABEL_NONE;
    for (const char *at = cell.begin; at < cell.end; at++)
        if (gg_is_digit(*at) || (unsigned char)((*at | 0x20) - 'a') < 26 || (unsigned char)*at >= 0x80)
            text[length++] = (char)(*at | 0x20);
    text[length] = '\0';
    if (strcmp(text, "weight") == 0 || strcmp(text, "edgeweight") == 0)
        return GG_LABEL_WEIGHT;
    if (strcmp(text, "type") == 0)
        return GG_LABEL_TYPE;
    if (is_among(text, length, measures))
        return GG_LABEL_MEASURE;
    if (names_one_of(text, sources))
        return GG_LABEL_SOURCE;
    if (names_one_of(text, targets))
        return GG_LABEL_TARGET;
    if (names_one_of(text, vertices))
        return GG_LABEL_VERTEX;
    if (gg_ends_in_id(cell) || names_one_of(text, others))
        return GG_LABEL_OTHER;
    size_t stem = length;
    while (stem > 0 && gg_is_digit(text[stem - 1]))
        stem--;
    stem -= stem == length && stem > 0 && strchr("ab", text[stem - 1]);
    text[stem] = '\0';
    const bool automatic = stem < length && is_among(text, stem, " v c level "); /* R, Spark, pandas */
    return automatic || names_one_of(text, vertices) || names_one_of(text, others) ? GG_LABEL_NUMBERED : GG_LABEL_NONE;
}

size_t gg_column_labelled(const gg_sample *sample, size_t row, gg_label label) {
    gg_cells cells = gg_cells_of(sample->rows[row].text, sample->delimiter);
    for (size_t column = 0; cells.more && column < GG_MOST_LABELS; column++)
        if (gg_label_of(gg_take_cell(&cells).text) == label)
            return column;
    return GG_NO_COLUMN;
}

/* What is left of a name without the word of `list` that opens or ends it: "gene" of "source_gene" and "geneFrom". Its
 * `begin` is NULL if there is no such word, or if the rest is a time, as in "valid_from". */
static gg_span rest_beside(gg_span name, const char *list) {
    for (const char *word = list + 1; *word; word = strchr(word, ' ') + 1) {
        const size_t length = strcspn(word, " ");
        if (gg_span_length(name) <= length + 1)
            continue;
        const bool opens = strncasecmp(name.begin, word, length) == 0;
        if (!opens && strncasecmp(name.end - length, word, length) != 0)
            continue;
        const char *joint = opens ? name.begin + length : name.end - length;
        const bool parted =
            strchr("_ .-", opens ? joint[0] : joint[-1]) || (joint[0] >= 'A' && joint[0] <= 'Z' && joint[-1] >= 'a');
        const gg_span rest = opens ? (gg_span){joint, name.end} : (gg_span){name.begin, joint};
        if (parted && !gg_span_has(rest, "valid") && !gg_span_has(rest, "date") && !gg_span_has(rest, "time") &&
            !gg_span_has(rest, "year"))
            return rest;
    }
    return (gg_span){0};
}

/* The first two names that differ only in being a source's and a target's. */
static bool find_twins(size_t ends[2], const gg_sample *sample, size_t row) {
    gg_span rests[2][GG_MOST_LABELS];
    size_t count = 0;
    for (gg_cells cells = gg_cells_of(sample->rows[row].text, sample->delimiter); cells.more && count < GG_MOST_LABELS;
         count++) {
        const gg_span name = gg_take_cell(&cells).text;
        rests[0][count] = rest_beside(name, sources);
        rests[1][count] = rest_beside(name, targets);
    }
    for (ends[0] = 0; ends[0] < count; ends[0]++)
        for (ends[1] = 0; ends[1] < count && rests[0][ends[0]].begin; ends[1]++)
            if (ends[0] != ends[1] && rests[1][ends[1]].begin && gg_span_equals(rests[0][ends[0]], rests[1][ends[1]]))
                return true;
    return false;
}

bool gg_find_ends(size_t ends[2], const gg_sample *sample, size_t row) {
    size_t twins[2];
    ends[0] = gg_column_labelled(sample, row, GG_LABEL_SOURCE);
    ends[1] = ends[0] == GG_NO_COLUMN ? ends[0] : gg_column_labelled(sample, row, GG_LABEL_TARGET);
    const bool both = ends[1] != GG_NO_COLUMN;
    /* "source_name" must not be paired with "target_id" where there is a "target_name". */
    if (!find_twins(twins, sample, row) || (both && twins[0] != ends[0]))
        return both;
    memcpy(ends, twins, sizeof twins);
    return true;
}
