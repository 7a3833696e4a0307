/* A snapshot that has been read: a graph whose arrays lie in the file's own bytes. */
#ifndef GG_LOADERS_SNAPSHOT_SNAPSHOT_H
#define GG_LOADERS_SNAPSHOT_SNAPSHOT_H

#include "graph/csr.h"
#include "graph/order.h"
#include "graph/origin.h"

/* When a request's `expect` is called, it has all but the arrays and the ordering.
 * It must outlive the reading's ids. */
typedef struct gg_snapshot {
    char name[GG_MESSAGE_SIZE / 2]; /* for messages */
    gg_csr csr;                     /* with all that the file has, whatever was asked for; read-only */
    bool directed, bipartite;
    gg_origin origin;
    gg_order order; /* by which `csr` goes; its own memory, for a graph to take over */
    gg_order_origin method;
    void *image; /* the file, mapped or received */
    size_t image_bytes;
    /* Whether the image is no snapshot but a temporary file with the arcs of `csr`. No other field above is set then.
     */
    bool spilled;
    int most_threads; /* that may read a spilled image within its budget */
} gg_snapshot;

/* Gives back the pages of the CSR's arrays, which must not be read again. */
void gg_snapshot_drop_rows(const gg_snapshot *snapshot);

/* Gives back the pages of these bytes if they lie in a spilled image. They can be read again. Accepts NULL. */
void gg_snapshot_unload(const gg_snapshot *snapshot, const void *bytes, size_t length);

/* Accepts NULL. */
void gg_snapshot_free(gg_snapshot *snapshot);

#endif
