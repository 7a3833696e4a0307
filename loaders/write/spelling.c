#include "loaders/write/spelling.h"

#include <math.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/spreadsheet.h"
#include "base/text.h"

#define QUOTES_AND_GUARD_BYTES 3

typedef struct text_id {
    const char *begin, *end; /* NULL if the vertex is spelled as an integer */
} text_id;

gg_spelling gg_spelling_of(const gg_id_map *ids) {
    return (gg_spelling){.ids = ids,
                         .left = gg_id_map_side(ids, 0),
                         .right = gg_id_map_side(ids, 1),
                         .naming = gg_id_map_is_counting(ids) ? GG_BY_NUMBER : GG_BY_ID,
                         .sides = gg_id_map_is_bipartite(ids)};
}

gg_spelling gg_cell_spelling(const gg_id_map *ids, char delimiter, bool raw_ids) {
    gg_spelling spelling = gg_spelling_of(ids);
    spelling.delimiter = delimiter;
    spelling.guard = !raw_ids;
    return spelling;
}

void gg_spelling_suit(gg_spelling *spelling, const gg_output *file) {
    spelling->printable = isatty(file->descriptor);
}

size_t gg_spelling_bytes(const gg_spelling *spelling) {
    if (spelling->naming != GG_BY_ID)
        return GG_SIDE_BYTES + GG_DIGITS_MAX;
    const size_t growth = spelling->printable ? GG_ESCAPE_BYTES : spelling->delimiter ? 2 : 1;
    return growth * gg_id_map_longest(spelling->ids) + QUOTES_AND_GUARD_BYTES;
}

static text_id text_of(const gg_spelling *spelling, gg_vertex vertex) {
    const bool on_left = vertex < spelling->left->count;
    const gg_id_range *range = on_left ? spelling->left : spelling->right;
    if (spelling->naming != GG_BY_ID || !range->text)
        return (text_id){0};
    const uint64_t *steps = range->steps + (on_left ? vertex : vertex - spelling->left->count);
    return (text_id){range->text + steps[0], range->text + steps[1]};
}

static bool needs_guard(const gg_spelling *spelling, text_id id) {
    return spelling->guard && !spelling->sides && id.begin && gg_needs_guard(id.begin, id.end);
}

bool gg_is_guarded(const gg_spelling *spelling, gg_vertex vertex) {
    return needs_guard(spelling, text_of(spelling, vertex));
}

/* CSV quotes a semicolon too: a spreadsheet that splits there would run what follows it. */
static bool needs_quotes(const gg_spelling *spelling, text_id id) {
    enum { IN_CSV = 1, IN_TSV = 2, IN_BOTH = 3 };
    static const unsigned char special[256] = {
        ['"'] = IN_BOTH, ['\t'] = IN_BOTH, ['\n'] = IN_BOTH, ['\r'] = IN_BOTH, [','] = IN_CSV, [';'] = IN_CSV};
    if (spelling->quote_all || *id.begin == ' ' || id.end[-1] == ' ')
        return true;
    unsigned found = 0;
    for (const char *at = id.begin; at < id.end; at++)
        found |= special[(unsigned char)*at];
    return found & (spelling->delimiter == ',' ? IN_CSV : IN_TSV);
}

static char *put_side(const gg_spelling *spelling, gg_vertex vertex, char *out) {
    if (spelling->sides) {
        *out++ = vertex < spelling->left->count ? 'L' : 'R';
        *out++ = ':';
    }
    return out;
}

static char *put_bytes(const gg_spelling *spelling, const char *begin, const char *end, char *out) {
    return spelling->printable ? gg_put_printable(out, begin, end) : mempcpy(out, begin, (size_t)(end - begin));
}

static char *put_text(const gg_spelling *spelling, gg_vertex vertex, text_id id, char *out) {
    const bool quoted = spelling->delimiter && needs_quotes(spelling, id);
    if (quoted)
        *out++ = '"';
    if (needs_guard(spelling, id))
        *out++ = '\'';
    out = put_side(spelling, vertex, out);
    if (!quoted)
        return put_bytes(spelling, id.begin, id.end, out);
    for (const char *quote; (quote = memchr(id.begin, '"', (size_t)(id.end - id.begin))); id.begin = quote + 1) {
        out = put_bytes(spelling, id.begin, quote + 1, out);
        *out++ = '"';
    }
    out = put_bytes(spelling, id.begin, id.end, out);
    *out = '"';
    return out + 1;
}

char *gg_put_vertex(const gg_spelling *spelling, gg_vertex vertex, char *out) {
    if (spelling->naming == GG_BY_POSITION)
        return gg_put_unsigned(out, vertex);
    if (spelling->naming != GG_BY_ID) {
        const bool restarts = spelling->naming == GG_BY_SIDE_NUMBER && vertex >= spelling->left->count;
        return gg_put_unsigned(put_side(spelling, vertex, out), vertex + 1 - (restarts ? spelling->left->count : 0));
    }
    const text_id id = text_of(spelling, vertex);
    if (id.begin)
        return put_text(spelling, vertex, id, out);
    char *const end = gg_id_map_put(spelling->ids, vertex, out);
    if (spelling->sides || !gg_id_map_is_bipartite(spelling->ids))
        return end;
    memmove(out, out + GG_SIDE_BYTES, (size_t)(end - out) - GG_SIDE_BYTES);
    return end - GG_SIDE_BYTES;
}

size_t gg_word_length(const gg_spelling *spelling, gg_vertex vertex) {
    const text_id id = text_of(spelling, vertex);
    if (id.begin)
        return (size_t)(id.end - id.begin) + (spelling->sides ? GG_SIDE_BYTES : 0);
    char digits[GG_SIDE_BYTES + GG_DIGITS_MAX];
    return (size_t)(gg_put_vertex(spelling, vertex, digits) - digits);
}

bool gg_is_whole(double weight) {
    return fabs(weight) <= 0x1p53 && weight == (double)(int64_t)weight;
}

char *gg_put_weight(char *out, double weight) {
    if (!gg_is_whole(weight))
        return gg_put_double(out, weight);
    if (weight < 0)
        *out++ = '-';
    return gg_put_unsigned(out, (uint64_t)fabs(weight));
}
