/* Turning the ids of named blocks into vertices, numbered in id order. It works in place and on all threads. */
#ifndef GG_LOADERS_IDS_RENUMBER_H
#define GG_LOADERS_IDS_RENUMBER_H

#include "loaders/ids/naming.h"

/* Each fills the left side, and the right of a bipartite graph, which the caller releases even on failure. `bias` is as
 * in gg_id_range. GG_ERROR_LIMIT means too many vertices, and may come without a message. */
gg_status gg_number_integers(gg_id_range sides[2], const gg_naming *naming, uint64_t bias);
gg_status gg_number_words(gg_id_range sides[2], const gg_naming *naming);

/* Fails unless a drained reading's budget has room for the words so far, and for sorting them. */
gg_status gg_require_word_memory(const gg_naming *naming, gg_error *error);

/* Sets the reading's `rises` and `falls`. */
gg_status gg_find_slopes(gg_reading *reading, const gg_job *job);

#endif
