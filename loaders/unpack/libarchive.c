#include "loaders/unpack/libarchive.h"

#include <errno.h>

#include "base/library.h"

#define SYMBOL(name) {"archive_" #name, &gg_lib.archive_##name},

struct gg_libarchive gg_lib;

static const gg_symbol symbols[] = {GG_LIBARCHIVE_FUNCTIONS(SYMBOL)};
static gg_library library = {
    "libarchive.so.13", GG_LIBARCHIVE_FOLDER, "libarchive-dev", symbols, GG_LENGTH(symbols), false};

gg_status gg_archive_begin(gg_archive *archive, gg_layer *layer) {
    GG_TRY(gg_library_open(&library, NULL, layer->name, &layer->stack->error));
    gg_archive_end(archive);
    *archive = (gg_archive){.handle = gg_lib.archive_read_new(), .layer = layer};
    return archive->handle ? GG_OK : GG_NO_ROOM(layer);
}

void gg_archive_end(gg_archive *archive) {
    if (archive->handle)
        (void)gg_lib.archive_read_free(archive->handle);
    archive->handle = NULL;
}

static la_ssize_t feed(struct archive *handle, void *context, const void **out) {
    (void)handle;
    gg_archive *archive = context;
    gg_span bytes;
    archive->input_status = gg_layer_peek(archive->layer->below, 1, &bytes);
    if (archive->input_status != GG_OK)
        return ARCHIVE_FATAL;
    const size_t length = gg_span_length(bytes);
    gg_layer_consume(archive->layer->below, length);
    while (bytes.begin < bytes.end && !bytes.end[-1])
        bytes.end--;
    if (bytes.begin < bytes.end)
        archive->fed_data = archive->fed + gg_span_length(bytes);
    archive->fed += length;
    *out = bytes.begin;
    return (la_ssize_t)length;
}

gg_status gg_archive_open_stream(gg_archive *archive) {
    const int result = gg_lib.archive_read_open(archive->handle, archive, NULL, feed, NULL);
    return result == ARCHIVE_OK ? GG_OK : gg_archive_fail(archive);
}

gg_status gg_archive_drain(gg_archive *archive) {
    const void *ignored = NULL;
    while (archive->input_status == GG_OK && !archive->layer->below->ended)
        (void)feed(archive->handle, archive, &ignored);
    return archive->input_status;
}

gg_status gg_archive_fail(const gg_archive *archive) {
    const gg_layer *layer = archive->layer;
    GG_TRY(archive->input_status);
    if (errno == ENOMEM || gg_lib.archive_errno(archive->handle) == ENOMEM) /* it often drops the cause */
        return GG_NO_ROOM(layer);
    const char *cause = gg_lib.archive_error_string(archive->handle);
    cause = cause ? cause : "libarchive gives no cause";
    const int length = (int)strcspn(cause, "\n");
    if (strcasestr(cause, "unsupported"))
        return GG_FAIL(&layer->stack->error, GG_ERROR_FORMAT,
                       "the %s data is damaged or of a kind that is not read (%.*s); unpack it first", layer->name,
                       length, cause);
    return GG_FAIL(&layer->stack->error, GG_ERROR_FORMAT,
                   "the %s data is damaged or cut off (%.*s); get the file again", layer->name, length, cause);
}

gg_status gg_archive_next_file(gg_archive *archive, gg_members *members, struct archive_entry **entry) {
    do {
        const int result = gg_lib.archive_read_next_header(archive->handle, entry);
        if (result == ARCHIVE_EOF) {
            *entry = NULL;
            return archive->input_status;
        }
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN) /* a warning is about a name's encoding or the like */
            return gg_archive_fail(archive);
    } while (gg_lib.archive_entry_filetype(*entry) != AE_IFREG || gg_lib.archive_entry_hardlink(*entry));
    const char *name = gg_lib.archive_entry_pathname(*entry);
    return gg_members_add(members, name ? name : "?");
}

gg_status gg_archive_read(gg_archive *archive, char *out, size_t room, size_t *got) {
    /* It would wait for all of `room`, which a slow pipe makes long. */
    const la_ssize_t result = gg_lib.archive_read_data(archive->handle, out, gg_min(room, GG_LAYER_BYTES));
    if (result < 0)
        return gg_archive_fail(archive);
    *got = (size_t)result;
    return GG_OK;
}
