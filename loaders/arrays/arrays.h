/* Reading the caller's arrays as if they were a file. */
#ifndef GG_LOADERS_ARRAYS_ARRAYS_H
#define GG_LOADERS_ARRAYS_ARRAYS_H

#include <gpugraph/arrays.h>

#include "loaders/loaders.h"

typedef struct gg_array_request {
    const gg_array *sources, *offsets; /* one of these is NULL */
    const gg_array *targets;
    const gg_array_options *options;
} gg_array_request;

/* Refuses what is wrong with the arrays' types and lengths, without reading them. */
gg_status gg_check_arrays(const gg_array_request *request, gg_error *error);

/* Takes a request that has passed that. On failure `*out` holds nothing. */
gg_status gg_read_arrays(gg_reading *out, const gg_array_request *request, const gg_job *job);

#endif
