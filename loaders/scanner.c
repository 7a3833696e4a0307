/* The parallel half of the scanner. It works in batches of whole rows: all of a regular file at once, and a stream
 * or a file that is drained a window at a time. */
#include "loaders/scanner.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"
#include "loaders/chunks.h"
#include "loaders/part_bounds.h"
#include "loaders/quotes.h"
#include "loaders/unpack/unpacker.h"

#define CHUNK_BYTES ((size_t)512 << 10)
#define CHUNKS_IN_WINDOW (GG_LOOKAHEAD_BYTES / CHUNK_BYTES)

typedef struct outcome {
    gg_status status;
    int worker;
    uint64_t lines;
    bool open_quote; /* whether the fault is a quote that is still open where the batch ends */
} outcome;

typedef struct batch {
    gg_batch bytes;
    gg_source *source;
    uint64_t end; /* of the rows to read in a regular file */
    gg_workspace *workspaces;
    outcome *outcomes;
    char *summaries;
} batch;

static bool parse_chunk(void *context, size_t index, int worker) {
    const batch *work = context;
    const gg_scan *scan = work->bytes.scan;
    gg_workspace *space = &work->workspaces[worker];
    gg_cut cut;
    gg_status status = gg_cut_chunk(&cut, &work->bytes, index, space);
    gg_chunk chunk = {.text = cut.text,
                      .worker = worker,
                      .scratch = space->scratch,
                      .summary = work->summaries + index * scan->summary_bytes,
                      .error = &space->error};
    if (status == GG_OK && chunk.text.begin < chunk.text.end)
        status = scan->parse(scan->context, &chunk);
    const bool open_quote = status == GG_OK && cut.refusal == GG_ERROR_FORMAT;
    if (status == GG_OK && cut.refusal != GG_OK)
        status = GG_FAIL(chunk.error, cut.refusal, "%s", cut.reason);
    work->outcomes[index] = (outcome){status, worker, chunk.lines, open_quote};
    return status == GG_OK;
}

static gg_status refuse(const batch *work, const outcome *result) {
    const gg_source *source = work->source;
    const char *cause = work->workspaces[result->worker].error.message;
    if (!source->part)
        return GG_FAIL_AT(source, source->lines + 1, result->status, "%s", cause);
    if (result->open_quote && work->end < source->size)
        return gg_needs_whole(source->part, "a quoted cell holds a line break");
    source->part->tally.fault_line = source->lines + 1;
    return GG_FAIL(source->job->error, result->status, "%s", cause);
}

static gg_status collect(const batch *work, size_t chunks) {
    gg_source *source = work->source;
    for (size_t i = 0; i < chunks; i++) {
        const outcome *result = &work->outcomes[i];
        const void *summary = work->summaries + i * work->bytes.scan->summary_bytes;
        GG_TRY(work->bytes.scan->collect(work->bytes.scan->context, summary, source->lines + 1));
        source->lines += result->lines;
        if (result->status != GG_OK)
            return refuse(work, result);
    }
    return GG_OK;
}

/* Reports a batch's chunks as bytes of the whole source. */
static bool report_bytes(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)total;
    const batch *work = user;
    const gg_source *source = work->source;
    const uint64_t bytes = gg_min(work->bytes.begin + done * work->bytes.chunk_bytes, work->bytes.end);
    return gg_job_report(source->job, phase, bytes, source->expected_size) == GG_OK;
}

static gg_status parse_batch(batch *work) {
    const gg_job *outer = work->source->job;
    const gg_job job = {.threads = outer->threads,
                        .progress = report_bytes,
                        .progress_user = work,
                        .error = outer->error,
                        .core_lent = outer->core_lent};
    const size_t chunks = gg_divide_up(work->bytes.end - work->bytes.begin, work->bytes.chunk_bytes);
    work->outcomes = gg_allocate_zeroed(chunks, sizeof *work->outcomes, job.error);
    work->summaries = gg_allocate_zeroed(chunks, work->bytes.scan->summary_bytes, job.error);
    work->bytes.endings = gg_allocate_zeroed(chunks, sizeof *work->bytes.endings, job.error);
    gg_status status = work->outcomes && work->summaries && work->bytes.endings ? GG_OK : GG_ERROR_MEMORY;
    if (status == GG_OK)
        status = gg_parallel_for(&job, "reading", chunks, parse_chunk, work);
    if (status == GG_OK)
        status = collect(work, chunks);
    free(work->outcomes);
    free(work->summaries);
    free(work->bytes.endings);
    return status;
}

/* Moves on to the next batch, which is empty at the end of the source. */
static gg_status next_batch(batch *work) {
    gg_source *source = work->source;
    work->bytes.begin = source->position;
    work->bytes.end = work->end;
    if (source->seekable && !source->drained)
        return GG_OK;
    for (size_t length = CHUNKS_IN_WINDOW * work->bytes.chunk_bytes;; length *= 2) {
        gg_span text;
        GG_TRY(gg_source_peek(source, length, &text));
        work->bytes.end = work->bytes.begin + gg_span_length(text);
        if (gg_span_length(text) < length)
            return GG_OK;
        const char *last = text.end - 1;
        while (last > text.begin && !gg_begins_line(last))
            last--;
        const char quotes = work->bytes.scan->quotes;
        const char *open = quotes ? gg_find_open_row((gg_span){text.begin, last}, quotes) : NULL;
        last = open ? open : last;
        if (last > text.begin)
            work->bytes.end = work->bytes.begin + (uint64_t)(last - text.begin);
        if (last > text.begin || length > gg_longest_line(source) + 2) /* the first chunk will refuse such a line */
            return GG_OK;
    }
}

gg_status gg_scan_rows(gg_source *source, const gg_scan *scan) {
    batch work = {.bytes = {.source = source, .scan = scan}, .source = source, .end = source->size};
    const uint64_t top_lines = source->lines;
    if (source->part)
        GG_TRY(gg_find_part_bounds(source, &work.end));
    work.bytes.chunk_bytes = scan->chunk_bytes ? gg_min(scan->chunk_bytes, GG_MAX_LINE_BYTES) : CHUNK_BYTES;
    if (source->unpacker && source->drained)
        gg_unpacker_allow(source->unpacker, CHUNKS_IN_WINDOW * work.bytes.chunk_bytes, 1);
    else if (source->unpacker)
        gg_unpacker_allow(source->unpacker, SIZE_MAX, gg_unpacking_team(source->job));
    GG_TRY(GG_NEW_ZEROED(work.workspaces, (size_t)source->job->threads, source->job->error));
    gg_status status = next_batch(&work);
    while (status == GG_OK && work.bytes.begin < work.bytes.end) {
        status = parse_batch(&work);
        source->position = work.bytes.end;
        for (int i = 0; source->drained && i < source->drained->arena_count; i++)
            gg_arena_rewind(&source->drained->arenas[i]);
        if (status == GG_OK)
            status = next_batch(&work);
    }
    for (int i = 0; i < source->job->threads; i++) {
        free(work.workspaces[i].text);
        free(work.workspaces[i].scratch);
    }
    free(work.workspaces);
    if (source->part) {
        source->part->tally.lines = source->lines - top_lines;
        source->part->tally.scanned = status == GG_OK;
    }
    return status;
}
