#include "loaders/table/preamble.h"

/* KONECT's first line is "% sym unweighted" or the like. Yields the word after the "%", or nothing if it is prose.
 * `weights` gets the next word. */
static gg_span konect_word(gg_span *weights, gg_span head) {
    gg_span line = gg_take_line(&head);
    while (head.begin < head.end && gg_first_visible(line) == '\n')
        line = gg_take_line(&head);
    const gg_span nothing = {line.begin, line.begin};
    if (gg_first_visible(line) != '%')
        return nothing;
    line.begin = gg_take_field(&line).begin + 1;
    const gg_span word = gg_take_field(&line);
    *weights = gg_take_field(&line);
    const bool known = gg_span_is(word, "sym") || gg_span_is(word, "asym") || gg_span_is(word, "bip");
    return known && gg_first_visible(line) == '\n' ? word : nothing;
}

bool gg_read_konect_line(gg_reading *out, gg_span head) {
    gg_span weights = {0};
    const gg_span word = konect_word(&weights, head);
    if (out && word.begin < word.end && gg_span_is(weights, "dynamic"))
        gg_reading_note(out,
                        "the file says dynamic, so a row with the weight -1 removes an edge, and is read as an edge "
                        "all the same; for one moment's graph, list only the edges that stand then");
    if (out && gg_span_is(word, "bip")) {
        out->bipartite = true;
    } else if (out && word.begin < word.end) {
        out->direction = gg_span_is(word, "sym") ? GG_UNDIRECTED : GG_DIRECTED;
        out->direction_reason = out->direction == GG_UNDIRECTED ? "the file says sym" : "the file says asym";
    }
    return word.begin < word.end;
}

uint64_t gg_snap_edge_count(gg_span head) {
    uint64_t count = 0;
    for (gg_span line = gg_take_line(&head); gg_first_visible(line) == '#'; line = gg_take_line(&head))
        while (line.begin < line.end)
            if (gg_span_is(gg_take_field(&line), "Edges:") && gg_span_to_unsigned(gg_take_field(&line), &count))
                return count;
    return 0;
}
