/* Reading one part of a graph file without holding the rest, as each of several processes does.
 *
 *   1. Each calls gg_read_part() with the same request and its own index.
 *   2. Each gets the `tally` of all, as plain bytes, and calls gg_join_parts(). All come to the same verdict.
 *   3. Text with `local_ids`: unite the ids of all parts with gg_unite_ids(), and call gg_renumber_part().
 *      A snapshot: choose rows by its offsets, and call gg_check_part_rows() and then gg_join_row_sums(). */
#ifndef GG_LOADERS_PARTS_H
#define GG_LOADERS_PARTS_H

#include "loaders/loaders.h"
#include "loaders/totals.h"

#define GG_OBSTACLE_SIZE 96

/* What the others have to know of a part. It holds no pointer, and only gg_join_parts() needs to look inside. */
typedef struct gg_part_tally {
    gg_status status;
    gg_error fault;
    uint64_t fault_line; /* as if the part came first; if not 0, the message still lacks the file and the line */
    char obstacle[GG_OBSTACLE_SIZE];
    uint64_t file_bytes, lines, weightless_rows;
    uint64_t seed;
    gg_totals totals;
    bool scanned; /* whether its rows were all sound, so that a fault comes after those of other parts' rows */
    bool weighted, rises, falls, negative, above_int64;
} gg_part_tally;

typedef struct gg_file_part {
    /* Of text, `edges` has the rows that begin in the part's bytes, and the parts in the order of their indices have
     * the file's rows in the file's order. After the join, all but `edges` and `ids` is what gg_read_graph() gives.
     *
     * Of a snapshot it is all that gg_read_graph() gives, but only the header, the index, the ids, the ordering and
     * the offsets have been touched and checked. No target or weight may be read before gg_check_part_rows(). */
    gg_reading reading;
    gg_part_tally tally;
    /* Whether `reading.ids` has only the ids that occur in this part or in the file of further vertices, and the edges
     * go by those. Otherwise ids and vertices are the whole graph's already. It is the same in all parts. */
    bool local_ids;
    /* The rest is the loaders' own. */
    gg_weight_use weights;
    uint32_t index, count;
    const char *path;
    const struct gg_format *format;
    struct gg_ggr_reader *checker;
} gg_file_part;

/* Reads part `index` of `count`. Text is cut by bytes, at the starts of lines. The request's `expect` is told the
 * part's share of text, or all the arcs of a snapshot. A pipe is not opened, so nothing of it is lost.
 * A failure goes into the tally, since only the join knows which is the file's first. Always release the part. */
void gg_read_part(gg_file_part *out, const gg_read_request *request, uint32_t index, uint32_t count, const gg_job *job);

/* Takes the tallies of all parts by index, and makes the checks that need them all, such as the count of entries.
 * It fails as gg_read_graph() would, with the true line. Only running out of memory can fail one part alone.
 *
 * If the file cannot be read in parts it succeeds, empties the reading, and sets `*obstacle` to a phrase in `tallies`
 * such as "it is compressed" or "its ids are text". gg_read_graph() is then the way. Otherwise `*obstacle` is NULL. */
gg_status gg_join_parts(gg_file_part *part, const gg_part_tally *tallies, const char **obstacle, const gg_job *job);

/* Adds the integer ids of `more` to `all`, which starts zeroed and is released even on failure. Both are of one side
 * (gg_id_map_side()). To send a range, send `count`, `bias`, `first` and, unless they are NULL, `steps`. O(ids). */
gg_status gg_unite_ids(gg_id_range *all, const gg_id_range *more, gg_error *error);

/* Gives a part the united ids, by side, and turns the ends of its edges into vertices of the whole graph. It takes
 * over the ranges even on failure. The second is empty unless the reading is bipartite. */
gg_status gg_renumber_part(gg_file_part *part, gg_id_range sides[2], const gg_job *job);

/* What some rows of a snapshot add to the checks of the whole. Sums wrap, so it may be reduced as 4 uint64_t. */
typedef struct gg_row_sums {
    uint64_t loops;
    uint64_t imbalances[3]; /* of targets, weights and minima */
} gg_row_sums;

/* Touches and checks the targets of a snapshot's rows from `first` up to `end`, which go by position, and their weights
 * and minima unless the request had GG_NO_WEIGHTS. A checksum covers a block, 256 KiB as a rule, so up to a block on
 * either side is touched too. A failure is this part's alone. Sections that this version does not know are skipped. */
gg_status gg_check_part_rows(gg_row_sums *out, const gg_file_part *part, gg_vertex first, gg_vertex end,
                             const gg_job *job);

/* Takes the sum over ranges that hold each row once, and checks what no range can: the declared count of loops, and
 * that a snapshot which is marked as symmetric is. A caller that leaves this out trusts both. */
gg_status gg_join_row_sums(const gg_file_part *part, const gg_row_sums *sum, const gg_job *job);

void gg_file_part_release(gg_file_part *part);

#endif
