/* The start of every public call: reading option structs of any version, and setting up the job. */
#ifndef GG_API_CALL_H
#define GG_API_CALL_H

#include "base/job.h"

typedef struct gg_call {
    gg_execution execution;
    gg_job job;
    uint32_t searches;  /* of the whole graph in one run, where the caller decides how many; otherwise 0 */
    gg_error own_error; /* used if the caller gave none, since a fallback quotes the failure */
} gg_call;

/* Copies a struct that begins with `struct_size`. Fields that the caller's version lacks, or all for NULL, are 0. */
gg_status gg_read_options(void *out, size_t size, const void *given, gg_error *error);

gg_status gg_call_begin(gg_call *call, const gg_execution *execution, gg_error *error);

#define GG_REQUIRE(argument, error)                                                                                    \
    GG_TRY((argument) ? GG_OK : GG_FAIL(error, GG_ERROR_ARGUMENT, "%s: `%s` is NULL", __func__, #argument))

#endif
