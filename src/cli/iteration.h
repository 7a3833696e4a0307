/* When a power iteration stops: the options that say so, and the account of where it did. */
#ifndef GG_CLI_ITERATION_H
#define GG_CLI_ITERATION_H

#include "commands.h"
#include "json.h"

typedef struct iteration_end {
    uint32_t iterations;
    double residual, tolerance;
    gg_stop stop;
    gg_precision precision;
} iteration_end;

/* Refuses what the library would not notice: two counts at once, and a tolerance of 0, which it takes as absent. */
gg_status check_stopping(invocation *call);

/* Warns if the iteration gave up. Taking the steps of --iterations is not giving up. */
void warn_of_stop(const invocation *call, const iteration_end *end);

const char *use_of_weights(const invocation *call);

void show_stop(screen *out, const invocation *call, const iteration_end *end);

#ifdef GG_HAVE_JANSSON
/* A new object with `iterations`, `converged`, `residual`, `stop` and `tolerance`. */
json_t *json_of_stop(const iteration_end *end);
#endif

#endif
