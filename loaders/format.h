/* What the reader of a file format provides. format_table.h has the table of them. */
#ifndef GG_LOADERS_FORMAT_H
#define GG_LOADERS_FORMAT_H

#include "loaders/format_table.h"
#include "loaders/loaders.h"
#include "loaders/source.h"

typedef struct gg_format {
    const char *name;
    const char *const *extensions; /* that stand for it where the content says nothing; NULL, or ends in NULL */
    /* Whether a file that begins with `head` declares itself to be in this format. It may be NULL. */
    bool (*claims)(gg_span head);
    /* Whether a file that declares nothing has the shape of this format. It may be NULL. */
    bool (*resembles)(gg_span head, const char *name);
    /* Fills a reading whose edge list has its arenas and no blocks yet. The caller releases it on failure. */
    gg_status (*read)(gg_reading *out, gg_source *source, const gg_read_request *request);
    /* Makes the checks and notes that need the totals of all rows. `read` calls it, unless it reads only a part. NULL
     * for text that cannot be read in parts. */
    gg_status (*conclude)(gg_reading *reading, const gg_source *source, gg_weight_use weights);
    bool binary;
    bool drains;         /* whether it can hand its rows on, and so be read within a budget */
    bool has_columns;    /* whether the options for tables mean anything in it */
    bool has_delimiter;  /* whether --delimiter does, where they do not */
    bool takes_vertices; /* whether its vertices are the ids that occur, to which a file can add */
} gg_format;

#define GG_DECLARE_READER(name) extern const gg_format gg_##name##_format;
GG_EACH_FORMAT(GG_DECLARE_READER, GG_SKIP_FORMAT)

/* Whether `name` ends in one of any reader's extensions. */
bool gg_has_format_extension(const char *name);

/* Fails because a file is `what`, such as "METIS", and so cannot be read within a budget. */
gg_status gg_refuse_drain(gg_drain *drain, const gg_source *source, const char *what);

/* As gg_read_graph(), of `part` alone unless that is NULL. The caller zeroes the reading and releases it. */
gg_status gg_read_file(gg_reading *out, const gg_read_request *request, struct gg_file_part *part, const gg_job *job);

#endif
