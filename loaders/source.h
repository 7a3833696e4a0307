/* The bytes of a regular file, standard input or a pipe, behind one interface.
 *
 * A source holds a window of its bytes in memory, and the window only moves forward. A regular file can also be read
 * anywhere by any thread. A stream can be read only inside the window, so it needs no memory beyond that.
 * A file that is compressed, archived or in UTF-16 is shown as a stream of its plain bytes. */
#ifndef GG_LOADERS_SOURCE_H
#define GG_LOADERS_SOURCE_H

#include "base/job.h"
#include "graph/edge_list.h"
#include "loaders/fields.h"

#define GG_UNKNOWN_SIZE UINT64_MAX

/* How much of a file's beginning is looked at to tell what it holds. A fuzzer's small inputs have to get past it. */
#ifdef GG_FUZZING
#define GG_HEAD_BYTES ((size_t)512)
#else
#define GG_HEAD_BYTES ((size_t)32 << 10)
#endif

typedef struct gg_source {
    const char *name;              /* for messages; "file(member)" inside an archive */
    const char *file_name;         /* the same without the member */
    const char *inner_name;        /* the file's name without its packing, whose extension may tell the format */
    char packing[GG_MESSAGE_SIZE]; /* such as "gzip"; empty for a plain file */
    const char *encoding;          /* static text such as "UTF-16LE"; NULL if the bytes are taken as they are */
    const char *note;              /* after gg_source_finish(), what an archive has besides the graph; or NULL */
    const gg_job *job;
    struct gg_unpacker *unpacker; /* NULL for a plain file */
    struct gg_file_part *part;    /* NULL unless only a part of the rows is read */
    gg_edge_list *drained;        /* NULL, or a list whose rows are handed on, so that its arenas can be used again */
    int descriptor;
    bool seekable;
    bool has_lists;         /* set by a reader whose lines list neighbours, and so may be far longer */
    uint64_t size;          /* GG_UNKNOWN_SIZE until a stream has ended */
    uint64_t expected_size; /* exact for a plain regular file, a guess for a packed one, and 0 for a pipe */
    uint64_t position;      /* of the first byte not yet consumed */
    uint64_t lines;         /* consumed so far, which is the number of the last one */
    char *window;
    uint64_t window_offset;
    size_t window_length, window_capacity;
} gg_source;

/* Opens `path`, or standard input for "-". `member` names a file inside an archive, or is NULL. Close the source even
 * on failure. */
gg_status gg_source_open(gg_source *source, const char *path, const char *member, const gg_job *job);
void gg_source_close(gg_source *source);

/* Takes the status of reading, and returns the one to report. After a success it verifies what is left of a packed
 * file. After a failure it looks briefly for damage, which would be the true cause. Only closing may follow. */
gg_status gg_source_finish(gg_source *source, gg_status status);

/* Shows the next `length` bytes without consuming them; fewer only at the end. They last until the next peek. */
gg_status gg_source_peek(gg_source *source, size_t length, gg_span *out);

/* Shows the head of a source that has just been opened, and consumes a byte-order mark. */
gg_status gg_source_head(gg_source *source, gg_span *out);

/* Copies bytes of a regular file or of a stream's window. Threads may call it at once. The message names no file. */
gg_status gg_source_copy(const gg_source *source, uint64_t offset, size_t length, char *out, gg_error *error);

/* Explains a failure as "name:line: message", or without the line if that is 0. */
void gg_source_explain(const gg_source *source, uint64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define GG_FAIL_AT(source, line, status, ...) (gg_source_explain((source), (line), __VA_ARGS__), (status))

#endif
