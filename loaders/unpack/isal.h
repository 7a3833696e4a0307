/* The body and trailer of a gzip member through ISA-L, which inflates about twice as fast as zlib. */
#ifndef GG_LOADERS_UNPACK_ISAL_H
#define GG_LOADERS_UNPACK_ISAL_H

#include "loaders/unpack/layer.h"

typedef struct gg_isal gg_isal;

/* NULL if the build, the machine or the memory lacks it. The caller frees it. */
gg_isal *gg_isal_new(void);

/* Adds up to `room` bytes to `*made`, from the layer below. After `*ended` it is ready for the next member's body. */
gg_status gg_isal_inflate(gg_isal *self, gg_layer *layer, char *out, size_t room, size_t *made, bool *ended);

#endif
