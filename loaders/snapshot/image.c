/* A snapshot's bytes in memory. A plain file is mapped, and a stream is received into a mapping that grows. */
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "loaders/part_bounds.h"
#include "loaders/snapshot/reader.h"

#define PIECE_BYTES ((size_t)1 << 20)
#define FIRST_BYTES ((size_t)4 << 20)

static bool map_file(gg_snapshot *snapshot, const gg_source *source) {
    if (!source->seekable || source->position > 0)
        return false;
    void *image = mmap(NULL, source->size, PROT_READ, MAP_PRIVATE, source->descriptor, 0);
    if (image == MAP_FAILED)
        return false;
    snapshot->image = image;
    snapshot->image_bytes = source->size;
    return true;
}

/* The room follows the bytes that have arrived, whatever the header declares, and growing copies nothing. */
static gg_status grow(const gg_ggr_reader *reader) {
    gg_snapshot *snapshot = reader->snapshot;
    const size_t bytes = gg_min(gg_max(2 * snapshot->image_bytes, FIRST_BYTES), reader->header.file_bytes);
    void *image = snapshot->image ? mremap(snapshot->image, snapshot->image_bytes, bytes, MREMAP_MAYMOVE)
                                  : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (image == MAP_FAILED)
        return GG_FAIL_AT(reader->source, 0, GG_ERROR_MEMORY,
                          "out of memory for a snapshot of %.1f MB; close other programs or use a larger machine",
                          (double)reader->header.file_bytes / 1e6);
    (void)madvise(image, bytes, MADV_HUGEPAGE);
    snapshot->image = image;
    snapshot->image_bytes = bytes;
    return GG_OK;
}

/* It reads on to the end, where a compressed stream has its own checksum. */
static gg_status receive(const gg_ggr_reader *reader) {
    gg_source *source = reader->source;
    const gg_snapshot *snapshot = reader->snapshot;
    GG_TRY(
        gg_require_memory((double)reader->header.file_bytes, "a snapshot that cannot be mapped", source->job->error));
    for (uint64_t received = 0;;) {
        gg_span piece;
        GG_TRY(gg_source_peek(source, PIECE_BYTES, &piece));
        const size_t length = gg_span_length(piece);
        if (length == 0 || received + length > reader->header.file_bytes)
            return gg_ggr_check_size(reader, received + length);
        if (received + length > snapshot->image_bytes)
            GG_TRY(grow(reader));
        memcpy((char *)snapshot->image + received, piece.begin, length);
        received += length;
        source->position += length;
    }
}

gg_status gg_ggr_take_image(gg_ggr_reader *reader) {
    if (map_file(reader->snapshot, reader->source))
        return GG_OK;
    return reader->source->part ? gg_needs_whole(reader->source->part, "it cannot be mapped") : receive(reader);
}

/* Linux has this since 5.14. Elsewhere the pages come by faults, a few at a time. */
bool gg_ggr_prefault(const char *bytes, size_t length) {
#ifdef MADV_POPULATE_READ
    const size_t lead = (uintptr_t)bytes % (size_t)sysconf(_SC_PAGESIZE);
    return madvise((void *)(bytes - lead), lead + length, MADV_POPULATE_READ) == 0 || errno != EFAULT;
#else
    (void)bytes, (void)length;
    return true;
#endif
}

static void drop_pages(const gg_snapshot *snapshot, const void *array, uint64_t bytes) {
    if (!array)
        return;
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t offset = (uint64_t)((const char *)array - (const char *)snapshot->image);
    const uint64_t first = gg_divide_up(offset, page) * page;
    (void)madvise((char *)snapshot->image + first, gg_excess((offset + bytes) / page * page, first), MADV_DONTNEED);
}

void gg_snapshot_drop_rows(const gg_snapshot *snapshot) {
    const gg_csr *csr = &snapshot->csr;
    drop_pages(snapshot, csr->offsets, csr->vertices * gg_csr_offset_size(csr));
    drop_pages(snapshot, csr->targets, csr->arcs * sizeof *csr->targets);
    drop_pages(snapshot, csr->weights, csr->arcs * sizeof *csr->weights);
    drop_pages(snapshot, csr->minima, csr->arcs * sizeof *csr->minima);
}

void gg_snapshot_unload(const gg_snapshot *snapshot, const void *bytes, size_t length) {
    if (snapshot && snapshot->spilled && (uintptr_t)bytes - (uintptr_t)snapshot->image < snapshot->image_bytes)
        drop_pages(snapshot, bytes, length);
}

void gg_snapshot_free(gg_snapshot *snapshot) {
    if (snapshot && snapshot->image)
        (void)munmap(snapshot->image, snapshot->image_bytes);
    if (snapshot)
        gg_order_release(&snapshot->order);
    free(snapshot);
}
