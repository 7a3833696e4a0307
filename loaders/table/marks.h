/* Weights with a decimal comma. In "1,250" and "1.250" the mark may be a decimal one or stand between thousands, and
 * the rest of the file decides. */
#ifndef GG_LOADERS_TABLE_MARKS_H
#define GG_LOADERS_TABLE_MARKS_H

#include "loaders/loaders.h"
#include "loaders/scanner.h"
#include "loaders/table/cells.h"

/* Whether a weight is one to three digits, `mark` and three more. */
GG_HOT bool gg_could_be_thousands(gg_span weight, char mark) {
    const size_t length = gg_span_length(weight);
    return length >= 5 && length <= 7 && weight.end[-4] == mark && *weight.begin != '0' &&
           gg_span_is_digits((gg_span){weight.begin, weight.end - 4}) &&
           gg_span_is_digits((gg_span){weight.end - 3, weight.end});
}

/* Reads a cell that is not empty, in the row that the chunk has come to. `way_out` is as for gg_span_to_weight(). */
gg_status gg_cell_weight(double *weight, gg_span cell, char delimiter, gg_weight_use use, const char *way_out,
                         gg_marks *marks, const gg_chunk *chunk);

/* Refuses "0,5" without quotes in a row that commas part, given the cell behind the weight. */
gg_status gg_check_split_weight(gg_span weight, gg_span next, gg_error *error);

void gg_collect_marks(gg_marks *all, const gg_marks *chunk, uint64_t first_line);

/* Refuses a file whose marks leave a weight in doubt. */
gg_status gg_check_marks(const gg_marks *all, const gg_source *source);

#endif
