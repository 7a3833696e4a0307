/* The door to the writers: a CSR becomes a file. */
#ifndef GG_LOADERS_WRITE_WRITERS_H
#define GG_LOADERS_WRITE_WRITERS_H

#include <gpugraph/write.h>

#include "base/output.h"
#include "graph/csr.h"
#include "graph/id_map.h"
#include "graph/order.h"
#include "graph/origin.h"
#include "loaders/format_table.h"

typedef struct gg_write_request {
    const char *path;   /* "-" is standard output */
    const char *format; /* NULL goes by the extension */
    const gg_csr *csr;  /* in host memory */
    const gg_id_map *ids;
    bool directed; /* if not, the CSR is symmetric and each edge is written once */
    uint64_t edges;
    bool raw_ids;
    gg_write_report *report; /* may be NULL */
    gg_origin origin;
    gg_order order; /* by which `csr` goes */
    gg_order_origin method;
    bool by_position; /* text has the rows' numbers in place of ids; it has to if there is an `order` */
    bool dry_run;
    const struct gg_snapshot *image; /* where arrays of `csr` may lie, or NULL */
} gg_write_request;

/* Fails with GG_ERROR_ARGUMENT unless `format` or, if that is NULL, the extension of `path` names a writer. */
gg_status gg_writer_check(const char *path, const char *format, gg_error *error);

/* Whether that writer's file holds all of any graph, with its ordering. */
bool gg_writer_holds_all(const char *path, const char *format);

gg_status gg_write_graph(const gg_write_request *request, const gg_job *job);

typedef struct gg_plan gg_plan;

typedef struct gg_writer {
    const char *name;
    const char *const *extensions; /* ends in NULL */
    /* For a format that holds all of any graph. The others have the next two instead. */
    gg_status (*write)(const gg_output *file, const gg_write_request *request, const gg_job *job);
    /* Refuses the graph, or changes the plan where the format differs from what gg_plan_of() assumes. */
    gg_status (*plan)(gg_plan *plan, const gg_job *job);
    gg_status (*print)(const gg_output *file, const gg_plan *plan, const gg_job *job);
    const char *read_as; /* the reader's name, if it is not `name` */
} gg_writer;

#define GG_DECLARE_WRITER(name) extern const gg_writer gg_##name##_writer;
GG_EACH_FORMAT(GG_SKIP_FORMAT, GG_DECLARE_WRITER)

#endif
