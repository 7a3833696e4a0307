/* A part is read by its format's own reader, whose scan is narrowed. The first part that fails has only whole ones
 * before it, so their counts of lines give the true line, and it is known to begin outside quotes. */
#include "loaders/parts.h"

#include <sys/stat.h>

#include "base/error.h"
#include "loaders/blocks.h"
#include "loaders/part_bounds.h"
#include "loaders/snapshot/reader.h"
#include "loaders/table/marks.h"

static bool is_stream(const char *path) {
    struct stat file;
    return strcmp(path, "-") == 0 || (stat(path, &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode));
}

static gg_status read_part(gg_file_part *part, const gg_read_request *request, const gg_job *job) {
    if (is_stream(request->path))
        return gg_needs_whole(part, "it is a stream");
    if (request->vertices && is_stream(request->vertices))
        return gg_needs_whole(part, "its further vertices come from a stream");
    return gg_read_file(&part->reading, request, part, job);
}

void gg_read_part(gg_file_part *out, const gg_read_request *request, uint32_t index, uint32_t count,
                  const gg_job *job) {
    memset(out, 0, sizeof *out); /* the tally's padding is sent too */
    out->index = index;
    out->count = count;
    out->path = request->path;
    out->weights = request->weights;
    gg_part_tally *tally = &out->tally;
    gg_job own = *job;
    own.error = &tally->fault;
    tally->status = read_part(out, request, &own);
    const gg_reading *reading = &out->reading;
    tally->totals = reading->totals;
    tally->weighted = reading->weighted;
    tally->weightless_rows = reading->weightless_rows;
    tally->rises = reading->rises;
    tally->falls = reading->falls;
}

static gg_status find_fault(const gg_part_tally *tallies, uint32_t count, const char **obstacle,
                            const gg_source *source) {
    bool negative = false;
    bool above_int64 = false;
    uint64_t lines = 0;
    const gg_part_tally *failed = NULL;
    for (const gg_part_tally *tally = tallies; tally < tallies + count; lines += tally++->lines) {
        if (tally->obstacle[0]) {
            *obstacle = tally->obstacle;
            return GG_OK;
        }
        if (tally->file_bytes && tally->file_bytes != tallies->file_bytes)
            return GG_FAIL_AT(source, 0, GG_ERROR_IO,
                              "the file has different sizes for different processes; give all the same, complete file");
        if (tally->fault_line)
            return GG_FAIL_AT(source, lines + tally->fault_line, tally->status, "%s", tally->fault.message);
        if (tally->status != GG_OK && !failed)
            failed = tally;
        if (tally->status != GG_OK && !tally->scanned)
            break;
        negative |= tally->negative;
        above_int64 |= tally->above_int64;
    }
    if (failed)
        return GG_FAIL(source->job->error, failed->status, "%s", failed->fault.message);
    *obstacle = negative && above_int64 ? GG_TEXT_IDS_OBSTACLE : NULL;
    return GG_OK;
}

static void add_up(gg_reading *out, const gg_part_tally *tallies, uint32_t count) {
    gg_totals *all = &out->totals;
    *all = (gg_totals){.declared = all->declared, .declared_line = all->declared_line};
    uint64_t lines = 0;
    uint64_t weightless_rows = 0;
    for (const gg_part_tally *tally = tallies; tally < tallies + count; lines += tally++->lines) {
        all->rows += tally->totals.rows;
        all->headers += tally->totals.headers;
        gg_add_losses(&all->losses, tally->totals.losses);
        gg_collect_marks(&all->marks, &tally->totals.marks, lines + 1);
        weightless_rows += tally->weighted ? tally->weightless_rows : tally->totals.rows;
        out->weighted |= tally->weighted;
        out->rises |= tally->rises;
        out->falls |= tally->falls;
    }
    out->weightless_rows = out->weighted ? weightless_rows : 0;
}

/* Another part may have had the only weights. */
static gg_status weigh_the_rest(gg_edge_list *list, gg_error *error) {
    for (size_t i = 0; i < list->block_count; i++)
        if (!list->blocks[i].weights)
            GG_TRY(gg_weigh_as_one(&list->blocks[i], &list->arenas[0], error));
    return GG_OK;
}

gg_status gg_join_parts(gg_file_part *part, const gg_part_tally *tallies, const char **obstacle, const gg_job *job) {
    const gg_source source = gg_named_source(part, job);
    gg_reading *reading = &part->reading;
    *obstacle = NULL;
    GG_TRY(find_fault(tallies, part->count, obstacle, &source));
    if (*obstacle) {
        gg_reading_release(reading);
        return GG_OK;
    }
    if (part->checker) {
        gg_ggr_set_keys(part->checker, tallies->seed);
        return GG_OK;
    }
    add_up(reading, tallies, part->count);
    GG_TRY(part->format->conclude(reading, &source, part->weights));
    return reading->weighted ? weigh_the_rest(&reading->edges, job->error) : GG_OK;
}

void gg_file_part_release(gg_file_part *part) {
    gg_reading_release(&part->reading);
    free(part->checker);
    part->checker = NULL;
}
