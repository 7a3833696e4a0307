/* The graph in a zip archive.
 *
 * Only the directory at its end shows that an archive is whole. So one that is not a regular file is first gathered in
 * memory, still compressed. */
#include "loaders/unpack/libarchive.h"

#include <errno.h>
#include <unistd.h>

#include "base/timer.h"

typedef struct reader {
    gg_archive archive;
    gg_members members;
    const gg_packed_file *file; /* NULL if the archive is gathered */
    char *gathered;
    uint64_t size, position;
    char piece[GG_LAYER_BYTES];
} reader;

static gg_status gather(reader *self, gg_layer *layer) {
    for (size_t capacity = 0, got = 1; got > 0; self->size += got) {
        if (self->size == capacity) {
            GG_TRY(gg_require_memory(1.25 * (double)capacity, "a zip archive that is piped or packed",
                                     &layer->stack->error));
            capacity += capacity / 4 + GG_LAYER_BYTES;
            char *grown = realloc(self->gathered, capacity); /* which moves pages, and copies none */
            if (!grown)
                return GG_NO_ROOM(layer);
            self->gathered = grown;
        }
        GG_TRY(gg_layer_read(layer->below, self->gathered + self->size, capacity - self->size, &got));
    }
    return GG_OK;
}

static la_ssize_t feed(struct archive *handle, void *context, const void **out) {
    (void)handle;
    reader *self = context;
    gg_stack *stack = self->archive.layer->stack;
    if (gg_now() > stack->deadline) {
        self->archive.input_status = GG_ERROR_CANCELLED;
        return ARCHIVE_FATAL;
    }
    const size_t length = gg_min(self->size - self->position, sizeof self->piece);
    const gg_packed_file *file = self->file;
    const ssize_t got =
        file ? pread(file->descriptor, self->piece, length, (off_t)(file->start + self->position)) : (ssize_t)length;
    if (got < 0) {
        self->archive.input_status = GG_FAIL(&stack->error, GG_ERROR_IO, "cannot read: %s", strerror(errno));
        return ARCHIVE_FATAL;
    }
    *out = file ? self->piece : self->gathered + self->position;
    self->position += (uint64_t)got;
    return got;
}

static la_int64_t seek(struct archive *handle, void *context, la_int64_t offset, int whence) {
    (void)handle;
    reader *self = context;
    const uint64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self->position : self->size;
    const uint64_t target = from + (uint64_t)offset; /* one before the start wraps around */
    if (target > self->size)
        return ARCHIVE_FATAL;
    self->position = target;
    return (la_int64_t)target;
}

/* Lists the members from the first on, and stops at `last` or at the end. */
static gg_status walk(reader *self, gg_layer *layer, gg_members *members, size_t last, struct archive_entry **entry) {
    gg_archive *archive = &self->archive;
    GG_TRY(gg_archive_begin(archive, layer));
    self->position = 0;
    (void)gg_lib.archive_read_support_format_zip_seekable(archive->handle);
    (void)gg_lib.archive_read_set_seek_callback(archive->handle, seek);
    if (gg_lib.archive_read_open(archive->handle, self, NULL, feed, NULL) != ARCHIVE_OK) {
        GG_TRY(archive->input_status);
        if (errno == ENOMEM)
            return GG_NO_ROOM(layer);
        return GG_FAIL(&layer->stack->error, GG_ERROR_FORMAT,
                       "the zip data is damaged or cut off (it does not end in a directory); get the file again");
    }
    do
        GG_TRY(gg_archive_next_file(archive, members, entry));
    while (*entry && members->count <= last);
    return GG_OK;
}

/* libarchive verifies the checksum, except of a member that claims to take no room. */
static gg_status decode(gg_layer *layer, char *out, size_t room, size_t *made) {
    reader *self = layer->state;
    GG_TRY(gg_archive_read(&self->archive, out, room, made));
    return *made > 0 || layer->made == layer->size ? GG_OK
                                                   : GG_DAMAGED(layer, "a member has not the size that it declares");
}

static gg_status find_graph(reader *self, gg_layer *layer) {
    struct archive_entry *entry = NULL;
    size_t chosen = 0;
    GG_TRY(walk(self, layer, &self->members, GG_NO_MEMBER, &entry));
    GG_TRY(gg_members_choose(&self->members, &chosen));
    gg_members_release(&self->members);
    GG_TRY(walk(self, layer, &self->members, chosen, &entry));
    if (!entry)
        return GG_DAMAGED(layer, "it changed while it was read");
    if (gg_lib.archive_entry_is_encrypted(entry))
        return GG_FAIL(&layer->stack->error, GG_ERROR_FORMAT, "the zip archive is encrypted; unpack it with `unzip`");
    layer->size = (uint64_t)gg_lib.archive_entry_size(entry);
    gg_members_enter(&self->members, chosen);
    return GG_OK;
}

static void release(void *state) {
    reader *self = state;
    gg_archive_end(&self->archive);
    gg_members_release(&self->members);
    free(self->gathered);
}

gg_status gg_open_zip(gg_layer *layer) {
    reader *self = NULL;
    GG_TRY(GG_NEW_ZEROED(self, 1, &layer->stack->error));
    layer->state = self;
    layer->make = decode;
    layer->release = release;
    self->members = gg_members_of(layer->stack);
    gg_layer *below = layer->below;
    gg_span head;
    GG_TRY(gg_layer_peek(below, 1, &head));
    if (gg_span_starts(head, "PK\x05\x06")) /* only an end record, which libarchive does not know as zip */
        return GG_FAIL(&layer->stack->error, GG_ERROR_FORMAT, GG_EMPTY_ARCHIVE_MESSAGE);
    if (!below->below && below->size != GG_UNKNOWN_SIZE) {
        self->file = below->state;
        self->size = below->size;
    } else {
        GG_TRY(gather(self, layer));
    }
    return find_graph(self, layer);
}
