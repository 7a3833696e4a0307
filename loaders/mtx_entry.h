/* The entries of Matrix Market: well-formed ones in a run, and any other field by field. */
#ifndef GG_LOADERS_MTX_ENTRY_H
#define GG_LOADERS_MTX_ENTRY_H

#include "loaders/loaders.h"
#include "loaders/mtx_header.h"

/* From here on, a double does not hold every integer. */
#define GG_MTX_EXACT_LIMIT 0x1p53

typedef struct gg_mtx_entry {
    gg_edge edge;  /* not set in an array */
    double weight; /* 1 in a pattern */
    bool is_zero;  /* set only in an array */
} gg_mtx_entry;

/* Puts entries behind those of a block, up to the end of the text or the first line that is not plain, and returns
 * their count. */
size_t gg_mtx_add_plain_entries(gg_edge_block block, gg_span *text, const gg_mtx_header *header, gg_weight_use use);

/* Reads a line of a chunk and adds to `losses`, or says what is wrong with it. */
gg_status gg_mtx_read_entry(gg_mtx_entry *out, gg_mtx_losses *losses, gg_span line, const gg_mtx_header *header,
                            gg_weight_use use, gg_error *error);

void gg_mtx_note_losses(gg_reading *reading, gg_mtx_losses losses);

#endif
