/* Reporting a failure. */
#ifndef GG_BASE_ERROR_H
#define GG_BASE_ERROR_H

#include <gpugraph/common.h>

/* Writes the message, with control characters made harmless, unless `error` is NULL. */
void gg_explain(gg_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Explains a failure and yields its status. A macro, so that analysers see which status that is. */
#define GG_FAIL(error, status, ...) (gg_explain((error), __VA_ARGS__), (status))

/* Returns from the caller if `call` fails. Only for functions that hold nothing to free. */
#define GG_TRY(call)                                                                                                   \
    do {                                                                                                               \
        const gg_status tried = (call);                                                                                \
        if (tried != GG_OK)                                                                                            \
            return tried;                                                                                              \
    } while (0)

/* The failure of whichever task of a parallel loop fails first. A zeroed struct has none. */
typedef struct gg_first_failure {
    gg_status status;
    gg_error error;
} gg_first_failure;

/* Returns whether `status` is GG_OK. Threads may call it at once. */
bool gg_keep_failure(gg_first_failure *first, gg_status status, const gg_error *error);

gg_status gg_failure_of(const gg_first_failure *first, gg_error *error);

#endif
