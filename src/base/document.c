/* A round formats some pieces while those of the round before are written, since only then are their places known.
 *
 * In a file of our own each thread writes a piece at its place and then formats the next in the same slot. A stream
 * is written in order by the calling thread, which alone hears of a cancellation while a pipe blocks, and the others
 * format into a second bank of slots meanwhile.
 *
 * Pieces are sized by the text that the last round gave, so a rare long item costs nothing. A piece that fills its
 * slot all the same ends its round, and the pieces behind it are formatted again. */
#include "base/document.h"

#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"

#define PIECE_ITEMS 8192
#define PIECE_BYTES ((size_t)512 << 10)
#define PIECES_PER_THREAD 4

typedef struct slot {
    char *text;
    size_t length;
    uint64_t items, offset;
    bool cut_short;
} slot;

typedef struct press {
    const gg_output *file;
    const gg_document *document;
    int team;
    size_t width; /* the slots of a bank */
    size_t room;  /* the bytes of a slot within which an item may begin */
    slot *filling, *waiting;
    size_t waiting_count;
    uint64_t piece_items, next_item, next_offset;
    atomic_int cause; /* the errno of a failed write */
} press;

static bool is_stream(const gg_output *file) {
    return !file->temporary[0];
}

static void write_at_place(press *work, const slot *piece) {
    for (size_t done = 0; done < piece->length && !work->cause;) {
        const ssize_t written =
            pwrite(work->file->descriptor, piece->text + done, piece->length - done, (off_t)(piece->offset + done));
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            work->cause = errno;
    }
}

static gg_status write_in_order(const press *work, const gg_job *job) {
    for (size_t i = 0; i < work->waiting_count; i++)
        GG_TRY(gg_output_write(work->file, work->waiting[i].text, work->waiting[i].length, job));
    return GG_OK;
}

static void fill(const press *work, size_t index) {
    const gg_document *document = work->document;
    slot *into = &work->filling[index];
    const uint64_t begin = gg_min(work->next_item + index * work->piece_items, document->items);
    gg_piece piece = {begin, gg_min(begin + work->piece_items, document->items), into->text, into->text + work->room};
    if (gg_piece_is_open(&piece))
        piece = document->format(document->context, piece);
    into->length = (size_t)(piece.out - into->text);
    into->items = piece.next - begin;
    into->cut_short = piece.next < piece.end;
}

/* Gives the new pieces their places, and aims at half-full slots in the next round. */
static void place_pieces(press *work) {
    work->piece_items = PIECE_ITEMS;
    work->waiting_count = 0;
    for (bool whole = true; whole && work->waiting_count < work->width;) {
        slot *piece = &work->filling[work->waiting_count];
        if (piece->items == 0)
            break;
        piece->offset = work->next_offset;
        work->next_offset += piece->length;
        work->next_item += piece->items;
        work->waiting_count++;
        if (piece->length > PIECE_BYTES / 2)
            work->piece_items = gg_min(work->piece_items, gg_max(1, piece->items * (PIECE_BYTES / 2) / piece->length));
        whole = !piece->cut_short;
    }
    slot *const filled = work->filling;
    work->filling = work->waiting;
    work->waiting = filled;
}

static gg_status run_round(press *work, const gg_job *job) {
    gg_status status = GG_OK;
#pragma omp parallel num_threads(work->team)
    {
        if (is_stream(work->file) && omp_get_thread_num() == 0)
            status = write_in_order(work, job);
#pragma omp for schedule(dynamic) nowait
        for (size_t i = 0; i < work->width; i++) {
            if (!is_stream(work->file) && i < work->waiting_count)
                write_at_place(work, &work->waiting[i]);
            fill(work, i);
        }
    }
    GG_TRY(status);
    if (work->cause)
        return gg_output_fail(work->file->path, work->cause, job);
    const uint64_t start = work->next_offset;
    place_pieces(work);
    /* Blocks taken in one piece spare ext4 the accounting of each page, and a flush when the file replaces another. */
    if (!is_stream(work->file) && work->next_offset - start >= PIECE_BYTES)
        (void)fallocate(work->file->descriptor, 0, (off_t)start, (off_t)(work->next_offset - start));
    return gg_job_report(job, "writing", work->next_item, work->document->items);
}

gg_status gg_write_document(const gg_output *file, const gg_document *document, const gg_job *job) {
    press work = {.file = file,
                  .document = document,
                  .room = gg_min(PIECE_BYTES, document->items * document->item_bytes),
                  .piece_items = PIECE_ITEMS,
                  .next_offset = strlen(document->header)};
    GG_TRY(gg_output_write(file, document->header, work.next_offset, job));
    work.team = gg_job_team(job, document->items, PIECE_ITEMS);
    work.width = gg_min((size_t)work.team * PIECES_PER_THREAD, document->items / PIECE_ITEMS + 1);
    const size_t count = is_stream(file) ? 2 * work.width : work.width;
    const size_t slot_bytes = work.room + document->item_bytes;
    slot *slots = NULL;
    char *text = NULL;
    GG_TRY(GG_NEW(slots, count, job->error));
    gg_status status = GG_NEW(text, count * slot_bytes, job->error);
    for (size_t i = 0; i < count && status == GG_OK; i++)
        slots[i] = (slot){.text = text + i * slot_bytes};
    work.filling = slots;
    work.waiting = slots + count - work.width;
    while (status == GG_OK && (work.next_item < document->items || work.waiting_count > 0))
        status = run_round(&work, job);
    free(text);
    free(slots);
    return status;
}
